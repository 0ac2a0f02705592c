use super::circuit::Circuit;
use super::prelude::*;
use crate::behaviours::Trail;
use crate::{Area, Edges, Space};

/// A column has about this many times as many ranks as files.
const SLENDERNESS: f32 = 9.0;
/// The leader's turning radius, in widths of the column. Any tighter, and the inner file would stop.
const TURN_WIDTHS: f32 = 1.2;
/// A follower closes the gap to its place at this rate.
const CATCH_UP_SECONDS: f32 = 0.3;

/// Ranks of followers along the trail of a [`Leader`](super::Leader).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MarchingColumn {
    trail: Trail,
    /// Until a leader that began with no room for its column has come to the circuit.
    joining: Option<Circuit>,
    /// The rest is as the step began.
    #[cfg_attr(feature = "serde", serde(skip))]
    files: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    ranks: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    leader_speed: f32,
}

impl MarchingColumn {
    pub(super) fn new(leader: &Agent, gap: f32, context: &Context) -> Result<Self, Error> {
        let ((files, ranks), space) = (files_and_ranks(context), &context.space);
        let trail = Trail::behind(leader, ranks, gap, space)?;
        let mut column = Self { trail, joining: None, files, ranks, leader_speed: 0.0 };
        let is_clear = |(place, _)| column.is_clear(place, space);
        if !(column.is_open_ahead(leader, space) && column.ranks(context).all(is_clear)) {
            let circuit = Circuit::ahead_of(leader, space);
            column.trail = Trail::behind(&circuit.nearest(leader, space), ranks, gap, space)?;
            column.joining = Some(circuit);
        }
        Ok(column)
    }

    fn width(&self) -> f32 {
        self.gap() * self.files.max(4) as f32
    }

    /// Whether a rank fits there, between any edges that would fold it.
    fn is_clear(&self, middle: Vec2, space: &Space) -> bool {
        let (Area { min, max }, half) = (space.area(), self.width() * 0.5);
        space.edges() != Edges::Bounce || Area { min: min + half, max: max - half }.contains(middle)
    }

    fn is_open_ahead(&self, leader: &Agent, space: &Space) -> bool {
        self.is_clear(leader.position + leader.heading * (self.width() * TURN_WIDTHS) * 1.3, space)
    }

    /// The distance between places.
    pub fn gap(&self) -> f32 {
        self.trail.gap()
    }

    /// How many march side by side.
    pub fn files(&self) -> u32 {
        self.files
    }

    /// The middle of each rank, and the way that it is moving.
    pub fn ranks<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = (Vec2, Vec2)> {
        (1..=self.ranks).filter_map(|rank| self.trail.place(rank, &context.space))
    }

    pub(super) fn follow(&mut self, leader: &Agent, context: &Context) -> Result<(), Error> {
        ((self.files, self.ranks), self.leader_speed) =
            (files_and_ranks(context), leader.velocity.length());
        self.trail.resize(self.ranks);
        let space = &context.space;
        self.joining.take_if(|circuit| circuit.is_joined_by(leader, space));
        self.trail.extend(
            self.joining.map_or(*leader, |circuit| circuit.nearest(leader, space)).position,
            space,
        )
    }

    /// `speed` is the leader's, as a share of the top speed.
    #[inline]
    pub(super) fn desire(&self, agent: &Agent, speed: f32, context: &Context) -> Option<Desire> {
        let ordinal @ 1.. = context.ordinal(agent) else {
            return Some(self.lead(agent, speed, context));
        };
        let (place, way) = self.place(ordinal, context)?;
        let gap = context.offset(agent, place);
        // No faster than half of its force can stop from, or it would overshoot.
        let closing = (gap / CATCH_UP_SECONDS)
            .clamp_length_max((context.motor.max_force * gap.length()).sqrt());
        Some(Desire::new(
            (way * self.leader_speed + closing).clamp_length_max(context.motor.max_speed),
        ))
    }

    /// Seeks the target in wide turns. A bounce would fold the column, so it turns for the middle
    /// of the space before an edge.
    fn lead(&self, leader: &Agent, speed: f32, context: &Context) -> Desire {
        let (speed, space) = (context.motor.max_speed * speed, &context.space);
        if let Some(circuit) = self.joining {
            return Desire::new(unit(circuit.aim(leader, space) - leader.position) * speed)
                .turning_speed(speed * 0.5);
        }
        let radius = self.width() * TURN_WIDTHS;
        let goal = if self.is_open_ahead(leader, space) {
            context.target(leader).position
        } else {
            space.area().centre()
        };
        let way = unit(context.offset(leader, goal));
        // A slow leader would turn on the spot, and fold the column. It gathers speed first.
        if leader.velocity.length() < speed * 0.8 {
            return Desire::new(unit(leader.heading * 3.0 + way) * speed);
        }
        let desire = Desire::new(way * speed);
        desire
            .max_force((speed * speed / radius).min(context.motor.max_force))
            .turning_speed(speed * 0.9)
    }

    /// Where a follower belongs, and the way that its place is moving.
    #[inline]
    pub(super) fn place(&self, ordinal: u32, context: &Context) -> Option<(Vec2, Vec2)> {
        let (rank, file) = ((ordinal - 1).checked_div(self.files)?, (ordinal - 1) % self.files);
        // One rank is left empty, so that the leader stands out.
        let (middle, way) = self.trail.place(rank as usize + 1, &context.space)?;
        // Every other rank is half a file across, and the first few are narrower.
        let across = file as f32 - (self.files - 1) as f32 * 0.5 + (rank % 2) as f32 * 0.5 - 0.25;
        let taper = (0.8 + 0.2 * rank as f32 / self.files as f32).min(1.0);
        Some((middle + way.perp() * across * taper * self.gap(), way))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.ranks * size_of::<Vec2>()
    }
}

fn files_and_ranks(context: &Context) -> (u32, usize) {
    let followers = context.team_len().saturating_sub(1);
    let files = (followers as f32 / SLENDERNESS).sqrt().round().max(1.0) as u32;
    (files, followers.div_ceil(files) as usize + 1)
}
