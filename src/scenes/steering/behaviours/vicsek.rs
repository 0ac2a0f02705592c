//! Vicsek: take the mean heading of those nearby, with a random error.

use rand::RngExt;
use steerlab::behaviours::{self, FlockRules};
use steerlab::neighbours::NeighbourGrid;

use super::flock::Flock;
use super::prelude::*;
use crate::frame::palette::{GOLD, TEXT};
use crate::random::{Purpose, stream};
use crate::scenes::steering::behaviour::params_of;
use crate::scenes::steering::marks::neighbours;
use crate::scenes::steering::per_vehicle::PerVehicle;
use crate::scenes::steering::ranges::IN_RANGE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    is_random: true,
    ..BehaviourInfo::new("vicsek", "Vicsek", Colour::hex(0xa6e86b))
};

parameters! {
    pub struct Vicsek {
        /// The width of the uniform random turn in each tick. The speed is max_speed, and the radius
        /// flock.radius.
        "vicsek.noise" => noise: f32 = 1.0, Allowed::real(0.0, 10.0), "radians", Live;
        /// How much it counts in a mix. There its turn is limited by max_force.
        "vicsek.weight" => weight: f32 = 1.0, WEIGHT, "", Live;

        let means: PerVehicle<MeanHeading>;
        let radius: f32;
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct MeanHeading {
    direction: Vec2,
    /// Whether `flock.max_candidates` left some neighbours out.
    is_sampled: bool,
}

impl SteeringBehaviour for Vicsek {
    fn before_tick(&mut self, scene: &SceneView, all: &[&dyn SteeringBehaviour]) {
        let &Flock { radius, max_candidates, .. } = params_of(all);
        let most = if max_candidates == 0 { usize::MAX } else { max_candidates as usize };
        let grid = NeighbourGrid::new(scene.vehicles, &scene.tick.space, radius).expect(IN_RANGE);
        self.means.update(scene.vehicles, |vehicle, _| {
            let mut near = grid.within(vehicle.position, radius);
            let direction = behaviours::Vicsek::mean_heading(vehicle, near.by_ref().take(most));
            MeanHeading { direction, is_sampled: near.next().is_some() }
        });
        self.radius = radius;
    }

    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let Some(mean) = self.means.values().get(vehicle.id as usize) else { return Vec2::ZERO };
        let motor = if tick.is_alone { tick.uncapped().motor } else { tick.motor };
        let random = stream(tick.seed, Purpose::Noise, vehicle.id, tick.number).random();
        behaviours::Vicsek { noise: self.noise }.steer(vehicle, mean.direction, random, &motor, DT)
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Go the way that those nearby go, with a random error. Much noise destroys the order.",
            help: "Every vehicle has the same speed. In each tick it takes the mean heading of all \
                   those within flock.radius, its own included, and adds a random turn. With little \
                   noise the whole crowd picks one direction. Raise vicsek.noise to about 4.5, and \
                   watch the polarisation fall.",
        }
    }

    fn sampled(&self) -> usize {
        self.means.values().iter().filter(|mean| mean.is_sampled).count()
    }

    fn heap_bytes(&self) -> usize {
        self.means.heap_bytes()
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
        self.draw_selected(scene, vehicle, frame);
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let rules =
            FlockRules { radius: self.radius, separation_radius: 0.0, ..FlockRules::default() };
        neighbours(scene, vehicle, scene.vehicles, &rules, frame);
        let mean = self.means.values().get(vehicle.id as usize);
        if let Some(&MeanHeading { direction, .. }) = mean.filter(|_| self.radius.is_normal()) {
            let (from, reach) = (anchor_of(vehicle), direction * self.radius);
            frame.arrow(from, reach, GOLD);
            frame.label("mean heading", from.plus(reach), direction, GOLD);
        }
    }
}
