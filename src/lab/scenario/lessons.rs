//! The lessons that are built in, and the answers to their exercises. Each is a scenario file.

use super::Scenario;
use crate::text::names;

pub struct Lesson {
    /// What a command calls it, and its answer.
    names: [&'static str; 2],
    sources: [&'static str; 2],
}

macro_rules! lesson {
    ($scene:literal) => {
        Lesson {
            names: [concat!($scene, "-lesson"), concat!($scene, "-answer")],
            sources: [
                include_str!(concat!("../../../assets/lessons/", $scene, "-lesson.toml")),
                include_str!(concat!("../../../assets/lessons/", $scene, "-answer.toml")),
            ],
        }
    };
}

pub static LESSONS: [Lesson; 3] = [lesson!("steering"), lesson!("hunt"), lesson!("frogger")];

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
