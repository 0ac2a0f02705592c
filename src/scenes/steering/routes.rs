//! What the scene asks about routes: whose search to show, and who cannot get there.

use std::sync::Arc;

use rayon::prelude::*;
use steerlab::route::NavMesh;
use steerlab::{Agent, simulation};

use super::Steering;
use super::behaviours::Behaviour;
use super::params::Search;
use super::population::Population;
use super::ranges::NEAR_RADII;
use super::searches::VehicleSearches;
use super::view::SceneView;

impl Steering {
    /// `None` if the shapes cross each other too often.
    pub(super) fn mesh_of(&self, population: &Population) -> Option<Arc<NavMesh>> {
        self.vehicles.simulation.level().mesh(population.params.vehicle_radius).ok()
    }

    /// The mesh that the target tours on. It would be lost to sight in a polygon.
    pub(super) fn tour_mesh(&self) -> Option<Arc<NavMesh>> {
        let params = &self.config.params;
        let is_needed = params.target.is_none() && params.is_solid && !params.polygons.is_empty();
        (is_needed && self.target_is(|_| true)).then(|| self.mesh_of(&self.populations[0]))?
    }

    /// `None` for a vehicle that takes no route.
    pub(super) fn searches_of(
        &self,
        population: &Population,
        vehicle: &Agent,
        view: &SceneView,
    ) -> Option<VehicleSearches<'_>> {
        let mesh = has_searches(population).then(|| self.mesh_of(population))??;
        Some(self.searches.of(mesh, vehicle, &population.params, view))
    }

    /// How many vehicles have no way to a target that stands still.
    pub(super) fn cut_off(&self) -> usize {
        let count = |view: &SceneView| {
            let Some(flow) = view.running::<simulation::Flow>() else { return 0 };
            let context = view.seen_by("flow").context;
            let is_cut_off = |it: &&Agent| {
                let miss = |end| context.space.offset(end, context.target(it).position).length();
                flow.stand_in(it).is_some_and(|end| miss(end) > context.radius * NEAR_RADII)
            };
            view.vehicles.par_iter().with_min_len(1024).filter(is_cut_off).count()
        };
        let is_still = |it: &&Population| {
            it.other.is_none()
                && (it.goal_count > 0 || it.has_own_target || self.config.params.target.is_some())
        };
        let flowing = self.populations.iter().filter(|it| it.params.behaviour.has(Behaviour::Flow));
        flowing.filter(is_still).map(|it| self.with_view(it, count)).sum()
    }
}

pub fn has_searches(Population { params, has_rules, .. }: &Population) -> bool {
    [Behaviour::Flow, Behaviour::Navigate]
        .into_iter()
        .any(|it| params.behaviour.has(it) && !has_rules)
        || params.routes.search != Search::Off
}
