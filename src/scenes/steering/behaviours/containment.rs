//! Containment: stay inside a box.

use rand::RngExt;
use steerlab::behaviours::{cruise_within, turn_back};
use steerlab::{Angle, Area, Edges, Space};

use super::prelude::*;
use crate::frame::Stroke;
use crate::frame::palette::MINT;
use crate::params::{AUTO, PairOf, choices};
use crate::random::{Purpose, stream};
use crate::scenes::steering::lanes::*;
use crate::scenes::steering::marks::labelled_box;
use crate::scenes::steering::ranges::{pair, square};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    role: Role::Nudges,
    ..BehaviourInfo::new("containment", "Containment", Colour::hex(0xb8e25a))
};

/// The side of the automatic box, as a share of the world's.
const BOX_SHARE: f32 = 0.6;

choices! {
    pub enum Rule {
        Cruise = "cruise",
        TurnBack = "turn_back",
    }
}

parameters! {
    pub struct Containment {
        /// The box, on both axes. The automatic one is the middle 60% of the world.
        "containment.box" => bounds: Option<Vec2> = None,
            pair(PairOf::Bounds, Some(AUTO)), "units", Live;
        /// Cruise and bounce off the border, or coast and only turn back once outside.
        "containment.rule" => rule: Rule = Rule::Cruise,
            Allowed::OneOf(Rule::WORDS), "", Live;
        /// A cruising vehicle's bounce is turned at random by up to this, so that those who fly
        /// together part.
        "containment.scatter" => scatter: f32 = 0.0, Allowed::real(0.0, 90.0), "degrees", Live;
        /// How much containment counts in a mix.
        "containment.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Containment {
    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let (area, motor) = (self.area(&tick.space), tick.cruising_motor_of(vehicle));
        match self.rule {
            Rule::Cruise => cruise_within(vehicle, &area, &motor, DT),
            Rule::TurnBack => turn_back(vehicle, &area, &motor, DT),
        }
    }

    fn after_move(&self, before: &[Agent], moved: &mut Moved, tick: &TickContext) {
        if self.rule == Rule::TurnBack {
            return;
        }
        let (area, mut spare) = (self.area(&tick.space), Default::default());
        dispatch!(tick.simd.level(), simd => {
            for first in (0..before.len()).step_by(LANES) {
                let was_inside = Agents::new(simd, eight(&before[first..], &mut spare)).position.is_inside(&area);
                let is_inside = Agents::new(simd, eight(&moved[first..], &mut spare)).position.is_inside(&area);
                for_each_lane(was_inside & !is_inside, |lane| {
                    moved.one_mut(first + lane).into_iter().for_each(|it| self.bounce(it, &area, tick));
                });
            }
        });
    }

    fn set_gpu_inputs(&self, StepInputs { uniforms, .. }: &mut StepInputs, tick: &TickContext) {
        uniforms
            .set("containment.cruises", self.rule == Rule::Cruise)
            .set_area(["containment.area.low", "containment.area.high"], self.area(&tick.space))
            .set("containment.scatter", self.scatter)
            .set_stream("containment.random_key", tick.seed, Purpose::Bounce, tick.number);
    }

    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        self.steer_in_lanes(vehicles, steers, tick);
    }

    fn describe(&self) -> Description {
        match self.rule {
            Rule::Cruise => Description {
                caption: "Cruise inside the box and bounce off its border. From outside, head for \
                          it.",
                help: "Inside the box a vehicle wants full speed straight on, and at the border \
                       the outward part of its velocity is reversed. From outside, it seeks the \
                       middle of the box.",
            },
            Rule::TurnBack => Description {
                caption: "Coast inside the box. Once outside it, steer back in.",
                help: "Inside the box nothing steers a vehicle. Outside, it wants the velocity \
                       that it has, with the offending part pointed inward. The turn starts only \
                       at the border, so it swings well out first.",
            },
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let area = self.area(&scene.tick.space);
        labelled_box(frame, area, Stroke::solid(MINT, 1.6), "containment box");
    }

    fn untraced(&self) -> Option<&'static str> {
        (self.rule == Rule::Cruise && self.scatter > 0.0).then_some(
            "Our bounces are random. Only steerlab's own run, with its --seed, can match.",
        )
    }
}

impl LaneSteering for Containment {
    #[inline(always)]
    fn steer_lanes<S: Simd>(
        &self,
        vehicles: &Agents<S>,
        _: Vec2x8<S>,
        tick: &TickContext,
    ) -> Vec2x8<S> {
        let (area, motors) = (self.area(&tick.space), tick.cruising_motors_of(vehicles));
        let (is_inside, Agents { simd, position, .. }) =
            (vehicles.position.is_inside(&area), *vehicles);
        if self.rule == Rule::TurnBack {
            return left_to_scalar(Vec2x8::splat(simd, Vec2::ZERO), !is_inside);
        }
        let inward = (Vec2x8::splat(simd, area.centre()) - position).unit();
        motors.steer_along(vehicles.velocity, vehicles.heading.if_else(is_inside, inward), DT)
    }
}

impl Containment {
    #[inline(never)]
    fn bounce(&self, vehicle: &mut Agent, area: &Area, tick: &TickContext) {
        area.bounce(vehicle);
        if self.scatter == 0.0 {
            return;
        }
        let random: f32 = stream(tick.seed, Purpose::Bounce, vehicle.id, tick.number).random();
        let turn = Angle(0).turned((random * 2.0 - 1.0) * self.scatter).direction();
        (vehicle.velocity, vehicle.heading) =
            (turn.rotate(vehicle.velocity), turn.rotate(vehicle.heading));
    }

    /// The box, cut to where vehicles can go.
    #[inline(always)]
    fn area(&self, space: &Space) -> Area {
        let world = space.area();
        match self.bounds.map(square) {
            None => Area { min: world.min * BOX_SHARE, max: world.max * BOX_SHARE },
            Some(area) if space.edges() == Edges::Open => area,
            Some(area) => Area { min: world.clamp(area.min), max: world.clamp(area.max) },
        }
    }
}
