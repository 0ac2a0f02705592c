//! One scenario with every combination of some parameters' values, as `--vary` asks for.

use super::{Request, Scenario};
use crate::event::Event;
use crate::input::InputError;
use crate::names;
use crate::params::{Change, parse_value};
use crate::scenes::COUNT;

const MAX_COMBINATIONS: usize = 10_000;

pub struct Sweep {
    base: Scenario,
    /// The values of each varied parameter. None is empty.
    axes: Vec<Vec<Change>>,
}

impl Sweep {
    /// Each of `varied` is `KEY=A,B,C`. Every combination is checked, and the request alone is
    /// not, since it may make sense only with them.
    pub fn load(request: &Request, varied: &[String]) -> Result<Self, InputError> {
        let mut sweep = Self { base: Scenario::assemble(request)?, axes: Vec::new() };
        for text in varied {
            sweep.add_axis(text).map_err(|problem| InputError::at("--vary", problem))?;
        }
        for combination in 0..sweep.len() {
            sweep.scenario(combination).check().map_err(|error| match sweep.axes.len() {
                0 => error,
                _ => InputError::at(format_args!("with {}", sweep.name(combination)), error),
            })?;
        }
        Ok(sweep)
    }

    fn add_axis(&mut self, text: &str) -> Result<(), String> {
        let form = || format!("`{}` must have the form KEY=A,B,C", names::shorten(text));
        let (key, list) = text.split_once('=').ok_or_else(form)?;
        let values =
            split_list(list).map(|value| self.base.params.change(key, &parse_value(value)));
        let values: Vec<Change> = values.collect::<Result<_, _>>()?;
        let key = values[0].key();
        if self.axes.iter().any(|earlier| earlier[0].has_same_key(&values[0])) {
            return Err(format!("`{key}` is varied twice; give its values in one list"));
        }
        if values[0].declaration().key == COUNT && self.base.start.is_some() {
            return Err(format!(
                "`{key}` cannot vary, since --start, or the file's `start`, sets it"
            ));
        }
        if self.len() * values.len() > MAX_COMBINATIONS {
            return Err(format!("there may be at most {MAX_COMBINATIONS} combinations"));
        }
        self.axes.push(values);
        Ok(())
    }

    /// What the combinations have in common.
    pub fn base(&self) -> &Scenario {
        &self.base
    }

    /// How many combinations there are. With nothing varied there is one.
    pub fn len(&self) -> usize {
        self.axes.iter().map(Vec::len).product()
    }

    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.axes.iter().map(|values| values[0].key())
    }

    /// Each varied key that an event sets, with the tick of the first.
    pub fn overridden(&self) -> impl Iterator<Item = (String, u64)> {
        self.axes.iter().filter_map(|values| {
            let sets_key =
                |event: &Event| matches!(event, Event::Set(it) if it.has_same_key(&values[0]));
            Some((
                values[0].key(),
                self.base.events.iter().find(|timed| sets_key(&timed.event))?.tick,
            ))
        })
    }

    /// One value for each key. From one combination to the next, the last key changes fastest.
    pub fn values(&self, combination: usize) -> impl Iterator<Item = &Change> {
        let mut stride = self.len();
        self.axes.iter().map(move |values| {
            stride /= values.len();
            &values[combination / stride % values.len()]
        })
    }

    /// Such as `size=20 sight=5`.
    pub fn name(&self, combination: usize) -> String {
        Vec::from_iter(self.values(combination).map(Change::to_string)).join(" ")
    }

    pub fn scenario(&self, combination: usize) -> Scenario {
        let mut scenario = self.base.clone();
        self.values(combination).for_each(|change| scenario.params.apply(change));
        scenario
    }
}

/// Splits at commas, but not at the one in `[x, y]`. There is always at least one part.
fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |letter| {
        depth += i64::from(letter == '[') - i64::from(letter == ']');
        letter == ',' && depth == 0
    })
}
