//! Arrive: seek, and slow down to stop on the target.

use steerlab::Motor;
use steerlab::behaviours::lanes::stopping_speed;
use steerlab::behaviours::{self, Settle, arrive_in_time, brake, seek_direction};

use super::prelude::*;
use super::spots::{SpotTable, Spots};
use crate::frame::Anchor;
use crate::frame::palette::{CORAL, LILAC, SKY};
use crate::params::choices;
use crate::scenes::steering::context::BRAKING_SHARE;
use crate::scenes::steering::lanes::*;
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Arrives,
    settles: true,
    ..BehaviourInfo::new("arrive", "Arrive", LILAC)
};

/// How fast a vehicle at rest turns to face the target: the share of the way in a tick.
const FACING_RATE: f32 = 0.15;
/// It faces 30° to one side, or a crowd would jam in the middle when it sets off again.
const ASIDE: Vec2 = Vec2::new(0.866, 0.5);

choices! {
    pub enum Rule {
        Automatic = "auto",
        Radius = "radius",
        Braking = "braking",
    }
}

parameters! {
    pub struct Arrive {
        /// When a vehicle slows down: inside arrive.slowing_radius, or just in time for its speed
        /// and force. The automatic rule is braking, unless a slowing radius or a speed step is given.
        "arrive.rule" => rule: Rule = Rule::Automatic, Allowed::OneOf(Rule::WORDS), "", Live;
        /// A crowd rests round its target about this far apart, and under ORCA so does one that
        /// flows. At 0 they all make for the target itself. The automatic spacing is 3 radii.
        "arrive.spacing" => spacing: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// Within this of its goal, a vehicle slows down. Leader following arrives too. The automatic
        /// radius is one that it can stop in.
        "arrive.slowing_radius" => slowing_radius: Auto = Auto::UNSET, Allowed::OrAuto(&POSITIVE), "units", Live;
        /// Within this, it wants to stand still. The automatic radius is a 2,500th of the body's.
        "arrive.stop_radius" => stop_radius: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The wanted speed is rounded up to a multiple of this.
        "arrive.speed_step" => speed_step: f32 = 0.0,
            Allowed::Real { min: 0.01, max: MAX_VALUE, also: Some((0.0, "smooth")) }, "units/s", Live;
        /// Arriving uses this in place of max_force. The automatic one is 3 times as strong.
        "arrive.max_force" => max_force: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s²", Live;
        /// How much arrive counts in a mix.
        "arrive.weight" => weight: f32 = 1.0, WEIGHT, "", Live;

        let spots: Spots;
        let among_solids: Option<SpotTable>;
    }
}

impl SteeringBehaviour for Arrive {
    fn follow_scale(&mut self, scale: &Scale) {
        let Scale { radius, motor } = *scale;
        self.spacing.follow(Settle::new(radius, motor.max_speed, 0).spacing);
        self.max_force.follow(motor.max_force * 3.0);
        let motor = Motor { max_force: self.max_force.get(), ..motor };
        self.slowing_radius.follow(behaviours::Arrive::new(&motor).slowing_radius);
        self.stop_radius.follow(radius / 2500.0);
    }

    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        self.steer_to(self.spot(vehicle, tick), vehicle, tick)
    }

    fn before_tick(&mut self, scene: &SceneView, _: &[&dyn SteeringBehaviour]) {
        self.spots = Spots::new(self.spacing.get(), scene);
        let is_wanted = self.spots.radius > 0.0 && scene.tick.heeds_solids && !scene.tick.has_orca;
        let kept = self.among_solids.take().filter(|it| is_wanted && it.is_for(&self.spots, scene));
        self.among_solids = kept.or_else(|| is_wanted.then(|| SpotTable::new(self.spots, scene)));
    }

    fn set_gpu_inputs(&self, StepInputs { uniforms, .. }: &mut StepInputs, tick: &TickContext) {
        let Spots { centre, radius, scale, first } = self.spots;
        self.set_rule_uniforms(uniforms, tick);
        uniforms
            .set("spots.spacing", self.spacing.get())
            .set("spots.centre", centre)
            .set("spots.radius", radius)
            .set("spots.scale", scale)
            .set("spots.first", first);
    }

    fn after_move(&self, _: &[Agent], moved: &mut Moved, tick: &TickContext) {
        if self.spots.radius == 0.0 {
            return;
        }
        for vehicle in moved.iter_mut().filter(|it| {
            it.velocity.length() < tick.motor.max_speed * 0.01 && tick.own_target(it).is_none()
        }) {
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
        let spacing = self.spacing.get();
        (spacing > 0.0).then(|| {
            let Spots { centre, radius, .. } = self.spots;
            let centre = tick.own_target(vehicle).unwrap_or(centre);
            let beyond = tick.offset(vehicle, centre).0.length() - radius - spacing;
            (beyond / (radius + spacing)).clamp(0.0, 1.0)
        })
    }

    fn goal(&self, vehicle: &Agent, tick: &TickContext) -> Option<Goal> {
        let point = self.spot(vehicle, tick);
        (point != tick.target(vehicle)).then_some(Goal {
            name: "To its spot",
            point,
            arrives: true,
        })
    }

    fn destination(&self, vehicle: &Agent, tick: &TickContext) -> Option<Vec2> {
        Some(self.spot(vehicle, tick))
    }

    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        self.steer_in_lanes(vehicles, steers, tick);
    }

    fn heap_bytes(&self) -> usize {
        self.among_solids.as_ref().map_or(0, SpotTable::heap_bytes)
    }

    fn describe(&self) -> Description {
        if self.brakes_in_time() {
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
        let [slowing_radius, stop_radius, _, max_force] = self.numbers();
        if !self.brakes_in_time() {
            frame.named_ring(scene.target, slowing_radius, SKY, "slowing radius");
        } else if max_force > 0.0 {
            let Spots { centre, radius, .. } = Spots::new(self.spacing.get(), scene);
            let braking = scene.tick.motor.max_speed.powi(2) / (2.0 * max_force * BRAKING_SHARE);
            let radius = (radius + braking).min(MAX_VALUE as f32);
            let centre = Anchor { position: centre, ..scene.target };
            frame.named_ring(centre, radius, SKY, "braking begins");
        }
        if stop_radius >= scene.tick.radius * 0.1 && stop_radius > 0.0 {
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
        let spots = if self.spacing.get() == 0.0 {
            tick.targets_of(vehicles)
        } else {
            vehicles.map(|it| self.spot(it, tick))
        };
        self.steer_lanes_to(spots, vehicles, tick)
    }
}

impl Arrive {
    #[inline(always)]
    fn brakes_in_time(&self) -> bool {
        let has_ramp = self.slowing_radius.is_given() || self.speed_step > 0.0;
        self.rule == Rule::Braking || (self.rule == Rule::Automatic && !has_ramp)
    }

    #[inline(always)]
    fn numbers(&self) -> [f32; 4] {
        [self.slowing_radius.get(), self.stop_radius.get(), self.speed_step, self.max_force.get()]
    }

    #[inline(always)]
    fn spot(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        if self.spacing.get() == 0.0 || tick.has_orca || tick.own_target(vehicle).is_some() {
            return tick.target(vehicle);
        }
        self.among_solids.as_ref().map_or_else(|| self.spots.of(vehicle.id), |it| it.of(vehicle.id))
    }

    /// What the shader's [`Self::steer_to`] needs.
    pub fn set_rule_uniforms(&self, uniforms: &mut Uniforms, tick: &TickContext) {
        let [slowing_radius, stop_radius, speed_step, max_force] = self.numbers();
        uniforms
            .set("arrive.brakes_in_time", self.brakes_in_time())
            .set("arrive.slowing_radius", slowing_radius)
            .set("arrive.stop_radius", stop_radius)
            .set("arrive.speed_step", speed_step)
            .set("arrive.max_force", tick.motor_with(max_force).max_force)
            .set("arrive.deceleration", max_force * BRAKING_SHARE);
    }

    /// Arrives at any point. Leader following uses it too.
    #[inline(always)]
    pub fn steer_to(&self, point: Vec2, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let [slowing_radius, stop_radius, speed_step, max_force] = self.numbers();
        let (offset, motor) = (tick.offset(vehicle, point), tick.motor_with(max_force));
        let distance = offset.0.length();
        if self.brakes_in_time() {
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
        let [slowing_radius, stop_radius, speed_step, max_force] = self.numbers();
        let (offset, motor) = (vehicles.offset(points, &tick.space), tick.motor_with(max_force));
        let distance = offset.length();
        let goes_on = distance.simd_gt(stop_radius);
        let desired = if self.brakes_in_time() {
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
