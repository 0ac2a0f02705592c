use super::Node::*;
use super::*;
use crate::Error;

/// A letter, the ticks that it takes, and whether it then succeeds.
type Job = (char, u8, bool);
/// A value for each tick.
type Series = &'static [f64];

const A: Node<Series, Job> = Do(('a', 1, true));
const SLOW_B: Node<Series, Job> = Do(('b', 3, true));
const BAD_C: Node<Series, Job> = Do(('c', 1, false));
const ENDLESS_D: Node<Series, Job> = Do(('d', 99, true));
const ENDLESS_E: Node<Series, Job> = Do(('e', 99, true));

/// It writes each letter as it acts, and in capitals as it is interrupted.
#[derive(Default)]
struct Writer {
    text: String,
    tick: usize,
    running: Vec<char>,
}

impl Actor for Writer {
    type Condition = Series;
    type Action = Job;

    fn holds(&self, series: &Series, seconds: f64) -> bool {
        self.score(series, seconds) > 0.0
    }

    fn score(&self, series: &Series, _: f64) -> f64 {
        series[self.tick.min(series.len() - 1)]
    }

    fn act(&mut self, &(letter, ticks, succeeds): &Job, seconds: f64) -> Progress {
        self.text.push(letter);
        self.running.retain(|&it| it != letter);
        if seconds * 4.0 + 1.0 < f64::from(ticks) {
            self.running.push(letter);
            return Progress::Running;
        }
        if succeeds { Progress::Done } else { Progress::Failed }
    }

    fn stop(&mut self, (letter, ..): &Job) {
        self.text
            .extend(self.running.extract_if(.., |it| it == letter).flat_map(char::to_uppercase));
    }
}

/// Ticks of a quarter of a second, each ended by a space, or by + or - if the tree ended.
fn story(ticks: usize, outline: &[(usize, Node<Series, Job>)]) -> String {
    let tree = Tree::new(outline.iter().copied()).unwrap();
    let (mut writer, mut runner) = (Writer::default(), Runner::default());
    for tick in 0..ticks {
        writer.tick = tick;
        let progress = runner.tick(&tree, &mut writer, 0.25);
        writer.text.push([' ', '+', '-'][progress as usize]);
    }
    writer.text
}

#[test]
fn a_sequence_goes_on_from_its_running_child_and_stops_at_a_failure() {
    let once = If(&[1.0, 0.0][..]);
    assert_eq!(story(4, &[(0, Sequence), (1, once), (1, A), (1, SLOW_B), (1, A)]), "ab b ba+-");
    assert_eq!(story(1, &[(0, Sequence), (1, BAD_C), (1, A)]), "c-");
}

#[test]
fn an_earlier_child_interrupts_a_selector_but_not_one_with_memory() {
    let tree = |root| [(0, root), (1, While(&[0.0, 1.0, 0.0][..])), (2, SLOW_B), (1, ENDLESS_D)];
    assert_eq!(story(3, &tree(Selector)), "d bD Bd ");
    assert_eq!(story(3, &tree(MemorySelector)), "d d d ");
}

#[test]
fn a_parallel_waits_for_all_and_a_race_for_the_first() {
    assert_eq!(story(3, &[(0, Parallel), (1, A), (1, SLOW_B)]), "ab b b+");
    assert_eq!(story(1, &[(0, Parallel), (1, SLOW_B), (1, BAD_C)]), "bcB-");
    assert_eq!(story(3, &[(0, Race), (1, ENDLESS_D), (1, SLOW_B)]), "db db dbD+");
}

#[test]
fn each_decorator_does_as_its_name_says() {
    for (decorator, child, expected) in [
        (Invert, A, "a-a-a-a-"),
        (Invert, BAD_C, "c+c+c+c+"),
        (Succeed, BAD_C, "c+c+c+c+"),
        (Repeat(Some(3)), A, "a a a+a "),
        (Repeat(None), BAD_C, "c-c-c-c-"),
        (Retry(Some(2)), BAD_C, "c c-c c-"),
        (Retry(None), A, "a+a+a+a+"),
        (For(0.5), ENDLESS_D, "d d D+d "),
        (Timeout(0.5), ENDLESS_D, "d d D-d "),
        (Until(&[0.0, 1.0, 0.0][..]), ENDLESS_D, "d D+d d "),
        (Cooldown(0.75), A, "a+--a+"),
        (Cooldown(0.75), BAD_C, "c-c-c-c-"),
    ] {
        assert_eq!(story(4, &[(0, decorator), (1, child)]), expected, "{decorator:?}");
    }
}

#[test]
fn a_utility_selector_changes_only_for_a_clear_gain_and_passes_over_a_child_that_fails() {
    let with = |first: Series, second: Series| {
        let children = [(1, Score(first)), (2, ENDLESS_D), (1, Score(second)), (2, ENDLESS_E)];
        story(5, &[&[(0, Utility)], &children[..]].concat())
    };
    assert_eq!(with(&[1.0], &[0.9, 1.2, 0.9, 1.2, 1.3]), "d d d d eD ");
    assert_eq!(with(&[1.0], &[0.0, 9.0]), "d d eD e e ");
    assert_eq!(with(&[1.0, 0.0], &[0.1, 0.1, f64::NAN]), "d eD E---");
    assert_eq!(story(1, &[(0, Utility), (1, Score(&[2.0])), (2, BAD_C), (1, A)]), "ca+");
}

#[test]
fn an_outline_that_is_no_tree_is_refused_at_the_node_to_blame() {
    let deep = Vec::from_iter((0..=MAX_DEPTH).map(|it| (it, Invert)).chain([(MAX_DEPTH + 1, A)]));
    let wide = Vec::from_iter([(0, Utility)].into_iter().chain([(1, A); MAX_CHILDREN + 1]));
    for (outline, blamed) in [
        (&[][..], 0),
        (&[(1, A)], 0),
        (&[(0, A), (0, A)], 1),
        (&[(0, A), (1, A)], 1),
        (&[(0, Race), (2, A)], 1),
        (&[(0, Race), (1, Invert), (1, A)], 1),
        (&deep, MAX_DEPTH + 1),
        (&wide, MAX_CHILDREN + 1),
    ] {
        assert_eq!(Tree::new(outline.iter().copied()), Err(Error::BadTree(blamed)));
    }
}
