//! Avoid: steer round obstacles and walls. It corrects what the other behaviours want, so the mixer
//! calls it last, and by itself.

use steerlab::Motor;
use steerlab::behaviours::{self, Intent};

use super::prelude::*;
use crate::frame::Band;
use crate::frame::palette::{CORAL, TEXT};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    role: Role::Corrects,
    ..BehaviourInfo::new("avoid", "Avoid", Colour::hex(0x5ff0e0))
};

parameters! {
    pub struct Avoid {
        /// The gap that a vehicle means to leave between its body and an obstacle or wall. The
        /// automatic one is 0.4 radii.
        "avoid.margin" => margin: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// It looks as far as it goes in this time, beyond the room that it needs to turn.
        "avoid.seconds" => seconds: f32 = 0.25, Allowed::real(0.0, 10.0), "s", Live;
        /// In a sum, the share of its correction that is made. More than 1 counts as 1.
        "avoid.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Avoid {
    fn follow_scale(&mut self, scale: &Scale) {
        self.margin.follow(behaviours::Avoid::new(scale.radius).margin);
    }

    /// The mixer calls [`Self::correction`], and does not ask for this one.
    fn steer(&self, _: &Agent, _: &TickContext) -> Vec2 {
        Vec2::ZERO
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Take the clear heading nearest to the wanted one, and never outrun the brakes.",
            help: "A vehicle looks along the way that its other behaviours want, the further the \
                   faster it goes. If something is there, it heads for the nearest gap instead. It \
                   also checks each steer, and refuses one after which it could not stop in time.",
        }
    }

    fn warning(&self, scene: &SceneView) -> Option<&'static str> {
        scene.tick.world.is_empty().then_some("There is nothing to avoid. Press E to add obstacles")
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        if !scene.tick.world.is_empty() {
            frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
            self.draw_selected(scene, vehicle, frame);
        }
    }

    /// The strip that its body would sweep, as far as it looks.
    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let SceneView { tick, .. } = scene;
        let look = self.rule(tick).look_ahead(vehicle.velocity.length(), &motor(tick));
        let look = look.min(tick.space.size().max_element());
        let hit = tick.world.cast(vehicle.position, vehicle.heading * look, tick.radius);
        let (length, colour) = hit.map_or((look, INFO.colour), |hit| (hit.distance, CORAL));
        let (from, to) = (anchor_of(vehicle), anchor_of(vehicle).plus(vehicle.heading * length));
        frame.top.bands.push(Band { from, to, radius: tick.radius, colour: colour.faded(0.3) });
    }
}

impl Avoid {
    /// The steer to use in place of the intended one, if that is not safe.
    #[inline]
    pub fn correction(&self, vehicle: &Agent, intent: &Intent, tick: &TickContext) -> Option<Vec2> {
        self.rule(tick).correction(vehicle, intent, tick.world, &motor(tick), DT)
    }

    /// The velocity to want in place of the intended one, if a solid is in the way of that.
    #[inline]
    pub fn detour(&self, vehicle: &Agent, intent: &Intent, tick: &TickContext) -> Option<Vec2> {
        self.rule(tick).detour(vehicle, intent, tick.world, &motor(tick), DT)
    }

    #[inline]
    fn rule(&self, tick: &TickContext) -> behaviours::Avoid {
        behaviours::Avoid { radius: tick.radius, margin: self.margin.get(), seconds: self.seconds }
    }
}

/// A correction is not scaled by the blend's gain.
#[inline]
fn motor(tick: &TickContext) -> Motor {
    Motor { max_force: tick.max_force(), ..tick.motor }
}
