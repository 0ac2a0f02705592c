//! Leader following: vehicle 0 arrives at the target, and the others follow in a line by id.

use steerlab::behaviours::Chain;

use super::arrive::Arrive;
use super::column::Column;
use super::prelude::*;
use crate::frame::palette::GOLD;
use crate::frame::{Anchor, Line, Stroke};
use crate::gpu::Places;
use crate::params::choices;
use crate::scenes::steering::behaviour::{fill, params_of};
use crate::scenes::steering::lanes::*;
use crate::scenes::steering::marks::{MAX_MARKED_CROWD, crown};
use crate::scenes::steering::ranges::IN_RANGE;
use crate::scenes::{by_id, find_agent};

pub const INFO: BehaviourInfo = BehaviourInfo {
    target: TargetUse::Indirect,
    heeds_other: true,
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

        // Followers arrive as that behaviour does.
        let arrive: Arrive;
        // Under the chain rule.
        let chain: Option<Chain>;
        let is_chain_new: bool;
        let column: Option<Column>;
        // Under the scaled rule, which is the C++ program's: where each vehicle is, by id.
        let positions: Vec<Vec2>;
    }
}

impl SteeringBehaviour for Leader {
    fn follow_scale(&mut self, scale: &Scale) {
        self.gap.follow(scale.vehicle_length());
    }

    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        match &self.column {
            Some(column) => column.steer(vehicle, self.speed, tick),
            None => self.arrive.steer_to(self.place_in_line(vehicle, tick), vehicle, tick),
        }
    }

    fn before_tick(&mut self, scene: &SceneView, all: &[&dyn SteeringBehaviour]) {
        self.arrive.clone_from(params_of(all));
        let (vehicles, space) = (scene.vehicles, &scene.tick.space);
        let (rule, gap) = (self.rule, self.gap.get());
        let Some(leader) = find_agent(vehicles, 0) else { return };
        self.column.take_if(|column| rule != Rule::Column || column.gap() != gap);
        match rule {
            Rule::Column => {
                (self.chain, self.positions) = (None, Vec::new());
                self.column
                    .get_or_insert_with(|| Column::new(leader, gap, scene))
                    .follow(leader, scene);
            }
            Rule::Chain => {
                (self.positions, self.is_chain_new) = (Vec::new(), self.chain.is_none());
                let coil =
                    || Chain::coiled(scene.count, leader.position, gap, space).expect(IN_RANGE);
                self.chain
                    .get_or_insert_with(coil)
                    .drag(leader.position, gap, space)
                    .expect(IN_RANGE);
            }
            Rule::Scaled => self.chain = None,
        }
    }

    fn before_cpu_tick(&mut self, vehicles: &[Agent], count: usize) {
        if self.rule == Rule::Scaled {
            self.positions.resize(count, Vec2::ZERO);
            vehicles.iter().for_each(|it| self.positions[it.id as usize] = it.position);
        }
    }

    fn set_gpu_inputs(&self, inputs: &mut StepInputs, tick: &TickContext) {
        self.arrive.set_rule_uniforms(&mut inputs.uniforms, tick);
        inputs.uniforms.set("leader.rule", self.rule as u32).set("leader.scale", self.scale);
        inputs.places = match (&self.column, &self.chain) {
            (Some(column), _) => column.gpu_places(&mut inputs.uniforms, self.speed, tick),
            (_, Some(chain)) if inputs.has_last_places && !self.is_chain_new => {
                Places::Changed(chain.points()[..chain.pulled()].to_vec())
            }
            (_, Some(chain)) => Places::Table(chain.points().to_vec()),
            (None, None) => Places::Positions,
        };
    }

    fn separation(&self) -> f32 {
        self.separation
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.chain.as_ref().map_or(&self.positions[..], Chain::points))
            + self.column.as_ref().map_or(0, Column::heap_bytes)
    }

    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        match self.column {
            None => self.steer_in_lanes(vehicles, steers, tick),
            Some(_) => fill(steers, vehicles, |it| self.steer(it, tick)),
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

    fn goal(&self, vehicle: &Agent, tick: &TickContext) -> Option<Goal> {
        let point = self.place_in_line(vehicle, tick);
        Some(Goal { name: "To its place in line", point, arrives: self.rule != Rule::Column })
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

impl LaneSteering for Leader {
    #[inline(always)]
    fn look_up(&self, vehicle: &Agent) -> Vec2 {
        match (&self.chain, vehicle.id as usize) {
            (Some(chain), id) => chain.points()[id],
            (None, id) => self.positions[id.saturating_sub(1)] * self.scale,
        }
    }

    #[inline(always)]
    fn steer_lanes<S: Simd>(
        &self,
        vehicles: &Agents<S>,
        places: Vec2x8<S>,
        tick: &TickContext,
    ) -> Vec2x8<S> {
        left_to_scalar(self.arrive.steer_lanes_to(places, vehicles, tick), vehicles.id.simd_eq(0))
    }
}

impl Leader {
    #[inline(always)]
    fn place_in_line(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let target = || tick.other(vehicle).position;
        if let Some(column) = &self.column {
            return if vehicle.id == 0 { target() } else { column.place(vehicle, tick).0 };
        }
        let scale = self.scale;
        match (&self.chain, vehicle.id as usize) {
            (Some(_), 0) => target(),
            (Some(chain), id) => chain.points()[id],
            (None, 0) => target() * scale,
            (None, id) => self.positions[id - 1] * scale,
        }
    }
}
