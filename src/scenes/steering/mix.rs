//! Choosing behaviours: by name, by number key, and several at once.

use super::behaviour::BehaviourInfo;
use super::behaviours::Behaviour;
use crate::params::{Allowed, Field, Value};
use crate::scenes::MenuEntry;

/// The other digits are the games'. Any further behaviour is chosen on the panel.
pub const MENU: [MenuEntry; 7] = {
    let mut menu = [const { MenuEntry { digit: 0, label: "" } }; _];
    let mut index = 0;
    while index < menu.len() {
        menu[index] = MenuEntry { digit: index as u8 + 1, label: Behaviour::TITLES[index] };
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

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|behaviour| behaviour.word() == word)
    }

    pub fn word(self) -> &'static str {
        self.info().word
    }
}

/// The behaviours that are on. There is always at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mix(u32);

impl Mix {
    pub const ALLOWED: Allowed =
        Allowed::SomeOf { words: Behaviour::WORDS, titles: Behaviour::TITLES };

    pub const fn only(behaviour: Behaviour) -> Self {
        Self(1 << behaviour as u8)
    }

    #[inline]
    pub fn has(self, behaviour: Behaviour) -> bool {
        self.0 & Self::only(behaviour).0 != 0
    }

    pub fn any(self, test: impl Fn(&BehaviourInfo) -> bool) -> bool {
        self.iter().any(|behaviour| test(behaviour.info()))
    }

    /// The behaviour, if there is just one.
    #[inline]
    pub fn single(self) -> Option<Behaviour> {
        Behaviour::ALL
            .get(self.0.trailing_zeros() as usize)
            .copied()
            .filter(|_| self.0.is_power_of_two())
    }

    /// With `behaviour` put in or taken out. `None` if that would leave nothing.
    pub fn toggled(self, behaviour: Behaviour) -> Option<Self> {
        Some(Self(self.0 ^ Self::only(behaviour).0)).filter(|mix| mix.0 != 0)
    }

    pub fn iter(self) -> impl Iterator<Item = Behaviour> {
        Behaviour::ALL.iter().copied().filter(move |&behaviour| self.has(behaviour))
    }

    pub fn title(self) -> String {
        self.iter().map(|behaviour| behaviour.info().title).collect::<Vec<_>>().join(" + ")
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
