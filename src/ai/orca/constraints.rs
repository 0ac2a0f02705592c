//! All the half-planes of one body, and its choice among them.

use std::fmt;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::Orca;
use super::encounters::Encounters;
use super::half_plane::HalfPlane;
use super::sidestep::{ASIDE, HELD_UP, STUCK, Sidestep};
use super::solver::{solve, solve_if_safe};
use crate::ai::error::check_vector;
use crate::ai::lanes::LANES;
use crate::ai::vector::limit;
use crate::neighbours::{Body, MAX_NEAREST};
use crate::world::{Screen, World};
use crate::{Edges, SimdLevel};

/// A body considers this many of the nearest obstacles, walls and edges.
const MAX_SOLIDS: usize = 24;
/// Each solid and each neighbour may give a firm half-plane and another.
const MAX_PLANES: usize = 2 * (MAX_SOLIDS + MAX_NEAREST);
/// A body stays this many of the world's tolerances from a solid, so that it does not count as touching.
const SOLID_GAP: f32 = 10.0;
/// Bodies that keep apart plan as if they were this much larger. With no gap, none could follow another.
const PADDING: f32 = 1.2;
/// A sidestep is given up if it sends this much more of the aim into a solid.
const INTO_WALL: f32 = 0.1;
/// A neighbour that prefers less than this share of the body's top speed is idle.
const IDLE: f32 = 0.2;
/// A choice with less than this share of the aim to either side had nothing to tell it which way to go.
const HEAD_ON: f32 = 1e-4;

/// The half-planes that limit a body's velocity in one step. It allocates nothing.
#[derive(Clone)]
pub struct Constraints {
    simd: SimdLevel,
    max_speed: f32,
    dt: f32,
    /// All but the neighbours' own.
    planes: [HalfPlane; MAX_PLANES],
    len: usize,
    /// How many of them, from the first, are never broken.
    firm: usize,
    /// How many of those are of solids and edges.
    solids: usize,
    encounters: [Encounters; MAX_NEAREST / LANES],
    neighbours: usize,
    is_near_obstacle: bool,
    scratch: [HalfPlane; MAX_PLANES],
}

/// What a body does in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// Its new velocity. No force limits the change to it.
    pub velocity: Vec2,
    /// Keep it for the next step.
    pub sidestep: Sidestep,
}

impl Constraints {
    /// It allows only standing still.
    pub(super) fn new(simd: SimdLevel) -> Self {
        Self {
            simd,
            max_speed: 0.0,
            dt: 0.0,
            planes: [HalfPlane::default(); _],
            len: 0,
            firm: 0,
            solids: 0,
            encounters: [Encounters::default(); _],
            neighbours: 0,
            is_near_obstacle: false,
            scratch: [HalfPlane::default(); _],
        }
    }

    /// Those that are never broken: of solids, of edges, and of [`Orca::keeps_apart`].
    pub fn firm(&self) -> &[HalfPlane] {
        &self.planes[..self.firm]
    }

    /// The rest, mostly one for each neighbour. They are broken if no velocity is in them all.
    pub fn soft(&self) -> impl Iterator<Item = HalfPlane> {
        let neighbours =
            (0..self.neighbours).map(|it| self.encounters[it / LANES].half_plane(it % LANES));
        self.planes[self.firm..self.len].iter().copied().chain(neighbours)
    }

    /// How far `velocity` is outside the half-plane that it breaks most, or 0.
    pub fn violation(&self, velocity: Vec2) -> f32 {
        let all = self.firm().iter().copied().chain(self.soft());
        all.map(|it| it.violation(velocity)).fold(0.0, f32::max)
    }

    /// The safe velocity that is nearest to `preferred`, or else the least unsafe one. With the
    /// default `sidestep`, that is exactly the paper's answer. A bad number prefers to stand still.
    #[inline]
    pub fn choose(&mut self, preferred: Vec2, sidestep: Sidestep) -> Choice {
        let preferred = check_vector("preferred", preferred).map_or(Vec2::ZERO, |()| preferred);
        dispatch!(self.simd.level(), simd => self.choose_with(simd, preferred, sidestep))
    }

    #[inline(always)]
    fn choose_with<S: Simd>(&mut self, simd: S, preferred: Vec2, sidestep: Sidestep) -> Choice {
        let (desired, count) = (sidestep.turn(preferred), self.len + self.neighbours);
        let preferred = limit(preferred, self.max_speed);
        let aim = sidestep.turn(preferred);
        let (planes, encounters) =
            (&self.planes[..self.len], &self.encounters[..self.neighbours.div_ceil(LANES)]);
        let safe = solve_if_safe(
            #[inline(always)]
            |velocity, least| worst(simd, planes, encounters, velocity, least),
            [desired, aim],
            self.max_speed,
            &mut self.scratch[..count],
        );
        let velocity = safe.unwrap_or_else(|| self.least_unsafe(desired));
        let velocity = if velocity.is_finite() { velocity } else { Vec2::ZERO };

        let progress = velocity.dot(aim) / aim.length_squared();
        let is_held_up = progress < HELD_UP && !self.is_toward_wall(aim, preferred);
        let needed = if is_held_up && self.is_worth_passing(simd, aim, velocity) {
            Sidestep::needed(simd, preferred, progress, self.encounters(), self.solids > 0)
        } else if is_held_up && progress < STUCK && self.is_near_obstacle {
            ASIDE
        } else {
            0.0
        };
        Choice { velocity, sidestep: sidestep.toward(needed, self.dt) }
    }

    fn least_unsafe(&mut self, desired: Vec2) -> Vec2 {
        for index in 0..self.neighbours {
            self.planes[self.len + index] =
                self.encounters[index / LANES].half_plane(index % LANES);
        }
        let planes = &self.planes[..self.len + self.neighbours];
        solve(planes, self.firm, desired, self.max_speed, &mut self.scratch)
    }

    #[inline(always)]
    fn encounters(&self) -> &[Encounters] {
        &self.encounters[..self.neighbours.div_ceil(LANES)]
    }

    /// Whether the sidestep has turned it into a solid, where it would stay.
    #[inline]
    fn is_toward_wall(&self, aim: Vec2, preferred: Vec2) -> bool {
        let is_worse = |it: &HalfPlane| {
            it.violation(aim) > it.violation(preferred).max(0.0) + aim.length() * INTO_WALL
        };
        self.planes[..self.solids].iter().any(is_worse)
    }

    /// Whether a neighbour is in the way of `aim`, other than one that is idle and can be nudged aside.
    #[inline(always)]
    fn is_worth_passing<S: Simd>(&self, simd: S, aim: Vec2, chosen: Vec2) -> bool {
        let (mut is_blocked, mut is_blocked_for_good) = (false, false);
        for it in self.encounters() {
            let in_way = it.violations(simd, aim).simd_gt(0.0);
            is_blocked |= in_way.any_true();
            is_blocked_for_good |= (in_way & !it.are_idle(simd, self.max_speed * IDLE)).any_true();
        }
        is_blocked_for_good
            | (is_blocked & (chosen.perp_dot(aim).abs() < aim.length_squared() * HEAD_ON))
    }

    /// `orca`, `others` and `dt` must be valid.
    #[inline]
    pub(super) fn fill(
        &mut self,
        orca: &Orca,
        body: &Body,
        others: &[&Body],
        world: &World,
        dt: f32,
    ) {
        (self.max_speed, self.dt, self.is_near_obstacle) = (orca.max_speed, dt, false);
        (self.len, self.firm, self.solids, self.neighbours) = (0, 0, 0, 0);
        if body.check().is_err() {
            return self.max_speed = 0.0;
        }
        let (mut others, seen) = (if body.gives_way { others } else { &[] }, &mut Vec::new());
        if orca.keeps_apart && world.has_walls() {
            others = in_sight(body, others, world, seen);
        }
        let (padding, times) = (if orca.keeps_apart { PADDING } else { 1.0 }, [orca.horizon, dt]);
        dispatch!(self.simd.level(), simd => {
            for (encounters, others) in self.encounters.iter_mut().zip(others.chunks(LANES)) {
                encounters.fill(simd, body, others, world.space(), padding, times);
            }
        });
        self.neighbours = others.len();

        if !world.is_empty() || world.space().edges() == Edges::Bounce {
            self.add_solids(orca, body, world);
        }
        self.solids = self.len;
        if orca.keeps_apart {
            self.add_contacts();
        }
        self.firm = self.len;
        // Standing still must meet every firm one, so getting clear of a solid is asked apart.
        for index in 0..self.solids {
            if self.planes[index].offset > 0.0 {
                self.push(self.planes[index]);
                self.planes[index].offset = 0.0;
            }
        }
    }

    #[inline]
    fn push(&mut self, plane: HalfPlane) {
        self.planes[self.len] = plane;
        self.len += 1;
    }

    /// Toward each, a body goes no faster than closes the gap within the horizon.
    fn add_solids(&mut self, orca: &Orca, body: &Body, world: &World) {
        let (at, seconds) = (body.position, orca.wall_horizon.max(self.dt));
        let mut add = |normal: Vec2, gap: f32| {
            let plane = HalfPlane { normal, offset: -gap / seconds };
            if plane.offset <= -orca.max_speed {
                return;
            }
            if self.len < MAX_SOLIDS {
                self.push(plane);
            } else {
                let planes = self.planes[..MAX_SOLIDS].iter_mut();
                let furthest = planes.min_by(|a, b| a.offset.total_cmp(&b.offset));
                if let Some(furthest) = furthest.filter(|it| it.offset < plane.offset) {
                    *furthest = plane;
                }
            }
        };
        if world.space().edges() == Edges::Bounce {
            let (below, above) = (at - world.space().area().min, world.space().area().max - at);
            let edges =
                [(Vec2::X, below.x), (Vec2::Y, below.y), (-Vec2::X, above.x), (-Vec2::Y, above.y)];
            edges.into_iter().for_each(|(inward, gap)| add(inward, gap));
        }
        let (mut is_near_obstacle, gap) = (false, world.tolerance(body.radius) * SOLID_GAP);
        for solid in world.within(at, body.radius + gap + orca.max_speed * seconds) {
            add(solid.outward(at).normalize_or(Vec2::X), solid.gap(at) - body.radius - gap);
            is_near_obstacle |= !solid.is_wall();
        }
        self.is_near_obstacle = is_near_obstacle;
    }

    /// Within this step, a body closes at most its share of the gap to each neighbour.
    fn add_contacts(&mut self) {
        for index in 0..self.neighbours {
            let (it, lane) = (&self.encounters[index / LANES], index % LANES);
            let (offset, reach, share) =
                (Vec2::new(it.offset[0][lane], it.offset[1][lane]), it.reach[lane], it.share[lane]);
            let distance = offset.length();
            let speed = (distance - reach).max(0.0) * share / self.dt;
            if speed < self.max_speed && distance > reach * 5e-4 {
                self.push(HalfPlane { normal: -offset / distance, offset: -speed });
            }
        }
    }
}

/// Those of `others` that no wall hides. If there are any that one does, the rest are put in `seen`.
#[inline(never)]
fn in_sight<'a, 'b>(
    body: &Body,
    others: &'a [&'b Body],
    world: &World,
    seen: &'a mut Vec<&'b Body>,
) -> &'a [&'b Body] {
    let offset = |it: &Body| world.space().offset(body.position, it.position);
    let furthest = others.iter().map(|it| offset(it).length_squared()).fold(0.0, f32::max).sqrt();
    let screen = Screen::new(world, body.position, furthest);
    if screen.is_empty() {
        return others;
    }
    seen.extend(others.iter().filter(|it| !screen.hides(offset(it))));
    seen
}

/// The half-plane that `velocity` breaks most, if that is by more than `least`.
#[inline(always)]
fn worst<S: Simd>(
    simd: S,
    planes: &[HalfPlane],
    encounters: &[Encounters],
    velocity: Vec2,
    mut least: f32,
) -> Option<HalfPlane> {
    let mut worst = None;
    for &plane in planes {
        if plane.violation(velocity) > least {
            (least, worst) = (plane.violation(velocity), Some(plane));
        }
    }
    for it in encounters {
        let violations = it.violations(simd, velocity);
        if violations.simd_gt(least).any_true() {
            least = violations.reduce_max_precise();
            let lane = violations.simd_eq(least).to_bitmask().trailing_zeros() as usize;
            worst = Some(it.half_plane(lane % LANES));
        }
    }
    worst
}

impl fmt::Debug for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Constraints");
        fields
            .field("firm", &self.firm())
            .field("soft", &Vec::from_iter(self.soft()))
            .finish_non_exhaustive()
    }
}
