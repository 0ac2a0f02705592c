//! Writes rules as tables of a scenario file.

use std::fmt::{self, Write};

use steerlab::rules::Value;

use super::{Owner, RuleSet};
use crate::model::document::key_text;

impl RuleSet {
    /// `path` is the table's, such as `rules`.
    pub fn write(&self, f: &mut dyn Write, path: &str) -> fmt::Result {
        for Owner { name, rules } in &self.owners {
            let path = if self.is_of_one_agent {
                path.into()
            } else {
                format!("{path}.{}", key_text(name))
            };
            writeln!(f, "[{path}]")?;
            let whole = rules.as_ref().map(|it| it.to_value());
            let entries = if let Some(Value::Table(entries)) = &whole { &entries[..] } else { &[] };
            write_entries(f, entries)?;
            for (key, table) in
                entries.iter().flat_map(|(key, it)| tables(it).map(move |it| (key, it)))
            {
                writeln!(f, "[[{path}.{key}]]")?;
                write_entries(f, table)?;
            }
        }
        Ok(())
    }
}

fn tables(list: &Value) -> impl Iterator<Item = &[(String, Value)]> {
    let items = if let Value::List(items) = list { &items[..] } else { &[] };
    items
        .iter()
        .filter_map(|it| if let Value::Table(entries) = it { Some(&entries[..]) } else { None })
}

/// All but the lists of tables, and then an empty line.
fn write_entries(f: &mut dyn Write, entries: &[(String, Value)]) -> fmt::Result {
    let mut plain = entries.iter().filter(|(_, it)| tables(it).next().is_none());
    plain.try_for_each(|(key, value)| writeln!(f, "{key} = {}", toml_value(value)))?;
    writeln!(f)
}

fn toml_value(value: &Value) -> toml::Value {
    match value {
        &Value::Flag(flag) => flag.into(),
        &Value::Number(number) if f64::from(number as i32) == number => (number as i32).into(),
        &Value::Number(number) => number.into(),
        Value::Text(text) => text.clone().into(),
        Value::List(items) => Vec::from_iter(items.iter().map(toml_value)).into(),
        Value::Table(entries) => {
            toml::Table::from_iter(entries.iter().map(|(key, it)| (key.clone(), toml_value(it))))
                .into()
        }
    }
}
