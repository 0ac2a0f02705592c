use super::fields::{Fields, GridShape};
use super::prelude::*;
use crate::behaviours::{Settle, arriving_velocity};
use crate::flow::{FlowField, FollowFlow};

/// The automatic grid has at most this many cells along the longer side of the space.
const CELLS_ACROSS: f32 = 512.0;

settings! {
    /// Follow a field that leads to the target, round obstacles and walls, and stop there. The agents
    /// of a team that have one target share one field.
    pub struct Flow {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// Routes keep this much room between a body and a solid, where there is room.
        margin(f32): Option<f32> = None, AMOUNT;
        /// The side of a cell of the field. Smaller ones find narrower gaps, and take longer.
        cell(f32): Option<f32> = None, POSITIVE;
        /// An agent stops this far from the target.
        stop_radius(f32): f32 = 0.0, AMOUNT;
        /// Under [`Orca`](super::Orca), a crowd rests about this far apart.
        spacing(f32): Option<f32> = None, AMOUNT;
    }
    state: Fields
}

impl Behaviour for Flow {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let (Context { world, motor, dt, .. }, speed) = (context, context.top_speed(agent));
        let Some(field) = self.field_of(agent, context) else {
            // An empty world needs no field.
            let offset = context.offset_to_target(agent);
            let left = offset - offset.clamp_length_max(self.stop_radius);
            return Some(Desire::new(arriving_velocity(left, motor.deceleration(), speed, *dt)));
        };
        let rule = FollowFlow { force: motor.max_force, stop_radius: self.stop_radius };
        Some(Desire::new(rule.desired_velocity(
            agent,
            context.target(agent).position,
            field,
            world,
            speed,
            *dt,
        )))
    }

    fn name(&self) -> &'static str {
        "flow"
    }

    fn traits(&self, scale: &Scale) -> Traits {
        let spacing = self.spacing.unwrap_or(Settle::new(scale.radius, 0.0, 0).spacing);
        Traits { rest_spacing: Some(spacing), ..Traits::targeting(self.other) }
    }

    fn prepare(&mut self, _: &[Agent], context: &Context) -> Result<(), Error> {
        let automatic =
            (context.space.size().max_element() / CELLS_ACROSS).max(context.radius * 0.5);
        let (margin, cell) = (self.margin_for(&context.scale), self.cell.unwrap_or(automatic));
        self.state.update(
            GridShape { radius: context.radius, margin, cell, world: context.world_revision },
            context,
        )
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        Some(context.target(agent).position)
    }

    fn reason(&self, agent: &Agent, context: &Context) -> Option<&'static str> {
        let (target, field) = (context.target(agent).position, self.field_of(agent, context)?);
        let way = FollowFlow::way(agent.position, target, field, context.world);
        way.is_none().then_some("It stops: no way to the target is wide enough for its body.")
    }
}

impl BuiltIn for Flow {
    fn inherit(&mut self, old: Self) {
        self.state = old.state;
    }

    fn heap_bytes(&self) -> usize {
        self.state.heap_bytes()
    }
}

impl Flow {
    /// Given, or else 1.6 radii.
    pub fn margin_for(&self, scale: &Scale) -> f32 {
        self.margin.unwrap_or(scale.radius * 1.6)
    }

    /// The field that an agent follows. There is none in an empty world, or before the first step.
    #[inline]
    pub fn field_of(&self, agent: &Agent, context: &Context) -> Option<&FlowField> {
        self.state.of(context.ordinal(agent))
    }

    /// The field to the kind's target, or to the other kind.
    pub fn shared_field(&self) -> Option<&FlowField> {
        self.state.shared()
    }

    /// Whether there are so many targets that near ones have to share a field.
    pub fn has_too_many_targets(&self) -> bool {
        self.state.has_too_many_targets()
    }
}
