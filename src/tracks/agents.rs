//! Gives each of a file's agents a number from 0, in the order of what the file calls them.

use std::collections::HashMap;

use crate::names;

/// What a file calls an agent.
#[derive(Clone)]
pub enum Id {
    Number(u64),
    Text(String),
}

#[derive(Default)]
pub struct Agents {
    numbers: HashMap<u64, u32>,
    texts: HashMap<String, u32>,
}

impl Agents {
    pub fn len(&self) -> usize {
        self.numbers.len() + self.texts.len()
    }

    pub fn get(&self, id: &Id) -> Option<u32> {
        match id {
            Id::Number(number) => self.numbers.get(number).copied(),
            Id::Text(text) => self.texts.get(text).copied(),
        }
    }

    /// A new agent gets the next number, until they are sorted.
    pub fn get_or_add(&mut self, id: &Id) -> u32 {
        self.get(id).unwrap_or_else(|| {
            let next = self.len() as u32;
            match id {
                Id::Number(number) => self.numbers.insert(*number, next),
                Id::Text(text) => self.texts.insert(text.clone(), next),
            };
            next
        })
    }

    /// Numbers them afresh, so that the order of the rows makes no difference. Returns the old
    /// number of each.
    pub fn sort(&mut self) -> Vec<u32> {
        let (mut numbers, mut texts) =
            (Vec::from_iter(&mut self.numbers), Vec::from_iter(&mut self.texts));
        numbers.sort_unstable_by_key(|(number, _)| **number);
        // Shorter first, which puts fish2 before fish10.
        texts.sort_unstable_by_key(|(text, _)| (text.len(), *text));
        let places = numbers.into_iter().map(|it| it.1).chain(texts.into_iter().map(|it| it.1));
        places.zip(0..).map(|(place, new)| std::mem::replace(place, new)).collect()
    }

    /// What the file calls each, if that is a number.
    pub fn numbers(&self) -> Vec<Option<u64>> {
        let mut all = vec![None; self.len()];
        self.numbers.iter().for_each(|(&number, &agent)| all[agent as usize] = Some(number));
        all
    }

    /// For a message, since it is slow.
    pub fn name(&self, agent: u32) -> String {
        let number = self.numbers.iter().find(|it| *it.1 == agent).map(|it| it.0.to_string());
        let text = || self.texts.iter().find(|it| *it.1 == agent).map(|it| names::shorten(it.0));
        number.or_else(text).unwrap_or_default()
    }
}
