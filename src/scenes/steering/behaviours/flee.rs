//! Flee: full speed away from the target, while it is near.

use super::prelude::*;
use super::wander::Wander;
use crate::model::frame::palette::CORAL;
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Flees,
    ..BehaviourInfo::new("flee", "Flee", Colour::hex(0xff85c8))
};

parameters! {
    pub struct Flee {
        /// Vehicles flee within this of the target. Outside it they slow to rest, unless another
        /// behaviour is on. The automatic radius is 30 times the body's.
        "flee.panic_radius" => panic_radius: Auto = Auto::UNSET,
            Allowed::OrAuto(&Allowed::Real { min: 0.0, max: MAX_VALUE, also: Some((f64::INFINITY, "everywhere")) }),
            "units", Live;
        /// Whether they wander outside the panic radius, in place of slowing to rest.
        "flee.wanders" => wanders: bool = false, Allowed::TrueOrFalse, "", Live;
        /// How much flee counts in a mix. It must outweigh the flock's three rules to be seen.
        "flee.weight" => weight: f32 = 4.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Flee {
    fn follow_scale(&mut self, scale: &Scale) {
        self.panic_radius.follow(simulation::Flee::default().panic_radius_for(scale));
    }

    fn part(&self, siblings: &Siblings) -> Part {
        let mut flee = simulation::Flee::default().panic_radius(self.panic_radius.get());
        flee.wander = self.wanders.then(|| siblings.get::<Wander>().settings());
        with_other!(flee, siblings)
    }

    fn untraced(&self) -> Option<&'static str> {
        self.wanders.then_some(
            "Safe vehicles wander at random. Only steerlab's own run, with its --seed, can match.",
        )
    }

    fn describe(&self) -> Description {
        if self.wanders {
            return Description {
                caption: "Inside the panic radius, want full speed away from the target. Outside \
                          it, wander.",
                help: "Flee is seek in reverse: a vehicle wants full speed straight away from the \
                       target. It does so only inside the panic radius, so the target clears a \
                       circle as it goes. Outside, a vehicle is safe, and wanders.",
            };
        }
        Description {
            caption: "Inside the panic radius, want full speed away from the target. Outside it, \
                      slow to rest.",
            help: "Flee is seek in reverse: a vehicle wants full speed straight away from the \
                   target. It does so only inside the panic radius. Outside, it wants no speed at \
                   all, and brakes.",
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let radius = self.panic_radius.get();
        if radius.is_finite() {
            frame.named_ring(scene.target, radius, CORAL, "panic radius");
        }
    }
}
