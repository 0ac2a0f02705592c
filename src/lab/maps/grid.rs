//! A map as rows of letters: Moving AI's format, or plain `#` and `.`.

use steerlab::world::Polygon;

use super::{Map, check_size};
use crate::text::input::{InputError, Source};
use crate::text::names;

/// What Moving AI's maps have: out of bounds, trees, swamp and water, and then two kinds of ground.
const MOVING_AI: [&str; 2] = ["#@OTSW", ".G"];
const PLAIN: [&str; 2] = ["#", "."];

pub fn read(source: &Source) -> Result<Map, InputError> {
    let error = |line: usize, problem: String| InputError::on_line(&source.name, line, problem);
    let is_gap = |it: char| it.is_whitespace() || ",;\"".contains(it);
    let lines =
        (1..).zip(source.text.lines()).map(|(number, line)| (number, line.trim_matches(is_gap)));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();

    let (mut stated, mut has_header) = ([None; 2], false);
    let key_of = |line: &str| {
        names::position(line.split(is_gap).next()?, ["width", "height", "type", "map"])
    };
    while let Some((number, line)) = lines.next_if(|(_, line)| key_of(line).is_some()) {
        has_header = true;
        if let Some(side) = key_of(line).and_then(|it| stated.get_mut(it)) {
            let value = line.rsplit(is_gap).next().and_then(|it| it.parse::<u64>().ok());
            *side = Some(value.ok_or_else(|| {
                error(number, format!("`{}` needs a whole number", names::shorten(line)))
            })?);
        }
    }
    if let [Some(columns), Some(rows)] = stated {
        check_size([columns, rows]).map_err(|it| source.error(it))?;
    }

    let ([solid, open], mut rows) =
        (if has_header { MOVING_AI } else { PLAIN }, Vec::<Vec<bool>>::new());
    // Without them, a gap may be meant as a tile.
    let has_dots = source.text.contains('.');
    for (number, line) in lines {
        // A spreadsheet, or a person, may put a gap between every two tiles.
        let is_spaced = line.split(is_gap).all(|it| it.len() <= 1) && has_dots;
        let tile = |(column, letter): (usize, char)| match solid.contains(letter) {
            is_solid if is_solid || open.contains(letter) => Ok(is_solid),
            _ => Err(error(
                number,
                format!(
                    "tile {} is {letter:?}; allowed: {solid} for solid, and {open} for open",
                    column + 1
                ),
            )),
        };
        let letters = line.chars().filter(|&it| !(is_spaced && is_gap(it)));
        let row: Vec<_> = letters.enumerate().map(tile).collect::<Result<_, _>>()?;
        let width =
            stated[0].or(rows.first().map(|it| it.len() as u64)).unwrap_or(row.len() as u64);
        if row.len() as u64 != width {
            return Err(error(
                number,
                format!("the row has {} tiles, but the map is {width} wide", row.len()),
            ));
        }
        rows.push(row);
    }
    let size = match (rows.first(), stated[1]) {
        (None, _) => Err("it has no rows of tiles, such as #..#".into()),
        (_, Some(height)) if height != rows.len() as u64 => {
            Err(format!("its height is {height}, but it has {} rows", rows.len()))
        }
        (Some(first), _) => check_size([first.len() as u64, rows.len() as u64]),
    };
    let size = size.map_err(|it| source.error(it))?;
    let polygons =
        Polygon::from_tiles(size.into(), [0.0; 2], [1.0; 2], |x, y| rows[y as usize][x as usize]);
    Ok(Map { size, polygons: polygons.map_err(|it| source.error(it))?, ..Map::default() })
}
