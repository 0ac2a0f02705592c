//! All the rules of a scene, and changes of them. The library reads and runs one agent's.

mod print;
mod read;
mod vocabulary;

use std::sync::Arc;

use steerlab::rules::{Form, Rules};
pub(crate) use vocabulary::words;
pub use vocabulary::{Manual, Vocabulary, Word, WordCondition};

use crate::text::names;

/// The rules of a game's one agent, or of each group that has some.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleSet {
    pub owners: Vec<Owner>,
    /// If not, the owners are groups.
    is_of_one_agent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Owner {
    pub name: String,
    /// `None` for a group whose rules have been taken away.
    pub rules: Option<Arc<Rules>>,
}

/// A change of the rules during a run.
#[derive(Clone, Debug)]
pub enum RuleChange {
    /// Of the rule with this [full name](RuleSet::rule_names).
    Edit(RuleEdit, String),
    /// Of the rules of these owners.
    Replace(RuleSet),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleEdit {
    SwitchOff,
    SwitchOn,
    /// Before the rule that came before it, of those that it competes with.
    MoveUp,
    MoveDown,
}

impl RuleEdit {
    pub const ALL: [Self; 4] = [Self::SwitchOff, Self::SwitchOn, Self::MoveUp, Self::MoveDown];

    /// In an event of a scenario file.
    pub fn key(self) -> &'static str {
        ["switch_off", "switch_on", "move_up", "move_down"][self as usize]
    }

    pub fn past_tense(self) -> &'static str {
        ["switched off", "switched on", "moved up", "moved down"][self as usize]
    }

    /// The index of the rule that one would change places with.
    pub fn neighbour(self, rules: &Rules, index: usize) -> Option<usize> {
        let all = rules.rules();
        let competes =
            |&other: &usize| all[other].from.zip(all[index].from).is_none_or(|(a, b)| a == b);
        match self {
            Self::MoveUp => (0..index).rfind(competes),
            _ => (index + 1..all.len()).find(competes),
        }
    }
}

impl RuleSet {
    pub fn of_agent(name: &str, rules: Arc<Rules>) -> Self {
        Self {
            owners: vec![Owner { name: name.into(), rules: Some(rules) }],
            is_of_one_agent: true,
        }
    }

    /// Those of a game's one agent.
    pub fn only(&self) -> &Arc<Rules> {
        self.iter().next().expect("a game's agent has rules").1
    }

    pub fn of(&self, owner: &str) -> Option<&Arc<Rules>> {
        self.iter().find(|it| it.0 == owner).map(|it| it.1)
    }

    /// Each owner that has rules.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<Rules>)> {
        self.owners.iter().filter_map(|it| Some((&it.name[..], it.rules.as_ref()?)))
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Of each transition or method, with its owner and its index there. A group's begin with the
    /// group's name, as in `guard.Patrol to Chase`.
    pub fn rule_names(&self) -> impl Iterator<Item = (String, &str, usize)> {
        self.iter().flat_map(move |(owner, rules)| {
            let all = rules.rules().into_iter().enumerate();
            all.map(move |(index, rule)| (self.full_name(owner, &rule.name), owner, index))
        })
    }

    pub fn full_name(&self, owner: &str, rule: &str) -> String {
        if self.is_of_one_agent { rule.into() } else { format!("{owner}.{rule}") }
    }

    /// An edit of a rule that is not there, or that cannot move that way, changes nothing.
    pub fn changed(&self, change: &RuleChange) -> Self {
        let mut changed = self.clone();
        match change {
            RuleChange::Replace(new) => new.owners.iter().for_each(|it| changed.put(it.clone())),
            RuleChange::Edit(edit, name) => {
                let found = self.rule_names().find(|it| names::fold(&it.0) == names::fold(name));
                if let Some((_, owner, index)) = found
                    && let Some(old) = self.of(owner)
                {
                    let new = match edit {
                        RuleEdit::SwitchOff | RuleEdit::SwitchOn => {
                            old.switched(index, *edit == RuleEdit::SwitchOn)
                        }
                        _ => old.swapped([index, edit.neighbour(old, index).unwrap_or(index)]),
                    };
                    changed.put(Owner { name: owner.into(), rules: Some(new.into()) });
                }
            }
        }
        changed
    }

    /// The change that leaves just these rules in place of `old`.
    pub fn replacing(&self, old: &Self) -> RuleChange {
        let mut all = self.clone();
        let gone = old.iter().filter(|it| self.of(it.0).is_none());
        gone.for_each(|(name, _)| all.put(Owner { name: name.into(), rules: None }));
        RuleChange::Replace(all)
    }

    fn put(&mut self, owner: Owner) {
        match self.owners.iter_mut().find(|it| it.name == owner.name) {
            Some(old) => *old = owner,
            None => self.owners.push(owner),
        }
    }
}

/// What a rule of this form is called.
pub fn rule_word(rules: &Rules) -> &'static str {
    if matches!(rules.form(), Form::Network(_)) { "method" } else { "transition" }
}
