//! Choosing behaviours: by name, by number key, and several at once.

use super::behaviour::BehaviourInfo;
use super::behaviours::Behaviour;
use crate::model::params::{Allowed, Field, Value, choices};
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

choices! {
    pub enum Mixing {
        Sum = "sum",
        Priority = "priority",
        Budget = "budget",
    }
}

/// The behaviours that are on, and their ranks. There is always at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mix {
    bits: u32,
    /// As they were listed. The rest is `None`.
    ranked: [Option<Behaviour>; Behaviour::ALL.len()],
}

impl Mix {
    pub const ALLOWED: Allowed =
        Allowed::SomeOf { words: Behaviour::WORDS, titles: Behaviour::TITLES };

    pub fn only(behaviour: Behaviour) -> Self {
        Self::of([behaviour]).expect("there is one")
    }

    /// A repeat keeps its first rank. `None` if there are none.
    pub fn of(behaviours: impl IntoIterator<Item = Behaviour>) -> Option<Self> {
        let mut mix = Self { bits: 0, ranked: [None; _] };
        for behaviour in behaviours {
            if !mix.has(behaviour) {
                mix.ranked[mix.bits.count_ones() as usize] = Some(behaviour);
                mix.bits |= 1 << behaviour as u8;
            }
        }
        Some(mix).filter(|mix| mix.bits != 0)
    }

    #[inline]
    pub fn has(self, behaviour: Behaviour) -> bool {
        self.bits & 1 << behaviour as u8 != 0
    }

    pub fn any(self, test: impl Fn(&BehaviourInfo) -> bool) -> bool {
        self.iter().any(|behaviour| test(behaviour.info()))
    }

    /// The behaviour, if there is just one beside any that only correct the others.
    pub fn sole(self) -> Option<Behaviour> {
        let mut others = self.iter().filter(|it| !it.info().corrects);
        match (others.next(), others.next()) {
            (first, None) => first.or(self.iter().next()),
            _ => None,
        }
    }

    /// With `behaviour` put in or taken out. `None` if that would leave nothing. It is ranked by
    /// its index in the table, except that avoid goes first, where a rank cannot cut it off.
    pub fn toggled(self, behaviour: Behaviour) -> Option<Self> {
        let mut ranked = Vec::from_iter(self.ranked().filter(|&it| it != behaviour));
        if !self.has(behaviour) {
            let order = |it: Behaviour| (it != Behaviour::Avoid, it as u8);
            let index = ranked.iter().position(|&it| order(it) > order(behaviour));
            ranked.insert(index.unwrap_or(ranked.len()), behaviour);
        }
        Self::of(ranked)
    }

    /// In the order of the table.
    pub fn iter(self) -> impl Iterator<Item = Behaviour> {
        Behaviour::ALL.iter().copied().filter(move |&behaviour| self.has(behaviour))
    }

    /// In the order in which they were listed.
    pub fn ranked(self) -> impl Iterator<Item = Behaviour> {
        self.ranked.into_iter().flatten()
    }

    pub fn title(self, mixing: Mixing) -> String {
        let title = |behaviour: Behaviour| behaviour.info().title;
        match (mixing, &Vec::from_iter(self.iter().map(title))[..]) {
            (Mixing::Sum, [others @ .., last]) if !others.is_empty() => {
                format!("{} and {last}", others.join(", "))
            }
            _ => Vec::from_iter(self.ranked().map(title)).join(", then "),
        }
    }
}

impl Field for Mix {
    fn read(value: &Value) -> Option<Self> {
        Self::of(value.as_str()?.split('+').map(Behaviour::from_word).collect::<Option<Vec<_>>>()?)
    }

    fn write(&self, _: &Allowed) -> Value {
        Vec::from_iter(self.ranked().map(Behaviour::word)).join("+").into()
    }
}
