//! Formation: keep a slot in a shape, behind vehicle 0 or behind the target.

use steerlab::behaviours::Mover;
use steerlab::formation;

use super::prelude::*;
use crate::model::frame::{Shape, Stroke};
use crate::model::params::choices;
use crate::scenes::find_agent;
use crate::scenes::steering::marks::{MAX_MARKED_CROWD, anchor_of_mover, crown};
use crate::scenes::steering::ranges::MAX_VEHICLES;

pub const INFO: BehaviourInfo = BehaviourInfo {
    target: TargetUse::Indirect,
    needs_other: true,
    ..BehaviourInfo::new("formation", "Formation", Colour::hex(0xc9a0ff))
};

choices! {
    pub enum Layout {
        Line = "line",
        Column = "column",
        Wedge = "wedge",
        Circle = "circle",
        Grid = "grid",
    }
}

parameters! {
    pub struct Formation {
        /// How the slots are laid out.
        "formation.shape" => layout: Layout = Layout::Wedge, Allowed::OneOf(Layout::WORDS), "", Live;
        /// The distance between slots. The automatic one is 3.6 radii.
        "formation.spacing" => spacing: Auto = Auto::UNSET, Allowed::OrAuto(&POSITIVE), "units", Live;
        /// Whether vehicle 0 leads it to the target. If not, it forms on the target itself.
        "formation.has_leader" => has_leader: bool = true, Allowed::TrueOrFalse, "", Live;
        /// The leader's speed, as a share of max_speed. The others need the rest to catch up.
        "formation.speed" => speed: f32 = 0.5, SHARE, "", Live;
        /// This many members fall out, from the lowest id up, and the rest close the gaps.
        "formation.absent" => absent: u32 = 0, Allowed::Whole { min: 0, max: MAX_VEHICLES }, "", Live;
        /// How much formation counts in a mix.
        "formation.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Formation {
    fn follow_scale(&mut self, scale: &Scale) {
        self.spacing.follow(simulation::Formation::default().spacing_for(scale));
    }

    fn part(&self, siblings: &Siblings) -> Part {
        let formation =
            simulation::Formation::default().shape(self.layout.shape()).spacing(self.spacing.get());
        with_other!(
            formation.has_leader(self.has_leader).speed(self.speed).absent(self.absent),
            siblings
        )
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To its slot", arrives: false })
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Each keeps a slot in a shape that turns with the leader, who waits for stragglers.",
            help: "The slots move and turn with the leader. Each member wants its slot's velocity, plus \
                   enough to close the gap. Slots are given out so that paths seldom cross, and again \
                   when an obstacle has mixed the members up. The panel changes the shape.",
        }
    }

    fn draw(&self, scene @ SceneView { vehicles, context, .. }: &SceneView, frame: &mut Frame) {
        if let Some(formation) = scene.running::<simulation::Formation>()
            && vehicles.len() <= MAX_MARKED_CROWD
        {
            let rim = Stroke::solid(INFO.colour.faded(0.55), 1.2);
            let mark = |slot: Mover| {
                Shape::circle(anchor_of_mover(&slot), self.spacing.get() * 0.36)
                    .painted(Colour::CLEAR, rim)
            };
            frame
                .floor
                .shapes
                .extend(vehicles.iter().filter_map(|it| formation.slot(it, context)).map(mark));
        }
        if let Some(leader) = find_agent(vehicles, 0).filter(|_| self.has_leader) {
            crown(leader, frame);
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some("Our vehicles remember their slots in the formation, which a trace does not hold.")
    }
}

impl Layout {
    fn shape(self) -> formation::Shape {
        match self {
            Self::Line => formation::Shape::Line,
            Self::Column => formation::Shape::Column,
            Self::Wedge => formation::Shape::Wedge,
            Self::Circle => formation::Shape::Circle,
            Self::Grid => formation::Shape::Grid,
        }
    }
}
