//! One agent's rules, of any form: reading them, writing them, and putting them into words.

use super::condition::Condition;
use super::machine::StateMachine;
use super::mistake::{Mistake, Place};
use super::names;
use super::network::TaskNetwork;
use super::outline::BehaviourTree;
use super::phrases::Phrases;
use super::table::{Item, MAX_NODE_NAME, MAX_NODES, Rule, Table, checked_name};
use super::value::Value;

const TREE: &str = "tree";
const COUNTERS: &str = "counters";

/// A well-formed state machine, behaviour tree or task network, whose words have no meanings yet.
///
/// An *activity* is what an agent can be said to be doing. It is the index of a state, of a node, or
/// of a simple task.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    form: Form,
    pub(super) phrases: Phrases,
    counters: Vec<(String, f64)>,
}

/// The three ways to decide.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// States, and transitions between them.
    Machine(StateMachine),
    /// Nodes that choose among their children.
    Tree(BehaviourTree),
    /// Tasks, and methods that break them down.
    Network(TaskNetwork),
}

impl Rules {
    /// From a file's table. Its keys say which form it has.
    ///
    /// # Errors
    /// If it is not well formed, or is past a limit.
    pub fn read(value: &Value) -> Result<Self, Mistake> {
        let forms = [&StateMachine::KEYS[..], &[TREE], &TaskNetwork::KEYS];
        let keys = [&forms.concat()[..], &[COUNTERS]].concat();
        let table = Item { value, place: Place::default() }.table("table", &keys)?;
        let given = forms.map(|keys| keys.iter().find_map(|&key| Some((key, table.get(key)?))));
        let mut phrases = Phrases::default();
        let form = match given {
            [Some(_), None, None] => Form::Machine(StateMachine::read(&table, &mut phrases)?),
            [None, Some((_, it)), None] => {
                Form::Tree(BehaviourTree::read(it.text()?, &it.place, &mut phrases)?)
            }
            [None, None, Some(_)] => Form::Network(TaskNetwork::read(&table, &mut phrases)?),
            _ => {
                return Err(match &Vec::from_iter(given.into_iter().flatten())[..] {
                    [(first, _), (second, item), ..] => item.place.mistake(format!(
                        "`{second}` does not go with `{first}`; rules are a state machine, a tree or a task network"
                    )),
                    _ => table.place.mistake("these rules need `states`, a `tree` or `tasks`"),
                });
            }
        };
        Ok(Self { form, phrases, counters: counters(&table)? })
    }

    /// A behaviour tree, from its outline.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn tree(outline: &str) -> Result<Self, Mistake> {
        Self::read(&Value::table([(TREE, Value::text(outline))]))
    }

    /// A table that [`Self::read`] makes the same rules of.
    pub fn to_value(&self) -> Value {
        let counters = self.counters.iter().map(|(name, it)| (name.clone(), Value::Number(*it)));
        let counters = (!self.counters.is_empty()).then(|| Value::Table(counters.collect()));
        let entries = match &self.form {
            Form::Machine(it) => it.entries(&self.phrases),
            Form::Tree(it) => vec![(TREE, Value::text(&it.text))],
            Form::Network(it) => it.entries(&self.phrases),
        };
        Value::table([(COUNTERS, counters)].into_iter().chain(entries))
    }

    /// What they are.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// The name of each number that an agent keeps, with its value at the start.
    pub fn counters(&self) -> &[(String, f64)] {
        &self.counters
    }

    /// All that their conditions, scores and effects ask about, as it was typed.
    pub fn queries(&self) -> &[String] {
        &self.phrases.queries
    }

    /// The action with this index, as it was typed.
    pub fn action(&self, index: usize) -> &str {
        self.phrases.actions.get(index).map_or("", |it| &it.text)
    }

    /// Some of their conditions as they are typed, or "always" if there are none.
    pub fn text_of(&self, conditions: &[Condition]) -> String {
        let query = |it: &Condition| Some(it.text(self.phrases.queries.get(it.query)?));
        let text = Vec::from_iter(conditions.iter().filter_map(query)).join(" and ");
        if text.is_empty() { "always".into() } else { text }
    }

    /// What an activity is called.
    pub fn name(&self, activity: Option<usize>) -> &str {
        let name = activity.and_then(|index| match &self.form {
            Form::Machine(it) => Some(&it.states.get(index)?.name),
            Form::Tree(it) => it.lines.get(index).map(|(name, line)| name.as_ref().unwrap_or(line)),
            Form::Network(it) => Some(&it.tasks.get(index)?.name),
        });
        name.map_or("nothing", |it| it)
    }

    /// The transitions or the methods, each with the names of what it leads to. A tree has none.
    pub fn rules(&self) -> Vec<Rule<Vec<&str>>> {
        let name = |&index: &usize| self.name(Some(index));
        match &self.form {
            Form::Machine(it) => {
                it.transitions.iter().map(|it| it.leading_to(vec![name(&it.to)])).collect()
            }
            Form::Tree(_) => Vec::new(),
            Form::Network(it) => it
                .methods
                .iter()
                .map(|it| it.leading_to(it.to.iter().map(name).collect()))
                .collect(),
        }
    }

    /// With one of those on or off.
    #[must_use]
    pub fn switched(&self, rule: usize, is_on: bool) -> Self {
        let mut new = self.clone();
        match &mut new.form {
            Form::Machine(it) => {
                it.transitions.get_mut(rule).into_iter().for_each(|it| it.is_on = is_on)
            }
            Form::Tree(_) => {}
            Form::Network(it) => {
                it.methods.get_mut(rule).into_iter().for_each(|it| it.is_on = is_on)
            }
        }
        new
    }

    /// With two of those in each other's places.
    #[must_use]
    pub fn swapped(&self, pair: [usize; 2]) -> Self {
        let mut new = self.clone();
        let _ = match &mut new.form {
            Form::Machine(it) => {
                it.transitions.get_disjoint_mut(pair).map(|[a, b]| std::mem::swap(a, b))
            }
            Form::Tree(_) => Ok(()),
            Form::Network(it) => {
                it.methods.get_disjoint_mut(pair).map(|[a, b]| std::mem::swap(a, b))
            }
        };
        // Read again, so that its indexes are those that it will have when it is saved and loaded.
        Self::read(&new.to_value()).unwrap_or(new)
    }

    /// One for each part that can never be used.
    pub fn warnings(&self) -> Vec<Mistake> {
        match &self.form {
            Form::Machine(it) => it.warnings(),
            Form::Tree(_) => Vec::new(),
            Form::Network(it) => it.warnings(),
        }
    }
}

fn counters(table: &Table) -> Result<Vec<(String, f64)>, Mistake> {
    let Some(whole) = table.get(COUNTERS) else { return Ok(Vec::new()) };
    let Value::Table(entries) = whole.value else {
        return Err(whole.not("a table, like { health = 100 }"));
    };
    let mut counters = Vec::<(String, f64)>::new();
    for (key, value) in entries {
        let item = Item { value, place: whole.place.down(key, None) };
        let taken = Vec::from_iter(counters.iter().map(|it| &it.0[..]));
        let name = checked_name(key, MAX_NODE_NAME, &taken).map_err(|it| item.place.mistake(it))?;
        let is_word = name.chars().all(|it| it.is_alphanumeric() || it == '_')
            && name.starts_with(char::is_alphabetic)
            && Condition::parse(&name).is_ok_and(|(query, _)| query == name);
        if !is_word {
            let name = names::shorten(&name);
            return Err(item.place.mistake(format!(
                "a counter's name is one word, with no `not_` before it, and `{name}` is not"
            )));
        } else if counters.len() == MAX_NODES {
            return Err(item.place.mistake(format!("there may be at most {MAX_NODES} counters")));
        }
        match *value {
            Value::Number(number) if number.is_finite() => counters.push((name, number)),
            _ => return Err(item.not("a number")),
        }
    }
    // Some formats do not keep the order of a table.
    counters.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(counters)
}

#[cfg(feature = "serde")]
saved_as!(Rules, Value, |it| it.to_value(), |value| Rules::read(&value));
