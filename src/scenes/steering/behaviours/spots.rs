//! Where the vehicles of a crowd stop round its target.

use rayon::prelude::*;
use steerlab::Edges;
use steerlab::world::World;

use super::prelude::*;
use crate::scenes::steering::ranges::IN_RANGE;

/// How many spots are left empty in the middle of a crowd, so that the target shows.
const EMPTY_SPOTS: u32 = 7;
/// The scale of a pattern whose spots are 1 apart.
const UNIT_SCALE: f32 = 0.58;
/// The way to a spot has room for this many radii, which is a little more than avoid leaves.
const CLEARANCE: f32 = 1.5;
/// Of spots, for each vehicle.
const MAX_TRIED: u32 = 16;
/// So that a spot's number fits in a `u32`.
const MAX_FIRST: u32 = 1 << 31;

/// A sunflower's pattern: each spot is a golden angle round from the last, and a little further out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spots {
    /// The target, unless the pattern would then cross a wall.
    pub centre: Vec2,
    /// Of the whole pattern.
    pub radius: f32,
    /// Spot `n` is this times the root of `n` from the centre.
    pub scale: f32,
    /// The spot of vehicle 0.
    pub first: u32,
}

/// Groups that arrive at one target take a ring each. The default is for a crowd that is alone there.
#[derive(Clone, Copy, Default)]
pub struct Ring {
    /// Where this group's spots begin.
    inner: f32,
    /// Where those of the last group end.
    outermost: f32,
}

impl Ring {
    /// For the one at `index` among `groups`, which are each a spacing and a count.
    pub fn among(groups: &[(f32, usize)], index: usize) -> Self {
        let (mut ring, mut last_spacing) = (Self::default(), None);
        for (other, &(spacing, count)) in groups.iter().enumerate() {
            let inner = last_spacing.map_or(0.0, |last: f32| ring.outermost + last.max(spacing));
            if other == index {
                ring.inner = inner;
            }
            (ring.outermost, last_spacing) =
                (Spots::beyond(inner, spacing, count).radius, Some(spacing));
        }
        ring
    }
}

impl Spots {
    pub fn new(spacing: f32, scene: &SceneView) -> Self {
        let own = Self::beyond(scene.ring.inner, spacing, scene.count);
        let radius = own.radius.max(scene.ring.outermost);
        let leeway = (scene.tick.space.size() * 0.5 - radius).max(Vec2::ZERO);
        let (target, has_walls) =
            (scene.target.position, scene.tick.space.edges() == Edges::Bounce);
        Self {
            centre: if has_walls { target.clamp(-leeway, leeway) } else { target },
            radius,
            ..own
        }
    }

    /// Round the origin, with none nearer to it than `inner`.
    fn beyond(inner: f32, spacing: f32, count: usize) -> Self {
        let (last, scale) = (count.saturating_sub(1) as u32, spacing * UNIT_SCALE);
        let taken = ((inner / scale).powi(2).ceil() as u32).min(MAX_FIRST);
        let first = last.min(EMPTY_SPOTS).max(taken);
        Self { centre: Vec2::ZERO, radius: scale * ((first + last) as f32).sqrt(), scale, first }
    }

    #[inline(always)]
    pub fn of(&self, id: u32) -> Vec2 {
        let way = Agent { id, ..Agent::default() }.fallback_direction();
        self.centre + way * (self.scale * ((self.first + id) as f32).sqrt())
    }
}

/// The spots of a crowd among solids. A vehicle whose own is in a solid, or behind one as seen from the
/// target, has a spare from further out. It might never reach its own.
#[derive(Clone, Debug)]
pub struct SpotTable {
    /// By id.
    points: Arc<[Vec2]>,
    /// The rest is what it was made for.
    spots: Spots,
    target: Vec2,
    body: f32,
    world: Arc<World>,
}

impl SpotTable {
    pub fn new(spots: Spots, scene: &SceneView) -> Self {
        let (world, target, body) = (scene.tick.world, scene.target.position, scene.tick.radius);
        let (space, clearance) = (world.space(), body * CLEARANCE);
        // Where a body that stood on the target would be put.
        let mut middle = Agent::new(0, target, Vec2::ZERO);
        world.stop(target, &mut middle, clearance).expect(IN_RANGE);
        let pattern = Spots { centre: middle.position, ..spots };
        let if_open = |id: u32| {
            let spot = pattern.of(id);
            let is_inside = space.edges() != Edges::Bounce || space.area().contains(spot);
            let is_hidden =
                || world.cast(pattern.centre, spot - pattern.centre, clearance).is_some();
            (is_inside && !is_hidden()).then_some(spot)
        };
        let count = scene.count as u32;
        let own: Vec<_> = (0..count).into_par_iter().with_min_len(256).map(if_open).collect();
        let mut spares = (count..count * MAX_TRIED).filter_map(if_open);
        // With no room left, it shares the middle.
        let points =
            own.into_iter().map(|it| it.or_else(|| spares.next()).unwrap_or(pattern.centre));
        Self { points: points.collect(), spots, target, body, world: world.clone() }
    }

    pub fn is_for(&self, spots: &Spots, scene: &SceneView) -> bool {
        (self.spots, self.target, self.body) == (*spots, scene.target.position, scene.tick.radius)
            && Arc::ptr_eq(&self.world, scene.tick.world)
    }

    #[inline(always)]
    pub fn of(&self, id: u32) -> Vec2 {
        self.points[id as usize]
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.points)
    }
}
