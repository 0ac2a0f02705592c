//! The same two trees in our typed nodes, in our text, and in bonsai-bt. All must do the same actions.

use bonsai_bt::{BT, Behavior, Event, Status, UpdateArgs};
use steerlab::bt::{self, Node, Progress, Tree};
use steerlab::rules::{self, Decider, QueryKind, Rules, Vocabulary};

use crate::{AGENTS, Result, race};

const DT: f64 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    /// It holds for one stretch of ticks in so many.
    Test(u32),
    /// It is done after so many ticks, or at 0 never.
    Work(u32),
}

/// All that an agent knows, with a hash of what it has done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Board {
    tick: u32,
    worked: u32,
    story: u32,
}

impl Board {
    fn all() -> impl Iterator<Item = Self> {
        (0..AGENTS as u32).map(|it| Self { tick: it * 37, ..Self::default() })
    }

    fn holds(&self, period: u32) -> bool {
        (self.tick / 32).is_multiple_of(period)
    }

    fn work(&mut self, ticks: u32) -> Progress {
        self.story = self.story.wrapping_mul(31).wrapping_add(ticks + self.tick);
        self.worked = if self.worked + 1 == ticks { 0 } else { self.worked + 1 };
        if self.worked == 0 { Progress::Done } else { Progress::Running }
    }
}

impl bt::Actor for Board {
    type Condition = u32;
    type Action = u32;

    fn holds(&self, &period: &u32, _: f64) -> bool {
        self.holds(period)
    }

    fn act(&mut self, &ticks: &u32, _: f64) -> Progress {
        self.work(ticks)
    }
}

impl rules::Actor<u32, u32> for Board {
    fn value(&self, &period: &u32, _: f64) -> f64 {
        self.holds(period).into()
    }

    fn act(&mut self, &ticks: &u32, _: f64) -> Progress {
        self.work(ticks)
    }
}

/// Each word is its number.
struct Numbers;

impl Vocabulary for Numbers {
    type Query = u32;
    type Action = u32;

    fn query(&mut self, text: &str) -> std::result::Result<(u32, QueryKind), String> {
        Ok((self.action(text)?, QueryKind::Flag))
    }

    fn action(&mut self, text: &str) -> std::result::Result<u32, String> {
        text.parse().map_err(|_| format!("{text} is no number"))
    }
}

pub fn run() -> Result<()> {
    use Node::*;
    let [test, work] = [Leaf::Test, Leaf::Work].map(|leaf| move |it| Behavior::Action(leaf(it)));
    let (never, guarded) = (1 << 30, |period, ticks| {
        Behavior::Sequence(vec![test(period), work(ticks)]).memory(false)
    });
    compare(
        "A reactive tree",
        &[
            (0, Selector),
            (1, While(7)),
            (2, Do(never)),
            (1, While(5)),
            (2, Do(never + 1)),
            (1, While(3)),
            (2, Do(never + 2)),
            (1, Do(0)),
        ],
        Behavior::Select(vec![
            guarded(7, never),
            guarded(5, never + 1),
            guarded(3, never + 2),
            work(0),
        ])
        .memory(false),
    )?;
    compare(
        "A tree with memory",
        &[
            (0, MemorySelector),
            (1, Sequence),
            (2, If(7)),
            (2, Do(40)),
            (2, Do(25)),
            (1, Sequence),
            (2, If(3)),
            (2, Do(90)),
            (2, Do(10)),
            (1, Do(60)),
        ],
        Behavior::Select(vec![
            Behavior::Sequence(vec![test(7), work(40), work(25)]),
            Behavior::Sequence(vec![test(3), work(90), work(10)]),
            work(60),
        ]),
    )
}

fn compare(
    heading: &str,
    outline: &[(usize, Node<u32, u32>)],
    theirs: Behavior<Leaf>,
) -> Result<()> {
    let line = |&(depth, node): &(usize, Node<u32, u32>)| {
        let text = format!("{node:?}").to_lowercase().replace("do(", "").replace(['(', ')'], " ");
        format!("{}{text}\n", " ".repeat(depth))
    };
    let (tree, text) =
        (Tree::new(outline.iter().copied())?, String::from_iter(outline.iter().map(line)));
    let decider = Decider::new(Rules::tree(&text)?, &mut Numbers)?;
    let mut typed = Vec::from_iter(Board::all().map(|it| (it, bt::Runner::default())));
    let mut read = Vec::from_iter(Board::all().map(|it| (it, decider.start())));
    let mut bonsai = Vec::from_iter(Board::all().map(|it| BT::new(theirs.clone(), it)));

    let event: Event = UpdateArgs { dt: DT as _ }.into();
    let step_bonsai = || {
        for it in &mut bonsai {
            it.blackboard_mut().tick += 1;
            it.tick(&event, &mut |args, board: &mut Board| match *args.action {
                Leaf::Test(period) => {
                    (if board.holds(period) { Status::Success } else { Status::Failure }, args.dt)
                }
                Leaf::Work(ticks) if board.work(ticks) == Progress::Done => {
                    (Status::Success, args.dt)
                }
                Leaf::Work(_) => bonsai_bt::RUNNING,
            });
            if it.is_finished() {
                it.reset_bt();
            }
        }
        Ok(())
    };
    let step_typed = || {
        for (board, runner) in &mut typed {
            board.tick += 1;
            runner.tick(&tree, board, DT);
        }
        Ok(())
    };
    let step_read = || {
        for (board, runner) in &mut read {
            board.tick += 1;
            decider.step(runner, board, DT);
        }
        Ok(())
    };
    race(
        heading,
        &mut [
            ("bonsai-bt", Box::new(step_bonsai)),
            ("steerlab", Box::new(step_typed)),
            ("steerlab, from text", Box::new(step_read)),
        ],
    )?;
    let agree = bonsai
        .iter()
        .zip(&typed)
        .zip(&read)
        .all(|((a, b), c)| *a.blackboard() == b.0 && b.0 == c.0);
    if agree { Ok(()) } else { Err("they did different actions".into()) }
}
