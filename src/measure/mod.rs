//! The measures of a run, taken of each frame of a file of tracks.

mod figure;
mod player;
mod recording;
mod series;
#[cfg(test)]
mod tests;

use glam::DVec2;
use steerlab::Agent;

pub use figure::figure;
pub use player::TrackPlayer;
pub use recording::Recording;
pub use series::Series;

use crate::input::{InputError, Remark};
use crate::scenes::Measure;
use crate::scenes::steering::{INFO, Measurer, Moment, SteeringConfig};
use crate::table::TableReader;
use crate::tracks::{GroupColumn, Setting, TrackFrame, Tracks};

/// Positions that are this many times their own span from the origin are moved to it, or single
/// precision would lose their differences. Map coordinates are like that.
const FAR: f64 = 100.0;

/// A frame, whose agents each have the place of their group, and its measures.
pub struct MeasuredFrame<'a> {
    pub frame: TrackFrame<'a, u8>,
    /// In the order of [`names`].
    pub measures: &'a [Measure],
}

pub fn names() -> Vec<&'static str> {
    ["count"].iter().chain(INFO.measures).copied().collect()
}

/// Says which of the scene's parameters the measures depend on.
pub fn remark_on_radii(tracks: &Tracks, config: &SteeringConfig) -> Remark {
    let (link, body) = (config.params.behaviours.flock.radius.get(), config.params.vehicle_radius);
    let [low, high] = tracks.bounds();
    let span = (high - low).max_element() as f32;
    let used = format!("clusters use flock.radius={link}, and overlaps vehicle_radius={body}");
    if span > 0.0 && link.is_finite() && link.max(body) > span {
        Remark::Warning(format!(
            "{used}, but the tracks span only {span:.3}; give both in the file's units with --set"
        ))
    } else {
        Remark::Note(format!("{used}; --set changes them"))
    }
}

/// Calls `visit` with each frame in turn. `config` gives the world, the groups and the radii.
pub fn for_each_frame<E: From<InputError>>(
    tracks: &Tracks,
    config: &SteeringConfig,
    mut visit: impl FnMut(MeasuredFrame) -> Result<(), E>,
) -> Result<(), E> {
    let space = tracks.setting(config).space;
    let (mut measurer, column) = (Measurer::new(config, space), GroupColumn::find(tracks, config)?);
    if column.is_none() && config.groups.len() != 1 {
        measurer.radii = vec![config.params.vehicle_radius];
    }
    let [low, high] = tracks.bounds();
    let is_far = low.abs().max_element() > (high - low).max_element() * FAR;
    let origin =
        if is_far && !space.wraps() && measurer.world.is_empty() { low } else { DVec2::ZERO };

    let mut groups = vec![Vec::new(); measurer.radii.len()];
    let read_group = |row: &mut TableReader| column.as_ref().map_or(Ok(0), |it| it.read(row));
    tracks.for_each_frame(Setting { space, speed: 1.0 }, read_group, |frame| {
        groups.iter_mut().for_each(Vec::clear);
        for it in frame.sightings {
            let (position, velocity) =
                ((it.position - origin).as_vec2(), it.velocity().unwrap_or_default());
            groups[usize::from(it.extra)].push(Agent::new(it.agent, position, velocity));
        }
        let unknown = frame.sightings.iter().filter(|it| it.velocity().is_none()).count();
        let groups = &Vec::from_iter(groups.iter().map(Vec::as_slice));
        let mut measures = measurer.measures(&Moment { groups, unknown, sampled: 0 });
        measures.insert(0, Measure::Count(frame.sightings.len() as u64));
        visit(MeasuredFrame { frame, measures: &measures })
    })
}
