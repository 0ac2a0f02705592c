//! What a behaviour's drawing can see of one population, between ticks.

use std::any::Any;

use glam::Vec2;
use steerlab::simulation::{Context, Plan};
use steerlab::{Agent, Behaviour};

use crate::model::frame::Anchor;

#[derive(Clone, Copy)]
pub struct SceneView<'a> {
    /// All of them, unless they are a large flock on the GPU. Then it has only vehicle 0.
    pub vehicles: &'a [Agent],
    /// How many there are.
    pub count: usize,
    /// The target that the vehicles share.
    pub target: Anchor,
    /// The vehicles of the group that they steer by, if there is one.
    pub others: Option<&'a [Agent]>,
    /// These two are as in the coming tick.
    pub plan: &'a Plan<'a>,
    pub context: Context<'a>,
    /// The library's side of the behaviour that is being drawn.
    pub behaviour: Option<&'a dyn Behaviour>,
}

impl<'a> SceneView<'a> {
    /// As the behaviour of this name sees it.
    pub fn seen_by(&self, word: &str) -> Self {
        let behaviour = self.plan.behaviour(word);
        let context = behaviour.map_or(self.plan.context, |it| self.plan.context_for(it));
        Self { behaviour, context, ..*self }
    }

    /// One of the library's behaviours, with its state, if it is on.
    pub fn running<B: Any>(&self) -> Option<&'a B> {
        self.plan.blend.get()
    }

    /// The point that the behaviour steers a vehicle toward.
    pub fn aim(&self, vehicle: &Agent) -> Option<Vec2> {
        self.behaviour?.aim(vehicle, &self.context)
    }
}
