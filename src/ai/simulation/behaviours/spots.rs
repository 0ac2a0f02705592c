//! Where the agents of a crowd stop round its target.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::prelude::*;
use crate::Edges;

/// How many spots are left empty in the middle of a crowd, so that the target shows.
const EMPTY_SPOTS: u32 = 7;
/// The scale of a pattern whose spots are 1 apart.
const UNIT_SCALE: f32 = 0.58;
/// The way to a spot has room for this many radii, which is a little more than avoid leaves.
const CLEARANCE: f32 = 1.5;
/// Of spots, for each agent.
const MAX_TRIED: u32 = 16;
/// So that a spot's number fits in a `u32`.
const MAX_FIRST: u32 = 1 << 31;

/// A sunflower's pattern: each spot is a golden angle round from the last, and a little further out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Spots {
    /// The target, unless the pattern would then cross an edge.
    pub centre: Vec2,
    /// Of the whole pattern.
    pub radius: f32,
    /// Spot `n` is this times the root of `n` from the centre.
    pub scale: f32,
    /// The spot of the first agent.
    pub first: u32,
}

impl Spots {
    pub(super) fn new(spacing: f32, context: &Context) -> Self {
        let own = Self::beyond(context.ring.inner, spacing, context.team_len());
        Self { radius: own.radius.max(context.ring.outermost), ..own }
            .round(context.shared_target.position, context)
    }

    /// Round the origin, with none nearer to it than `inner`.
    pub(in crate::ai::simulation) fn beyond(inner: f32, spacing: f32, count: u32) -> Self {
        let (last, scale) = (count.saturating_sub(1), spacing * UNIT_SCALE);
        let taken = ((inner / scale).powi(2).ceil() as u32).min(MAX_FIRST);
        let first = last.min(EMPTY_SPOTS).max(taken);
        Self { centre: Vec2::ZERO, radius: scale * ((first + last) as f32).sqrt(), scale, first }
    }

    #[inline(always)]
    pub(super) fn of(&self, ordinal: u32) -> Vec2 {
        let way = Agent { id: ordinal, ..Agent::default() }.fallback_direction();
        self.centre + way * (self.scale * ((self.first + ordinal) as f32).sqrt())
    }

    fn round(self, target: Vec2, Context { space, .. }: &Context) -> Self {
        let (middle, leeway) =
            (space.area().centre(), (space.size() * 0.5 - self.radius).max(Vec2::ZERO));
        let has_edges = space.edges() == Edges::Bounce;
        Self {
            centre: if has_edges { target.clamp(middle - leeway, middle + leeway) } else { target },
            ..self
        }
    }

    /// The first `count`. Among solids, an agent whose own is in one, or behind one as seen from the
    /// target, has a spare from further out. It might never reach its own.
    fn reachable(self, target: Vec2, count: u32, context: &Context) -> Result<Vec<Vec2>, Error> {
        let Context { world, space, .. } = context;
        if !context.considers_solids {
            return Ok((0..count).map(|it| self.of(it)).collect());
        }
        // Where a body that stood on the target would be put.
        let (mut middle, clearance) =
            (Agent::new(0, target, Vec2::ZERO), context.radius * CLEARANCE);
        world.stop(target, &mut middle, clearance)?;
        let pattern = Self { centre: middle.position, ..self };
        let if_open = |ordinal: u32| {
            let spot = pattern.of(ordinal);
            let is_inside = space.edges() != Edges::Bounce || space.area().contains(spot);
            let is_hidden =
                || world.cast(pattern.centre, spot - pattern.centre, clearance).is_some();
            (is_inside && !is_hidden()).then_some(spot)
        };
        let own: Vec<_> = (0..count).into_par_iter().with_min_len(256).map(if_open).collect();
        let mut spares = (count..count * MAX_TRIED).filter_map(if_open);
        // With no room left, it shares the middle.
        Ok(own
            .into_iter()
            .map(|it| it.or_else(|| spares.next()).unwrap_or(pattern.centre))
            .collect())
    }
}

/// The spots of a team among solids, or of one whose agents have targets of their own.
#[derive(Clone, Debug)]
pub struct SpotTable {
    /// By ordinal.
    points: Arc<[Vec2]>,
    differs: bool,
    made_for: Inputs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Inputs {
    spots: Spots,
    target: Vec2,
    radius: f32,
    considers_solids: bool,
    revisions: [u64; 3],
}

impl SpotTable {
    pub fn new(spots: Spots, spacing: f32, context: &Context) -> Result<Self, Error> {
        let mut points =
            spots.reachable(context.shared_target.position, context.team_len(), context)?;
        let (mut crowds, mut differs) =
            (BTreeMap::<_, Vec<usize>>::new(), context.considers_solids);
        for (ordinal, index) in context.members.iter().enumerate() {
            if let Some(target) = context.own_target(index) {
                crowds.entry(target.to_array().map(f32::to_bits)).or_default().push(ordinal);
                points[ordinal] = target;
            }
        }
        for ordinals in crowds.into_values().filter(|it| it.len() > 1) {
            let (target, count) = (points[ordinals[0]], ordinals.len() as u32);
            let pattern = Spots::beyond(0.0, spacing, count).round(target, context);
            ordinals
                .into_iter()
                .zip(pattern.reachable(target, count, context)?)
                .for_each(|(it, spot)| points[it] = spot);
            differs = true;
        }
        Ok(Self { points: points.into(), differs, made_for: Inputs::new(spots, context) })
    }

    pub fn is_for(&self, spots: &Spots, context: &Context) -> bool {
        self.made_for == Inputs::new(*spots, context)
    }

    pub fn differs(&self) -> bool {
        self.differs
    }

    #[inline(always)]
    pub fn of(&self, ordinal: u32) -> Option<Vec2> {
        self.points.get(ordinal as usize).copied()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.points)
    }
}

impl Inputs {
    fn new(spots: Spots, context: &Context) -> Self {
        let Context { radius, considers_solids, members_revision, targets_revision, level, .. } =
            *context;
        let revisions = [members_revision, targets_revision, level.revision()];
        Self { spots, target: context.shared_target.position, radius, considers_solids, revisions }
    }
}
