//! All the half-planes of one body, and its choice among them.

use std::fmt;

use fearless_simd::dispatch;
use glam::Vec2;

use super::Orca;
use super::half_plane::{Encounter, HalfPlane, half_planes};
use super::sidestep::{ASIDE, HELD_UP, STUCK, Sidestep};
use super::solver::solve;
use crate::ai::error::check_vector;
use crate::ai::lanes::LANES;
use crate::ai::vector::{SAME_POINT, limit};
use crate::neighbours::{Body, MAX_NEAREST};
use crate::world::World;
use crate::{Agent, Edges, SimdLevel};

/// A body heeds this many of the nearest obstacles, walls and edges.
const MAX_SOLIDS: usize = 24;
/// Each solid and each neighbour may give a firm half-plane and another.
const MAX_PLANES: usize = 2 * (MAX_SOLIDS + MAX_NEAREST);
/// A body stays this far from a solid, so that it does not count as touching.
const SOLID_GAP: f32 = 0.1;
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
    planes: [HalfPlane; MAX_PLANES],
    len: usize,
    /// How many of them, from the first, are never broken.
    firm: usize,
    /// How many of those are of solids and edges.
    solids: usize,
    encounters: [Encounter; MAX_NEAREST],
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
            encounters: [Encounter::default(); _],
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
    pub fn soft(&self) -> &[HalfPlane] {
        &self.planes[self.firm..self.len]
    }

    /// How far `velocity` is outside the half-plane that it breaks most, or 0.
    pub fn violation(&self, velocity: Vec2) -> f32 {
        self.planes[..self.len].iter().map(|it| it.violation(velocity)).fold(0.0, f32::max)
    }

    /// The safe velocity that is nearest to `preferred`, or else the least unsafe one. With the
    /// default `sidestep`, that is exactly the paper's answer. A bad number prefers to stand still.
    #[inline]
    pub fn choose(&mut self, preferred: Vec2, sidestep: Sidestep) -> Choice {
        let preferred = check_vector("preferred", preferred).map_or(Vec2::ZERO, |()| preferred);
        let (planes, aim) = (&self.planes[..self.len], sidestep.turn(preferred));
        let velocity = solve(planes, self.firm, aim, self.max_speed, &mut self.scratch);
        let velocity = if velocity.is_finite() { velocity } else { Vec2::ZERO };

        let aim = limit(aim, self.max_speed);
        let progress = velocity.dot(aim) / aim.length_squared();
        let needed = if progress < HELD_UP && self.is_toward_wall(aim, preferred) {
            0.0
        } else if progress < HELD_UP && self.is_worth_passing(aim, velocity) {
            let preferred = limit(preferred, self.max_speed);
            Sidestep::needed(preferred, progress, &self.encounters[..self.neighbours])
        } else if progress < STUCK && self.is_near_obstacle {
            ASIDE
        } else {
            0.0
        };
        Choice { velocity, sidestep: sidestep.toward(needed, self.dt) }
    }

    /// Whether the sidestep has turned it into a solid, where it would stay.
    #[inline]
    fn is_toward_wall(&self, aim: Vec2, preferred: Vec2) -> bool {
        let (preferred, much) = (limit(preferred, self.max_speed), aim.length() * INTO_WALL);
        let is_worse = |it: &HalfPlane| it.violation(aim) > it.violation(preferred).max(0.0) + much;
        self.planes[..self.solids].iter().any(is_worse)
    }

    /// Whether a neighbour is in the way of `aim`, other than one that is idle and can be nudged aside.
    #[inline]
    fn is_worth_passing(&self, aim: Vec2, chosen: Vec2) -> bool {
        let is_head_on = chosen.perp_dot(aim).abs() < aim.length_squared() * HEAD_ON;
        let idle = self.max_speed * IDLE;
        let planes = &self.planes[self.len - self.neighbours..self.len];
        planes.iter().zip(&self.encounters).fold(false, |any, (plane, it)| {
            let stays = (it.preferred.length_squared() > idle * idle) | (it.share == 1.0);
            any | ((plane.violation(aim) > 0.0) & (stays | is_head_on))
        })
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
        for (encounter, other) in self.encounters.iter_mut().zip(others) {
            *encounter = Encounter {
                offset: world.space().offset(body.position, other.position),
                velocity: other.velocity,
                preferred: other.preferred,
                reach: body.radius + other.radius,
                share: if other.gives_way { 0.5 } else { 1.0 },
            };
        }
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
        self.add_neighbours(orca, body, others);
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
            } else if self.len < MAX_SOLIDS {
                self.push(plane);
            } else {
                let planes = self.planes[..MAX_SOLIDS].iter_mut();
                let furthest = planes.min_by(|a, b| a.offset.total_cmp(&b.offset));
                furthest
                    .into_iter()
                    .filter(|it| it.offset < plane.offset)
                    .for_each(|it| *it = plane);
            }
        };
        if world.space().edges() == Edges::Bounce {
            let (below, above) = (at - world.space().area().min, world.space().area().max - at);
            let edges =
                [(Vec2::X, below.x), (Vec2::Y, below.y), (-Vec2::X, above.x), (-Vec2::Y, above.y)];
            edges.into_iter().for_each(|(inward, gap)| add(inward, gap));
        }
        let mut is_near_obstacle = false;
        for solid in world.within(at, body.radius + SOLID_GAP + orca.max_speed * seconds) {
            add(solid.outward(at).normalize_or(Vec2::X), solid.gap(at) - body.radius - SOLID_GAP);
            is_near_obstacle |= !solid.is_wall();
        }
        self.is_near_obstacle = is_near_obstacle;
    }

    /// Within this step, a body closes at most its share of the gap to each neighbour.
    fn add_contacts(&mut self) {
        for index in 0..self.neighbours {
            let Encounter { offset, reach, share, .. } = self.encounters[index];
            let distance = offset.length();
            let speed = (distance - reach).max(0.0) * share / self.dt;
            if speed < self.max_speed && distance > SAME_POINT {
                self.push(HalfPlane { normal: -offset / distance, offset: -speed });
            }
        }
    }

    #[inline]
    fn add_neighbours(&mut self, orca: &Orca, body: &Body, others: &[&Body]) {
        let (padding, times) =
            (if orca.keeps_apart { PADDING } else { 1.0 }, [orca.horizon, self.dt]);
        // The last chunk runs on into old encounters, whose results are dropped.
        let (chunks, planes) = (others.len().div_ceil(LANES), &mut self.planes[self.len..]);
        dispatch!(self.simd.level(), simd => {
            let outputs = &mut planes.as_chunks_mut().0[..chunks];
            for (planes, encounters) in outputs.iter_mut().zip(self.encounters.as_chunks().0) {
                *planes = half_planes(simd, body.velocity, encounters, padding, times);
            }
        });
        let planes = &mut planes[..others.len()];
        self.len += others.len();
        // Geometry gives these no way to part, so their ids do.
        let way = |it: &Body| Agent { id: it.id, ..Agent::default() }.fallback_direction();
        for ((plane, it), other) in planes.iter_mut().zip(&self.encounters).zip(others) {
            if !plane.offset.is_finite() {
                let normal = (way(body) - way(other)).normalize_or(Vec2::X);
                let offset = body.velocity.dot(normal) + it.reach * it.share / self.dt;
                *plane = HalfPlane { normal, offset };
            }
        }
    }
}

impl fmt::Debug for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Constraints");
        fields.field("firm", &self.firm()).field("soft", &self.soft()).finish_non_exhaustive()
    }
}
