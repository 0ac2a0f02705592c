//! How a parameter is declared, checked and set.
//!
//! A scene declares each parameter once, with [`parameters!`]. Scenario files, `--set`, events,
//! the sliders and `steerlab params` all work from that declaration, through [`Parameters::change`].

mod allowed;
mod auto;
mod declare;
mod field;
mod value;

use std::ops::Range;

pub use allowed::{Allowed, ListOf, PairOf};
pub use auto::Auto;
pub(crate) use declare::{choices, parameters};
pub use field::Field;
pub use toml::Value;
pub use value::{AUTO, as_typed, number, parse_value, truth};

use crate::text::names;

/// The first part of the key of a group's own value: `groups.NAME.KEY`.
pub const GROUPS: &str = "groups";

/// When a change takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applies {
    /// On the next tick.
    Live,
    /// By setting the scene up afresh.
    Restart,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub key: &'static str,
    /// The field's doc comment.
    pub help: &'static str,
    pub unit: &'static str,
    pub allowed: Allowed,
    pub applies: Applies,
}

impl Declaration {
    /// The key of a group's own value, or with `None` of the scene's.
    pub fn key_in(&self, group: Option<&str>) -> String {
        group.map_or_else(|| self.key.into(), |group| format!("{GROUPS}.{group}.{}", self.key))
    }

    /// Checks `value`. The error names the key and what is allowed.
    pub fn change(&'static self, group: Option<&str>, value: &Value) -> Result<Change, String> {
        let Some(value) = self.allowed.validate(value) else {
            let (key, allowed, found) =
                (self.key_in(group), self.allowed, names::shorten(&value.to_string()));
            return Err(format!("`{key}` must be {allowed}, not {found}{}", allowed.hint(value)));
        };
        Ok(Change { declaration: self, group: group.map(String::from), value, replaced: None })
    }

    /// What is allowed, in which unit, and whether a change restarts the scene.
    pub fn terms(&self) -> String {
        let Self { unit, allowed, applies, .. } = self;
        let unit = if unit.is_empty() { String::new() } else { format!(" In {unit}.") };
        let restart =
            if *applies == Applies::Restart { " A change restarts the scene." } else { "" };
        format!("Allowed: {allowed}.{unit}{restart}")
    }
}

/// A value that has passed its parameter's check, so applying it cannot fail.
#[derive(Clone, Debug)]
pub struct Change {
    declaration: &'static Declaration,
    /// The group that it is for, if it is not for the whole scene.
    group: Option<String>,
    value: Value,
    /// For an edit of a list: the items that those of `value` take the place of.
    replaced: Option<Range<usize>>,
}

impl Change {
    pub fn declaration(&self) -> &'static Declaration {
        self.declaration
    }

    pub fn group(&self) -> Option<&str> {
        self.group.as_deref()
    }

    /// The same change, for one group.
    pub fn for_group(self, group: &str) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// The edit that puts the items of this list in place of only some of the old ones.
    pub fn replacing(self, items: Range<usize>) -> Self {
        Self { replaced: Some(items), ..self }
    }

    pub fn replaced(&self) -> Option<Range<usize>> {
        self.replaced.clone()
    }

    /// Refuses an edit that does not fit the list which `params` have.
    pub fn check_against(&self, params: &dyn Parameters) -> Result<(), String> {
        let &Declaration { key, allowed, .. } = self.declaration;
        let (Some(replaced), Allowed::List { max_len, .. }) = (self.replaced(), allowed) else {
            return Ok(());
        };
        let len = params.quantity(key).unwrap_or_default() as usize;
        if replaced.end > len {
            Err(format!("an edit reaches item {} of `{key}`, which has {len}", replaced.end))
        } else if len - replaced.len() + self.value.as_array().map_or(0, Vec::len) > max_len {
            Err(format!("`{key}` may have at most {max_len} items"))
        } else {
            Ok(())
        }
    }

    /// As it is typed, with any group.
    pub fn key(&self) -> String {
        self.declaration.key_in(self.group())
    }

    pub fn has_same_key(&self, other: &Self) -> bool {
        self.declaration.key == other.declaration.key
            && self.group().map(names::fold) == other.group().map(names::fold)
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn as_typed(&self) -> String {
        as_typed(&self.value)
    }
}

/// As it would be typed after `--set`.
impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}={}", self.key(), self.as_typed())
    }
}

/// A scene's typed struct of parameters, seen by key. [`parameters!`] implements it.
pub trait Parameters {
    fn declarations(&self) -> &'static [Declaration];

    fn get(&self, declaration: &Declaration) -> Value;

    /// The number that a parameter comes to, even if it is automatic. For a list, its length.
    fn quantity(&self, key: &str) -> Option<f64>;

    fn apply(&mut self, change: &Change);

    fn declaration(&self, key: &str) -> Option<&'static Declaration> {
        self.declarations().iter().find(|declaration| declaration.key == key)
    }

    /// The change that would give the parameter `key` the value that it has, if there is one.
    fn setting(&self, key: &str) -> Option<Change> {
        let declaration = self.declaration(key)?;
        Some(Change { declaration, group: None, value: self.get(declaration), replaced: None })
    }

    /// Checks `value` for the parameter `key`. The error names the key and what is allowed.
    fn change(&self, key: &str, value: &Value) -> Result<Change, String> {
        let keys = || self.declarations().iter().map(|declaration| declaration.key);
        let Some(index) = names::position(key, keys()) else {
            return Err(format!(
                "there is no parameter `{}`{}; `steerlab params SCENE` lists those allowed",
                names::shorten(key),
                names::suggestion(key, keys()),
            ));
        };
        self.declarations()[index].change(None, value)
    }

    /// The names of the scene's groups, in the order in which they were first named.
    fn groups(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The parameters of which a group may have its own value.
    fn group_declarations(&self) -> Vec<&'static Declaration> {
        Vec::new()
    }

    /// Refuses a key of the scene's whose value no group would use, and says which to set instead.
    fn check_used(&self, _key: &str) -> Result<(), String> {
        Ok(())
    }

    /// Those own values, group by group.
    fn group_settings(&self) -> Vec<Change> {
        Vec::new()
    }
}
