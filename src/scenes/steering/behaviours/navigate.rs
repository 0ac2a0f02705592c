//! Navigate: go by a route, keep out of the others' way, arrive and come to rest.

use super::prelude::*;

pub const INFO: BehaviourInfo = BehaviourInfo {
    target: TargetUse::Indirect,
    ..BehaviourInfo::new("navigate", "Navigate", Colour::hex(0x8fe388))
};

parameters! {
    pub struct Navigate {
        /// How much navigate counts in a mix.
        "navigate.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Navigate {
    fn part(&self, siblings: &Siblings) -> Part {
        with_other!(simulation::Navigate::default(), siblings)
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Each finds a route for its size, goes round queues, takes its turn, and makes way.",
            help: "Each vehicle takes the quickest route that its body fits through, counting the wait \
                   at each door. Of two that meet, one has the right of way, and asks the other for \
                   room. That one may have to ask a third. A squad rests round its goal, and one that \
                   has made way goes back. Click a vehicle to see its route, and whom it waits for.",
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some("Our vehicles remember their routes and who goes first, which a trace does not hold.")
    }
}
