//! Keeps flow's fields up to date. A field that is out of date stays in use while the next is solved,
//! a fixed amount in each step, so no step is long and a run does not depend on the machine.

use std::sync::Arc;

use rayon::prelude::*;

use super::prelude::*;
use crate::flow::{FlowField, FlowGrid, FlowSolver};
use crate::world::World;

const CELLS_PER_STEP: usize = 16_384;
/// The agents' own targets get at most this many fields.
const MAX_TARGETS: usize = 32;
/// One field leads to at most this many agents of another kind.
const MAX_OTHERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GridShape {
    pub radius: f32,
    pub margin: f32,
    pub cell: f32,
    /// Its revision.
    pub world: u64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fields {
    grid: Option<(Arc<FlowGrid>, GridShape)>,
    /// To the kind's target, or to the other kind.
    shared: Route,
    own: Vec<Route>,
    /// By ordinal, which of `own` serves an agent. It is empty if there are none.
    choices: Arc<[Option<u8>]>,
    /// The revisions of the members and of their targets, when those were chosen.
    chosen_for: Option<[u64; 2]>,
    has_too_many_targets: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Route {
    /// Of the newest field, complete or not.
    targets: Vec<Vec2>,
    shape: Option<GridShape>,
    field: Option<Arc<FlowField>>,
    next: Option<FlowSolver>,
}

impl Fields {
    pub fn update(&mut self, shape: GridShape, context: &Context) -> Result<(), Error> {
        let Context { world, others, members, .. } = *context;
        if world.is_empty() {
            *self = Self::default();
            return Ok(());
        }
        let grid = match &mut self.grid {
            Some(grid) if grid.1 == shape => grid.clone(),
            stale => stale
                .insert((
                    FlowGrid::new(world, shape.radius, shape.margin, shape.cell)?.into(),
                    shape,
                ))
                .clone(),
        };
        let has_own = others.is_empty() && !context.own_targets.is_empty();
        let revisions = has_own.then_some([context.members_revision, context.targets_revision]);
        if std::mem::replace(&mut self.chosen_for, revisions) != revisions {
            self.choose(&Vec::from_iter(
                members.iter().filter(|_| has_own).map(|it| context.own_target(it)),
            ));
        }
        self.own
            .par_iter_mut()
            .try_for_each(|route| route.update(route.targets.clone(), &grid, world))?;
        if self.choices.is_empty() || self.choices.contains(&None) {
            let nearest = members
                .iter()
                .take_while(|_| !others.is_empty())
                .map(|it| others[it as usize].position);
            let mut points = spread_out(nearest, MAX_OTHERS);
            points.extend(others.is_empty().then_some(context.shared_target.position));
            self.shared.update(points, &grid, world)?;
        }
        Ok(())
    }

    #[inline]
    pub fn of(&self, ordinal: u32) -> Option<&FlowField> {
        match self.choices.get(ordinal as usize) {
            Some(&Some(own)) => self.own.get(usize::from(own))?.field.as_deref(),
            _ => self.shared(),
        }
    }

    pub fn shared(&self) -> Option<&FlowField> {
        self.shared.field.as_deref()
    }

    pub fn has_too_many_targets(&self) -> bool {
        self.has_too_many_targets
    }

    pub fn heap_bytes(&self) -> usize {
        let cells = self.grid.as_ref().map_or(0, |(grid, _)| grid.cell_count());
        // A field that stands still is shared by the clones.
        let solving = self.own.iter().chain([&self.shared]).filter(|it| it.next.is_some());
        solving.count() * 2 * cells * size_of::<f32>()
    }

    /// `targets` are by ordinal. A field that is still needed is kept.
    fn choose(&mut self, targets: &[Option<Vec2>]) {
        let points = spread_out(targets.iter().flatten().copied(), MAX_TARGETS);
        let nearest = |target: Vec2| {
            let distances =
                (0..).zip(&points).map(|(index, it)| (index, it.distance_squared(target)));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
        };
        self.choices = targets.iter().map(|it| it.and_then(nearest)).collect();
        self.has_too_many_targets = targets.iter().flatten().any(|it| !points.contains(it));
        let mut old = std::mem::take(&mut self.own);
        let route = |&point: &Vec2| match old.iter().position(|it| it.targets == [point]) {
            Some(index) => old.swap_remove(index),
            None => Route { targets: vec![point], ..Route::default() },
        };
        self.own = points.iter().map(route).collect();
    }
}

impl Route {
    fn update(
        &mut self,
        targets: Vec<Vec2>,
        (grid, shape): &(Arc<FlowGrid>, GridShape),
        world: &World,
    ) -> Result<(), Error> {
        if self.next.is_none() && !(self.shape == Some(*shape) && targets == self.targets) {
            self.next = Some(FlowSolver::new(grid.clone(), world, &targets)?);
            (self.targets, self.shape) = (targets, Some(*shape));
        }
        // With no field to use meanwhile, it is finished at once.
        let is_first = self.field.is_none();
        if let Some(solver) = self.next.take_if(|it| is_first || it.advance(CELLS_PER_STEP)) {
            self.field = Some(solver.finish().into());
        }
        Ok(())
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
