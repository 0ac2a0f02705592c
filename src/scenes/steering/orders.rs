//! The parameter `orders`, which gives vehicles goals by their ids, and the window's ways to set it.

use glam::Vec2;

use super::Steering;
use super::marks::anchor_of;
use super::outline::Outline;
use super::params::Order;
use super::population::Population;
use super::ranges::{AMOUNT, IN_RANGE};
use crate::model::frame::palette::TEXT;
use crate::model::frame::{Colour, Frame, Rect, Shape, Stroke};
use crate::model::params::{Change, Field, Parameters};
use crate::scenes::Commander;

pub const ORDERS: &str = "orders";
/// A house is this many of the largest radius across, and at least this share of the world's height.
const HOUSE_RADII: f32 = 5.0;
const HOUSE_SHARE: f32 = 0.06;
const HOUSE: [[f32; 2]; 5] = [[-0.5, -0.45], [0.5, -0.45], [0.5, 0.15], [0.0, 0.6], [-0.5, 0.15]];

impl Steering {
    /// Gives each vehicle the goal of the last order that names it, or else the one that it began with.
    pub(super) fn obey_orders(&mut self) {
        let ordered = last_orders(&self.config.params.orders, self.count());
        let simulation = &mut self.vehicles.simulation;
        for population in &mut self.populations {
            population.goal_count = 0;
            for index in 0..population.len() as u32 {
                let first = population.first_goals.get(index as usize).copied().flatten();
                let goal = ordered[population.ids.get(index) as usize].or(first);
                let id = simulation.id(population.kind, index).expect(IN_RANGE);
                match goal {
                    Some(goal) => simulation.set_target(id, goal).expect(IN_RANGE),
                    None => simulation.clear_target(id).expect(IN_RANGE),
                }
                population.goal_count += usize::from(goal.is_some());
            }
        }
    }

    pub(super) fn navigates(&self) -> bool {
        self.navigating().next().is_some()
    }

    fn navigating(&self) -> impl Iterator<Item = &Population> {
        self.populations.iter().filter(|it| it.takes_orders())
    }

    /// The change that drops a house there.
    pub(super) fn build(&self, at: Vec2) -> Option<Change> {
        let largest = self.navigating().map(|it| it.params.vehicle_radius).reduce(f32::max)?;
        let size = (largest * HOUSE_RADII).max(self.space().size().y * HOUSE_SHARE);
        let house = Outline::new(HOUSE.map(|it| rounded(at + Vec2::from(it) * size)));
        self.space().area().contains(at).then(|| self.appended("polygons", 0, &[house]))?
    }

    /// The edit of a list that puts `items` in place of its last `dropped`.
    fn appended<T: Field + Clone>(&self, key: &str, dropped: usize, items: &[T]) -> Option<Change> {
        let len = self.config.quantity(key)? as usize;
        let value = std::sync::Arc::<[T]>::from(items).write(&AMOUNT);
        Some(self.config.change(key, &value).ok()?.replacing(len - dropped..len))
    }
}

impl Commander for Steering {
    fn within(&self, area: Rect) -> Vec<u32> {
        let inside = |it: &Population| {
            let (agents, area) =
                (self.vehicles.flock(it.kind).agents(), area.grown(it.params.vehicle_radius));
            Vec::from_iter(
                agents
                    .iter()
                    .filter(|it| area.contains(it.position))
                    .map(|agent| it.ids.get(agent.id)),
            )
        };
        let mut ids = Vec::from_iter(self.navigating().flat_map(inside));
        ids.sort_unstable();
        ids
    }

    fn with_goals(&self, group: usize) -> Vec<u32> {
        let Some(population) = self.populations.get(group) else { return Vec::new() };
        let goals = (0..).zip(self.vehicles.plan(population.kind).context.own_targets);
        goals.filter_map(|(index, goal)| goal.map(|_| population.ids.get(index))).collect()
    }

    fn send(&self, ids: &[u32], to: Vec2) -> Option<Change> {
        let to = rounded(self.space().area().clamp(to));
        let runs = ids.chunk_by(|a, b| a + 1 == *b);
        let new = Vec::from_iter(runs.map(|it| Order { first: it[0], last: it[it.len() - 1], to }));
        // An order to the same vehicles takes the place of the last, so that a drag leaves only one.
        let old = &self.config.params.orders;
        let tail = old.len().checked_sub(new.len()).map_or(&[][..], |it| &old[it..]);
        let is_same =
            tail.iter().map(|it| (it.first, it.last)).eq(new.iter().map(|it| (it.first, it.last)));
        (!new.is_empty())
            .then(|| self.appended(ORDERS, if is_same { new.len() } else { 0 }, &new))?
    }

    fn mark(&self, ids: &[u32], frame: &mut Frame) {
        for Population { kind, ids: scene_ids, params, .. } in self.navigating() {
            let agents = self.vehicles.flock(*kind).agents().iter();
            let chosen = agents.filter(|it| ids.binary_search(&scene_ids.get(it.id)).is_ok());
            let ring = |it| Shape::circle(anchor_of(it), params.vehicle_radius * 1.15);
            frame
                .top
                .shapes
                .extend(chosen.map(|it| ring(it).painted(Colour::CLEAR, Stroke::solid(TEXT, 1.3))));
        }
    }
}

/// Finer than any click, and short enough to read in a saved run.
pub fn rounded(point: Vec2) -> Vec2 {
    ((point.as_dvec2() * 100.0).round() / 100.0).as_vec2()
}

/// By id. It goes from the last order back, and skips what is taken, so long lists cost little.
fn last_orders(orders: &[Order], count: usize) -> Vec<Option<Vec2>> {
    let (mut goals, mut next_free) = (vec![None; count], Vec::from_iter(0..=count));
    for order in orders.iter().rev() {
        let mut id = (order.first as usize).min(count);
        while id < count && id <= order.last as usize {
            if next_free[id] == id {
                (goals[id], next_free[id]) = (Some(order.to), id + 1);
            }
            next_free[id] = next_free[next_free[id]];
            id = next_free[id];
        }
    }
    goals
}
