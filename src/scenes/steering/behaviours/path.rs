//! Path following: go along a line of points. The scene draws the path itself.

use steerlab::behaviours::FollowPath;
use steerlab::world::{self, PathProgress};

use super::prelude::*;
use crate::frame::Anchor;
use crate::scenes::steering::marks::aim;
use crate::scenes::steering::per_vehicle::PerVehicle;
use crate::scenes::steering::ranges::{IN_RANGE, MAX_PATH_POINTS};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    ..BehaviourInfo::new("path", "Path Following", Colour::hex(0x8fe388))
};

parameters! {
    pub struct Path {
        /// The points of the path, in order. With none, its followers stop.
        "path.points" => points: Arc<[Vec2]> = Arc::default(), list(ListOf::Points, MAX_PATH_POINTS), "units", Live;
        /// Whether it is a loop. If not, vehicles stop at its end.
        "path.closed" => is_closed: bool = false, Allowed::TrueOrFalse, "", Live;
        /// How far a vehicle may stray. The narrower the path, the more it slows for a corner. The
        /// automatic radius is twice the body's, or 0.1 s at max_speed if that is more.
        "path.radius" => radius: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// Each vehicle keeps to a lane of its own, up to this share of the radius from the middle.
        "path.spread" => spread: f32 = 0.0, SHARE, "", Live;
        /// How much path following counts in a mix.
        "path.weight" => weight: f32 = 1.0, WEIGHT, "", Live;

        let built: Option<Built>;
        // `None` for a vehicle that has not yet joined the path.
        let progress: PerVehicle<Option<PathProgress>>;
    }
}

#[derive(Clone, Debug)]
struct Built {
    path: Arc<world::Path>,
    /// The parameters that it was built from.
    points: Arc<[Vec2]>,
    is_closed: bool,
    radius: f32,
}

impl SteeringBehaviour for Path {
    fn follow_scale(&mut self, scale: &Scale) {
        self.radius.follow((scale.radius * 2.0).max(scale.motor.max_speed / 10.0));
    }

    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let Some((path, progress)) = self.state(vehicle) else {
            // In a mix, braking would fight the other behaviours.
            let brake = || steerlab::behaviours::brake(vehicle, &tick.motor, DT);
            return if tick.is_alone { brake() } else { Vec2::ZERO };
        };
        let lane =
            if self.spread > 0.0 { vehicle.fallback_direction().y * self.spread } else { 0.0 };
        let follow = FollowPath { force: tick.max_force(), lane };
        follow.steer(vehicle, path, progress, &tick.motor_of(vehicle), DT)
    }

    fn before_tick(&mut self, scene: &SceneView, _: &[&dyn SteeringBehaviour]) {
        let (points, is_closed, radius) = (self.points.clone(), self.is_closed, self.radius.get());
        let is_same_line = |it: &Built| {
            (Arc::ptr_eq(&it.points, &points) || it.points == points) && it.is_closed == is_closed
        };
        if !self.built.as_ref().is_some_and(is_same_line) {
            (self.built, self.progress) = (None, PerVehicle::default());
        }
        if points.is_empty() {
            return;
        }
        self.built.take_if(|built| built.radius != radius);
        let Built { path, .. } = self.built.get_or_insert_with(|| {
            let path = world::Path::new(&points, is_closed, radius).expect(IN_RANGE);
            Built { path: path.into(), points, is_closed, radius }
        });
        self.progress.update(scene.vehicles, |vehicle, progress| {
            let progress = progress.unwrap_or_else(|| path.join(vehicle.position));
            Some(path.advance(progress, vehicle.position, vehicle.velocity.length() * DT))
        });
    }

    fn heap_bytes(&self) -> usize {
        self.progress.heap_bytes()
    }

    fn goal(&self, vehicle: &Agent, _: &TickContext) -> Option<Goal> {
        let (path, progress) = self.state(vehicle)?;
        Some(Goal {
            name: "To its point on the path",
            point: path.point(progress)?,
            arrives: false,
        })
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Chase a point kept just ahead on the path, and slow down in time for bends.",
            help: "Each vehicle remembers a point on the path, and moves it on to keep it one \
                   radius ahead. That point never goes back or jumps, so the path may cross itself. \
                   The vehicle wants the highest speed at which it can still take the coming bends.",
        }
    }

    fn warning(&self, _: &SceneView) -> Option<&'static str> {
        self.points.is_empty().then_some("There is no path to follow. Press E to draw one")
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        if let Some(Goal { point, .. }) = self.goal(vehicle, &scene.tick) {
            aim(vehicle, Anchor::moving(point, vehicle.velocity), "its point", INFO.colour, frame);
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some("Our vehicles remember how far along the path they are, which a trace does not hold.")
    }
}

impl Path {
    #[inline(always)]
    fn state(&self, vehicle: &Agent) -> Option<(&world::Path, PathProgress)> {
        Some((&self.built.as_ref()?.path, (*self.progress.values().get(vehicle.id as usize)?)?))
    }
}
