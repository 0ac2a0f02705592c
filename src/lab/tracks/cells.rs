//! A table of agents on a grid, in which every number is whole, as a hunt's trace is.

use glam::IVec2;

use super::header::{Header, is_called};
use super::options::{Choice, ColumnChoices};
use super::synonyms::Role;
use crate::text::input::InputError;
use crate::text::table::{Column, TableReader, TableSource, parse_number};

/// Larger numbers are no ticks, ids or cells.
const MAX_WHOLE: f64 = 1e9;

pub struct CellRow<'a, const N: usize> {
    pub line: usize,
    pub tick: u64,
    pub id: u32,
    pub cell: IVec2,
    /// Those of the further columns that the table has.
    pub words: [Option<&'a str>; N],
}

/// `words` are the names of further columns, which it need not have.
pub fn for_each_cell_row<const N: usize>(
    source: &TableSource,
    choices: &ColumnChoices,
    words: [&str; N],
    mut visit: impl FnMut(CellRow<N>) -> Result<(), String>,
) -> Result<(), InputError> {
    let header = Header::find(source, choices)?;
    let at_header = |problem| source.error_at(header.line, problem);
    let roles =
        [Role::Frame, Role::Id, Role::X, Role::Y].map(|role| column(&header, choices, role));
    let columns = roles.into_iter().collect::<Result<Vec<_>, _>>().map_err(at_header)?;
    let words = words.map(|name| header.column(name)).into_iter().collect::<Result<Vec<_>, _>>();
    let words = words.map_err(at_header)?;

    let mut table = TableReader::new(source, &header.format)?;
    while table.next_row()? {
        let mut whole = |index: usize, least: f64, allowed| {
            let is_allowed = |it: &f64| it.fract() == 0.0 && (least..=MAX_WHOLE).contains(it);
            table.number(&columns[index], allowed, |text| parse_number(text).filter(is_allowed))
        };
        let count = "a whole number from 0 to 1e9";
        let (tick, id) = (whole(0, 0.0, count)? as u64, whole(1, 0.0, count)? as u32);
        let [x, y] = [2, 3].map(|index| whole(index, -MAX_WHOLE, "a whole number of cells"));
        let cell = IVec2::new(x? as i32, y? as i32);
        let words = std::array::from_fn(|index| words[index].as_ref().map(|it| table.text(it)));
        visit(CellRow { line: table.line(), tick, id, cell, words })
            .map_err(|it| table.error(it))?;
    }
    Ok(())
}

fn column(header: &Header, choices: &ColumnChoices, role: Role) -> Result<Column, String> {
    let (names, key) = (&header.names, role.key());
    let rank = |index: usize| names[index].role.filter(|it| it.0 == role).map(|it| it.1);
    let index = match choices.get(role) {
        Some(&Choice::Index(index)) => Some(index).filter(|&it| it < names.len()),
        Some(Choice::Name(typed)) => names.iter().position(|name| is_called(name, typed)),
        Some(Choice::None) => None,
        None => (0..names.len()).filter(|&it| rank(it).is_some()).min_by_key(|&it| rank(it)),
    };
    let index = index.ok_or_else(|| {
        format!("no column has the {key}; name one `{key}`, or give --columns {key}=NAME")
    })?;
    header.column(&names[index].exact).map(|_| header.at(index)).or_else(|problem| {
        match choices.get(role) {
            Some(Choice::Index(_)) => Ok(header.at(index)),
            _ => Err(problem),
        }
    })
}
