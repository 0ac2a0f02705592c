//! Writes a scenario as a file that spells out and explains every parameter.

use std::fmt;

use super::{FORMAT, Scenario};
use crate::event::{Event, Timed};
use crate::params::{Applies, Declaration};

const COMMENT_WIDTH: usize = 96;

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "# Save this as FILE.toml, then: steerlab FILE.toml, or steerlab run FILE.toml"
        )?;
        writeln!(f, "format = {FORMAT}")?;
        writeln!(f, "scene = \"{}\"", self.scene.name)?;
        writeln!(f, "preset = \"{}\"", self.preset.name)?;
        for (key, value, example) in
            [("seed", self.seed, 0), ("ticks", self.ticks, self.scene.default_ticks)]
        {
            match value {
                Some(value) => writeln!(f, "{key} = {value}")?,
                None => writeln!(f, "# {key} = {example}")?,
            }
        }

        writeln!(f, "\n[params]")?;
        for declaration in self.params.declarations() {
            explain(f, declaration)?;
            writeln!(f, "{} = {}\n", declaration.key, self.params.get(declaration))?;
        }

        if self.events.is_empty() {
            writeln!(f, "# An event takes effect in the step from its tick to the next.")?;
            writeln!(f, "# [[events]]\n# tick = 120\n# keys = \"wd\"")?;
        }
        for Timed { tick, event } in &self.events {
            writeln!(f, "[[events]]\ntick = {tick}")?;
            match event {
                Event::Hold(keys) => writeln!(f, "keys = \"{keys}\"\n")?,
                Event::Set(change) => {
                    writeln!(f, "set = {{ {} = {} }}\n", change.declaration().key, change.value())?;
                }
            }
        }
        Ok(())
    }
}

fn explain(f: &mut fmt::Formatter, declaration: &Declaration) -> fmt::Result {
    let Declaration { help, unit, allowed, applies, .. } = declaration;
    let unit = if unit.is_empty() { String::new() } else { format!(" In {unit}.") };
    let restart = if *applies == Applies::Restart { " A change restarts the scene." } else { "" };
    for paragraph in [help.to_string(), format!("Allowed: {allowed}.{unit}{restart}")] {
        for line in textwrap::wrap(&paragraph, COMMENT_WIDTH) {
            writeln!(f, "# {line}")?;
        }
    }
    Ok(())
}
