use std::sync::Arc;

use super::prelude::*;
use crate::ai::simulation::columns::{Column, Scratch};
use crate::behaviours;
use crate::world::{Path, PathProgress};

settings! {
    /// Go along a line of points, and slow down in time for bends. Alone and with no points, it stops.
    pub struct FollowPath {
        /// In order.
        points: Arc<[Vec2]> = Arc::default(), COORDINATE;
        /// Whether it is a loop. If not, agents stop at its end.
        is_closed(bool): bool = false;
        /// How far an agent may stray. The narrower the path, the more it slows for a corner.
        radius(f32): Option<f32> = None, AMOUNT;
        /// Each agent keeps to a lane of its own, up to this share of the radius from the middle.
        spread(f32): f32 = 0.0, SHARE;
    }
    state: State
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::ai::simulation) struct State {
    /// With the radius that it was built for.
    #[cfg_attr(feature = "serde", serde(skip))]
    path: Option<(Arc<Path>, f32)>,
    /// By ordinal. `None` for an agent that has not yet joined the path.
    progress: Column<Option<PathProgress>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Scratch<Vec<Option<PathProgress>>>,
}

impl Behaviour for FollowPath {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        // In a mix, braking would fight the other behaviours.
        let Some((path, progress)) = self.progress(agent, context) else {
            return context.is_alone.then_some(Desire::STOP);
        };
        let lane = if self.spread > 0.0 { agent.fallback_direction().y * self.spread } else { 0.0 };
        let rule = behaviours::FollowPath { force: context.motor.max_force, lane };
        Some(Desire::new(rule.desired_velocity(
            agent,
            path,
            progress,
            context.top_speed(agent),
            context.dt,
        )))
    }

    fn name(&self) -> &'static str {
        "path"
    }

    fn prepare(&mut self, members: &[Agent], context: &Context) -> Result<(), Error> {
        if self.points.is_empty() {
            return Ok(());
        }
        let (radius, State { path, progress, scratch }) =
            (self.radius_for(&context.scale), &mut self.state);
        let (path, _) = match path {
            Some(built) if built.1 == radius => built,
            stale => {
                stale.insert((Path::new(&self.points, self.is_closed, radius)?.into(), radius))
            }
        };
        let next = |agent: &Agent, progress: Option<PathProgress>| {
            let progress = progress.unwrap_or_else(|| path.join(agent.position));
            Some(path.advance(progress, agent.position, agent.velocity.length() * context.dt))
        };
        progress.resize(context.team_len() as usize);
        progress.update(members, |it| context.ordinal(it), next, scratch);
        Ok(())
    }

    fn aim(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let (path, progress) = self.progress(agent, context)?;
        path.point(progress)
    }
}

impl BuiltIn for FollowPath {
    fn inherit(&mut self, old: Self) {
        if old.is_closed == self.is_closed && old.points == self.points {
            self.state = old.state;
        }
    }

    fn heap_bytes(&self) -> usize {
        self.state.progress.heap_bytes()
    }
}

impl FollowPath {
    /// Along these points.
    pub fn new(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self { points: points.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Given, or else twice the body's, or 0.1 s at the top speed if that is more.
    pub fn radius_for(&self, scale: &Scale) -> f32 {
        self.radius.unwrap_or((scale.radius * 2.0).max(scale.motor.max_speed / 10.0))
    }

    /// By ordinal, for a team of `len`.
    pub(in crate::ai::simulation) fn progress_mut(
        &mut self,
        len: usize,
    ) -> &mut Vec<Option<PathProgress>> {
        self.state.progress.resize(len);
        &mut self.state.progress.0
    }

    #[inline(always)]
    fn progress(&self, agent: &Agent, context: &Context) -> Option<(&Path, PathProgress)> {
        Some((&self.state.path.as_ref()?.0, self.state.progress.get(context.ordinal(agent))?))
    }
}
