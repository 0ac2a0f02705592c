//! What is wrong with some rules, and where.

use std::fmt;

/// Why some rules cannot be run, or a warning about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// What is to blame.
    pub place: Place,
    /// With a suggestion, if a name is nearly right.
    pub problem: String,
}

/// A part of a table of rules. The default is the whole. All places are equal, so that rules are equal
/// however they were laid out.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// The way down to it: each key, with the index of an item if that is a list.
    pub path: Vec<(String, Option<usize>)>,
    /// In a tree's text, from 0.
    pub line: Option<usize>,
}

impl Place {
    pub(super) fn down(&self, key: &str, item: Option<usize>) -> Self {
        Self { path: [&self.path[..], &[(key.into(), item)]].concat(), line: None }
    }

    /// A mistake that is here.
    pub fn mistake(&self, problem: impl Into<String>) -> Mistake {
        Mistake { place: self.clone(), problem: problem.into() }
    }
}

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Such as "states 2, do 1: there is no action …". Items and lines count from 1.
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step = |(key, item): &(String, Option<usize>)| {
            item.map_or_else(|| key.clone(), |it| format!("{key} {}", it + 1))
        };
        let line = self.place.line.map(|it| format!("line {}", it + 1));
        match Vec::from_iter(self.place.path.iter().map(step).chain(line)).join(", ") {
            place if place.is_empty() => f.write_str(&self.problem),
            place => write!(f, "{place}: {}", self.problem),
        }
    }
}

impl std::error::Error for Mistake {}
