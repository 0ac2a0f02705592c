//! Queue: slow down for the vehicle in front.

use super::prelude::*;

pub const INFO: BehaviourInfo =
    BehaviourInfo { corrects: true, ..BehaviourInfo::new("queue", "Queue", Colour::hex(0xffb3a0)) };

parameters! {
    pub struct Queue {
        /// The room between two bodies that stand in line. The automatic one is 0.4 radii.
        "queue.gap" => gap: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The further room between two that move, as a time.
        "queue.seconds" => seconds: f32 = 0.15, Allowed::real(0.02, 10.0), "s", Live;
        /// The share of its correction that is made. More than 1 counts as 1.
        "queue.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Queue {
    fn follow_scale(&mut self, scale: &Scale) {
        self.gap.follow(simulation::Queue::default().rule_for(scale).gap);
    }

    fn part(&self, _: &Siblings) -> Part {
        simulation::Queue::default().gap(self.gap.get()).seconds(self.seconds).into()
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Go no faster than the room in front allows. Of two that meet at a door, one waits.",
            help: "A vehicle looks along the way that its other behaviours want. The less room there \
                   is to the one in front, the less speed it wants, down to none. Two that are in \
                   each other's way agree on who is further on, and the other waits.",
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some(
            "In a queue our vehicles consider where the others last wanted to go, which a trace does not hold.",
        )
    }
}
