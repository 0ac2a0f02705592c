//! The table of vehicles that a run starts from: the first tick of a trace, with any goals and groups.

use std::fmt::Display;
use std::io;
use std::path::Path;

use glam::Vec2;

use super::vehicle_rows::{GROUP, MAX_BYTES, MOTION, VehicleRows};
use crate::input::{InputError, Source, read_text};
use crate::names;
use crate::numbers::grouped;
use crate::scenes::steering::MAX_VEHICLES;
use crate::scenes::{Placement, Start};
use crate::table::{Column, TableWriter};

const GOAL: [&str; 2] = ["goal_x", "goal_y"];

/// Reads `--start`.
pub fn read_start(path: &Path, groups: &[&str]) -> Result<Start, InputError> {
    parse_start(Source::new(path.display(), &read_text(path, MAX_BYTES)?), groups)
}

/// The vehicles of the first tick, in the order of their ids, or of the rows if there are no ids.
/// `groups` are the scene's. With none, a column of groups is just another that is not read.
pub fn parse_start(source: Source, groups: &[&str]) -> Result<Start, InputError> {
    let mut reader = VehicleRows::find(source, &MOTION)?;
    let [x, y] = GOAL.map(|name| reader.table.column(name));
    let goal_columns = match (x?, y?) {
        (None, None) => None,
        (Some(x), Some(y)) => Some([x, y]),
        _ => return Err(reader.table.error("a goal needs both columns, goal_x and goal_y")),
    };
    let group_column = reader.table.column(GROUP);
    let has_unread_groups = groups.is_empty() && !matches!(group_column, Ok(None));
    let group_column = if groups.is_empty() { None } else { group_column? };

    let mut first_tick = u64::MAX;
    let mut rows = Vec::new();
    let folded = Vec::from_iter(groups.iter().map(|name| names::fold(name)));
    while let Some(tick) = reader.next_tick()? {
        if tick < first_tick {
            first_tick = tick;
            rows.clear();
        }
        if tick == first_tick {
            if rows.len() == MAX_VEHICLES as usize {
                let most = grouped(MAX_VEHICLES);
                return Err(reader.table.error(format!("a tick may have at most {most} vehicles")));
            }
            let goal = goal_columns.map(|it| goal(&mut reader, it)).transpose()?.flatten();
            let group = group_column.map(|it| group(&reader, it, groups, &folded)).transpose()?;
            rows.push(reader.row(tick, (goal, group))?);
        }
    }
    reader.sort(&mut rows)?;
    let has_goals = rows.iter().any(|row| row.extra.0.is_some());
    Ok(Start {
        vehicles: rows.iter().map(|row| row.placement).collect(),
        goals: rows.iter().filter(|_| has_goals).map(|row| row.extra.0).collect(),
        groups: rows.iter().filter_map(|row| row.extra.1).collect(),
        has_unread_groups,
    })
}

/// `None` if both cells are blank.
fn goal(reader: &mut VehicleRows, [x, y]: [Column; 2]) -> Result<Option<Vec2>, InputError> {
    if reader.table.text(x).is_empty() && reader.table.text(y).is_empty() {
        return Ok(None);
    }
    Ok(Some(Vec2::new(reader.real(x)?, reader.real(y)?)))
}

fn group(
    reader: &VehicleRows,
    column: Column,
    groups: &[&str],
    folded: &[String],
) -> Result<u8, InputError> {
    let typed = reader.table.text(column);
    if typed.is_empty() {
        return Err(reader.table.error("this vehicle's group is blank"));
    }
    let wanted = names::fold(typed);
    let place = folded.iter().position(|name| *name == wanted);
    place
        .map(|place| place as u8)
        .ok_or_else(|| reader.table.error(names::unknown(GROUP, typed, groups)))
}

/// The table that [`parse_start`] reads back.
pub fn start_table(start: &Start, groups: &[&str]) -> io::Result<String> {
    let goal_columns = GOAL.into_iter().filter(|_| !start.goals.is_empty());
    let group_column = (!start.groups.is_empty()).then_some(GROUP);
    let mut table =
        TableWriter::new(Vec::new(), MOTION.into_iter().chain(goal_columns).chain(group_column))?;
    for (id, Placement { position, velocity }) in start.vehicles.iter().enumerate() {
        let mut cells: Vec<&dyn Display> = vec![&position.x, &position.y, &velocity.x, &velocity.y];
        match start.goals.get(id) {
            Some(Some(goal)) => cells.extend([&goal.x as &dyn Display, &goal.y]),
            Some(None) => cells.extend([&"" as &dyn Display; 2]),
            None => {}
        }
        cells.extend(start.groups.get(id).map(|&it| &groups[usize::from(it)] as &dyn Display));
        table.row(cells)?;
    }
    String::from_utf8(table.finish()?).map_err(io::Error::other)
}
