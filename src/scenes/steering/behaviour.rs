//! The seven behaviours by name, and mixes of them.

use crate::params::{Allowed, Field, Value, choices};
use crate::scenes::MenuEntry;

choices! {
    /// In the order of their keys.
    pub enum Behaviour {
        Seek = "seek",
        Arrive = "arrive",
        Containment = "containment",
        Wander = "wander",
        Flock = "flock",
        Leader = "leader",
        Flee = "flee",
    }
}

const TITLES: [&str; 7] =
    ["Seek", "Arrive", "Containment", "Wander", "Flock", "Leader Following", "Flee"];

pub const MENU: [MenuEntry; TITLES.len()] = {
    let mut menu = [const { MenuEntry { digit: 0, label: "" } }; TITLES.len()];
    let mut index = 0;
    while index < menu.len() {
        menu[index] = MenuEntry { digit: Behaviour::ALL[index].digit(), label: TITLES[index] };
        index += 1;
    }
    menu
};

impl Behaviour {
    pub const fn digit(self) -> u8 {
        self as u8 + 1
    }

    pub fn on_key(digit: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|behaviour| behaviour.digit() == digit)
    }

    pub fn title(self) -> &'static str {
        TITLES[self as usize]
    }
}

/// The behaviours that are on. There is always at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mix(u8);

impl Mix {
    pub const ALLOWED: Allowed = Allowed::SomeOf { words: Behaviour::WORDS, titles: &TITLES };

    pub const fn only(behaviour: Behaviour) -> Self {
        Self(1 << behaviour as u8)
    }

    #[inline]
    pub fn has(self, behaviour: Behaviour) -> bool {
        self.0 & Self::only(behaviour).0 != 0
    }

    pub fn has_any(self, behaviours: &[Behaviour]) -> bool {
        behaviours.iter().any(|&behaviour| self.has(behaviour))
    }

    /// The behaviour, if there is just one.
    pub fn single(self) -> Option<Behaviour> {
        self.iter().next().filter(|&first| self == Self::only(first))
    }

    /// With `behaviour` put in or taken out. `None` if that would leave nothing.
    pub fn toggled(self, behaviour: Behaviour) -> Option<Self> {
        Some(Self(self.0 ^ Self::only(behaviour).0)).filter(|mix| mix.0 != 0)
    }

    pub fn iter(self) -> impl Iterator<Item = Behaviour> {
        Behaviour::ALL.iter().copied().filter(move |&behaviour| self.has(behaviour))
    }

    pub fn title(self) -> String {
        self.iter().map(Behaviour::title).collect::<Vec<_>>().join(" + ")
    }
}

impl Field for Mix {
    fn read(value: &Value) -> Option<Self> {
        let add = |bits, word| Some(bits | Self::only(Behaviour::from_word(word)?).0);
        value.as_str()?.split('+').try_fold(0, add).map(Self)
    }

    fn write(&self, _: &Allowed) -> Value {
        self.iter().map(Behaviour::word).collect::<Vec<_>>().join("+").into()
    }
}
