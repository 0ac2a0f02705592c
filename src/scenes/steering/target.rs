//! The character that the vehicles seek, follow or flee.

use std::f64::consts::TAU;

use glam::Vec2;
use steerlab::Space;
use steerlab::behaviours::Mover;
use steerlab::route::{NavMesh, Route};
use steerlab::world::World;

use super::params::SteeringParams;
use super::ranges::{DT, IN_RANGE};
use crate::model::event::Keys;
use crate::model::frame::Anchor;

/// The tour swings along y this much slower than along x. At the golden ratio it never repeats,
/// and in time it visits everywhere.
const TOUR_RATIO: f64 = 0.618_034;

/// A tour keeps this share of the world's height from an obstacle.
const CLEARANCE: f32 = 0.03;
/// After going round one, it catches up with its tour at this many times its speed.
const CATCH_UP: f32 = 2.0;

/// How long it takes from its tour to the centre, or back.
const REST_SECONDS: f32 = 1.5;

/// A move of more than this share of the world in a tick is a jump, and no velocity.
const MAX_STEP: f32 = 0.1;

/// `SteeringParams::target` says whether it is on tour. Moving it by hand writes its place there.
#[derive(Clone, Default)]
pub struct Target {
    pub position: Vec2,
    pub velocity: Vec2,
    /// In radians of the swing along x.
    tour: f64,
    /// How far it has gone from its tour to the centre, from 0 to 1.
    rest: f32,
    /// Whether an obstacle has put it off its tour.
    is_on_detour: bool,
    /// As the vehicles saw it in the last tick.
    seen: Option<Mover>,
}

/// What it moves among.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub world: &'a World,
    /// If there is one, a tour goes by routes.
    pub mesh: Option<&'a NavMesh>,
}

impl Target {
    pub fn new(rests: bool) -> Self {
        Self { rest: if rests { 1.0 } else { 0.0 }, ..Self::default() }
    }

    pub fn anchor(&self) -> Anchor {
        Anchor::moving(self.position, self.velocity)
    }

    /// Call it as a tick begins. Its velocity is taken from where it was a tick ago, so that it is
    /// right whether the tour, the keys or events have moved it.
    pub fn observe(&mut self, space: &Space) {
        self.seen = Some(self.next_seen(space));
    }

    /// As the coming tick will see it.
    pub fn next_seen(&self, space: &Space) -> Mover {
        let last = self.seen.unwrap_or(Mover::new(self.position, Vec2::ZERO));
        let travel = space.offset(last.position, self.position);
        let is_jump = travel.length() > space.size().min_element() * MAX_STEP;
        last.observed(self.position, if is_jump { Vec2::ZERO } else { travel / DT }, DT)
    }

    /// Jumps to where the parameters put it.
    pub fn place(&mut self, params: &SteeringParams, ground: Ground) {
        match ground.mesh {
            None => self.go_toward_place(f32::INFINITY, params, ground),
            // Once it has set out, a door or an edit does not make it jump.
            Some(_) if self.seen.is_some() => {}
            Some(_) => {
                self.position = self.on_tour(params, ground.world.space());
                self.go_toward_place(0.0, params, ground);
            }
        }
        self.velocity = Vec2::ZERO;
    }

    /// On a detour it goes no further than `reach`.
    fn go_toward_place(
        &mut self,
        reach: f32,
        params: &SteeringParams,
        Ground { world, mesh }: Ground,
    ) {
        let space = world.space();
        let place =
            space.wrap_or_clamp(params.target.unwrap_or_else(|| self.on_tour(params, space)));
        let mut next = place;
        if let Some(mesh) = mesh.filter(|_| params.target.is_none()) {
            let mut route = Route::default();
            mesh.route_into(self.position, place, &mut route).expect(IN_RANGE);
            let go = |(at, left): (Vec2, f32), &to: &Vec2| {
                (at.move_towards(to, left), (left - at.distance(to)).max(0.0))
            };
            next = route.points.iter().fold((route.points[0], reach), go).0;
        } else if params.target.is_none() && params.is_solid && !params.has_original_target {
            if self.is_on_detour && self.position.distance(place) > reach {
                next = self.position.move_towards(place, reach);
            }
            let clearance = space.size().y * CLEARANCE;
            for obstacle in world.within(next, clearance).filter(|it| it.radius > 0.0) {
                let outward = (next - obstacle.from).normalize_or(Vec2::X);
                next += outward * (clearance - obstacle.gap(next)).max(0.0);
            }
        }
        (self.position, self.is_on_detour) = (space.wrap_or_clamp(next), next != place);
    }

    /// `vehicles` are the parameters of the first group, whose speed the automatic ones follow.
    pub fn step(
        &mut self,
        keys: Keys,
        rests: bool,
        params: &mut SteeringParams,
        vehicles: &SteeringParams,
        ground: Ground,
    ) {
        let (before, axes, space) = (self.position, keys.axes(), ground.world.space());
        let push = if params.has_original_target { axes } else { axes.normalize_or_zero() };
        if push != Vec2::ZERO {
            params.target =
                Some(space.wrap_or_clamp(before + push * (vehicles.target_speed.get() * DT)));
        } else if params.target.is_none() {
            let way = if rests { 1.0 } else { -1.0 };
            self.rest = (self.rest + way * DT / REST_SECONDS).clamp(0.0, 1.0);
            let speed = vehicles.tour_speed.get() * (1.0 - self.rest);
            self.tour += f64::from(speed * DT / (space.size().x * params.tour_reach));
        }
        self.go_toward_place(vehicles.tour_speed.get() * CATCH_UP * DT, params, ground);
        self.velocity = space.offset(before, self.position) / DT;
    }

    fn on_tour(&self, params: &SteeringParams, space: &Space) -> Vec2 {
        let swing = |radians: f64| libm::sinf((radians % TAU) as f32);
        let reach = params.tour_reach * (1.0 - self.rest * self.rest * (3.0 - 2.0 * self.rest));
        Vec2::new(swing(self.tour), swing(self.tour * TOUR_RATIO)) * space.size() * reach
    }
}

#[cfg(test)]
mod tests {
    use crate::lab::scenario::Scenario;
    use crate::scenes::steering::{Steering, SteeringConfig};
    use crate::scenes::{Scene, Setup};

    #[test]
    fn a_tour_goes_round_every_obstacle_without_a_jump() {
        for preset in ["hide", "avoid", "budget"] {
            let scenario = Scenario::parse(&format!(
                "scene = 'steering'\npreset = '{preset}'\nparams.count = 1"
            ))
            .unwrap();
            let mut scene =
                Steering::new(SteeringConfig::of(&*scenario.params).unwrap(), &Setup::default());
            for tick in 0..10_000 {
                scene.step(tick, Default::default());
                let (target, params) = (&scene.target, &scene.config.params);
                assert!(
                    params.obstacles.iter().all(|it| it.gap(target.position) > 10.0),
                    "{preset} {tick}"
                );
                assert!(
                    target.velocity.length() < 3.0 * params.tour_speed.get(),
                    "{preset} {tick}"
                );
            }
        }
    }
}
