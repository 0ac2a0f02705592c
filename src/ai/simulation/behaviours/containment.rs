use rand::RngExt;

use super::prelude::*;
use crate::ai::simulation::lanes::*;
use crate::behaviours::returning_velocity;
use crate::flock::Moved;
use crate::{Angle, Area, Edges, Space, random};

/// The side of the automatic box, as a share of the space's.
const BOX_SHARE: f32 = 0.6;

settings! {
    /// Stay inside a box.
    pub struct Containment {
        /// The box. The automatic one is the middle 60% of the space.
        area: Option<Area> = None, COORDINATE;
        /// Whether agents cruise and bounce off its border. If not they coast, and only turn back
        /// once they are outside.
        bounces(bool): bool = true;
        /// A bounce is turned at random by up to this many degrees, so that those who fly together part.
        scatter(f32): f32 = 0.0, 0.0..=90.0;
    }
}

impl Behaviour for Containment {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let (area, speed) = (self.area_in(&context.space), context.cruising_speed(agent));
        if !self.bounces {
            return returning_velocity(agent, &area, speed).map(Desire::new);
        }
        let way = if area.contains(agent.position) {
            agent.heading
        } else {
            unit(area.centre() - agent.position)
        };
        Some(Desire::new(way * speed))
    }

    fn name(&self) -> &'static str {
        "containment"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits { is_relative: true, ..Traits::default() }
    }
}

impl BuiltIn for Containment {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }

    fn after_move(&self, before: &[Agent], moved: &mut Moved, context: &Context) {
        if !self.bounces {
            return;
        }
        let (area, mut spare) = (self.area_in(&context.space), Default::default());
        dispatch!(context.simd.level(), simd => {
            for first in (0..before.len()).step_by(LANES) {
                let was_inside = Agents::new(simd, eight(&before[first..], &mut spare)).position.is_inside(&area);
                let is_inside = Agents::new(simd, eight(&moved[first..], &mut spare)).position.is_inside(&area);
                for_each_lane(was_inside & !is_inside, |lane| {
                    moved.one_mut(first + lane).into_iter().for_each(|it| self.bounce(it, &area, context));
                });
            }
        });
    }
}

impl InLanes for Containment {
    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        _: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let (area, Agents { simd, position, heading, .. }) =
            (self.area_in(&context.space), *agents);
        let is_inside = position.is_inside(&area);
        if !self.bounces {
            return Desires { only: Some(!is_inside), ..Desires::new(heading, context) }
                .left_to_scalar(!is_inside);
        }
        let inward = (Vec2x8::splat(simd, area.centre()) - position).unit();
        Desires::new(heading.if_else(is_inside, inward) * context.cruising_speeds(agents), context)
    }
}

impl Containment {
    /// In the box between two corners.
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self { area: Some(Area { min: min.into(), max: max.into() }), ..Self::default() }
    }

    /// The box, cut to where agents can go.
    #[inline(always)]
    pub fn area_in(&self, space: &Space) -> Area {
        let (whole, centre) = (space.area(), space.area().centre());
        match self.area {
            None => Area {
                min: centre + (whole.min - centre) * BOX_SHARE,
                max: centre + (whole.max - centre) * BOX_SHARE,
            },
            Some(area) if space.edges() == Edges::Open => area,
            Some(area) => Area { min: whole.clamp(area.min), max: whole.clamp(area.max) },
        }
    }

    #[inline(never)]
    fn bounce(&self, agent: &mut Agent, area: &Area, context: &Context) {
        area.bounce(agent);
        if self.scatter > 0.0 {
            let random: f32 = context.random(agent, random::BOUNCE).random();
            let turn = Angle(0).turned((random * 2.0 - 1.0) * self.scatter).direction();
            (agent.velocity, agent.heading) =
                (turn.rotate(agent.velocity), turn.rotate(agent.heading));
        }
    }
}
