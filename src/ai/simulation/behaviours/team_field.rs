//! Keeps a team's flow field up to date. One that is out of date stays in use while the next is
//! solved, a fixed amount in each step, so no step is long and a run does not depend on the machine.

use std::sync::Arc;

use super::prelude::*;
use crate::flow::{FlowField, SharedField};
use crate::route::NavMesh;
use crate::world::World;

const TRIANGLES_PER_STEP: usize = 16_384;
/// One field leads to at most this many agents of another kind.
const MAX_OTHERS: usize = 64;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TeamField {
    in_use: Option<Job>,
    next: Option<Job>,
}

/// What a field is for. That is all that is saved, since the field follows from it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Job {
    world: Arc<World>,
    revision: u64,
    radius: f32,
    targets: Vec<Vec2>,
    work: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    shared: Option<Arc<SharedField>>,
}

impl TeamField {
    pub fn update(&mut self, radius: f32, context: &Context) -> Result<(), Error> {
        let (Context { level, others, members, .. }, revision) =
            (*context, context.level.revision());
        if self.next.is_none() {
            let nearest = members
                .iter()
                .take_while(|_| !others.is_empty())
                .map(|it| others[it as usize].position);
            let mut targets = spread_out(nearest, MAX_OTHERS);
            targets.extend(others.is_empty().then_some(context.shared_target.position));
            let is_same =
                |it: &Job| (it.revision, it.radius, &it.targets) == (revision, radius, &targets);
            if !self.in_use.as_ref().is_some_and(is_same) {
                self.next = Some(Job {
                    world: level.world().clone(),
                    revision,
                    radius,
                    targets,
                    work: 0,
                    shared: None,
                });
            }
        }
        // With no field to use meanwhile, it is finished at once.
        let work = if self.in_use.is_some() { TRIANGLES_PER_STEP } else { usize::MAX };
        if let Some(next) = &mut self.next
            && next.advance(work, context)?
        {
            self.in_use = self.next.take();
        }
        if let Some(loaded) = self.in_use.as_mut().filter(|it| it.shared.is_none()) {
            loaded.advance(usize::MAX, context)?;
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self) -> Option<&FlowField> {
        self.in_use.as_ref()?.shared.as_ref()?.field()
    }
}

impl Job {
    /// Whether it is done.
    fn advance(
        &mut self,
        work: usize,
        Context { level, fields, .. }: &Context,
    ) -> Result<bool, Error> {
        let shared = match &mut self.shared {
            Some(shared) => shared,
            none => {
                let mesh = match self.revision == level.revision() {
                    true => level.mesh(self.radius)?,
                    false => NavMesh::new(self.world.clone(), self.radius)?.into(),
                };
                none.insert(fields.get(mesh, &self.targets)?)
            }
        };
        self.work = self.work.saturating_add(work).min(u32::MAX as usize);
        Ok(shared.is_solved_within(self.work))
    }
}

/// Up to `most` different points, each the furthest from those before it.
fn spread_out(points: impl Iterator<Item = Vec2>, most: usize) -> Vec<Vec2> {
    let (mut rest, mut chosen) = (Vec::from_iter(points.map(|it| (it, f32::INFINITY))), Vec::new());
    while let Some(&(next, _)) =
        rest.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| chosen.len() < most)
    {
        chosen.push(next);
        rest.retain_mut(|(point, nearest)| {
            *nearest = nearest.min(point.distance_squared(next));
            *point != next
        });
    }
    chosen
}
