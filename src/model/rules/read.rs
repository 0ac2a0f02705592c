//! Reads a `[rules]` table, and gives each mistake in it its line.

use std::sync::Arc;

use steerlab::rules::{Mistake, Rules, Value};
use toml::de::DeValue;

use super::{Owner, RuleSet};
use crate::model::document::{Document, Node, Result, entry, items};
use crate::model::params::truth;
use crate::text::input::{InputError, Remark, Source};
use crate::text::names;

/// Refuses rules that are well formed, and still cannot be run by their owner.
type Checker<'a> = &'a dyn Fn(&Arc<Rules>) -> std::result::Result<(), Mistake>;

impl RuleSet {
    /// Those of a file that is part of the program. A test prints them, and reads them in full.
    pub fn built_in(agent: &str, text: &str) -> Self {
        let read = || {
            let document = Document::parse(Source::new("the built-in rules", text)).ok()?;
            Rules::read(&value_of(&document, entry(&document.root, "rules")?, "")).ok()
        };
        Self::of_agent(agent, read().expect("the built-in rules are well formed").into())
    }

    /// The rules that a table gives in place of these, with a warning for each part that can never be
    /// used. `groups` may own some, unless these are one agent's.
    pub fn read(
        &self,
        document: &Document,
        whole: &Node,
        groups: &[&str],
        check: Checker,
    ) -> Result<(Self, Vec<Remark>)> {
        let (mut new, mut warnings) = (Self { owners: Vec::new(), ..*self }, Vec::new());
        for (name, node) in self.tables(document, whole, groups)? {
            let locate = |mistake| locate(document, node, mistake);
            let is_empty =
                !self.is_of_one_agent && node.get_ref().as_table().is_some_and(|it| it.is_empty());
            let rules =
                (!is_empty).then(|| Rules::read(&value_of(document, node, "")).map(Arc::new));
            let rules = rules.transpose().map_err(locate)?;
            rules.iter().try_for_each(check).map_err(locate)?;
            let unused = rules.iter().flat_map(|it| it.warnings());
            warnings.extend(unused.map(|it| Remark::Warning(locate(it).to_string())));
            new.owners.push(Owner { name: name.into(), rules });
        }
        Ok((new, warnings))
    }

    /// Each owner's.
    fn tables<'a, 't, 'd>(
        &'a self,
        document: &Document,
        whole: &'t Node<'d>,
        groups: &[&'a str],
    ) -> Result<Vec<(&'a str, &'t Node<'d>)>> {
        if self.is_of_one_agent {
            return Ok(Vec::from_iter(self.owners.iter().map(|it| (&it.name[..], whole))));
        }
        let table = whole.get_ref().as_table();
        let table = table.ok_or_else(|| {
            document.not("rules", "a table for each group, like [rules.guard]", whole)
        })?;
        let mut all = Vec::new();
        for (key, node) in table {
            let name = match names::find("group", key.get_ref(), groups, |it| it) {
                Ok(name) if all.iter().any(|(it, _)| it == name) => Err(format!("`{name}` is given twice")),
                Err(_) if groups.is_empty() || !node.get_ref().is_table() => {
                    Err("here rules belong to a group: write [[rules.guard.states]] or [rules.guard], with a count under [params.groups.guard]".into())
                }
                found => found,
            };
            all.push((*name.map_err(|problem| document.error(key.span(), problem))?, node));
        }
        Ok(all)
    }
}

/// The parser limits the depth.
fn value_of(document: &Document, node: &Node, key: &str) -> Value {
    match node.get_ref() {
        DeValue::Array(list) => {
            Value::List(list.iter().map(|it| value_of(document, it, "")).collect())
        }
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, it)| {
                (key.get_ref().to_string(), value_of(document, it, key.get_ref()))
            });
            Value::Table(entries.collect())
        }
        _ => match document.value(node) {
            value
                if names::fold(key) == "on"
                    && let Some(flag) = truth(&value) =>
            {
                Value::Flag(flag)
            }
            toml::Value::Boolean(flag) => Value::Flag(flag),
            toml::Value::Integer(number) => Value::Number(number as f64),
            toml::Value::Float(number) => Value::Number(number),
            toml::Value::String(text) => Value::Text(text),
            other => Value::Text(other.to_string()),
        },
    }
}

fn locate(document: &Document, whole: &Node, Mistake { place, problem }: Mistake) -> InputError {
    let mut node = whole;
    for (key, item) in &place.path {
        let table = node.get_ref().as_table();
        let Some(found) = table.and_then(|it| it.get(&key[..]).or_else(|| entry(it, key))) else {
            break;
        };
        node = item.and_then(|it| items(found).get(it)).unwrap_or(found);
    }
    // TOML drops a line break that comes straight after the opening quotes.
    let text = &document.source.text[node.span()];
    let first = usize::from(text.trim_start_matches(['\'', '"']).starts_with(['\n', '\r']));
    let before = text.split_inclusive('\n').take(place.line.map_or(0, |it| it + first));
    let start =
        node.span().start + before.map(str::len).sum::<usize>().min(text.len().saturating_sub(1));
    document.error(start..start, problem)
}
