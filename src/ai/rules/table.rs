//! Reads the tables that state machines and task networks are written as.

use super::condition::Condition;
use super::mistake::{Mistake, Place};
use super::names;
use super::phrases::{MAX_LIST, Phrases};
use super::value::Value;

/// A diagram has no room for more.
pub const MAX_NODES: usize = 16;
pub const MAX_RULES: usize = 64;
pub const MAX_NODE_NAME: usize = 24;
const MAX_RULE_NAME: usize = 60;

/// A transition, or a method. Of those that belong to one state or task, the first that applies wins.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule<To> {
    /// No other rule has it.
    pub name: String,
    /// The index of its state or task. `None` for a transition from any state.
    pub from: Option<usize>,
    /// It applies when all of these hold.
    pub when: Vec<Condition>,
    /// What it leads to.
    pub to: To,
    /// One that is off is left out.
    pub is_on: bool,
    /// Where it was written.
    pub place: Place,
}

impl<To> Rule<To> {
    pub(super) fn leading_to<New>(&self, to: New) -> Rule<New> {
        let Self { name, from, when, is_on, place, .. } = self;
        Rule {
            name: name.clone(),
            from: *from,
            when: when.clone(),
            to,
            is_on: *is_on,
            place: place.clone(),
        }
    }

    pub(super) fn to_value(
        &self,
        [from, to]: [(&'static str, Option<Value>); 2],
        phrases: &Phrases,
    ) -> Value {
        let when = ("when", Value::texts(self.when.iter().map(|it| phrases.condition_text(it))));
        let on = ("on", (!self.is_on).then_some(Value::Flag(false)));
        Value::table([("name", Value::text(&self.name)), from, when, to, on])
    }
}

/// A value, and where it is.
#[derive(Clone)]
pub struct Item<'a> {
    pub value: &'a Value,
    pub place: Place,
}

impl<'a> Item<'a> {
    pub fn text(&self) -> Result<&'a str, Mistake> {
        if let Value::Text(text) = self.value { Ok(text) } else { Err(self.not("text in quotes")) }
    }

    /// Of the name that it is, among those `known` of this `kind`.
    pub fn index(&self, kind: &str, known: &[&str]) -> Result<usize, Mistake> {
        let typed = self.text()?;
        names::position(typed, known.iter().copied())
            .ok_or_else(|| self.place.mistake(names::unknown(kind, typed, known)))
    }

    /// With only these keys.
    pub fn table(&self, kind: &'static str, keys: &[&str]) -> Result<Table<'a>, Mistake> {
        let Value::Table(entries) = self.value else {
            return Err(self.not(&format!("a table of {}", keys.join(", "))));
        };
        let mut seen = Vec::new();
        for (key, _) in entries {
            let mistake = |problem| self.place.down(key, None).mistake(problem);
            let known = names::find("key", key, keys, |it| it).map_err(mistake)?;
            if seen.contains(&known) {
                return Err(mistake(format!("`{known}` is given twice")));
            }
            seen.push(known);
        }
        Ok(Table { kind, entries, place: self.place.clone() })
    }

    pub fn not(&self, allowed: &str) -> Mistake {
        let found = match self.value {
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => format!("\"{}\"", names::shorten(text)),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        let key = self.place.path.last().map_or("rules", |(key, _)| key);
        self.place.mistake(format!("`{}` must be {allowed}, not {found}", names::shorten(key)))
    }
}

pub struct Table<'a> {
    kind: &'static str,
    entries: &'a [(String, Value)],
    pub place: Place,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Item<'a>> {
        let (key, value) =
            &self.entries[names::position(key, self.entries.iter().map(|it| &it.0[..]))?];
        Some(Item { value, place: self.place.down(key, None) })
    }

    pub fn required(&self, key: &str) -> Result<Item<'a>, Mistake> {
        self.get(key).ok_or_else(|| self.place.mistake(format!("this {} needs `{key}`", self.kind)))
    }

    /// Any value that is no list stands for a list of one.
    pub fn list(&self, key: &str, most: usize) -> Result<Vec<Item<'a>>, Mistake> {
        let whole = self.get(key);
        let Some(Item { value: Value::List(values), .. }) = whole else {
            return Ok(Vec::from_iter(whole));
        };
        let place = |index| self.place.down(key, Some(index));
        if values.len() > most {
            return Err(place(most).mistake(format!("`{key}` may have at most {most} items")));
        }
        Ok((0..).zip(values).map(|(index, value)| Item { value, place: place(index) }).collect())
    }

    /// All that `parse` makes of the texts of a list.
    pub fn phrases<T>(
        &self,
        key: &str,
        mut parse: impl FnMut(&str, &Place) -> Result<Vec<T>, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let mut all = Vec::new();
        for item in self.list(key, MAX_LIST)? {
            all.extend(parse(item.text()?, &item.place)?);
            if all.len() > MAX_LIST {
                return Err(item
                    .place
                    .mistake(format!("`{key}` may have at most {MAX_LIST} items")));
            }
        }
        Ok(all)
    }

    pub fn name(&self, most: usize, taken: &[&str]) -> Result<String, Mistake> {
        let item = self.required("name")?;
        checked_name(item.text()?, most, taken).map_err(|problem| item.place.mistake(problem))
    }

    /// With no name of its own it takes the usual one, and a number if that is taken.
    pub fn rule<To>(
        &self,
        (from, to, usual_name): (Option<usize>, To, String),
        earlier: &[Rule<To>],
        phrases: &mut Phrases,
    ) -> Result<Rule<To>, Mistake> {
        let taken = Vec::from_iter(earlier.iter().map(|it| &it.name[..]));
        let numbered = (2..).map(|number| format!("{usual_name} ({number})"));
        let mut free = [usual_name.clone()].into_iter().chain(numbered);
        let name = match self.get("name") {
            Some(_) => self.name(MAX_RULE_NAME, &taken)?,
            None => free
                .find(|it| names::position(it, taken.iter().copied()).is_none())
                .unwrap_or_default(),
        };
        let is_on = match self.get("on") {
            None => true,
            Some(Item { value: &Value::Flag(is_on), .. }) => is_on,
            Some(other) => return Err(other.not("true or false")),
        };
        let when = self.phrases("when", |text, place| phrases.conditions(text, place))?;
        Ok(Rule { name, from, when, to, is_on, place: self.place.clone() })
    }
}

/// It begins with no sign, so that a spreadsheet cannot take it for a formula.
pub fn checked_name(typed: &str, most: usize, taken: &[&str]) -> Result<String, String> {
    let name = typed.trim();
    if !name.starts_with(char::is_alphanumeric) || names::cut(name, most) != name {
        let name = names::shorten(name);
        Err(format!(
            "a name must be one line of up to {most} letters, beginning with a letter or digit, not \"{name}\""
        ))
    } else if names::position(name, taken.iter().copied()).is_some() {
        Err(format!("the name `{name}` is taken; choose another"))
    } else {
        Ok(name.into())
    }
}
