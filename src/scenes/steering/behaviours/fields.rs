//! Keeps flow's fields up to date. A field that is out of date stays in use while the next is solved,
//! a fixed amount in each tick, so no tick is long and a run does not depend on the machine.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use steerlab::Agent;
use steerlab::flow::{FlowField, FlowGrid, FlowSolver};
use steerlab::world::World;

use crate::scenes::steering::context::TickContext;
use crate::scenes::steering::ranges::IN_RANGE;

const CELLS_PER_TICK: usize = 16_384;
/// A start's goals get at most this many fields.
const MAX_GOALS: usize = 32;
/// One field leads to at most this many vehicles of another group.
const MAX_OTHERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridShape {
    pub radius: f32,
    pub margin: f32,
    pub cell: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// With what it was made from.
    grid: Option<(Arc<FlowGrid>, Arc<World>, GridShape)>,
    /// To the target, or to the other group.
    shared: Route,
    goals: Vec<Route>,
    /// By id, the place in `goals` of the one that serves a vehicle. It is empty if there are none.
    choices: Arc<[Option<u8>]>,
    are_shared: bool,
}

#[derive(Clone, Debug, Default)]
struct Route {
    /// Of the newest field, complete or not.
    targets: Vec<Vec2>,
    field: Option<Arc<FlowField>>,
    next: Option<FlowSolver>,
}

impl Fields {
    pub fn update(&mut self, shape: GridShape, tick: &TickContext) {
        let (world, targets) = (tick.world, &tick.targets);
        if world.is_empty() {
            return *self = Self::default();
        }
        self.grid.take_if(|(_, old, old_shape)| !Arc::ptr_eq(old, world) || *old_shape != shape);
        let new = || FlowGrid::new(world, shape.radius, shape.margin, shape.cell).expect(IN_RANGE);
        let grid = self.grid.get_or_insert_with(|| (new().into(), world.clone(), shape)).0.clone();

        let others = if targets.others_are_targets { targets.others } else { &[] };
        let goals = if others.is_empty() { targets.goals } else { &[] };
        if goals.len() != self.choices.len() {
            self.choose_goals(goals);
        }
        self.goals
            .par_iter_mut()
            .for_each(|route| route.update(route.targets.clone(), &grid, world));
        if goals.is_empty() || goals.contains(&None) {
            let mut points = spread_out(others.iter().map(|it| it.position), MAX_OTHERS);
            points.extend(others.is_empty().then_some(targets.shared.position));
            self.shared.update(points, &grid, world);
        }
    }

    /// `None` in an empty world.
    #[inline]
    pub fn of(&self, vehicle: &Agent) -> Option<&FlowField> {
        let goal = self.choices.get(vehicle.id as usize).copied().flatten();
        goal.map_or(&self.shared, |place| &self.goals[usize::from(place)]).field.as_deref()
    }

    pub fn shared(&self) -> Option<&FlowField> {
        self.shared.field.as_deref()
    }

    /// Whether some goal has to use the field of another.
    pub fn are_shared(&self) -> bool {
        self.are_shared
    }

    pub fn heap_bytes(&self) -> usize {
        let cells = self.grid.as_ref().map_or(0, |(grid, ..)| grid.cell_count());
        // A field that stands still is shared by the snapshots.
        let solving = self.goals.iter().chain([&self.shared]).filter(|it| it.next.is_some());
        solving.count() * 2 * cells * size_of::<f32>()
    }

    fn choose_goals(&mut self, goals: &[Option<Vec2>]) {
        let points = spread_out(goals.iter().flatten().copied(), MAX_GOALS);
        let nearest = |goal: Vec2| {
            let distances =
                (0..).zip(&points).map(|(place, it)| (place, it.distance_squared(goal)));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
        };
        self.choices = goals.iter().map(|goal| goal.and_then(nearest)).collect();
        self.are_shared = goals.iter().flatten().any(|goal| !points.contains(goal));
        self.goals =
            points.iter().map(|&it| Route { targets: vec![it], ..Route::default() }).collect();
    }
}

impl Route {
    fn update(&mut self, targets: Vec<Vec2>, grid: &Arc<FlowGrid>, world: &World) {
        let is_current = self.field.as_ref().is_some_and(|it| Arc::ptr_eq(it.grid(), grid));
        if self.next.is_none() && !(is_current && targets == self.targets) {
            self.next = Some(FlowSolver::new(grid.clone(), world, &targets).expect(IN_RANGE));
            self.targets = targets;
        }
        // With no field to use meanwhile, it is finished at once.
        let is_first = self.field.is_none();
        if let Some(solver) = self.next.take_if(|it| is_first || it.advance(CELLS_PER_TICK)) {
            self.field = Some(solver.finish().into());
        }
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
