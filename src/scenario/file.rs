//! Reads a scenario file. It walks the TOML tree itself, so that every error has its line.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{FORMAT, Scenario, start};
use crate::event::{Event, TimedEvent};
use crate::input::{InputError, Source};
use crate::names;
use crate::numbers::grouped;
use crate::params::{Change, Parameters, Value};
use crate::scenes::{self, COUNT, Preset, SceneInfo};
use crate::tracks::TrackOptions;

pub const MAX_BYTES: u64 = 64 << 20;
/// Parsing takes about a hundred bytes for each token. A `start` is only one, and an event up to
/// 40.
const MAX_TOKENS: usize = 8_000_000;

/// Enough for every parameter of every group.
const MAX_CHANGES: usize = 10_000;

const KEYS: &[&str] =
    &["format", "scene", "preset", "seed", "ticks", "checksum", "start", "params", "events"];
const EVENT_KEYS: &[&str] = &["tick", "keys", "set"];

type Node<'a> = Spanned<DeValue<'a>>;
type Result<T> = std::result::Result<T, InputError>;

pub struct ScenarioFile<'a> {
    source: Source<'a>,
    root: DeTable<'a>,
}

impl<'a> ScenarioFile<'a> {
    pub fn parse(name: impl Display, text: &'a str) -> Result<Self> {
        let mut file = Self { source: Source::new(name, text), root: DeTable::new() };
        check_size(text).map_err(|problem| file.source.error(problem))?;
        file.root = DeTable::parse(text).map_err(|error| file.syntax_error(&error))?.into_inner();
        // First, since a newer format may well have keys that this one lacks.
        if let Some(node) = entry(&file.root, "format") {
            let format = file.whole("format", node)?;
            if !(1..=FORMAT).contains(&format) {
                let hint = if format > FORMAT { "; the file needs a newer steerlab" } else { "" };
                return Err(file
                    .error(node.span(), format!("`format` must be {FORMAT}, not {format}{hint}")));
            }
        }
        file.only_keys(&file.root, KEYS)?;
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
        // First, since they name the groups that a start may use.
        let params = entry(&self.root, "params");
        let changes = params.map(|it| self.changes("params", it, &*scenario.params)).transpose()?;
        changes.iter().flatten().for_each(|change| scenario.params.apply(change));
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
        if let Some(node) = entry(&self.root, "events") {
            let events = node.get_ref().as_array();
            for event in events
                .ok_or_else(|| self.not("events", "a list, each headed [[events]]", node))?
                .iter()
            {
                scenario.events.extend(self.event(event, &*scenario.params)?);
            }
            // Stable, so events on one tick keep the order of the file.
            scenario.events.sort_by_key(|timed| timed.tick);
        }
        Ok(())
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

    fn event(&self, node: &Node, params: &dyn Parameters) -> Result<Vec<TimedEvent>> {
        let table = node
            .get_ref()
            .as_table()
            .ok_or_else(|| self.not("events", "a list of tables", node))?;
        self.only_keys(table, EVENT_KEYS)?;
        let (tick, keys, set) = (entry(table, "tick"), entry(table, "keys"), entry(table, "set"));
        let Some(tick) = tick.filter(|_| keys.or(set).is_some()) else {
            return Err(self.error(node.span(), "an event needs a `tick`, and `keys` or `set`"));
        };
        let tick = self.whole("tick", tick)?;
        let changes = set.map(|set| self.changes("set", set, params)).transpose()?;
        let held = keys.map(|keys| self.word("keys", keys, str::parse)).transpose()?;
        let events = changes.into_iter().flatten().map(Event::Set).chain(held.map(Event::Hold));
        Ok(events.map(|event| TimedEvent { tick, event }).collect())
    }

    /// The parameters in a table, whose nested keys are joined with dots.
    fn changes(&self, key: &str, node: &Node, params: &dyn Parameters) -> Result<Vec<Change>> {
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
            let value = Value::deserialize(ValueDeserializer::from(node.clone()))
                .unwrap_or_else(|_| self.source.text[node.span()].into());
            let change =
                params.change(&key, &value).map_err(|problem| self.error(node.span(), problem))?;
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

    fn only_keys(&self, table: &DeTable, allowed: &'static [&str]) -> Result<()> {
        let mut seen = Vec::new();
        for key in table.keys() {
            let known =
                names::find("key", key.get_ref(), allowed, |name| name).map_err(|problem| {
                    self.error(
                        key.span(),
                        problem + "; parameters go under [params], or in an event's `set`",
                    )
                })?;
            if seen.contains(&known) {
                return Err(self.error(key.span(), format!("`{known}` is given twice")));
            }
            seen.push(known);
        }
        Ok(())
    }

    fn whole(&self, key: &str, node: &Node) -> Result<u64> {
        let number = match node.get_ref() {
            DeValue::Integer(digits) => u64::from_str_radix(digits.as_str(), digits.radix()).ok(),
            DeValue::String(quoted) => quoted.trim().parse().ok(),
            _ => None,
        };
        number.ok_or_else(|| self.not(key, "a whole number, 0 or more", node))
    }

    fn word<T>(
        &self,
        key: &str,
        node: &Node,
        parse: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<T> {
        let text = node.get_ref().as_str().ok_or_else(|| self.not(key, "text in quotes", node))?;
        parse(text).map_err(|problem| self.error(node.span(), problem))
    }

    fn not(&self, key: &str, allowed: &str, node: &Node) -> InputError {
        let found = names::shorten(&self.source.text[node.span()]);
        self.error(node.span(), format!("`{key}` must be {allowed}, not {found}"))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> InputError {
        let problem = format!("this is not valid TOML: {}", error.message());
        match error.span() {
            Some(span) => self.error(span, problem),
            None => self.source.error(problem),
        }
    }

    fn error(&self, span: Range<usize>, problem: impl Display) -> InputError {
        self.source.error_at(span.start, problem)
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

fn entry<'t, 'a>(table: &'t DeTable<'a>, key: &str) -> Option<&'t Node<'a>> {
    table.iter().find(|(name, _)| names::fold(name.get_ref()) == key).map(|(_, node)| node)
}
