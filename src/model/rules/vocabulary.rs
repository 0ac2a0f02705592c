//! The words that a game's rules are written in, and the manual of any scene's.

use std::fmt;

use steerlab::rules::{self, Change, Condition, Decider, Form, Mistake, Place, QueryKind, Rules};

use crate::text::names;

/// A meaning is the index of a word.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    /// Whose rules they are.
    pub agent: &'static str,
    pub conditions: &'static [Word],
    pub actions: &'static [Word],
    /// What a task's `until` may be. As queries, they count on from the conditions.
    pub ends: &'static [Word],
}

#[derive(Debug, PartialEq)]
pub struct Word {
    pub name: &'static str,
    pub help: &'static str,
    /// For a condition that is true or false, what is said of it in each case. A condition with
    /// none is a number, which has to be compared.
    pub phrases: &'static [&'static str],
}

/// How a scene's rules are run, and their words under their headings.
pub struct Manual {
    pub summary: &'static str,
    pub sections: Vec<Section>,
}

/// A heading, and each word with its meaning.
type Section = (&'static str, Vec<(&'static str, &'static str)>);

impl Manual {
    pub const ACTIONS: &str = "Actions, for `do`";
    pub const FLAGS: &str = "Conditions, for `when`. `not` may come first";
    pub const NUMBERS: &str = "Numbers, for `when`. Compare one with <, <=, ==, !=, >= or >";
}

impl Vocabulary {
    pub fn decider(
        mut self,
        rules: impl Into<std::sync::Arc<Rules>>,
    ) -> Result<Decider<usize, usize>, Mistake> {
        let decider = Decider::new(rules, &mut self)?;
        if !decider.rules().counters().is_empty() {
            let place = Place { path: vec![("counters".into(), None)], line: None };
            return Err(place.mistake(format!(
                "the {} keeps no counters; only a group of vehicles does",
                self.agent
            )));
        }
        Ok(decider)
    }

    /// One of the conditions of `decider`, which this made.
    pub fn condition(
        &self,
        decider: &Decider<usize, usize>,
        mut condition: Condition,
    ) -> Option<WordCondition> {
        condition.query = decider.queries()[condition.query];
        Some(WordCondition { word: self.conditions.get(condition.query)?, condition })
    }

    /// Why an agent made a change. A transition's conditions are put into words.
    pub fn reason(&self, decider: &Decider<usize, usize>, change: Change) -> String {
        let rules = decider.rules();
        let (Form::Machine(machine), Some(by)) = (rules.form(), change.by) else {
            return change.reason(rules);
        };
        let rule = &machine.transitions[by];
        let why =
            WordCondition::phrases(rule.when.iter().filter_map(|&it| self.condition(decider, it)));
        match (rule.name == change.text(rules), rule.when.is_empty()) {
            (true, _) => why,
            (false, true) => rule.name.clone(),
            (false, false) => format!("{}: {why}", rule.name),
        }
    }

    pub fn manual(&self, summary: &'static str) -> Manual {
        let rows = |words: &'static [Word], has_phrases: bool| {
            Vec::from_iter(
                words
                    .iter()
                    .filter(|it| it.phrases.is_empty() != has_phrases)
                    .map(|it| (it.name, it.help)),
            )
        };
        let mut sections = vec![
            (Manual::ACTIONS, rows(self.actions, false)),
            (Manual::FLAGS, rows(self.conditions, true)),
            (Manual::NUMBERS, rows(self.conditions, false)),
            ("Ends, for `until`", rows(self.ends, false)),
        ];
        sections.retain(|(_, rows)| !rows.is_empty());
        Manual { summary, sections }
    }
}

impl rules::Vocabulary for Vocabulary {
    type Query = usize;
    type Action = usize;

    fn query(&mut self, text: &str) -> Result<(usize, QueryKind), String> {
        let index = index_of("condition", text, self.conditions.iter().chain(self.ends))?;
        let is_number = self.conditions.get(index).is_some_and(|it| it.phrases.is_empty());
        Ok((index, if is_number { QueryKind::Number } else { QueryKind::Flag }))
    }

    fn action(&mut self, text: &str) -> Result<usize, String> {
        index_of("action", text, self.actions.iter())
    }
}

fn index_of(
    kind: &str,
    typed: &str,
    words: impl Iterator<Item = &'static Word>,
) -> Result<usize, String> {
    let all = Vec::from_iter(words.map(|it| it.name));
    names::position(typed, all.iter().copied()).ok_or_else(|| names::unknown(kind, typed, &all))
}

/// A condition that knows its word. Its query is the index of that.
#[derive(Clone, Copy, PartialEq)]
pub struct WordCondition {
    word: &'static Word,
    pub condition: Condition,
}

impl WordCondition {
    /// That the word at `index`, which is true or false, is true.
    pub const fn flag(words: &'static [Word], index: usize) -> Self {
        Self { word: &words[index], condition: Condition::flag(index) }
    }

    pub const fn negated(self) -> Self {
        Self { condition: self.condition.negated(), ..self }
    }

    /// What is said of it when it holds.
    pub fn phrase(&self) -> String {
        let phrase = self.word.phrases.get(usize::from(self.condition.is_denial()));
        phrase.map_or_else(|| self.condition.text(self.word.name), |&phrase| phrase.into())
    }

    /// The same of several.
    pub fn phrases(all: impl IntoIterator<Item = Self>) -> String {
        let text = Vec::from_iter(all.into_iter().map(|it| it.phrase())).join(", ");
        if text.is_empty() { "always".into() } else { text }
    }
}

/// As it is typed. The planner puts this in its messages.
impl fmt::Debug for WordCondition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.condition.text(self.word.name))
    }
}

/// Declares an enum with a [`Word`] for each variant: `/// help` `Variant = "name" ["yes", "no"],`
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[doc = $help:literal])+ $variant:ident = $word:literal $([$yes:literal, $no:literal])?,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[doc = $help])+ $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            pub const WORDS: &[$crate::model::rules::Word] = &[$($crate::model::rules::Word {
                name: $word,
                help: concat!($($help),+).trim_ascii(),
                phrases: &[$($yes, $no)?],
            },)+];
        }
    };
}

pub(crate) use words;
