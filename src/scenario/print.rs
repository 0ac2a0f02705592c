//! Writes a scenario as a file that spells out and explains every parameter.

use std::{fmt, io};

use super::file::check_size;
use super::trace::start_table;
use super::{FORMAT, Scenario};
use crate::event::{Event, TimedEvent};
use crate::params::Declaration;

const COMMENT_WIDTH: usize = 96;

impl Scenario {
    /// The text of its file, unless that would be too large to open again.
    pub fn to_file(&self) -> io::Result<String> {
        let text = self.to_string();
        check_size(&text).map(|()| text).map_err(io::Error::other)
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heading = match self.saved_at() {
            Some(_) => {
                "A saved run. Watch it with steerlab FILE.toml, or check it with steerlab run FILE.toml"
            }
            None => "Save this as FILE.toml, then: steerlab FILE.toml, or steerlab run FILE.toml",
        };
        writeln!(f, "# {heading}")?;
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
        if let Some(checksum) = self.checksum {
            writeln!(f, "checksum = \"{checksum:016x}\"")?;
        }
        if let Some(vehicles) = &self.start {
            let table = start_table(vehicles).map_err(|_| fmt::Error)?;
            writeln!(f, "start = '''\n{table}'''")?;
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
        for TimedEvent { tick, event } in &self.events {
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
    for paragraph in [declaration.help.to_owned(), declaration.terms()] {
        for line in textwrap::wrap(&paragraph, COMMENT_WIDTH) {
            writeln!(f, "# {line}")?;
        }
    }
    Ok(())
}
