//! `--columns`, `--fps` and the like: what the user says about a file that does not say it itself.

use std::str::FromStr;

use super::synonyms::{CORNER, DEGREES, ROLE_KEYS, Role, SYNONYMS, words};
use super::time::TimeFormat;
use crate::text::names;
use crate::text::table::parse_number;

const PART: &str = "part";

#[derive(Clone, Default)]
pub struct TrackOptions {
    pub columns: ColumnChoices,
    /// Frame numbers to a second.
    pub fps: Option<f64>,
    pub time_format: Option<TimeFormat>,
    /// A position that is less likely is a gap.
    pub min_likelihood: Option<f64>,
}

#[derive(Clone, Default)]
pub struct ColumnChoices {
    pub(super) roles: Vec<(Role, Choice)>,
    /// The key that x was given by, such as `lon`.
    pub(super) x_key: &'static str,
    /// The body part to follow, of an animal that has several.
    pub(super) part: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Choice {
    Name(String),
    /// From 0.
    Index(usize),
    None,
}

/// A frame rate, typed or in a file.
pub fn parse_frame_rate(text: &str) -> Option<f64> {
    parse_number(text).filter(|rate| (1e-6..=1e9).contains(rate))
}

impl ColumnChoices {
    /// These, and `later` in place of any that it has too.
    pub fn and(mut self, later: &Self) -> Self {
        self.roles.retain(|(role, _)| later.get(*role).is_none());
        self.roles.extend(later.roles.iter().cloned());
        let x_key = if later.get(Role::X).is_some() { later.x_key } else { self.x_key };
        Self { roles: self.roles, x_key, part: later.part.clone().or(self.part) }
    }

    pub(super) fn get(&self, role: Role) -> Option<&Choice> {
        self.roles.iter().find(|(own, _)| *own == role).map(|(_, choice)| choice)
    }

    pub(super) fn drops(&self, role: Role) -> bool {
        self.get(role) == Some(&Choice::None)
    }

    /// Whether the user has named a column for it.
    pub(super) fn gives(&self, role: Role) -> bool {
        self.get(role).is_some_and(|it| *it != Choice::None)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.roles.is_empty() && self.part.is_none()
    }
}

impl FromStr for ColumnChoices {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut choices = Self::default();
        for item in text.split(',').filter(|item| !item.trim().is_empty()) {
            let parts = item.split_once('=').filter(|(_, value)| !value.trim().is_empty());
            let (key, value) = parts.ok_or("it must be like tick=frame,id=track,x=3,y=4")?;
            if names::fold(key) == PART {
                choices.part = Some(words(value).concat());
                continue;
            }
            let row = names::position(key, SYNONYMS.iter().map(|(_, key, _)| *key));
            let keys = || [&ROLE_KEYS[..], &CORNER, &DEGREES, &[PART]].concat();
            let (role, key, _) =
                SYNONYMS[row.ok_or_else(|| names::unknown("key", key.trim(), &keys()))?];
            if role == Role::X {
                choices.x_key = key;
            }
            let choice = match value.trim().parse::<usize>() {
                Ok(number) => Choice::Index(number.checked_sub(1).ok_or("columns count from 1")?),
                Err(_) if names::fold(value) == "none" => Choice::None,
                Err(_) => Choice::Name(value.trim().into()),
            };
            if choices.get(role).is_some() {
                return Err(format!("`{}` comes twice", role.key()));
            }
            choices.roles.push((role, choice));
        }
        Ok(choices)
    }
}
