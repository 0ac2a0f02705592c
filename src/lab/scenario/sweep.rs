//! One scenario with every combination of some parameters' values, as `--vary` asks for.

use super::{Request, Scenario};
use crate::model::event::Event;
use crate::model::params::{Change, number, parse_value};
use crate::scenes::COUNT;
use crate::text::input::InputError;
use crate::text::names;

const MAX_COMBINATIONS: usize = 10_000;

pub struct Sweep {
    base: Scenario,
    /// The values of each varied parameter. None is empty.
    axes: Vec<Vec<Change>>,
}

impl Sweep {
    /// Each of `varied` is `KEY=A,B,C`, where a value may be `FROM:TO:STEP`. Every combination is
    /// checked, and the request alone is not, since it may make sense only with them.
    pub fn load(request: &Request, varied: &[String]) -> Result<Self, InputError> {
        let mut sweep = Self { base: Scenario::assemble(request)?, axes: Vec::new() };
        for text in varied {
            sweep.add_axis(text).map_err(|problem| InputError::at("--vary", problem))?;
        }
        let first = sweep.scenario(0);
        (sweep.values(0).try_for_each(|change| first.check_effect(change)))
            .map_err(|problem| InputError::at("--vary", problem))?;
        for combination in 0..sweep.len() {
            sweep.scenario(combination).check().map_err(|error| match sweep.axes.len() {
                0 => error,
                _ => InputError::at(format_args!("with {}", sweep.name(combination)), error),
            })?;
        }
        Ok(sweep)
    }

    fn add_axis(&mut self, text: &str) -> Result<(), String> {
        let form = || {
            format!("`{}` must have the form KEY=A,B,C or KEY=FROM:TO:STEP", names::shorten(text))
        };
        let (key, list) = text.split_once('=').ok_or_else(form)?;
        let mut values = Vec::new();
        for item in split_list(list) {
            for value in expand(item)? {
                values.push(self.base.params.change(key, &parse_value(&value))?);
            }
            if self.len() * values.len() > MAX_COMBINATIONS {
                return Err(too_many());
            }
        }
        let key = values[0].key();
        if self.axes.iter().any(|earlier| earlier[0].has_same_key(&values[0])) {
            return Err(format!("`{key}` is varied twice; give its values in one list"));
        }
        if values[0].declaration().key == COUNT && self.base.start.is_some() {
            return Err(format!(
                "`{key}` cannot vary, since --start, or the file's `start`, sets it"
            ));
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

    /// The values of each key.
    pub fn axes(&self) -> &[Vec<Change>] {
        &self.axes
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

/// The values of `FROM:TO:STEP`, with both ends, or else the item itself.
fn expand(item: &str) -> Result<Vec<String>, String> {
    if !item.contains(':') {
        return Ok(vec![item.into()]);
    }
    let shown = names::shorten(item);
    let finite = |part: &str| number(&parse_value(part)).filter(|it| it.is_finite());
    let Some(&[from, to, step]) =
        item.split(':').map(finite).collect::<Option<Vec<_>>>().as_deref()
    else {
        return Err(format!("`{shown}` must be three numbers, FROM:TO:STEP, as in 0:5:0.5"));
    };
    // The margin keeps the end of 0:0.3:0.1, which is 2.999… steps away.
    let steps = ((to - from) / step + 1e-9).floor();
    if step == 0.0 || steps < 0.0 {
        return Err(format!("in `{shown}`, a step of {step} never leads from {from} to {to}"));
    } else if steps == 0.0 && from != to {
        return Err(format!(
            "in `{shown}`, the first step already goes past {to}; the order is FROM:TO:STEP"
        ));
    } else if steps >= MAX_COMBINATIONS as f64 {
        return Err(too_many());
    }
    // With no more decimals than were typed, so that the third tenth is 0.3.
    let decimals = |it: f64| it.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
    let decimals = decimals(from).max(decimals(step));
    let value = |index: u32| {
        let text = format!("{:.decimals$}", from + f64::from(index) * step);
        if text.parse() == Ok(0.0) { "0".into() } else { text }
    };
    Ok((0..=steps as u32).map(value).collect())
}

fn too_many() -> String {
    format!("there may be at most {MAX_COMBINATIONS} combinations")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_both_ends_and_no_stray_digits() {
        for (range, values) in [
            ("0:0.3:0.1", "0 0.1 0.2 0.3"),
            (" 10 : 35 : 10 ", "10 20 30"),
            ("0.3:-0.1:-0.1", "0.3 0.2 0.1 0 -0.1"),
            ("1e3:2e3:5e2", "1000 1500 2000"),
            ("4:4:1", "4"),
        ] {
            assert_eq!(expand(range).unwrap().join(" "), values);
        }
        for bad in ["1:5", "1:5:0", "5:1:1", "0:0.5:5", "0:inf:1", "0:1:1e-9", "a:b:c", "1:2:3:4"] {
            assert!(expand(bad).is_err(), "{bad}");
        }
    }
}
