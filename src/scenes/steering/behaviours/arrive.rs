//! Arrive: seek, and slow down to stop on the target.

use steerlab::simulation::{Slowing, Spots};

use super::prelude::*;
use crate::model::frame::Anchor;
use crate::model::frame::palette::{CORAL, LILAC, SKY};
use crate::model::params::choices;
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Arrives,
    ..BehaviourInfo::new("arrive", "Arrive", LILAC)
};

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
    }
}

impl SteeringBehaviour for Arrive {
    fn follow_scale(&mut self, scale: &Scale) {
        let automatic = simulation::Arrive::default();
        self.spacing.follow(automatic.spacing_for(scale));
        self.max_force.follow(automatic.motor_for(scale).max_force);
        let radii = automatic.max_force(self.max_force.get()).radii_for(scale);
        self.slowing_radius.follow(radii.slowing_radius);
        self.stop_radius.follow(radii.stop_radius);
    }

    fn part(&self, siblings: &Siblings) -> Part {
        with_other!(self.settings(), siblings)
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To its spot", arrives: true })
    }

    fn unlike_original(&self) -> &'static str {
        if self.settings().slows_in_time() {
            "The original has three speeds, and stops short in a heap. Ours brake just in time, and each stops on a spot of its own."
        } else {
            SAME_RULE
        }
    }

    fn describe(&self) -> Description {
        if self.settings().slows_in_time() {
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

    fn draw(&self, SceneView { context, target, .. }: &SceneView, frame: &mut Frame) {
        let (arrive, stop_radius) = (self.settings(), self.stop_radius.get());
        let motor = arrive.motor_for(&context.scale);
        if !arrive.slows_in_time() {
            frame.named_ring(*target, self.slowing_radius.get(), SKY, "slowing radius");
        } else if motor.max_force > 0.0 {
            let Spots { centre, radius, .. } = arrive.spots(context);
            let braking = motor.max_speed.powi(2) / (2.0 * motor.deceleration());
            let radius = (radius + braking).min(MAX_VALUE as f32);
            frame.named_ring(Anchor { position: centre, ..*target }, radius, SKY, "braking begins");
        }
        if stop_radius >= context.radius * 0.1 && stop_radius > 0.0 {
            frame.named_ring(*target, stop_radius, CORAL, "stop");
        }
    }
}

impl Arrive {
    /// Leader following arrives by these too.
    pub fn settings(&self) -> simulation::Arrive {
        let has_ramp = self.slowing_radius.is_given() || self.speed_step > 0.0;
        let slowing = match self.rule {
            Rule::Automatic if !has_ramp => Slowing::InTime,
            Rule::Automatic | Rule::Radius => Slowing::InRadius,
            Rule::Braking => Slowing::InTime,
        };
        let arrive = simulation::Arrive::default().slowing(slowing).spacing(self.spacing.get());
        let arrive =
            arrive.slowing_radius(self.slowing_radius.get()).stop_radius(self.stop_radius.get());
        arrive.speed_step(self.speed_step).max_force(self.max_force.get())
    }
}
