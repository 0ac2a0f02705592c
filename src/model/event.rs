//! What can happen to a scene on a tick. A run is its scenario and these, and nothing else.

use std::fmt;
use std::str::FromStr;

use glam::Vec2;

use crate::model::params::{Applies, Change};
use crate::model::rules::RuleChange;
use crate::text::names;

#[derive(Clone, Debug)]
pub enum Event {
    /// These keys are held from now on.
    Hold(Keys),
    Set(Change),
    Rules(RuleChange),
}

impl Event {
    /// Whether it sets the scene up afresh.
    pub fn restarts(&self) -> bool {
        matches!(self, Self::Set(change) if change.declaration().applies == Applies::Restart)
    }

    /// Whether it cancels the effect of an `earlier` event that came straight before it.
    pub fn overrides(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Hold(_), Self::Hold(_)) => true,
            (Self::Set(a), Self::Set(b)) => a.has_same_key(b) && a.replaced().is_none(),
            _ => false,
        }
    }
}

/// An event that takes effect in the step from `tick` to the next.
#[derive(Clone, Debug)]
pub struct TimedEvent {
    pub tick: u64,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Left,
    Down,
    Right,
}

impl Key {
    const LETTERS: [(Self, char); 4] =
        [(Self::Up, 'w'), (Self::Left, 'a'), (Self::Down, 's'), (Self::Right, 'd')];

    /// With y up.
    pub fn direction(self) -> Vec2 {
        match self {
            Self::Up => Vec2::Y,
            Self::Left => Vec2::NEG_X,
            Self::Down => Vec2::NEG_Y,
            Self::Right => Vec2::X,
        }
    }
}

/// A set of held keys, written as their letters: "wd".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u8);

impl Keys {
    pub fn holds(self, key: Key) -> bool {
        self.0 & (1 << key as u8) != 0
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// −1, 0 or 1 on each axis, with y up.
    pub fn axes(self) -> Vec2 {
        let keys = Key::LETTERS.into_iter().map(|(key, _)| key);
        keys.filter(|&key| self.holds(key)).map(Key::direction).sum()
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::from_iter([key])
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |bits, key| bits | 1 << key as u8))
    }
}

impl FromStr for Keys {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let key = |typed: char| {
            let known = Key::LETTERS.iter().find(|(_, letter)| typed.eq_ignore_ascii_case(letter));
            known.map(|&(key, _)| key)
        };
        text.trim().chars().map(key).collect::<Option<_>>().ok_or_else(|| {
            let text = names::shorten(text);
            format!("`keys` must be made of w, a, s and d, or be empty, not \"{text}\"")
        })
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut held = Key::LETTERS.iter().filter(|&&(key, _)| self.holds(key));
        held.try_for_each(|(_, letter)| write!(f, "{letter}"))
    }
}
