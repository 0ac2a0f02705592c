//! What the reader assumes of the agents and their positions. Each is checked against the survey, and
//! one that fails stops the reading, with the option that settles it. `stamps.rs` does the same for time.

use super::Scope;
use super::options::TrackOptions;
use super::rows::{Identity, TrackTable};
use super::survey::Survey;
use super::synonyms::Role;

/// A path may be this many times as long in space as it is on the plane.
const MAX_CLIMB: f64 = 1.03;
/// The heights of a flock may span this share of its breadth.
const MAX_DEPTH: f64 = 0.5;
/// Rows of different agents, taken for one, cross the whole scene this often within the sample.
const MAX_CROSSINGS: f64 = 6.0;

pub fn check(
    table: &TrackTable,
    survey: &Survey,
    options: &TrackOptions,
    scope: Scope,
) -> Result<(), String> {
    rows_are_of_frames(table, survey, options, scope)?;
    columns_are_agents(table, survey, options)?;
    agents_can_be_followed(table, survey)?;
    motion_is_on_a_plane(table, survey)
}

fn rows_are_of_frames(
    table: &TrackTable,
    survey: &Survey,
    TrackOptions { columns: choices, fps, .. }: &TrackOptions,
    scope: Scope,
) -> Result<(), String> {
    // A start is a list of vehicles, unless it is said to be more.
    let is_one_frame = scope == Scope::FirstFrame || choices.drops(Role::Frame);
    if table.has_frames() || is_one_frame || survey.sightings == 1 {
        Ok(())
    } else if table.columns.id.is_none() && !table.columns.is_own {
        Err("no column of frames is known, so its rows may be frames or agents; give --fps N if each row is a frame, or --columns tick=none if each is an agent, or name the frames with --columns tick=NAME".into())
    } else if fps.is_some() && survey.agents.len() as u64 == survey.sightings {
        Err("no column of frames is known, so --fps would have no effect; leave it out, or give --columns id=none if each row is a frame, or name the frames with --columns tick=NAME".into())
    } else {
        Ok(())
    }
}

fn columns_are_agents(
    table: &TrackTable,
    survey: &Survey,
    options: &TrackOptions,
) -> Result<(), String> {
    let is_said =
        options.columns.part.is_some() || table.header.names.iter().any(|it| it.part.is_some());
    if table.columns.is_wide() && !is_said && survey.sample.has_fixed_point() {
        return Err("one of the positions in a row does not move, so it may be no agent; follow another with --columns x=NAME,y=NAME, or give --columns part=all if each is an agent".into());
    }
    Ok(())
}

fn agents_can_be_followed(table: &TrackTable, survey: &Survey) -> Result<(), String> {
    let (columns, [low, high]) = (&table.columns, survey.bounds);
    let has_later = survey.sightings > survey.first_count as u64;
    let jumps = || survey.sample.mean_path() > (high - low).max_element() * MAX_CROSSINGS;
    let problem = match (table.identity, &columns.id) {
        _ if columns.has_velocity() => return Ok(()),
        (_, Some(id)) if has_later && survey.agents.len() as u64 == survey.sightings => {
            format!("no value of `{}` comes twice", id.name)
        }
        (Identity::Named, _) => return Ok(()),
        _ if columns.row_is_frame && jumps() => {
            return Err("the position jumps about from row to row, so the rows are not the frames of one agent; name its columns with --columns tick=NAME,id=NAME, or give tick=none if it is all one frame".into());
        }
        (Identity::PlaceInFrame { .. }, _) if !survey.places.are_even() => {
            "no column of ids is known, and the frames have different numbers of rows".into()
        }
        _ if jumps() => "no column of ids is known, and the rows change their order".into(),
        _ => return Ok(()),
    };
    Err(format!("{problem}, so no agent can be followed; name their column with --columns id=NAME"))
}

fn motion_is_on_a_plane(table: &TrackTable, survey: &Survey) -> Result<(), String> {
    let Some(z) = table.columns.motions.iter().find_map(|it| it.z.as_ref()) else { return Ok(()) };
    let ([low, high], [floor, ceiling]) = (survey.bounds, survey.heights);
    let is_deep =
        survey.agents.len() > 1 && ceiling - floor > (high - low).max_element() * MAX_DEPTH;
    if survey.sample.climb() <= MAX_CLIMB && !is_deep {
        return Ok(());
    }
    Err(format!(
        "`{}` goes from {} to {}, and only a plane is measured; give --columns z=none to see it from above, or y={} if that is the other axis of the ground",
        z.name,
        floor as f32,
        ceiling as f32,
        z.index + 1
    ))
}
