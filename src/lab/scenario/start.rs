//! The table of vehicles that a run starts from: the first frame of some tracks, with any goals and
//! groups.

use std::fmt::Display;
use std::io;

use glam::Vec2;
use steerlab::{Edges, Space};

use crate::lab::tracks::{GROUP, GroupColumn, MOTION, Scope, TrackOptions, Tracks, read_real};
use crate::scenes::steering::{MIN_WORLD_SIZE, SteeringConfig};
use crate::scenes::{Placement, Start};
use crate::text::input::{InputError, Remark};
use crate::text::table::{Column, TableReader, TableSource, TableWriter};

const GOAL: [&str; 2] = ["goal_x", "goal_y"];
/// A start that spans less than this share of the world is most likely in other units.
const SMALL_SHARE: f32 = 0.05;

/// The vehicles of the first frame, in the order of their ids, or of the rows if there are no ids.
pub fn read_start(
    source: TableSource,
    options: &TrackOptions,
    config: &SteeringConfig,
) -> Result<Start, InputError> {
    let tracks = Tracks::survey(source, options, Scope::FirstFrame)?;
    let [x, y] = GOAL.map(|name| tracks.column(name));
    let goal_columns = match (x?, y?) {
        (None, None) => None,
        (Some(x), Some(y)) => Some([x, y]),
        _ => return Err(tracks.header_error("a goal needs both columns, goal_x and goal_y")),
    };
    let mut start = Start { remarks: tracks.remarks_if_foreign(), ..Start::default() };
    let groups = GroupColumn::find(&tracks, config)?;
    if groups.is_none() && !matches!(tracks.column(GROUP), Ok(None)) {
        start.remarks.push(Remark::Warning(
            "the start's `group` column is not used, since the scene has no groups; give each a parameter, as in --set groups.NAME.colour=red".into(),
        ));
    }

    let read_extra = |row: &mut TableReader| {
        let goal = goal_columns.as_ref().map(|it| goal(row, it)).transpose()?.flatten();
        Ok((goal, groups.as_ref().map(|it| it.read(row)).transpose()?))
    };
    tracks.for_each_frame(tracks.setting(config), read_extra, |frame| {
        let rows = frame.sightings;
        let has_goals = rows.iter().any(|row| row.extra.0.is_some());
        start.vehicles = rows.iter().map(|row| row.placement()).collect();
        start.goals = rows.iter().filter(|_| has_goals).map(|row| row.extra.0).collect();
        start.groups = rows.iter().filter_map(|row| row.extra.1).collect();
        Ok::<_, InputError>(())
    })?;
    Ok(start)
}

/// `None` if both cells are blank.
fn goal(row: &mut TableReader, [x, y]: &[Column; 2]) -> Result<Option<Vec2>, InputError> {
    if row.text(x).is_empty() && row.text(y).is_empty() {
        return Ok(None);
    }
    Ok(Some(Vec2::new(read_real(row, x)?, read_real(row, y)?)))
}

/// A warning, if `start` lies outside `space` or is far smaller than it.
pub fn misfit(start: &Start, space: &Space) -> Option<Remark> {
    let positions = || start.vehicles.iter().map(|vehicle| vehicle.position);
    let (min, max) = (positions().reduce(Vec2::min)?, positions().reduce(Vec2::max)?);
    let (size, span) = (space.size(), (max - min).max_element());
    // The world has the origin in its middle.
    let needed = (min.abs().max(max.abs()) / size).max_element() * 2.0 * size.y;
    let fitting = round_up(f64::from(needed).max(MIN_WORLD_SIZE));
    let outside = positions().filter(|&it| !space.area().contains(it)).count();
    let problem = if outside > 0 {
        let (all, half) = (start.vehicles.len(), size * 0.5);
        let result = if space.edges() == Edges::Open { "" } else { ", and will be moved in" };
        format!(
            "{outside} of the start's {all} vehicles lie outside the world, which reaches {} by {} from the origin{result}; --set world.size={fitting} holds them",
            half.x, half.y
        )
    } else if span > 0.0 && span < size.min_element() * SMALL_SHARE {
        format!(
            "the start is only {} across, in a world of {}; if it is in other units, --set world.size={fitting}, and max_speed and vehicle_radius to match",
            round_up(span.into()),
            size.y
        )
    } else {
        return None;
    };
    Some(Remark::Warning(problem))
}

/// To two significant digits.
fn round_up(number: f64) -> f32 {
    let unit = 10_f64.powf(number.log10().floor() - 1.0);
    ((number / unit).ceil() * unit) as f32
}

/// The table that [`read_start`] reads back.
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
