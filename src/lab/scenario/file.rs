//! Reads a scenario file.

use std::cell::OnceCell;
use std::fmt::Display;
use std::ops::Deref;
use std::sync::Arc;

use toml::de::DeTable;

use super::presentation::Cue;
use super::{FORMAT, Scenario, migration, start};
use crate::lab::tracks::TrackOptions;
use crate::model::document::{Document, Node, Result, entry, items};
use crate::model::event::{Event, TimedEvent};
use crate::model::params::{Allowed, Change, Parameters, Value};
use crate::model::rules::{RuleChange, RuleEdit, RuleSet, rule_word};
use crate::scenes::{self, COUNT, Preset, SceneConfig, SceneInfo};
use crate::text::input::{Remark, Source};
use crate::text::names;
use crate::text::numbers::grouped;

pub const MAX_BYTES: u64 = 64 << 20;
/// Parsing takes about a hundred bytes for each token. A `start` is only one, and an event up to
/// 40.
const MAX_TOKENS: usize = 8_000_000;

/// Enough for every parameter of every group.
const MAX_CHANGES: usize = 10_000;

const KEYS: &[&str] = &[
    "format", "title", "scene", "preset", "seed", "ticks", "checksum", "select", "start", "params",
    "rules", "events",
];
const HINT: &str = "; parameters go under [params], or in an event's `set`";

pub struct ScenarioFile<'a> {
    document: Document<'a>,
    /// `None` for one that does not say, which may have been typed for any release.
    format: Option<u64>,
    /// The first retired key that has been left out.
    dropped: OnceCell<String>,
}

impl<'a> Deref for ScenarioFile<'a> {
    type Target = Document<'a>;

    fn deref(&self) -> &Document<'a> {
        &self.document
    }
}

impl<'a> ScenarioFile<'a> {
    fn of(document: Document<'a>) -> Self {
        Self { document, format: None, dropped: OnceCell::new() }
    }

    pub fn parse(name: impl Display, text: &'a str) -> Result<Self> {
        let source = Source::new(name, text);
        check_size(text).map_err(|problem| source.error(problem))?;
        let mut file = Self::of(Document::parse(source)?);
        // First, since a newer format may well have keys that this one lacks.
        if let Some(node) = entry(&file.root, "format") {
            let format = file.whole("format", node)?;
            if !(1..=FORMAT).contains(&format) {
                let hint = if format > FORMAT { "; the file needs a newer steerlab" } else { "" };
                return Err(file.error(
                    node.span(),
                    format!("`format` must be 1 or {FORMAT}, not {format}{hint}"),
                ));
            }
            file.format = Some(format);
        }
        file.only_keys(&file.root, KEYS, HINT)?;
        Ok(file)
    }

    pub fn scene(&self) -> Result<&'static SceneInfo> {
        let missing = || {
            let example = scenes::SCENES[0].name;
            self.source
                .error(format!("`scene` is missing; begin the file with scene = \"{example}\""))
        };
        self.word("scene", entry(&self.root, "scene").ok_or_else(missing)?, scenes::find)
    }

    pub fn preset(&self, scene: &'static SceneInfo) -> Result<Option<&'static Preset>> {
        let preset = |node| self.word("preset", node, |name| scene.preset(name));
        entry(&self.root, "preset").map(preset).transpose()
    }

    /// Applies the file's settings to `scenario`.
    pub fn add_to(&self, scenario: &mut Scenario) -> Result<()> {
        let whole = |key| entry(&self.root, key).map(|node| self.whole(key, node)).transpose();
        scenario.seed = whole("seed")?.or(scenario.seed);
        scenario.ticks = whole("ticks")?.or(scenario.ticks);
        if let Some(node) = entry(&self.root, "checksum") {
            let hint = |_| "`checksum` must be up to 16 hexadecimal digits".to_owned();
            let parse = |text: &str| u64::from_str_radix(text, 16).map_err(hint);
            scenario.checksum = Some(self.word("checksum", node, parse)?);
        }
        scenario.is_from_format_1 = self.format == Some(1);
        if scenario.is_from_format_1 && scenario.saved_at().is_some() {
            migration::restore_old_defaults(scenario, old_defaults(scenario));
        }
        let preset = scenario.params.clone();
        // First, since they name the groups that a start may use.
        let params = entry(&self.root, "params");
        let changes = params.map(|it| self.changes("params", it, &*scenario.params)).transpose()?;
        changes.iter().flatten().for_each(|change| scenario.params.apply(change));
        if let Some((node, changes)) = params.zip(changes.as_ref()) {
            self.check_used(node, changes, &*preset, scenario)?;
        }
        if let Some(node) = entry(&self.root, "start") {
            self.start(node, scenario)?;
            for given in changes.iter().flatten().filter(|it| it.declaration().key == COUNT) {
                let set = scenario.params.setting(&given.key());
                if let Some(set) = set.filter(|set| set.value() != given.value()) {
                    let (key, count) = (set.key(), set.as_typed());
                    let problem = format!("`{key}` must be {count}, as in `start`, or be left out");
                    return Err(self.error(params.unwrap_or(node).span(), problem));
                }
            }
        }
        scenario.presentation.read_heading(self)?;
        if let Some(node) = entry(&self.root, "rules") {
            let change = RuleChange::Replace(self.rules(node, scenario)?);
            scenario.params.apply_event(&Event::Rules(change));
        }
        entry(&self.root, "events").map_or(Ok(()), |node| self.events(node, scenario))?;
        let drops_events = scenario.is_from_format_1 && migration::drop_unused_events(scenario);
        if drops_events {
            self.warn(
                scenario,
                "an event is dropped, since every group has its own value of what it sets",
            );
        }
        if let Some(key) = self.dropped.get() {
            self.warn(
                scenario,
                format_args!(
                    "`{key}` is dropped, as it is no longer a parameter; see CHANGELOG.md"
                ),
            );
        }
        Ok(())
    }

    /// A saved run is not the user's own writing, so there is nothing for them to mend in it.
    fn warn(&self, scenario: &mut Scenario, problem: impl Display) {
        if scenario.saved_at().is_none() {
            scenario.warnings.push(Remark::Warning(self.source.error(problem).to_string()));
        }
    }

    /// Refuses a value that every group overrides. One that is the preset's may only have been printed.
    fn check_used(
        &self,
        params: &Node,
        changes: &[Change],
        preset: &dyn SceneConfig,
        scenario: &mut Scenario,
    ) -> Result<()> {
        let is_chosen = |change: &&Change| {
            let (declaration, number) = (change.declaration(), change.value().as_float());
            preset.get(declaration) != *change.value()
                && (number.is_none() || preset.quantity(declaration.key) != number)
        };
        let chosen = changes.iter().filter(|it| it.group().is_none()).filter(is_chosen);
        match chosen.map(Change::key).try_for_each(|key| scenario.params.check_used(&key)) {
            Err(problem) if scenario.is_from_format_1 => self.warn(scenario, problem),
            checked => checked.map_err(|problem| self.error(params.span(), problem))?,
        }
        Ok(())
    }

    /// Those that the table gives.
    fn rules(&self, node: &Node, scenario: &mut Scenario) -> Result<RuleSet> {
        let (params, old) = (&*scenario.params, self.rules_of(scenario, node)?);
        let (rules, warnings) =
            old.read(self, node, &params.groups(), &|it| params.check_rules(it))?;
        scenario.warnings.extend(warnings);
        Ok(rules)
    }

    /// `node` is to blame if it has none.
    fn rules_of<'s>(&self, scenario: &'s Scenario, node: &Node) -> Result<&'s RuleSet> {
        let problem = || format!("{} has no rules", scenario.scene.name);
        scenario.params.rules().ok_or_else(|| self.error(node.span(), problem()))
    }

    fn start(&self, node: &Node, scenario: &mut Scenario) -> Result<()> {
        let table = node.get_ref().as_str();
        let table =
            table.ok_or_else(|| self.not("start", "a table of x,y,vx,vy in ''' quotes", node))?;
        // TOML drops a line break that comes straight after the opening quotes.
        let opening = self.source.text[node.span()].trim_start_matches(['\'', '"']);
        let offset = node.span().end - opening.strip_prefix('\n').unwrap_or(opening).len();
        let source = self.source.part("start", offset, table);
        let config = scenario.takes_start().map_err(|problem| self.error(node.span(), problem))?;
        let start = start::read_start(source.into(), &TrackOptions::default(), config)?;
        scenario.set_start(start).map_err(|problem| self.error(node.span(), problem))
    }

    fn events(&self, node: &Node, scenario: &mut Scenario) -> Result<()> {
        let list = node.get_ref().as_array();
        let list =
            list.ok_or_else(|| self.not("events", "a list, each headed [[events]]", node))?;
        let keys = ["tick", "keys", "set", "edit", "rules"]
            .into_iter()
            .chain(RuleEdit::ALL.map(RuleEdit::key));
        let keys = Vec::from_iter(keys.chain(Cue::KEYS));
        let mut events = Vec::new();
        for node in list.iter() {
            let table = node.get_ref().as_table();
            let table = table.ok_or_else(|| self.not("events", "a list of tables", node))?;
            self.only_keys(table, &keys, HINT)?;
            let Some(tick) = entry(table, "tick").filter(|_| table.len() > 1) else {
                let problem = "an event needs a `tick`, and `keys` or `set`, or another key that says what happens";
                return Err(self.error(node.span(), problem));
            };
            events.push((self.whole("tick", tick)?, table));
        }
        // Stable, so events on one tick keep the order of the file.
        events.sort_by_key(|&(tick, _)| tick);

        let mut rules = scenario.params.rules().cloned();
        for (tick, table) in events {
            let set = entry(table, "set").map(|set| self.changes("set", set, &*scenario.params));
            let edit = entry(table, "edit").map(|edit| self.list_edit(edit, &*scenario.params));
            let held = entry(table, "keys").map(|keys| self.word("keys", keys, str::parse));
            let all = (set
                .transpose()?
                .into_iter()
                .flatten()
                .chain(edit.transpose()?)
                .map(Event::Set))
            .chain(held.transpose()?.map(Event::Hold))
            .chain(self.rule_changes(table, &mut rules, scenario)?.into_iter().map(Event::Rules));
            scenario.events.extend(all.map(|event| TimedEvent { tick, event }));
            let cues = Cue::read(self, table)?.into_iter().map(|cue| (tick, cue));
            Arc::make_mut(&mut scenario.presentation.cues).extend(cues);
        }
        Ok(())
    }

    fn list_edit(&self, node: &Node, params: &dyn Parameters) -> Result<Change> {
        let wrong =
            || self.not("edit", "like { list = \"walls\", at = 0, remove = 1, insert = [] }", node);
        let table = node.get_ref().as_table().ok_or_else(wrong)?;
        self.only_keys(table, &["list", "at", "remove", "insert"], "")?;
        let list = self.text("list", entry(table, "list").ok_or_else(wrong)?)?;
        let at = self.whole("at", entry(table, "at").ok_or_else(wrong)?)?;
        let count = entry(table, "remove").map_or(Ok(0), |it| self.whole("remove", it))?;
        let items = entry(table, "insert").map_or(Value::Array(Vec::new()), |it| self.value(it));
        let lists =
            params.declarations().iter().filter(|it| matches!(it.allowed, Allowed::List { .. }));
        let change = names::find("list", list, &Vec::from_iter(lists), |it| it.key)
            .and_then(|declaration| declaration.change(None, &items))
            .map_err(|problem| self.error(node.span(), problem))?;
        let [start, end] =
            [at, at.saturating_add(count)].map(|it| it.try_into().unwrap_or(usize::MAX));
        Ok(change.replacing(start..end))
    }

    /// Those of one event. It applies them to `rules`, which are as the earlier events left them.
    fn rule_changes(
        &self,
        event: &DeTable,
        rules: &mut Option<RuleSet>,
        scenario: &mut Scenario,
    ) -> Result<Vec<RuleChange>> {
        let mut changes = Vec::new();
        if let Some(node) = entry(event, "rules") {
            let change = RuleChange::Replace(self.rules(node, scenario)?);
            *rules = rules.as_ref().map(|it| it.changed(&change));
            changes.push(change);
        }
        for edit in RuleEdit::ALL {
            for node in entry(event, edit.key()).map_or(&[][..], items) {
                let old = rules.as_ref().map_or_else(|| self.rules_of(scenario, node), Ok)?;
                let kind = old.iter().next().map_or("rule", |it| rule_word(it.1));
                let all = Vec::from_iter(old.rule_names().map(|it| it.0));
                let find = |typed: &str| names::find(kind, typed, &all, |it| it).cloned();
                let change = RuleChange::Edit(edit, self.word(edit.key(), node, find)?);
                let new = old.changed(&change);
                scenario.params.check_own_rules(&new).map_err(|it| self.error(node.span(), it))?;
                *rules = Some(new);
                changes.push(change);
            }
        }
        Ok(changes)
    }

    /// The parameters in a table, whose nested keys are joined with dots.
    pub(super) fn changes(
        &self,
        key: &str,
        node: &Node,
        params: &dyn Parameters,
    ) -> Result<Vec<Change>> {
        let table = node
            .get_ref()
            .as_table()
            .ok_or_else(|| self.not(key, "a table of parameters", node))?;
        let mut changes = Vec::new();
        self.add_changes("", table, params, &mut changes)?;
        Ok(changes)
    }

    /// The parser limits the depth.
    fn add_changes(
        &self,
        prefix: &str,
        table: &DeTable,
        params: &dyn Parameters,
        changes: &mut Vec<Change>,
    ) -> Result<()> {
        for (key, node) in table {
            // Shortened, or a huge key would be copied for each key under it. No valid key is long.
            let key = names::cut(&format!("{prefix}{}", key.get_ref()), 80);
            if let Some(inner) = node.get_ref().as_table() {
                self.add_changes(&format!("{key}."), inner, params, changes)?;
                continue;
            }
            let value = self.value(node);
            let change = match params.change(&key, &value) {
                Err(_) if self.format != Some(FORMAT) && migration::is_retired(&key) => {
                    self.dropped.get_or_init(|| key);
                    continue;
                }
                change => change.map_err(|problem| self.error(node.span(), problem))?,
            };
            if changes.iter().any(|earlier| earlier.has_same_key(&change)) {
                return Err(self.error(node.span(), format!("`{}` is given twice", change.key())));
            } else if changes.len() == MAX_CHANGES {
                let most = grouped(MAX_CHANGES as u64);
                return Err(
                    self.error(node.span(), format!("a table may set at most {most} parameters"))
                );
            }
            changes.push(change);
        }
        Ok(())
    }
}

/// Refuses a text that is too large for a scenario file.
pub fn check_size(text: &str) -> std::result::Result<(), String> {
    if text.len() as u64 > MAX_BYTES {
        Err(format!("it is larger than the {} MiB allowed", MAX_BYTES >> 20))
    } else if toml_parser::Source::new(text).lex().nth(MAX_TOKENS).is_some() {
        Err(format!("it has more than the {} words and signs allowed", grouped(MAX_TOKENS as u64)))
    } else {
        Ok(())
    }
}

/// What format 1 had in every preset of the scenario's scene, and then in its own.
pub(super) fn old_defaults(scenario: &Scenario) -> [Vec<Change>; 2] {
    let read = |preset: &str| {
        let file =
            ScenarioFile::of(Document::parse(Source::new("format 1", migration::OLD_DEFAULTS))?);
        let presets = entry(&file.root, scenario.scene.name).and_then(|it| it.get_ref().as_table());
        let table = presets.and_then(|presets| entry(presets, preset));
        table.map_or(Ok(Vec::new()), |it| file.changes(preset, it, &*scenario.params))
    };
    ["default", scenario.preset.name].map(|it| read(it).expect("a test loads every table"))
}
