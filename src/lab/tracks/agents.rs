//! Gives each of a file's agents a number from 0, in the order of what the file calls them.

use std::collections::HashMap;

use crate::text::names;

/// What a file calls an agent.
#[derive(Clone)]
pub enum Id {
    Number(u64),
    Text(String),
}

/// Most files count their agents from about 0. Such ids index a list, which takes an eighth of the
/// memory of a map.
const LISTED_IDS: u64 = 1 << 22;

#[derive(Default)]
pub struct Agents {
    len: u32,
    /// By id. [`NONE`] for one that is not used.
    listed: Vec<u32>,
    numbers: HashMap<u64, u32>,
    texts: HashMap<String, u32>,
}

const NONE: u32 = u32::MAX;

impl Agents {
    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn get(&self, id: &Id) -> Option<u32> {
        match id {
            &Id::Number(number @ ..LISTED_IDS) => {
                self.listed.get(number as usize).copied().filter(|&it| it != NONE)
            }
            Id::Number(number) => self.numbers.get(number).copied(),
            Id::Text(text) => self.texts.get(text).copied(),
        }
    }

    /// A new agent gets the next number, until they are sorted.
    pub fn get_or_add(&mut self, id: &Id) -> u32 {
        self.get(id).unwrap_or_else(|| {
            match id {
                &Id::Number(number @ ..LISTED_IDS) => {
                    self.listed.resize(self.listed.len().max(number as usize + 1), NONE);
                    self.listed[number as usize] = self.len;
                }
                Id::Number(number) => _ = self.numbers.insert(*number, self.len),
                Id::Text(text) => _ = self.texts.insert(text.clone(), self.len),
            }
            self.len += 1;
            self.len - 1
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
        let listed = self.listed.iter_mut().filter(|it| **it != NONE);
        let indexes = listed
            .chain(numbers.into_iter().map(|it| it.1))
            .chain(texts.into_iter().map(|it| it.1));
        indexes.zip(0..).map(|(index, new)| std::mem::replace(index, new)).collect()
    }

    /// What the file calls each, if that is a number.
    pub fn numbers(&self) -> Vec<Option<u64>> {
        let mut all = vec![None; self.len as usize];
        let listed = (0..).zip(&self.listed).filter(|(_, agent)| **agent != NONE);
        for (number, &agent) in
            listed.chain(self.numbers.iter().map(|(&number, agent)| (number, agent)))
        {
            all[agent as usize] = Some(number);
        }
        all
    }

    /// For a message, since it is slow.
    pub fn name(&self, agent: u32) -> String {
        let number = self.numbers()[agent as usize].map(|number| number.to_string());
        let text = || self.texts.iter().find(|it| *it.1 == agent).map(|it| names::shorten(it.0));
        number.or_else(text).unwrap_or_default()
    }
}
