//! Finds where a table of tracks begins, and what its columns are called.

use super::options::{Choice, ColumnChoices, parse_frame_rate};
use super::synonyms::{ColumnName, Role, bare_unit};
use crate::text::input::InputError;
use crate::text::names;
use crate::text::table::{
    Column, Delimiter, Line, TableFormat, TableSource, heading, parse_number,
};

/// A header, with its titles and its first row, is within this many lines that are not blank.
const HEAD_LINES: usize = 100;
/// TrackMate has the most: two more rows of names, and one of units.
const MAX_ROWS_UNDER_HEADER: usize = 3;
/// The columns that a trace of ours has.
pub const MOTION: [&str; 4] = ["x", "y", "vx", "vy"];

pub struct Header {
    /// Of the names, or of the first row if there are none.
    pub line: usize,
    /// A column with no header is called by its number.
    pub names: Vec<ColumnName>,
    pub format: TableFormat,
    /// The frame rate that a line above the table gives.
    pub rate: Option<f64>,
}

impl Header {
    pub fn find(source: &TableSource, choices: &ColumnChoices) -> Result<Self, InputError> {
        let head = source.head(HEAD_LINES)?;
        let mut best: Option<(usize, usize, Delimiter)> = None;
        for (index, line) in head.iter().enumerate() {
            for delimiter in Delimiter::ALL {
                let names = names_in(&line.text, delimiter);
                if delimiter != Delimiter::Spaces && has_motion(&names) {
                    return Ok(Self::named(&head, index, delimiter));
                }
                let score = score(&names, choices);
                let is_better = score > best.map_or(0, |(score, ..)| score);
                // Or a sentence with "x" and "y" in it would do.
                let is_prose = || {
                    delimiter == Delimiter::Spaces
                        && row_delimiter(&head[index + 1..], names.len(), delimiter).is_none()
                };
                if is_better && !is_prose() {
                    best = Some((score, index, delimiter));
                }
            }
        }
        match best {
            Some((_, index, delimiter)) => Ok(Self::named(&head, index, delimiter)),
            None => Self::numbered(&head, choices).ok_or_else(|| no_header(source, &head, choices)),
        }
    }

    /// The one column with just this name, if there is any.
    pub fn column(&self, name: &str) -> Result<Option<Column>, String> {
        let folded = names::fold(name);
        let mut found = (0..self.names.len()).filter(|&index| self.names[index].exact == folded);
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|index| self.at(index))),
            _ => Err(format!("there are two columns called {name}")),
        }
    }

    pub fn at(&self, index: usize) -> Column {
        Column { index, name: self.names[index].shown() }
    }

    fn named(head: &[Line], index: usize, own: Delimiter) -> Self {
        let mut names = names_in(&head[index].text, own);
        let under = &head[index + 1..];
        let delimiter = row_delimiter(under, names.len(), own).unwrap_or(own);
        let rows = under.iter().map(|line| delimiter.split(&line.text));
        let labels =
            rows.take(MAX_ROWS_UNDER_HEADER).take_while(|row| !row.iter().any(|it| is_value(it)));
        let labels = Vec::from_iter(labels);
        for (name, unit) in names.iter_mut().zip(labels.last().into_iter().flatten()) {
            if name.unit.is_empty() {
                name.unit = bare_unit(unit);
            }
        }
        if names[0].exact == "coords" {
            name_by_rows_above(&mut names, &head[..index], own);
        }
        let above = &head[..index];
        let title = above
            .last()
            .map(|line| Vec::from_iter(delimiter.split(&line.text).iter().map(|it| heading(it))));
        // A row may have a cell under a blank at the end of the header.
        let blanks = head[index]
            .text
            .chars()
            .rev()
            .take_while(|it| matches!(it, ',' | ';' | '\t' | '|' | '"' | ' '));
        let blanks =
            blanks.filter(|it| delimiter != Delimiter::Spaces && !matches!(it, '"' | ' ')).count();
        let format = TableFormat {
            ends_at_title: title.is_some_and(|it| it == ["turtles"]),
            ..format(&head[..=index + labels.len()], delimiter, names.len() + blanks)
        };
        Self { line: head[index].number, names, format, rate: stated_rate(above) }
    }

    /// A table with no header begins at the first line that has numbers where they are said to be.
    fn numbered(head: &[Line], choices: &ColumnChoices) -> Option<Self> {
        let index = |role| match choices.get(role)? {
            Choice::Index(index) => Some(*index),
            _ => None,
        };
        let position = [index(Role::X)?, index(Role::Y)?];
        let stamp = index(Role::Frame).or(index(Role::Time));
        head.iter().enumerate().filter(|(_, line)| !is_comment(line)).find_map(|(place, line)| {
            let (delimiter, width) = decimal_commas_first().find_map(|delimiter| {
                let cells = delimiter.split(&line.text);
                let has = |index: &usize| cells.get(*index).is_some_and(|it| is_value(it));
                let has_digit = |index| {
                    cells
                        .get(index)
                        .is_some_and(|it: &String| it.contains(|it: char| it.is_ascii_digit()))
                };
                (position.iter().all(has) && stamp.is_none_or(has_digit))
                    .then_some((delimiter, cells.len()))
            })?;
            let name =
                |number| ColumnName { text: format!("column {number}"), ..ColumnName::default() };
            Some(Self {
                line: line.number,
                names: (1..=width).map(name).collect(),
                format: format(&head[..place], delimiter, width),
                rate: stated_rate(&head[..place]),
            })
        })
    }
}

fn format(above: &[Line], delimiter: Delimiter, width: usize) -> TableFormat {
    let headings = |line: &Line| delimiter.split(&line.text).iter().map(|it| heading(it)).collect();
    TableFormat {
        delimiter,
        header_end: above.last().map_or(0, |line| line.number),
        width,
        headings: above.iter().map(headings).collect(),
        ends_at_title: false,
    }
}

fn names_in(line: &str, delimiter: Delimiter) -> Vec<ColumnName> {
    let mut cells = delimiter.split(line);
    if delimiter == Delimiter::Spaces {
        // The sign of a comment, and a unit after a space, are not columns.
        cells.retain(|it| it.contains(char::is_alphanumeric) && !it.starts_with(['(', '[']));
    }
    cells.iter().map(|cell| ColumnName::new(cell)).collect()
}

pub fn has_motion(names: &[ColumnName]) -> bool {
    MOTION.iter().all(|wanted| names.iter().any(|name| name.exact == *wanted))
}

/// How many kinds of column these names would give, or 0 if a position is not among them.
fn score(names: &[ColumnName], choices: &ColumnChoices) -> usize {
    let role_of = |name: &ColumnName| {
        let chosen = choices
            .roles
            .iter()
            .find(|(_, it)| matches!(it, Choice::Name(it) if is_called(name, it)));
        let known = || name.role.map(|(role, _)| role).or_else(|| Some(name.qualified()?.0));
        chosen.map(|(role, _)| *role).or_else(known)
    };
    let mut roles = Vec::from_iter(names.iter().filter_map(role_of));
    roles.sort_by_key(|&role| role as u8);
    roles.dedup();
    let has_numbers = || names.iter().any(|it| parse_number(&it.text).is_some());
    // A wrong name is reported later, with the header's names.
    let has = |role| roles.contains(&role) || (choices.get(role).is_some() && !has_numbers());
    if names.len() > 1 && has(Role::X) && has(Role::Y) { roles.len() } else { 0 }
}

/// With its unit or without.
pub fn is_called(name: &ColumnName, typed: &str) -> bool {
    name.exact == names::fold(typed)
        || (!name.words.is_empty() && name.words.concat() == names::fold(typed))
}

/// What parts the first row under a header into its `width`. A header in a comment need not be
/// parted as the rows are.
fn row_delimiter(under: &[Line], width: usize, own: Delimiter) -> Option<Delimiter> {
    let mut rows = under.iter().filter(|line| !is_comment(line));
    let Some(row) = rows.find(|line| line.text.contains(|it: char| it.is_ascii_digit())) else {
        return Some(own);
    };
    if own != Delimiter::Spaces && own.split(&row.text).len() > 1 {
        return Some(own);
    }
    decimal_commas_first().find(|delimiter| delimiter.split(&row.text).len() == width)
}

/// A row that has commas and any of these others has them in its numbers.
fn decimal_commas_first() -> impl Iterator<Item = Delimiter> {
    [Delimiter::Semicolon, Delimiter::Tab, Delimiter::Bar, Delimiter::Comma, Delimiter::Spaces]
        .into_iter()
}

fn is_comment(line: &Line) -> bool {
    line.text.trim_start_matches([' ', '"']).starts_with(['#', '%'])
}

/// A number, or the sign of a gap in its place.
fn is_value(cell: &str) -> bool {
    parse_number(cell).is_some() || (!cell.is_empty() && is_gap(cell))
}

/// What programs write where they have no number.
pub fn is_gap(cell: &str) -> bool {
    let words = ["", "nan", "-nan", "na", "n/a", "#n/a", "null", "none"];
    !cell.ends_with(|it: char| it.is_ascii_digit())
        && words.iter().any(|it| cell.eq_ignore_ascii_case(it))
}

/// DeepLabCut has a row for the animal and one for the body part, above that of `x` and `y`.
fn name_by_rows_above(names: &mut [ColumnName], above: &[Line], delimiter: Delimiter) {
    let rows = Vec::from_iter(above.iter().map(|line| delimiter.split(&line.text)));
    let row = |title| rows.iter().find(|row| row.first().is_some_and(|it| heading(it) == title));
    let Some(parts) = row("bodyparts") else { return };
    for (index, name) in names.iter_mut().enumerate().skip(1) {
        let cell = |row: Option<&Vec<String>>| {
            row.and_then(|row| row.get(index)).cloned().unwrap_or_default()
        };
        let (animal, part) = (cell(row("individuals")), cell(Some(parts)));
        let coordinate = name.role.take().map(|(role, _)| role);
        name.text = format!("{animal} {part} {}", name.text).trim().into();
        name.exact = names::fold(&name.text);
        name.part = coordinate.map(|role| (role, animal, part));
    }
    names[0] = ColumnName { text: "column 1".into(), ..ColumnName::new("frame") };
}

/// From a line such as "# framerate: 25" or "25 fps".
fn stated_rate(above: &[Line]) -> Option<f64> {
    let is_in_number = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | ',');
    let is_filler = |letter: char| " \t:=;,|\"".contains(letter);
    let number = |text: Option<&str>| parse_frame_rate(text?.trim_matches([',', '.']));
    above.iter().find_map(|line| {
        let text = line.text.to_lowercase();
        let keys = ["framerate", "frame rate", "frame_rate", "frames per second", "fps"];
        let (before, after) = keys.iter().find_map(|key| text.split_once(key))?;
        let after = after.trim_start_matches(is_filler).split(|it| !is_in_number(it)).next();
        let before = before.trim_end().rsplit(|it| !is_in_number(it)).next();
        match (number(before), number(after)) {
            // One of them is something else, as in "25 fps, 300 frames".
            (Some(before), Some(_)) if !text.contains("rate") => Some(before),
            (before, after) => after.or(before),
        }
    })
}

fn no_header(source: &TableSource, head: &[Line], choices: &ColumnChoices) -> InputError {
    let is_all_numbers = |line: &Line| {
        Delimiter::ALL.iter().any(|it| it.split(&line.text).iter().all(|cell| is_value(cell)))
    };
    let first = head.iter().find(|line| !is_comment(line));
    let is_numbered = |role| matches!(choices.get(role), Some(Choice::Index(_)));
    source.error(match first {
        _ if is_numbered(Role::X) && is_numbered(Role::Y) => {
            "no row has numbers in the columns that --columns gives; they count from 1"
        }
        Some(line) if is_all_numbers(line) => {
            "it has no header, so say what its columns are, counting from 1, as in --columns tick=1,id=2,x=3,y=4; for boxes, as MOT has, give left=3,top=4,width=5,height=6 in place of x and y, and for degrees lon=3,lat=4"
        }
        _ if [Role::X, Role::Y].iter().all(|&it| choices.get(it).is_some()) => {
            "no header has the names that --columns gives"
        }
        _ => {
            "no header names its columns, as x, y, vx, vy would; name or number them, as in --columns tick=NAME,id=NAME,x=3,y=4"
        }
    })
}
