//! The vehicles at tick 0.

use steerlab::Simulation;

use super::config::SteeringConfig;
use super::population::{Population, SceneIds};
use super::ranges::IN_RANGE;
use crate::scenes::{Placement, SceneConfig, Start};

/// Adds a kind for each population, and its vehicles.
pub fn populate(
    simulation: &mut Simulation,
    config: &SteeringConfig,
    start: Option<&Start>,
) -> Vec<Population> {
    // An event that changes a count discards the given vehicles.
    let start = start.filter(|start| config.fits(start));
    let (mut populations, mut first_id) = (Vec::new(), 0);
    for (index, params) in (0_u8..).zip(config.populations()) {
        let ids = match start.filter(|start| !start.groups.is_empty()) {
            Some(start) => {
                let members = (0..).zip(&start.groups).filter(|&(_, &group)| group == index);
                SceneIds::Listed(members.map(|(id, _)| id).collect())
            }
            None => SceneIds::From(first_id),
        };
        first_id += params.count;
        populations.push(Population::new(
            simulation.add_kind(params.kind()).expect(IN_RANGE),
            params,
            ids,
        ));
    }
    match start {
        Some(start) => spawn_given(simulation, &mut populations, start),
        None => populations.iter_mut().for_each(|it| {
            simulation.scatter(it.kind, it.params.count, it.params.scatter()).expect(IN_RANGE);
            it.goal_count = if it.params.start_circle > 0.0 { it.len() } else { 0 };
        }),
    }
    for population in &mut populations {
        let plan = simulation.plan(population.kind).expect(IN_RANGE);
        population.first_goals = plan.context.own_targets.into();
    }
    populations
}

/// In the file's order, which decides ties between bodies.
fn spawn_given(simulation: &mut Simulation, populations: &mut [Population], start: &Start) {
    for (scene_id, &Placement { position, velocity }) in (0..).zip(&start.vehicles) {
        let owner = populations.iter_mut().find(|it| it.own_id(scene_id).is_some());
        let owner = owner.expect("the start fits the counts");
        let id = simulation.spawn_moving(owner.kind, position, velocity).expect(IN_RANGE);
        if let Some(&Some(goal)) = start.goals.get(scene_id as usize) {
            simulation.set_target(id, goal).expect(IN_RANGE);
            owner.goal_count += 1;
        }
    }
}
