//! Arrive: seek, and slow down to stop on the target.

use steerlab::Edges;
use steerlab::behaviours::lanes::stopping_speed;
use steerlab::behaviours::{self, arrive_in_time, brake, seek_direction};

use super::prelude::*;
use crate::frame::Anchor;
use crate::frame::palette::{CORAL, LILAC, SKY};
use crate::params::choices;
use crate::scenes::steering::context::BRAKING_SHARE;
use crate::scenes::steering::lanes::*;
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Arrives,
    ..BehaviourInfo::new("arrive", "Arrive", LILAC)
};

/// How many spots are left empty in the middle of a crowd, so that the target shows.
const EMPTY_SPOTS: usize = 7;
/// How fast a vehicle at rest turns to face the target: the share of the way in a tick.
const FACING_RATE: f32 = 0.15;
/// It faces 30° to one side, or a crowd would jam in the middle when it sets off again.
const ASIDE: Vec2 = Vec2::new(0.866, 0.5);

choices! {
    pub enum Rule {
        Radius = "radius",
        Braking = "braking",
    }
}

parameters! {
    pub struct Arrive {
        /// When a vehicle slows down: inside arrive.slowing_radius, or just in time for its speed
        /// and force.
        "arrive.rule" => rule: Rule = Rule::Radius, Allowed::OneOf(Rule::WORDS), "", Live;
        /// Each vehicle has a spot of its own round the target, about this far from the next. At 0
        /// they all arrive on the target.
        "arrive.spacing" => spacing: f32 = 0.0, Allowed::real(0.0, 1000.0), "units", Live;
        /// Within this of its goal, a vehicle slows down. Leader following arrives too.
        "arrive.slowing_radius" => slowing_radius: f32 = 150.0, POSITIVE, "units", Live;
        /// Within this, it wants to stand still.
        "arrive.stop_radius" => stop_radius: f32 = 0.004, AMOUNT, "units", Live;
        /// The wanted speed is rounded up to a multiple of this.
        "arrive.speed_step" => speed_step: f32 = 0.0,
            Allowed::Real { min: 0.01, max: MAX_VALUE, also: Some((0.0, "smooth")) }, "units/s", Live;
        /// Arriving uses this in place of max_force.
        "arrive.max_force" => max_force: f32 = 900.0, AMOUNT, "units/s²", Live;
        /// How much arrive counts in a mix.
        "arrive.weight" => weight: f32 = 1.0, WEIGHT, "", Live;

        let spots: Spots;
    }
}

impl SteeringBehaviour for Arrive {
    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        self.steer_to(self.spot(vehicle, tick), vehicle, tick)
    }

    fn before_tick(&mut self, scene: &SceneView, _: &[&dyn SteeringBehaviour]) {
        self.spots = Spots::new(self.spacing, scene);
    }

    fn set_gpu_inputs(&self, StepInputs { uniforms, .. }: &mut StepInputs, tick: &TickContext) {
        let Spots { centre, radius, scale, first } = self.spots;
        self.set_rule_uniforms(uniforms, tick);
        uniforms
            .set("spots.spacing", self.spacing)
            .set("spots.centre", centre)
            .set("spots.radius", radius)
            .set("spots.scale", scale)
            .set("spots.first", first as u32);
    }

    fn after_move(&self, _: &[Agent], moved: &mut Moved, tick: &TickContext) {
        if self.spacing == 0.0 {
            return;
        }
        for vehicle in
            moved.iter_mut().filter(|it| it.velocity.length() < tick.motor.max_speed * 0.01)
        {
            let to_target =
                ASIDE.rotate(seek_direction(tick.offset(vehicle, tick.target(vehicle)).0));
            let side = vehicle.heading.perp() * vehicle.heading.perp_dot(to_target).signum();
            let toward = if vehicle.heading.dot(to_target) < 0.0 { side } else { to_target };
            let heading = vehicle.heading.lerp(toward, FACING_RATE);
            vehicle.heading = heading.try_normalize().unwrap_or(vehicle.heading);
        }
    }

    /// The flock's rules always want full speed, so they fade out toward the spots.
    fn flock_share(&self, vehicle: &Agent, tick: &TickContext) -> Option<f32> {
        (self.spacing > 0.0).then(|| {
            let Spots { centre, radius, .. } = self.spots;
            let centre = tick.own_target(vehicle).unwrap_or(centre);
            let beyond = tick.offset(vehicle, centre).0.length() - radius - self.spacing;
            (beyond / (radius + self.spacing)).clamp(0.0, 1.0)
        })
    }

    fn goal(&self, vehicle: &Agent, tick: &TickContext) -> Option<Goal> {
        let point = self.spot(vehicle, tick);
        (self.spacing > 0.0).then_some(Goal { name: "To its spot", point, arrives: true })
    }

    fn destination(&self, vehicle: &Agent, tick: &TickContext) -> Option<Vec2> {
        Some(self.spot(vehicle, tick))
    }

    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        self.steer_in_lanes(vehicles, steers, tick);
    }

    fn describe(&self) -> Description {
        if self.rule == Rule::Braking {
            return Description {
                caption: "Seek, but never faster than the brakes can stop from in the distance left.",
                help: "Far off, this is seek. Nearer, the speed that a vehicle wants is the highest \
                       from which it can still stop, so it brakes just in time, whatever its speed \
                       and force. In a crowd, each has a spot of its own round the target.",
            };
        }
        Description {
            caption: "Seek, but inside the slowing radius want less speed the nearer the target is.",
            help: "Far off, this is seek. Inside the slowing radius the speed that a vehicle \
                   wants shrinks with the distance left, so the steer points backward and brakes \
                   it. With enough force, it comes to rest without passing the target.",
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let Self { slowing_radius, stop_radius, .. } = *self;
        if self.rule == Rule::Radius {
            frame.named_ring(scene.target, slowing_radius, SKY, "slowing radius");
        } else if self.max_force > 0.0 {
            let Spots { centre, radius, .. } = Spots::new(self.spacing, scene);
            let braking =
                scene.tick.motor.max_speed.powi(2) / (2.0 * self.max_force * BRAKING_SHARE);
            let radius = (radius + braking).min(MAX_VALUE as f32);
            let centre = Anchor { position: centre, ..scene.target };
            frame.named_ring(centre, radius, SKY, "braking begins");
        }
        if stop_radius >= 1.0 {
            frame.named_ring(scene.target, stop_radius, CORAL, "stop");
        }
    }
}

impl LaneSteering for Arrive {
    #[inline(always)]
    fn steer_lanes<S: Simd>(
        &self,
        vehicles: &Agents<S>,
        _: Vec2x8<S>,
        tick: &TickContext,
    ) -> Vec2x8<S> {
        let spots = if self.spacing == 0.0 {
            tick.targets_of(vehicles)
        } else {
            vehicles.map(|it| self.spot(it, tick))
        };
        self.steer_lanes_to(spots, vehicles, tick)
    }
}

/// A sunflower's pattern: each spot is a golden angle round from the last, and a little further out.
#[derive(Clone, Copy, Debug, Default)]
struct Spots {
    /// The target, unless the pattern would then cross a wall.
    centre: Vec2,
    /// Of the whole pattern.
    radius: f32,
    /// Spot `n` is this times the root of `n` from the centre.
    scale: f32,
    /// The spot of vehicle 0.
    first: usize,
}

impl Spots {
    fn new(spacing: f32, scene: &SceneView) -> Self {
        let last = scene.count.saturating_sub(1);
        let (first, scale) = (last.min(EMPTY_SPOTS), spacing * 0.58);
        let radius = scale * ((first + last) as f32).sqrt();
        let leeway = (scene.tick.space.size() * 0.5 - radius).max(Vec2::ZERO);
        let target = scene.target.position;
        let has_walls = scene.tick.space.edges() == Edges::Bounce;
        Self {
            centre: if has_walls { target.clamp(-leeway, leeway) } else { target },
            radius,
            scale,
            first,
        }
    }
}

impl Arrive {
    #[inline(always)]
    fn spot(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        if self.spacing == 0.0 || tick.own_target(vehicle).is_some() {
            return tick.target(vehicle);
        }
        let Spots { centre, scale, first, .. } = self.spots;
        let distance = scale * ((first + vehicle.id as usize) as f32).sqrt();
        centre + vehicle.fallback_direction() * distance
    }

    /// What the shader's [`Self::steer_to`] needs.
    pub fn set_rule_uniforms(&self, uniforms: &mut Uniforms, tick: &TickContext) {
        uniforms
            .set("arrive.brakes_in_time", self.rule == Rule::Braking)
            .set("arrive.slowing_radius", self.slowing_radius)
            .set("arrive.stop_radius", self.stop_radius)
            .set("arrive.speed_step", self.speed_step)
            .set("arrive.max_force", tick.motor_with(self.max_force).max_force)
            .set("arrive.deceleration", self.max_force * BRAKING_SHARE);
    }

    /// Arrives at any point. Leader following uses it too.
    #[inline(always)]
    pub fn steer_to(&self, point: Vec2, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let Self { slowing_radius, stop_radius, speed_step, max_force, .. } = *self;
        let (offset, motor) = (tick.offset(vehicle, point), tick.motor_with(max_force));
        let distance = offset.0.length();
        if self.rule == Rule::Braking {
            return if distance <= stop_radius {
                brake(vehicle, &motor, DT)
            } else {
                arrive_in_time(vehicle, offset, max_force * BRAKING_SHARE, &motor, DT)
            };
        }
        if speed_step == 0.0 || distance <= stop_radius {
            return behaviours::Arrive { slowing_radius, stop_radius }
                .steer(vehicle, offset, &motor, DT);
        }
        // The C++ program has only a few speeds.
        let ramp = motor.max_speed * distance / slowing_radius;
        let speed = ((ramp / speed_step).ceil() * speed_step).min(motor.max_speed);
        motor.steer(vehicle.velocity, seek_direction(offset.0) * speed, DT)
    }

    /// The same in each lane.
    #[inline(always)]
    pub fn steer_lanes_to<S: Simd>(
        &self,
        points: Vec2x8<S>,
        vehicles: &Agents<S>,
        tick: &TickContext,
    ) -> Vec2x8<S> {
        let Self { slowing_radius, stop_radius, speed_step, max_force, .. } = *self;
        let (offset, motor) = (vehicles.offset(points, &tick.space), tick.motor_with(max_force));
        let distance = offset.length();
        let goes_on = distance.simd_gt(stop_radius);
        let desired = if self.rule == Rule::Braking {
            let speed = stopping_speed(distance, max_force * BRAKING_SHARE, DT);
            (offset.unit() * speed.min_precise(motor.max_speed)).only(goes_on)
        } else {
            let ramp = distance * motor.max_speed / slowing_radius;
            let speed =
                if speed_step == 0.0 { ramp } else { (ramp / speed_step).ceil() * speed_step };
            offset.unit() * goes_on.select(speed.min(motor.max_speed), vehicles.splat(0.0))
        };
        motors(vehicles, &motor).steer(vehicles.velocity, desired, DT)
    }
}
