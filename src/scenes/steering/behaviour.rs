//! The behaviours by name, and mixes of them.

use crate::params::{Allowed, Field, Value, choices};
use crate::scenes::MenuEntry;

choices! {
    /// The first seven are in the order of their keys.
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

const TITLES: [&str; Behaviour::ALL.len()] =
    ["Seek", "Arrive", "Containment", "Wander", "Flock", "Leader Following", "Flee"];

/// The other digits are the games'. Any further behaviour is chosen on the panel.
pub const MENU: [MenuEntry; 7] = {
    let mut menu = [const { MenuEntry { digit: 0, label: "" } }; _];
    let mut index = 0;
    while index < menu.len() {
        menu[index] = MenuEntry { digit: index as u8 + 1, label: TITLES[index] };
        index += 1;
    }
    menu
};

impl Behaviour {
    pub fn digit(self) -> Option<u8> {
        MENU.get(self as usize).map(|entry| entry.digit)
    }

    pub fn on_key(digit: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|behaviour| behaviour.digit() == Some(digit))
    }

    pub fn title(self) -> &'static str {
        TITLES[self as usize]
    }
}

/// The behaviours that are on. There is always at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mix(u32);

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
