//! Formation: keep a slot in a shape, behind vehicle 0 or behind the target.

use steerlab::behaviours::{Mover, arrive_in_time, brake};
use steerlab::{Motor, formation};

use super::prelude::*;
use crate::frame::{Shape, Stroke};
use crate::params::choices;
use crate::scenes::find_agent;
use crate::scenes::steering::marks::{MAX_MARKED_CROWD, anchor_of_mover, crown};
use crate::scenes::steering::ranges::{IN_RANGE, MAX_VEHICLES};

pub const INFO: BehaviourInfo = BehaviourInfo {
    target: TargetUse::Indirect,
    heeds_other: true,
    ..BehaviourInfo::new("formation", "Formation", Colour::hex(0xc9a0ff))
};

/// Up to this many members look for better slots, once in this many ticks.
const MAX_REASSIGNED: usize = 300;
const REASSIGN_TICKS: u64 = 30;
/// The share of the way to a new pace that the leader goes in a tick.
const PACE_RATE: f32 = 0.1;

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

        // With what it was arranged for.
        let ranks: Option<(formation::Formation, Arrangement)>;
        // The share of its speed that the leader keeps.
        let pace: f32;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Arrangement {
    layout: Layout,
    spacing: f32,
    radius: f32,
    first_id: u32,
}

impl SteeringBehaviour for Formation {
    fn follow_scale(&mut self, scale: &Scale) {
        self.spacing.follow(scale.radius * 3.6);
    }

    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        match &self.ranks {
            _ if self.leads(vehicle) => {
                let max_speed = tick.motor.max_speed * self.speed * self.pace;
                let offset = tick.offset(vehicle, tick.other(vehicle).position);
                arrive_in_time(
                    vehicle,
                    offset,
                    tick.deceleration(),
                    &Motor { max_speed, ..tick.motor },
                    DT,
                )
            }
            Some((ranks, Arrangement { first_id, .. })) if vehicle.id >= *first_id => {
                ranks.steer(vehicle, tick.world, tick.deceleration(), &tick.motor, DT)
            }
            // In a mix, one that has fallen out is left to the other behaviours.
            _ if tick.is_alone => brake(vehicle, &tick.motor, DT),
            _ => Vec2::ZERO,
        }
    }

    fn before_tick(
        &mut self,
        SceneView { vehicles, tick, .. }: &SceneView,
        _: &[&dyn SteeringBehaviour],
    ) {
        let Some(first) = find_agent(vehicles, 0) else { return };
        let Self { layout, has_leader, absent, .. } = *self;
        let spacing = self.spacing.get();
        let leader = if has_leader { Mover::from(first) } else { tick.other(first) };
        let wanted = Arrangement {
            layout,
            spacing,
            radius: tick.radius,
            first_id: u32::from(has_leader) + absent,
        };
        let members =
            || Vec::from_iter(vehicles.iter().copied().filter(|it| it.id >= wanted.first_id));

        let old = self.ranks.take().filter(|(_, old)| old.radius == wanted.radius);
        let is_arranged = old.as_ref().is_some_and(|(_, old)| *old == wanted);
        let mut ranks = old.map(|(ranks, _)| ranks).unwrap_or_else(|| {
            // It faces the way that it is about to go.
            let way = if has_leader {
                tick.offset(first, tick.other(first).position).0
            } else {
                leader.velocity
            };
            let facing = Agent::new(0, leader.position, way.normalize_or(Vec2::X));
            formation::Formation::new(&facing, tick.radius).expect(IN_RANGE)
        });
        ranks.follow(&leader, tick.motor.max_speed, DT).expect(IN_RANGE);
        if !is_arranged {
            ranks.arrange(layout.shape(), spacing, &members(), tick.world).expect(IN_RANGE);
        } else if tick.number.is_multiple_of(REASSIGN_TICKS) && vehicles.len() <= MAX_REASSIGNED {
            ranks.reassign(&members(), tick.world);
        }
        self.pace += (ranks.pace(vehicles, tick.world) - self.pace) * PACE_RATE;
        self.ranks = Some((ranks, wanted));
    }

    fn heap_bytes(&self) -> usize {
        self.ranks.as_ref().map_or(0, |(ranks, _)| ranks.member_count() * size_of::<(u32, Vec2)>())
    }

    fn destination(&self, vehicle: &Agent, tick: &TickContext) -> Option<Vec2> {
        if self.leads(vehicle) {
            return Some(tick.other(vehicle).position);
        }
        Some(self.slot(vehicle, tick)?.position)
    }

    fn goal(&self, vehicle: &Agent, tick: &TickContext) -> Option<Goal> {
        let name = if self.leads(vehicle) { "To the target" } else { "To its slot" };
        Some(Goal { name, point: self.destination(vehicle, tick)?, arrives: false })
    }

    fn reason(&self, vehicle: &Agent, tick: &TickContext) -> Option<&'static str> {
        if self.leads(vehicle) {
            return (self.pace < 0.9).then_some("It is waiting for a straggler.");
        }
        self.slot(vehicle, tick).is_none().then_some("It has fallen out of the formation.")
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Each keeps a slot in a shape that turns with the leader, who waits for stragglers.",
            help: "The slots move and turn with the leader. Each member wants its slot's velocity, plus \
                   enough to close the gap. Slots are given out so that paths seldom cross, and again \
                   when an obstacle has mixed the members up. The panel changes the shape.",
        }
    }

    fn draw(&self, SceneView { vehicles, tick, .. }: &SceneView, frame: &mut Frame) {
        if vehicles.len() <= MAX_MARKED_CROWD {
            let rim = Stroke::solid(INFO.colour.faded(0.55), 1.2);
            let mark = |slot: Mover| {
                Shape::circle(anchor_of_mover(&slot), self.spacing.get() * 0.36)
                    .painted(Colour::CLEAR, rim)
            };
            frame
                .floor
                .shapes
                .extend(vehicles.iter().filter_map(|it| self.slot(it, tick)).map(mark));
        }
        if let Some(leader) = find_agent(vehicles, 0).filter(|_| self.has_leader) {
            crown(leader, frame);
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some("Our vehicles remember their slots in the formation, which a trace does not hold.")
    }
}

impl Formation {
    #[inline(always)]
    fn leads(&self, vehicle: &Agent) -> bool {
        self.has_leader && vehicle.id == 0
    }

    fn slot(&self, vehicle: &Agent, tick: &TickContext) -> Option<Mover> {
        self.ranks.as_ref()?.0.slot(vehicle.id, tick.world)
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
