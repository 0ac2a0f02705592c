//! Wander: seek a point that slides at random round a circle ahead.

use steerlab::behaviours;
use steerlab::behaviours::lanes::turn_steps;
use steerlab::flock::Batch;

use super::prelude::*;
use crate::frame::palette::{GOLD, TEXT};
use crate::frame::{Anchor, Line, Shape, Stroke};
use crate::random::Purpose;
use crate::scenes::steering::lanes::*;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    edges: EdgeAvoidance::WallsAndFence,
    is_random: true,
    role: Role::Nudges,
    ..BehaviourInfo::new("wander", "Wander", GOLD)
};

parameters! {
    pub struct Wander {
        /// How far ahead the centre of the wander circle is. The automatic distance is 12 radii.
        "wander.distance" => distance: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The radius of the wander circle. The automatic one is 4.5 times the body's.
        "wander.radius" => radius: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The most that the point slides round the circle in a tick. At 180 it is drawn anew.
        "wander.jitter" => jitter: f32 = 20.0, Allowed::real(0.0, 180.0), "degrees", Live;
        /// How much wander counts in a mix.
        "wander.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Wander {
    fn follow_scale(&mut self, scale: &Scale) {
        let circle = behaviours::Wander::new(scale.radius);
        self.distance.follow(circle.distance);
        self.radius.follow(circle.radius);
    }

    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let mut motor = tick.cruising_motor_of(vehicle);
        if motor.max_speed < tick.motor.max_speed {
            // With the full force, a slow vehicle would spin on the spot.
            // The last step turns the NaN of an uncapped force times 0 into 0.
            motor.max_force = (motor.max_force * (motor.max_speed / tick.motor.max_speed)).max(0.0);
        }
        self.circle().steer(vehicle, &motor, DT)
    }

    fn after_move(&self, before: &[Agent], moved: &mut Moved, tick: &TickContext) {
        let (max_turn, mut spare) = (self.max_turn(), Default::default());
        let mut steps = [[0; LANES]; Batch::MAX_LEN / LANES];
        dispatch!(tick.simd.level(), simd => {
            for (steps, vehicles) in steps.iter_mut().zip(before.chunks(LANES)) {
                let vehicles = Agents::new(simd, eight(vehicles, &mut spare));
                let random = vehicles.random(tick.seed, Purpose::Wander as u64, tick.number);
                *steps = turn_steps((random * 2.0 - 1.0) * max_turn);
            }
        });
        for (angle, &steps) in moved.wander_angles().zip(steps.as_flattened()) {
            angle.0 = angle.0.wrapping_add(steps as u16);
        }
    }

    fn set_gpu_inputs(&self, StepInputs { uniforms, .. }: &mut StepInputs, tick: &TickContext) {
        uniforms
            .set("wander.ahead", self.distance.get())
            .set("wander.radius", self.radius.get())
            .set("wander.max_turn", self.max_turn())
            .set_stream("wander.random_key", tick.seed, Purpose::Wander, tick.number);
    }

    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        self.steer_in_lanes(vehicles, steers, tick);
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Seek a point that moves at random round a circle held out ahead of the \
                      vehicle.",
            help: "A vehicle holds a circle out ahead, and seeks a point on its rim. The point \
                   slides at random, by at most wander.jitter a tick. The less it slides the \
                   longer a turn lasts, which gives curves where a random force would give a \
                   shiver.",
        }
    }

    fn draw_example(&self, _: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
        let centre = self.draw_circle(vehicle, frame);
        frame.name_ring(centre, self.circle().radius, GOLD, "wander circle");
    }

    fn draw_selected(&self, _: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        self.draw_circle(vehicle, frame);
    }
}

impl LaneSteering for Wander {
    #[inline(always)]
    fn look_up(&self, vehicle: &Agent) -> Vec2 {
        vehicle.wander_angle.direction()
    }

    #[inline(always)]
    fn steer_lanes<S: Simd>(
        &self,
        vehicles: &Agents<S>,
        angles: Vec2x8<S>,
        tick: &TickContext,
    ) -> Vec2x8<S> {
        let (mut motors, top_speed) = (tick.cruising_motors_of(vehicles), tick.motor.max_speed);
        let is_slow = motors.max_speed.simd_lt(top_speed);
        if is_slow.any_true() {
            let less = motors.max_force * (motors.max_speed / top_speed);
            motors.max_force = is_slow.select(less, motors.max_force);
        }
        let on_circle = vehicles.heading.rotate(angles);
        let offset = vehicles.heading * self.distance.get() + on_circle * self.radius.get();
        motors.steer_along(vehicles.velocity, offset.unit(), DT)
    }
}

impl Wander {
    #[inline(always)]
    fn circle(&self) -> behaviours::Wander {
        let (distance, radius) = (self.distance.get(), self.radius.get());
        behaviours::Wander { distance, radius, jitter: self.jitter }
    }

    /// In degrees, as [`behaviours::Wander::slide`] has it.
    fn max_turn(&self) -> f32 {
        self.jitter * (60.0 * DT).sqrt()
    }

    /// Returns its centre.
    fn draw_circle(&self, vehicle: &Agent, frame: &mut Frame) -> Anchor {
        let circle = self.circle();
        let centre = anchor_of(vehicle).plus(circle.offset_to_centre(vehicle));
        let point = anchor_of(vehicle).plus(circle.offset_to_point(vehicle));
        frame.ring(centre, circle.radius, GOLD);
        frame.top.shapes.push(Shape::dot(point, 3.5, GOLD));
        frame.top.lines.push(Line {
            from: anchor_of(vehicle),
            to: point,
            stroke: Stroke::solid(GOLD, 1.5),
        });
        centre
    }
}
