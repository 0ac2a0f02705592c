//! Flock: separation, alignment and cohesion.

use steerlab::behaviours::FlockRules;
use steerlab::simulation::Flocking;

use super::prelude::*;
use crate::model::frame::palette::{CORAL, SKY, TEXT};
use crate::model::frame::{Line, Stroke};
use crate::scenes::steering::marks::neighbours;
use crate::scenes::steering::ranges::{MAX_VALUE, MAX_VEHICLES};

pub const INFO: BehaviourInfo = BehaviourInfo { ..BehaviourInfo::new("flock", "Flock", SKY) };

parameters! {
    pub struct Flock {
        /// A vehicle aligns with, and draws toward, those nearer than this. The automatic radius is
        /// 11.5 times the body's.
        "flock.radius" => radius: Auto = Auto::UNSET,
            Allowed::OrAuto(&Allowed::Real { min: 0.0, max: MAX_VALUE, also: Some((f64::INFINITY, "everybody")) }),
            "units", Live;
        /// A vehicle steers away from those nearer than this. The automatic radius is 8 times the body's.
        "flock.separation_radius" => separation_radius: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The width of a vehicle's field of view. No rule considers a neighbour that is outside it.
        "flock.view_angle" => view_angle: f32 = 360.0, Allowed::real(0.0, 360.0), "degrees", Live;
        /// The weight of separation.
        "flock.separation" => separation: f32 = 1.5, WEIGHT, "", Live;
        /// The weight of alignment.
        "flock.alignment" => alignment: f32 = 3.0, WEIGHT, "", Live;
        /// The weight of cohesion.
        "flock.cohesion" => cohesion: f32 = 1.0, WEIGHT, "", Live;
        /// Vehicles nearer than this are on one point, and separate in directions of their own.
        /// At 0, vehicles on one point do not separate. The automatic distance is a 1,000th of a radius.
        "flock.same_point" => same_point: Auto = Auto::UNSET, Allowed::OrAuto(&Allowed::real(0.0, 100.0)), "units", Live;
        /// A vehicle with more than this many others in the cells around it uses an even sample
        /// of them, which bounds the cost of a crowd. 0 is no limit.
        "flock.max_candidates" => max_candidates: u32 = 2500,
            Allowed::Whole { min: 0, max: MAX_VEHICLES }, "", Live;
        /// How much the flock counts in a mix.
        "flock.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Flock {
    fn follow_scale(&mut self, scale: &Scale) {
        let FlockRules { radius, separation_radius, same_point, .. } =
            Flocking::default().rules(scale);
        self.radius.follow(radius);
        self.separation_radius.follow(separation_radius);
        self.same_point.follow(same_point);
    }

    fn part(&self, _: &Siblings) -> Part {
        self.settings().into()
    }

    fn unlike_original(&self) -> &'static str {
        if self.radius.get().is_finite() {
            "The original aligns and coheres with everybody, so it is always one flock. Ours consider only their neighbours, so flocks split and merge."
        } else {
            SAME_RULE
        }
    }

    fn describe(&self) -> Description {
        let caption = if self.tends_to_mill() {
            "With a blind spot and weak alignment, a flock may circle an empty core. That is milling."
        } else if self.view_angle < 360.0 {
            "Flock, but consider only those in view. The narrower the view, the more they fly in lines."
        } else if self.radius.get().is_infinite() {
            "Keep apart from those nearby. Match the heading of all the others, and move toward them."
        } else {
            "Keep apart from the closest. Match the neighbours’ heading, and move toward them."
        };
        Description {
            caption,
            help: "Each vehicle follows three rules, and nobody leads. Separation steers away \
                   from those too close, alignment steers the way that the neighbours are going, \
                   and cohesion steers toward where they are. Each is capped, weighted and added, \
                   and the flock is what comes of that.",
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        // The lines to its neighbours would fill the core.
        if self.tends_to_mill() {
            return;
        }
        let (radius, separation) = (self.radius.get(), self.separation_radius.get());
        neighbours(
            scene,
            vehicle,
            scene.vehicles,
            &self.settings().rules(&scene.context.scale),
            frame,
        );
        frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
        // The inner ring's label is outside the outer ring, with a line to it.
        let outer = if radius.is_finite() { radius.max(separation) } else { separation };
        let below = |distance: f32| anchor_of(vehicle).plus(Vec2::NEG_Y * distance);
        let label_at = below(outer).offset_on_screen(Vec2::NEG_Y * 8.0);
        frame.top.lines.push(Line {
            from: below(separation),
            to: label_at,
            stroke: Stroke::solid(CORAL, 1.2),
        });
        frame.label("separate", label_at, Vec2::NEG_Y, CORAL);
        if radius.is_finite() {
            frame.label(
                "align and cohere",
                anchor_of(vehicle).plus(Vec2::Y * radius),
                Vec2::Y,
                SKY,
            );
        }
    }
}

impl Flock {
    fn tends_to_mill(&self) -> bool {
        (200.0..=280.0).contains(&self.view_angle) && self.alignment <= self.cohesion * 0.5
    }

    /// Followers of a leader separate by these too.
    pub fn settings(&self) -> Flocking {
        let flocking = Flocking::default().radius(self.radius.get()).view_angle(self.view_angle);
        let flocking = flocking
            .separation_radius(self.separation_radius.get())
            .same_point(self.same_point.get());
        let flocking =
            flocking.separation(self.separation).alignment(self.alignment).cohesion(self.cohesion);
        flocking.max_candidates(self.max_candidates)
    }
}
