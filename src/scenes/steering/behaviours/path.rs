//! Path following: go along a line of points. The scene draws the path itself.

use steerlab::simulation::FollowPath;

use super::prelude::*;
use crate::model::frame::Anchor;
use crate::scenes::steering::marks::aim;
use crate::scenes::steering::ranges::MAX_PATH_POINTS;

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
    }
}

impl SteeringBehaviour for Path {
    fn follow_scale(&mut self, scale: &Scale) {
        self.radius.follow(FollowPath::default().radius_for(scale));
    }

    fn part(&self, _: &Siblings) -> Part {
        let mut path = FollowPath::default().is_closed(self.is_closed);
        path.points = self.points.clone();
        path.radius(self.radius.get()).spread(self.spread).into()
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To its point on the path", arrives: false })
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
        if let Some(point) = scene.aim(vehicle) {
            aim(vehicle, Anchor::moving(point, vehicle.velocity), "its point", INFO.colour, frame);
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some("Our vehicles remember how far along the path they are, which a trace does not hold.")
    }
}
