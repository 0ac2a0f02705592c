//! Writes a scenario as a file.

use std::fmt::{self, Write};
use std::io;

use super::file::check_size;
use super::presentation::Cue;
use super::start::start_table;
use super::{FORMAT, Scenario};
use crate::model::document::key_text;
use crate::model::event::{Event, TimedEvent};
use crate::model::params::{Allowed, Change, Declaration, GROUPS, Value};
use crate::model::rules::{Manual, RuleChange};

const COMMENT_WIDTH: usize = 96;

/// A file has every value and rule either way, so that it does not change when a default does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    WithHelp,
    Bare,
}

impl Scenario {
    /// The text of its file, unless that would be too large to open again.
    pub fn to_file(&self, detail: Detail) -> io::Result<String> {
        let mut text = String::new();
        self.write(&mut text, detail).map_err(io::Error::other)?;
        check_size(&text).map(|()| text).map_err(io::Error::other)
    }

    fn write(&self, f: &mut impl Write, detail: Detail) -> fmt::Result {
        let heading = match self.saved_at() {
            Some(_) => {
                "A saved run. Watch it with steerlab FILE.toml, or check it with steerlab run FILE.toml"
            }
            None if detail == Detail::Bare => "Open this with steerlab FILE.toml",
            None => "Save this as FILE.toml, then: steerlab FILE.toml, or steerlab run FILE.toml",
        };
        writeln!(f, "# {heading}")?;
        writeln!(f, "format = {FORMAT}")?;
        if let Some(title) = &self.presentation.title {
            writeln!(f, "title = {}", Value::from(&title[..]))?;
        }
        writeln!(f, "scene = \"{}\"", self.scene.name)?;
        writeln!(f, "preset = \"{}\"", self.preset.name)?;
        for (key, value, example) in
            [("seed", self.seed, 0), ("ticks", self.ticks, self.last_tick(None))]
        {
            match value {
                Some(value) => writeln!(f, "{key} = {value}")?,
                None => writeln!(f, "# {key} = {example}")?,
            }
        }
        if let Some(checksum) = self.checksum {
            writeln!(f, "checksum = \"{checksum:016x}\"")?;
        }
        if let Some(id) = self.presentation.selected {
            writeln!(f, "select = {id}")?;
        }
        if let Some(start) = &self.start {
            let table = start_table(start, &self.params.groups()).map_err(|_| fmt::Error)?;
            writeln!(f, "start = '''\n{table}'''")?;
        }

        writeln!(f, "\n[params]")?;
        let is_used = |it: &&Declaration| self.params.check_used(it.key).is_ok();
        for declaration in self.params.declarations().iter().filter(is_used) {
            let value = self.params.get(declaration);
            if detail == Detail::WithHelp {
                explain(f, declaration)?;
                writeln!(f, "{}\n", assignment(declaration, &value))?;
            } else {
                writeln!(f, "{}", assignment(declaration, &value))?;
            }
        }
        for own in self.params.group_settings().chunk_by(|a, b| a.group() == b.group()) {
            writeln!(f, "\n[params.{}]", group_path(&own[0]).trim_end_matches('.'))?;
            own.iter()
                .try_for_each(|it| writeln!(f, "{}", assignment(it.declaration(), it.value())))?;
        }
        if !self.params.groups().is_empty() {
            writeln!(f)?;
        }

        if let Some(rules) = self.params.rules() {
            let is_explained = detail == Detail::WithHelp && !rules.is_empty();
            self.params
                .rules_manual()
                .filter(|_| is_explained)
                .map_or(Ok(()), |it| explain_rules(f, &it))?;
            rules.write(f, "rules")?;
        }

        let cues = &self.presentation.cues;
        if self.events.is_empty() && cues.is_empty() && detail == Detail::WithHelp {
            writeln!(f, "# An event takes effect in the step from its tick to the next.")?;
            writeln!(f, "# [[events]]\n# tick = 120\n# keys = \"wd\"")?;
        }
        for TimedEvent { tick, event } in &self.events {
            writeln!(f, "[[events]]\ntick = {tick}")?;
            match event {
                Event::Hold(keys) => writeln!(f, "keys = \"{keys}\"\n")?,
                Event::Set(change) if let Some(replaced) = change.replaced() => {
                    let (list, items) = (change.key(), change.value());
                    let (at, count) = (replaced.start, replaced.len());
                    writeln!(
                        f,
                        "edit = {{ list = \"{list}\", at = {at}, remove = {count}, insert = {items} }}\n"
                    )?;
                }
                Event::Set(change) => {
                    let own = assignment(change.declaration(), change.value());
                    writeln!(f, "set = {{ {}{own} }}\n", group_path(change))?;
                }
                Event::Rules(RuleChange::Edit(edit, name)) => {
                    writeln!(f, "{} = {}\n", edit.key(), Value::from(&name[..]))?;
                }
                Event::Rules(RuleChange::Replace(rules)) => rules.write(f, "events.rules")?,
            }
        }
        // One event can have only one cue of each kind.
        let is_one_event =
            |(tick, a): &(u64, Cue), (next, b): &(u64, Cue)| tick == next && a.rank() < b.rank();
        for event in cues.chunk_by(is_one_event) {
            writeln!(f, "[[events]]\ntick = {}", event[0].0)?;
            event.iter().try_for_each(|(_, cue)| writeln!(f, "{cue}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, Detail::WithHelp)
    }
}

/// A list has one item to a line.
fn assignment(&Declaration { key, allowed, .. }: &Declaration, value: &Value) -> String {
    match (allowed, value.as_array()) {
        (Allowed::List { .. }, Some(items)) if items.len() > 1 => {
            let lines = String::from_iter(items.iter().map(|item| format!("    {item},\n")));
            format!("{key} = [\n{lines}]")
        }
        _ => format!("{key} = {value}"),
    }
}

/// What comes before the parameter in a change's key.
fn group_path(change: &Change) -> String {
    change.group().map_or_else(String::new, |name| format!("{GROUPS}.{}.", key_text(name)))
}

fn explain(f: &mut impl Write, declaration: &Declaration) -> fmt::Result {
    comment(f, declaration.help, "")?;
    comment(f, &declaration.terms(), "")
}

fn explain_rules(f: &mut impl Write, Manual { summary, sections }: &Manual) -> fmt::Result {
    comment(f, summary, "")?;
    for (heading, words) in sections {
        writeln!(f, "#\n# {heading}:")?;
        let width = words.iter().map(|it| it.0.len()).fold(15, usize::max) + 2;
        for (word, help) in words {
            comment(f, &format!("  {word:<width$}{help}"), &" ".repeat(width + 2))?;
        }
    }
    Ok(())
}

fn comment(f: &mut impl Write, text: &str, indent: &str) -> fmt::Result {
    let options = textwrap::Options::new(COMMENT_WIDTH).subsequent_indent(indent);
    textwrap::wrap(text, options).iter().try_for_each(|line| writeln!(f, "# {line}"))
}
