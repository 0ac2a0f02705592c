//! What was compared, to what tolerance, and how it came out.

use std::fmt;

use glam::Vec2;

pub struct Row {
    pub what: String,
    pub theirs: String,
    pub ours: String,
    pub difference: f64,
    pub tolerance: f64,
}

impl Row {
    /// A difference that is not a number does not match.
    pub fn matches(&self) -> bool {
        self.difference.abs() <= self.tolerance
    }

    fn cells(&self) -> [String; COLUMNS] {
        [
            self.theirs.clone(),
            self.ours.clone(),
            short(self.difference),
            short(self.tolerance),
            if self.matches() { "matches" } else { "DIFFERS" }.into(),
        ]
    }
}

/// Rows that were all compared in one way.
pub struct Section {
    pub method: String,
    pub rows: Vec<Row>,
}

impl Section {
    pub fn new(method: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { method: method.into(), rows: rows.into_iter().collect() }
    }
}

/// After the name of what is compared.
const COLUMNS: usize = 5;
/// Of a terminal.
pub const WIDTH: usize = 80;

pub struct Table {
    /// What to call their values and ours.
    sides: [&'static str; 2],
    /// Each with its title.
    parts: Vec<(String, Vec<Section>)>,
}

impl Table {
    pub(super) fn new(sides: [&'static str; 2]) -> Self {
        Self { sides, parts: Vec::new() }
    }

    pub(super) fn add(&mut self, title: String, mut sections: Vec<Section>) {
        sections.retain(|section| !section.rows.is_empty());
        self.parts.push((title, sections));
    }

    /// How many rows differ, and how many there are.
    pub fn score(&self) -> (usize, usize) {
        (self.rows().filter(|row| !row.matches()).count(), self.rows().count())
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.parts.iter().flat_map(|(_, sections)| sections).flat_map(|section| &section.rows)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [theirs, ours] = self.sides;
        let header = [theirs, ours, "Off by", "Limit", "Verdict"].map(String::from);
        for (index, (title, sections)) in self.parts.iter().enumerate() {
            writeln!(f, "{}{}", if index == 0 { "" } else { "\n" }, textwrap::fill(title, WIDTH))?;
            for Section { method, rows } in sections {
                let cells = Vec::from_iter(rows.iter().map(Row::cells));
                let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
                    cells
                        .iter()
                        .chain([&header])
                        .map(|it| it[column].chars().count())
                        .max()
                        .unwrap_or(0)
                });
                let figures = |cells: &[String; COLUMNS]| {
                    String::from_iter(
                        cells.iter().zip(widths).map(|(cell, width)| format!("  {cell:>width$}")),
                    )
                };
                // The figures end at the right edge. A name that leaves them no room has its own line.
                let room = WIDTH.saturating_sub(figures(&header).chars().count());
                let indented =
                    textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  ");
                writeln!(
                    f,
                    "{}\n{:room$}{}",
                    textwrap::fill(method, indented),
                    "",
                    figures(&header)
                )?;
                for (row, cells) in rows.iter().zip(&cells) {
                    let mut name = format!("    {}", row.what);
                    if name.chars().count() > room {
                        writeln!(f, "{}", std::mem::take(&mut name))?;
                    }
                    writeln!(f, "{name:room$}{}", figures(cells))?;
                }
            }
        }
        Ok(())
    }
}

/// To three figures, and never with an exponent.
pub fn short(number: f64) -> String {
    let decimals = if number.is_normal() { 2.0 - number.abs().log10().floor() } else { 0.0 };
    let text = format!("{number:.0$}", decimals.clamp(0.0, 12.0) as usize);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

pub fn point(Vec2 { x, y }: Vec2) -> String {
    format!("{x:.4}, {y:.4}")
}

/// In the scene's units.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance(pub f64);

impl Default for Tolerance {
    /// Over ten ticks, rounding comes to a hundredth of this, and a force that is 1% off exceeds
    /// it.
    fn default() -> Self {
        Self(0.01)
    }
}

impl Tolerance {
    /// From one recorded tick to the next.
    pub fn position(self) -> f64 {
        self.0
    }

    /// The velocity that covers the position tolerance in a tenth of a second. Over a single tick,
    /// a wrong force shows in the velocity long before it does in the position.
    pub fn velocity(self) -> f64 {
        self.0 * 10.0
    }

    /// A position within the first second, in which nothing is put back and rounding can grow.
    pub fn drift(self) -> f64 {
        self.0 * 5.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_numbers_keep_three_figures() {
        let numbers = [0.0, 0.01, 0.010_44, 6.103e-5, -157.3, 9.996, 1200.0];
        assert_eq!(numbers.map(short), ["0", "0.01", "0.0104", "0.000061", "-157", "10", "1200"]);
    }

    #[test]
    fn a_row_matches_up_to_its_tolerance_on_either_side() {
        let matches = |difference| {
            let text = String::new;
            Row { what: text(), theirs: text(), ours: text(), difference, tolerance: 2.0 }.matches()
        };
        assert_eq!(
            [2.0, -2.0, 2.1, -2.1, f64::NAN].map(matches),
            [true, true, false, false, false]
        );
    }
}
