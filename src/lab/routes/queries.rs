//! Reads queries: a table, or one of Moving AI's `.scen` files.

use std::path::Path;

use glam::{UVec2, Vec2};
use steerlab::route::Query;

use crate::scenes::steering::MAX_VALUE;
use crate::text::input::InputError;
use crate::text::names;
use crate::text::numbers::grouped;
use crate::text::table::{
    Column, Delimiter, Line, MAX_BYTES, TableFormat, TableReader, TableSource, heading,
    parse_number,
};

pub const COLUMNS: [&str; 5] = ["from_x", "from_y", "to_x", "to_y", "radius"];
const MAX_QUERIES: usize = 1_000_000;
/// The header is among this many lines. Those before it are a title or notes.
const HEAD_LINES: usize = 20;

/// `radius` is that of a query that gives none. `map_size` is `None` for a level that is no map.
pub fn read_queries(
    path: &Path,
    radius: f32,
    map_size: Option<UVec2>,
) -> Result<Vec<Query>, InputError> {
    let source = TableSource::open(path, MAX_BYTES)?;
    let head = source.head(HEAD_LINES)?;
    let is_scen = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("scen"))
        || head.first().is_some_and(|it| names::fold(&it.text).starts_with("version"));
    let queries = match is_scen {
        true => read_scen(
            &source,
            radius,
            map_size
                .ok_or_else(|| source.error("its ends are cells, so the level must be a map"))?,
        )?,
        false => read_table(&source, &head, radius)?,
    };
    match queries.len() {
        0 => Err(source.error("it has no queries")),
        1..=MAX_QUERIES => Ok(queries),
        _ => Err(source.error(format!(
            "it has more than the {} queries allowed",
            grouped(MAX_QUERIES as u64)
        ))),
    }
}

fn read_scen(source: &TableSource, radius: f32, size: UVec2) -> Result<Vec<Query>, InputError> {
    let query = |Line { number, text }: Line| {
        // From the end, since the map's name may have spaces in it.
        let cells =
            text.split(|it: char| it.is_whitespace() || it == ';').filter(|it| !it.is_empty());
        let last: Option<Vec<u32>> =
            cells.rev().skip(1).take(6).map(|it| it.parse().ok()).collect();
        let Some(&[to_y, to_x, from_y, from_x, height, width]) = last.as_deref() else {
            return Err(source.error_at(number, "a row must be: bucket, map, width, height, the start's x and y, the goal's x and y, and a length"));
        };
        let ends = [UVec2::new(from_x, from_y), UVec2::new(to_x, to_y)];
        if UVec2::new(width, height) != size {
            return Err(source.error_at(
                number,
                format!(
                    "it is for a map of {width} by {height}, and this one is {} by {}",
                    size.x, size.y
                ),
            ));
        }
        let [from, to] = ends.map(|it| it.as_vec2() + 0.5);
        Ok(Query { from, to, radius })
    };
    let is_row = |it: &Line| {
        !it.text.starts_with('#') && !it.text.trim_start().to_lowercase().starts_with("version")
    };
    source.head(MAX_QUERIES + 2)?.into_iter().filter(is_row).map(query).collect()
}

fn read_table(source: &TableSource, head: &[Line], radius: f32) -> Result<Vec<Query>, InputError> {
    let (format, indexes) = layout(source, head)?;
    let columns = Vec::from_iter(
        indexes.into_iter().zip(COLUMNS).map(|(index, name)| Column { index, name: name.into() }),
    );
    let (mut table, mut queries) = (TableReader::new(source, &format)?, Vec::new());
    let [coordinate, size] =
        [-MAX_VALUE, 0.0].map(|min| (min, format!("a number from {min} to {MAX_VALUE}")));
    while queries.len() <= MAX_QUERIES && table.next_row()? {
        let has_radius = columns.get(4).is_some_and(|it| !table.text(it).is_empty());
        let mut read = |index: usize, (min, allowed): &(f64, String)| {
            let validate = |text: &str| {
                text.parse::<f32>().ok().filter(|&it| (*min..=MAX_VALUE).contains(&it.into()))
            };
            table.number(&columns[index], allowed, validate).map(|it| it + 0.0)
        };
        let from = Vec2::new(read(0, &coordinate)?, read(1, &coordinate)?);
        let to = Vec2::new(read(2, &coordinate)?, read(3, &coordinate)?);
        queries.push(Query { from, to, radius: if has_radius { read(4, &size)? } else { radius } });
    }
    Ok(queries)
}

/// Also gives where each of [`COLUMNS`] is. The last may be missing.
fn layout(source: &TableSource, head: &[Line]) -> Result<(TableFormat, Vec<usize>), InputError> {
    let splits = |line: &Line| Delimiter::ALL.map(|it| (it, it.split(&line.text)));
    for line in head {
        for (delimiter, cells) in splits(line) {
            let headings = Vec::from_iter(cells.iter().map(|it| heading(it)));
            let place = |name: &&str| headings.iter().position(|it| *it == names::fold(name));
            let indexes = Vec::from_iter(COLUMNS.iter().map_while(place));
            if indexes.len() < 4 {
                continue;
            }
            let problem = |cell: &String| match names::position(cell, COLUMNS) {
                Some(index)
                    if cells.iter().filter(|it| heading(it) == heading(cell)).count() > 1 =>
                {
                    Some(format!("there are two columns `{}`", COLUMNS[index]))
                }
                // Or a slip would quietly give the routes of a point.
                None if indexes.len() == 4 && !names::suggestion(cell, ["radius"]).is_empty() => {
                    Some(format!("the column `{}` must be called `radius`", names::shorten(cell)))
                }
                _ => None,
            };
            if let Some(problem) = cells.iter().find_map(problem) {
                return Err(source.error_at(line.number, problem));
            }
            let format = TableFormat {
                delimiter,
                header_end: line.number,
                width: cells.len(),
                headings: vec![headings],
                ends_at_title: false,
            };
            return Ok((format, indexes));
        }
    }
    let Some(first) = head.iter().find(|it| !it.text.starts_with('#')) else {
        return Err(source.error("it has no queries"));
    };
    let is_row = |(_, cells): &(Delimiter, Vec<String>)| {
        (4..=5).contains(&cells.len()) && cells.iter().all(|it| parse_number(it).is_some())
    };
    let (delimiter, _) = splits(first).into_iter().find(is_row).ok_or_else(|| {
        let found = names::shorten(&first.text);
        source.error_at(
            first.number,
            format!(
                "the columns must be from_x, from_y, to_x, to_y and perhaps radius, not \"{found}\""
            ),
        )
    })?;
    let width = if delimiter == Delimiter::Spaces { delimiter.split(&first.text).len() } else { 5 };
    let format = TableFormat {
        delimiter,
        header_end: first.number - 1,
        width,
        headings: Vec::new(),
        ends_at_title: false,
    };
    Ok((format, (0..5).collect()))
}
