//! The lessons that are built in, their exercises, and the answers to those. Each is a scenario file.

use super::Scenario;
use crate::text::names;

pub struct Lesson {
    pub title: &'static str,
    pub about: &'static str,
    /// What a command calls it, and its answer.
    names: [&'static str; 2],
    /// The files of the two.
    pub sources: [&'static str; 2],
    pub exercise: &'static str,
}

macro_rules! lesson {
    ($subject:literal, $title:literal, $about:literal) => {
        Lesson {
            title: $title,
            about: $about,
            names: [concat!($subject, "-lesson"), concat!($subject, "-answer")],
            sources: [lesson!($subject, "lesson"), lesson!($subject, "answer")],
            exercise: lesson!($subject, "exercise"),
        }
    };
    ($subject:literal, $part:literal) => {
        include_str!(concat!("../../../assets/lessons/", $subject, "-", $part, ".toml"))
    };
}

pub static LESSONS: [Lesson; 6] = [
    lesson!(
        "steering",
        "Lesson 1: steering",
        "Why seek overshoots its target, and arrive does not."
    ),
    lesson!("hunt", "Lesson 2: state machines", "States, and the transitions between them."),
    lesson!(
        "frogger",
        "Lesson 3: task networks",
        "Methods, their order, and what interrupts a plan."
    ),
    lesson!(
        "routes",
        "Lesson 4: path finding",
        "From Dijkstra and A* on a grid to a navigation mesh."
    ),
    lesson!(
        "guard",
        "Lesson 5: a guard",
        "Senses, a memory, and states that choose how it steers."
    ),
    lesson!("tree", "Lesson 6: behaviour trees", "The same guard, from a state machine to a tree."),
];

impl Lesson {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }
}

impl Scenario {
    /// The lesson at this index in [`LESSONS`].
    pub fn lesson(index: usize) -> Option<Self> {
        let scenario =
            Self::parse(LESSONS.get(index)?.sources[0]).expect("a test loads every lesson");
        Some(Self { lesson: Some(index), ..scenario })
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    LESSONS.iter().flat_map(|lesson| lesson.names)
}

/// The text of a lesson or an answer, and a lesson's index.
pub fn find(name: &str) -> Option<(&'static str, Option<usize>)> {
    let found = names::position(name, names())?;
    let (index, is_answer) = (found / 2, found % 2);
    Some((LESSONS[index].sources[is_answer], (is_answer == 0).then_some(index)))
}

/// What there is to edit or read of one: a lesson's exercise, or an answer as it is written.
pub fn short_file(name: &str) -> Option<&'static str> {
    find(name).map(|(text, lesson)| lesson.map_or(text, |index| LESSONS[index].exercise))
}
