//! Leader following: vehicle 0 arrives at the target, and the others follow in a line by id.

use super::arrive::Arrive;
use super::flock::Flock;
use super::prelude::*;
use crate::model::frame::palette::GOLD;
use crate::model::frame::{Anchor, Line, Stroke};
use crate::model::params::choices;
use crate::scenes::steering::marks::{MAX_MARKED_CROWD, crown};
use crate::scenes::steering::scaled_line::ScaledLine;
use crate::scenes::{by_id, find_agent};

pub const INFO: BehaviourInfo = BehaviourInfo {
    target: TargetUse::Indirect,
    needs_other: true,
    ..BehaviourInfo::new("leader", "Leader Following", Colour::hex(0x93a2ff))
};

choices! {
    pub enum Rule {
        Chain = "chain",
        Scaled = "scaled",
        Column = "column",
    }
}

parameters! {
    pub struct Leader {
        /// Where a follower heads: to its link of a chain that the leader drags, to
        /// leader.scale times the position of the one before it, or to its place in a column on the
        /// leader's trail.
        "leader.rule" => rule: Rule = Rule::Chain,
            Allowed::OneOf(Rule::WORDS), "", Live;
        /// The length of a link of the chain, or the distance between places in the column. The automatic
        /// one is 3.2 radii.
        "leader.gap" => gap: Auto = Auto::UNSET, Allowed::OrAuto(&POSITIVE), "units", Live;
        /// The factor of the scaled rule. The leader itself heads for this times the target.
        "leader.scale" => scale: f32 = 0.9, Allowed::real(0.0, 1.0), "", Live;
        /// The speed of a column's leader, as a share of max_speed. Followers need the rest to catch up.
        "leader.speed" => speed: f32 = 0.5, SHARE, "", Live;
        /// The weight of separation among followers, within flock.separation_radius.
        "leader.separation" => separation: f32 = 0.0, WEIGHT, "", Live;
        /// How much leader following counts in a mix.
        "leader.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Leader {
    fn follow_scale(&mut self, scale: &Scale) {
        self.gap.follow(simulation::Leader::default().gap_for(scale));
    }

    fn part(&self, siblings: &Siblings) -> Part {
        let arrive = siblings.get::<Arrive>().settings();
        let flocking = siblings.get::<Flock>().settings().separation(self.separation);
        let line = match self.rule {
            Rule::Chain => simulation::Line::Chain,
            Rule::Column => simulation::Line::Column,
            Rule::Scaled => {
                return ScaledLine::new(self.scale, arrive, flocking, siblings.other).into();
            }
        };
        let leader = simulation::Leader::default().line(line).gap(self.gap.get()).speed(self.speed);
        with_other!(leader.arrive(arrive).flocking(flocking), siblings)
    }

    fn unlike_original(&self) -> &'static str {
        match self.rule {
            Rule::Column => {
                "In the original each heads for 0.9 times the position of the one before, so most end in a ball. Ours march along the leader’s trail."
            }
            Rule::Chain => {
                "In the original each heads for 0.9 times the position of the one before, so most end in a ball. Ours keep to a chain that the leader drags."
            }
            Rule::Scaled => SAME_RULE,
        }
    }

    fn describe(&self) -> Description {
        match self.rule {
            Rule::Column => Description {
                caption: "The leader seeks the target. The others keep their places in a column, \
                          along the way that it came.",
                help: "The leader seeks the target at an easy pace, and leaves an unseen trail. \
                       Each follower has a place on that trail, and wants the place's velocity \
                       plus enough to close the gap. So the column bends where the leader turned.",
            },
            Rule::Chain => Description {
                caption: "The leader arrives at the target and drags a chain. Each follower arrives \
                          at its own link.",
                help: "The leader arrives at the target, and drags an unseen chain. Each follower \
                       arrives at its own link, which moves only when the link before it pulls. \
                       That holds the line even while a follower turns round.",
            },
            Rule::Scaled => Description {
                caption: "Each arrives a little nearer the centre than the one before it, and all \
                          keep apart.",
                help: "Each vehicle arrives at the position of the one before it, multiplied by \
                       leader.scale. That draws every point nearer the centre than the last, so \
                       most end in a ball there, held apart by separation.",
            },
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let (Self { rule, gap, .. }, vehicles) = (self, scene.vehicles);
        let Some(leader) = find_agent(vehicles, 0) else { return };
        if *rule == Rule::Chain && scene.count <= MAX_MARKED_CROWD {
            let line: Vec<Anchor> = by_id(vehicles).map(anchor_of).collect();
            // A follower still on its way to the line is not joined to it.
            let is_joined =
                |link: &&[Anchor]| link[0].position.distance(link[1].position) < 3.0 * gap.get();
            let stroke = Stroke::solid(GOLD.faded(0.45), 1.2);
            let links = line.windows(2).filter(is_joined);
            frame.floor.lines.extend(links.map(|link| Line { from: link[0], to: link[1], stroke }));
        }
        crown(leader, frame);
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To its place in line", arrives: self.rule != Rule::Column })
    }

    fn untraced(&self) -> Option<&'static str> {
        match self.rule {
            Rule::Chain => {
                Some("Our followers head for the links of a chain, which a trace does not hold.")
            }
            Rule::Column => Some(
                "Our followers head for places on the leader's trail, which a trace does not hold.",
            ),
            Rule::Scaled => None,
        }
    }
}
