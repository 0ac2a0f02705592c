//! Hands the parameters and the target to the simulation, and steps it.

use glam::Vec2;
use steerlab::behaviours::Mover;

use super::Steering;
use super::behaviour::TargetUse;
use super::marks::MAX_MARKED_CROWD;
use super::population::Population;
use super::ranges::IN_RANGE;
use super::target::Ground;
use super::view::SceneView;
use crate::model::event::Keys;
use crate::model::frame::Anchor;
use crate::scenes::SceneConfig;

impl Steering {
    pub(super) fn advance(&mut self, tick: u64, keys: Keys) {
        let space = self.space();
        self.target.observe(&space);
        for population in self.populations.iter().filter(|it| it.has_rules) {
            self.vehicles.simulation.set_input(population.kind, keys.axes()).expect(IN_RANGE);
        }
        let keys = if self.driven().is_some() { Keys::default() } else { keys };
        let for_gpu = self.config.gpu_lacks().is_none().then_some(self.populations[0].kind);
        let events = self.vehicles.step(tick, for_gpu, &self.device, &self.monitor);
        self.note_events(&events);
        self.note_deeds(&events);
        for population in self.populations.iter_mut().filter(|it| it.len() <= MAX_MARKED_CROWD) {
            let vehicles = self.vehicles.at_hand(population.kind).agents();
            population.trails.record(vehicles);
            population.tails.record(vehicles, population.params.tail_seconds);
        }
        let (rests, mesh, first) =
            (self.target_rests(), self.tour_mesh(), &self.populations[0].params);
        let ground = Ground { world: self.vehicles.simulation.world(), mesh: mesh.as_deref() };
        self.target.step(keys, rests, &mut self.config.params, first, ground);
        self.search_ticks = self.search_ticks.saturating_add(1);
        self.refresh();
    }

    pub(super) fn place_target(&mut self) {
        let mesh = self.tour_mesh();
        let ground = Ground { world: self.vehicles.simulation.world(), mesh: mesh.as_deref() };
        self.target.place(&self.config.params, ground);
    }

    /// Gives the simulation each population's parameters.
    pub(super) fn configure(&mut self) {
        self.give_rules();
        for index in 0..self.populations.len() {
            let other = self.config.other_of(index).filter(|&it| it != index);
            let other = other.and_then(|it| Some(self.populations.get(it)?.kind));
            let (population, simulation) =
                (&mut self.populations[index], &mut self.vehicles.simulation);
            let is_own = self.config.groups.get(index).is_some_and(|it| it.has_own("target"));
            (population.other, population.has_own_target) =
                (other, is_own && population.params.target.is_some());
            simulation.set_kind(population.kind, population.params.kind()).expect(IN_RANGE);
            let Population { kind, params, has_rules, .. } = population;
            let blend = if *has_rules { params.settings_for_rules() } else { params.blend(other) };
            simulation.steer(*kind, blend).expect(IN_RANGE);
        }
    }

    /// Call it whenever anything has changed. The simulation is then as the coming tick will find it.
    pub(super) fn refresh(&mut self) {
        let shared = self.target.next_seen(&self.space());
        for population in &self.populations {
            let target =
                self.own_target(population).map_or(shared, |it| Mover::new(it, Vec2::ZERO));
            self.vehicles.simulation.set_moving_target(population.kind, target).expect(IN_RANGE);
        }
        self.vehicles.simulation.refresh().expect(IN_RANGE);
    }

    /// The fixed point that a group has in place of the scene's target, if it has one.
    pub(super) fn own_target(&self, population: &Population) -> Option<Vec2> {
        population
            .params
            .target
            .filter(|_| population.has_own_target)
            .map(|it| self.space().wrap_or_clamp(it))
    }

    /// Whether some vehicle steers by the scene's target, in a way that passes `test`.
    pub(super) fn target_is(&self, test: impl Fn(TargetUse) -> bool) -> bool {
        let passes = |it: &Population| {
            it.params.behaviour.any(|info| test(info.target) && it.uses_target(info))
        };
        self.populations.iter().any(|it| !it.has_own_target && passes(it))
    }

    pub(super) fn target_rests(&self) -> bool {
        let is_still =
            || !self.target_is(|_| true) || self.target_is(|it| it == TargetUse::Arrives);
        self.config.params.tour_rests && is_still()
    }

    pub(super) fn with_view<T>(
        &self,
        population: &Population,
        look: impl FnOnce(&SceneView) -> T,
    ) -> T {
        let (plan, vehicles) =
            (&self.vehicles.plan(population.kind), |kind| self.vehicles.at_hand(kind).agents());
        look(&SceneView {
            vehicles: vehicles(population.kind),
            count: population.len(),
            target: self.own_target(population).map_or(self.target.anchor(), Anchor::from),
            others: population.other.map(vehicles),
            plan,
            context: plan.context,
            behaviour: None,
        })
    }
}
