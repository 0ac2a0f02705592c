//! ORCA: take the safe velocity nearest to the one that the other behaviours want.

use steerlab::neighbours::MAX_NEAREST;

use super::prelude::*;

pub const INFO: BehaviourInfo =
    BehaviourInfo { corrects: true, ..BehaviourInfo::new("orca", "ORCA", Colour::hex(0x7fe3ff)) };

const HORIZON: Allowed = Allowed::real(0.01, 1000.0);

parameters! {
    pub struct Orca {
        /// A velocity is safe if it meets no other vehicle within this time.
        "orca.horizon" => horizon: f32 = 0.5, HORIZON, "s", Live;
        /// It considers only vehicles whose centres are nearer than this. The automatic radius is both
        /// bodies, and what it goes within the horizon.
        "orca.radius" => radius: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// It considers this many of the nearest, of any group.
        "orca.neighbours" => neighbours: u32 = 10, Allowed::Whole { min: 0, max: MAX_NEAREST as u32 }, "", Live;
        /// The horizon for obstacles, walls and edges that bounce.
        "orca.wall_horizon" => wall_horizon: f32 = 0.15, HORIZON, "s", Live;
        /// Whether a vehicle in a crush still never closes more than its half of a gap. If not, as
        /// in the paper, bodies may overlap there.
        "orca.keeps_apart" => keeps_apart: bool = true, Allowed::TrueOrFalse, "", Live;
        /// At 0, ORCA is off. Any other weight is the same as 1.
        "orca.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Orca {
    fn follow_scale(&mut self, scale: &Scale) {
        self.radius.follow(simulation::Orca::default().horizon(self.horizon).radius_for(scale));
    }

    fn part(&self, _: &Siblings) -> Part {
        let mut orca =
            simulation::Orca::default().horizon(self.horizon).wall_horizon(self.wall_horizon);
        // The automatic one grows with the largest body of any group.
        orca.radius = self.radius.is_given().then(|| self.radius.get());
        orca.neighbours(self.neighbours).keeps_apart(self.keeps_apart).into()
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Each neighbour rules out half of the velocities. Take the best one that is left.",
            help: "For each neighbour, a vehicle works out which velocities would collide, and does \
                   half of the avoiding. That rules out a half-plane. It takes the velocity nearest \
                   to the one that it wants and in no such half-plane. When held up, it keeps right.",
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some("Under ORCA our vehicles remember being held up, which a trace does not hold.")
    }
}
