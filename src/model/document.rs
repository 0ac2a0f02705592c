//! A TOML file whose values keep their places, so that every error has its line.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use crate::model::params::truth;
use crate::text::input::{InputError, Source};
use crate::text::names;

pub type Node<'a> = Spanned<DeValue<'a>>;
pub type Result<T> = std::result::Result<T, InputError>;

pub struct Document<'a> {
    pub source: Source<'a>,
    pub root: DeTable<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(source: Source<'a>) -> Result<Self> {
        match DeTable::parse(source.text) {
            Ok(root) => Ok(Self { source, root: root.into_inner() }),
            Err(error) => {
                let problem = format!("this is not valid TOML: {}", error.message());
                Err(match error.span() {
                    Some(span) => source.error_at(span.start, problem),
                    None => source.error(problem),
                })
            }
        }
    }

    /// `hint` ends the message about a key that is not allowed.
    pub fn only_keys(&self, table: &DeTable, allowed: &[&str], hint: &str) -> Result<()> {
        let mut seen = Vec::new();
        for key in table.keys() {
            let known = names::find("key", key.get_ref(), allowed, |name| name)
                .map_err(|problem| self.error(key.span(), problem + hint))?;
            if seen.contains(&known) {
                return Err(self.error(key.span(), format!("`{known}` is given twice")));
            }
            seen.push(known);
        }
        Ok(())
    }

    pub fn whole(&self, key: &str, node: &Node) -> Result<u64> {
        let number = match node.get_ref() {
            DeValue::Integer(digits) => u64::from_str_radix(digits.as_str(), digits.radix()).ok(),
            DeValue::String(quoted) => quoted.trim().parse().ok(),
            _ => None,
        };
        number.ok_or_else(|| self.not(key, "a whole number, 0 or more", node))
    }

    pub fn truth(&self, key: &str, node: &Node) -> Result<bool> {
        truth(&self.value(node)).ok_or_else(|| self.not(key, "true or false", node))
    }

    pub fn text<'n>(&self, key: &str, node: &'n Node) -> Result<&'n str> {
        node.get_ref().as_str().ok_or_else(|| self.not(key, "text in quotes", node))
    }

    pub fn word<T>(
        &self,
        key: &str,
        node: &Node,
        parse: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<T> {
        parse(self.text(key, node)?).map_err(|problem| self.error(node.span(), problem))
    }

    /// One that TOML cannot hold, such as a huge number, comes as the text that was typed.
    pub fn value(&self, node: &Node) -> Value {
        Value::deserialize(ValueDeserializer::from(node.clone()))
            .unwrap_or_else(|_| self.source.text[node.span()].into())
    }

    pub fn not(&self, key: &str, allowed: &str, node: &Node) -> InputError {
        let found = names::shorten(&self.source.text[node.span()]);
        self.error(node.span(), format!("`{key}` must be {allowed}, not {found}"))
    }

    pub fn error(&self, span: Range<usize>, problem: impl Display) -> InputError {
        self.source.error_at(span.start, problem)
    }
}

pub fn entry<'t, 'a>(table: &'t DeTable<'a>, key: &str) -> Option<&'t Node<'a>> {
    let place = names::position(key, table.keys().map(|name| &name.get_ref()[..]))?;
    table.values().nth(place)
}

/// The items of a list. Any other value stands for a list of one.
pub fn items<'t, 'a>(node: &'t Node<'a>) -> &'t [Node<'a>] {
    node.get_ref().as_array().map_or(std::slice::from_ref(node), |items| items)
}

/// A user's name as a key of a table.
pub fn key_text(name: &str) -> String {
    if name.chars().all(|it| it.is_ascii_graphic()) {
        name.into()
    } else {
        Value::from(name).to_string()
    }
}
