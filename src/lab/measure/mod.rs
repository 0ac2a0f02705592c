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

use crate::lab::tracks::{GroupColumn, Setting, TrackFrame, Tracks};
use crate::scenes::Measure;
use crate::scenes::steering::{MOTION_MEASURES, Measurer, Moment, SteeringConfig};
use crate::text::input::{InputError, Remark};
use crate::text::table::TableReader;

/// Positions that are this many times their own span from the origin are moved to it, or single
/// precision would lose their differences. Map coordinates are like that.
const FAR: f64 = 100.0;
pub const BODY: &str = "vehicle_radius";
pub const LINK: &str = "flock.radius";

/// A frame, whose agents each have the index of their group, and its measures.
pub struct MeasuredFrame<'a> {
    pub frame: TrackFrame<'a, u8>,
    /// In the order of [`names`]. `None` for one that needs a length which is not known.
    pub measures: &'a [Option<Measure>],
}

/// Which of the scene's lengths are known to be in the units of the tracks.
#[derive(Clone, Copy)]
pub struct KnownLengths {
    pub body: bool,
    pub link: bool,
}

impl KnownLengths {
    pub const ALL: Self = Self { body: true, link: true };

    /// A trace of ours is in the scene's units.
    pub fn for_file(self, tracks: &Tracks) -> Self {
        if tracks.is_plain() { Self::ALL } else { self }
    }

    /// The parameter that `measure` needs, if that is not known.
    pub fn lacking(self, measure: &str, config: &SteeringConfig) -> Option<&'static str> {
        let has_solids = config.params.has_solids();
        match measure {
            "overlaps" if !self.body => Some(BODY),
            "contacts" if !self.body && has_solids => Some(BODY),
            "clusters" if !self.link => Some(LINK),
            _ => None,
        }
    }
}

pub fn names() -> Vec<&'static str> {
    ["count"].iter().chain(MOTION_MEASURES).copied().collect()
}

/// Says which of the scene's parameters the measures depend on.
pub fn remark_on_radii(known: KnownLengths, config: &SteeringConfig) -> Remark {
    let (link, body) = (config.params.behaviours.flock.radius.get(), config.params.vehicle_radius);
    let [clusters, overlaps] =
        [("clusters", LINK, link), ("overlaps", BODY, body)].map(|(name, key, value)| match known
            .lacking(name, config)
        {
            Some(_) => format!("{name} are blank until --set {key}=LENGTH is given"),
            None => format!("{name} use {key}={value}"),
        });
    Remark::Note(format!("{clusters}; {overlaps}"))
}

/// Calls `visit` with each frame in turn. `config` gives the world, the groups and the radii.
pub fn for_each_frame<E: From<InputError>>(
    tracks: &Tracks,
    config: &SteeringConfig,
    known: KnownLengths,
    mut visit: impl FnMut(MeasuredFrame) -> Result<(), E>,
) -> Result<(), E> {
    let space = tracks.setting(config).space;
    let (mut measurer, column) = (Measurer::new(config, space), GroupColumn::find(tracks, config)?);
    if column.is_none() && config.groups.len() != 1 {
        measurer.radii = vec![config.params.vehicle_radius];
    }
    let known = known.for_file(tracks);
    let is_blank =
        Vec::from_iter(MOTION_MEASURES.iter().map(|it| known.lacking(it, config).is_some()));
    // A length in other units could make the search for a blank a long one.
    measurer.radii.iter_mut().filter(|_| !known.body).for_each(|it| *it = 0.0);
    measurer.link = if known.link { measurer.link } else { 0.0 };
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
        let taken = measurer.measures(&Moment { groups, unknown, sampled: 0 }).into_iter();
        let taken = taken.zip(&is_blank).map(|(it, is_blank)| (!is_blank).then_some(it));
        let count = Measure::Count(frame.sightings.len() as u64);
        let measures = Vec::from_iter([Some(count)].into_iter().chain(taken));
        visit(MeasuredFrame { frame, measures: &measures })
    })
}
