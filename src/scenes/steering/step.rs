//! One tick of the whole scene. Every group reads the old state before any writes the new.

use steerlab::behaviours::Mover;
use steerlab::neighbours::KdTree;

use super::Steering;
use super::behaviour::TargetUse;
use super::behaviours::{Behaviour, Ring};
use super::config::SteeringConfig;
use super::context::SceneView;
use super::population::{Population, Surroundings};
use super::ranges::IN_RANGE;
use crate::event::Keys;
use crate::scenes::SceneConfig;

impl Steering {
    pub(super) fn advance(&mut self, tick: u64, keys: Keys) {
        self.monitor.begin(self.count());
        self.target.observe(self.world.space());
        let fits_gpu = self.config.gpu_lacks().is_none();
        let rings = Vec::from_iter((0..self.populations.len()).map(|place| self.ring(place)));
        let crowd = self.crowd.fill(&self.populations, self.world.space());
        for (place, (population, ring)) in self.populations.iter_mut().zip(rings).enumerate() {
            let target = own_target(&self.config, place, population).unwrap_or(self.target.seen());
            let around = Surroundings { world: &self.world, crowd, target, ring, tick };
            population.step(around, &self.monitor, fits_gpu.then_some(&self.device));
        }
        let (rests, first) = (self.target_rests(), &self.populations[0].state.params);
        self.target.step(keys, rests, &mut self.config.params, first, self.world.space());
        self.observe_groups();
    }

    /// Call it whenever the vehicles have moved.
    pub(super) fn observe_groups(&mut self) {
        if self.populations.len() > 1 {
            self.populations.iter_mut().for_each(Population::observe);
            self.find_others();
        }
    }

    /// Tells each group where its other is now. The next tick reads only this of other groups.
    pub(super) fn find_others(&mut self) {
        let mut trees = vec![None; self.populations.len()];
        for place in 0..self.populations.len() {
            let other = self.config.other_of(place).unwrap_or(place);
            let Ok([population, heeded]) = self.populations.get_disjoint_mut([place, other]) else {
                self.populations[place].find_others(None);
                continue;
            };
            let motions = heeded.state.motions();
            let build = || KdTree::new(motions.iter().map(|it| it.position), self.world.space());
            let tree = trees[other].get_or_insert_with(|| build().expect(IN_RANGE));
            population.find_others(Some((motions, tree)));
        }
    }

    /// Whether some vehicle steers by the scene's target, in a way that passes `test`.
    pub(super) fn target_is(&self, test: impl Fn(TargetUse) -> bool) -> bool {
        self.populations.iter().enumerate().any(|(place, it @ Population { state, .. })| {
            own_target(&self.config, place, it).is_none()
                && state.params.behaviour.any(|info| test(info.target) && state.heeds_target(info))
        })
    }

    pub(super) fn target_rests(&self) -> bool {
        let is_still =
            || !self.target_is(|_| true) || self.target_is(|it| it == TargetUse::Arrives);
        self.config.params.tour_rests && is_still()
    }

    /// Without the crowd, which is dear to make.
    pub(super) fn surroundings(&self, place: usize, tick: u64) -> Surroundings<'_> {
        let target = own_target(&self.config, place, &self.populations[place]);
        Surroundings {
            world: &self.world,
            crowd: None,
            target: target.unwrap_or(self.target.next_seen(self.world.space())),
            ring: self.ring(place),
            tick,
        }
    }

    /// Its part of the spots round its target, which other groups may arrive at too.
    fn ring(&self, place: usize) -> Ring {
        let arrival = |place: usize| {
            let population @ Population { vehicles, state } = &self.populations[place];
            let spacing = state.params.behaviours.arrive.spacing.get();
            let has_spots = state.params.behaviour.has(Behaviour::Arrive)
                && spacing > 0.0
                && vehicles.len() > 0
                && state.heeds_target(Behaviour::Arrive.info());
            let own = own_target(&self.config, place, population).map(|it| it.position);
            has_spots.then_some((own.or(self.config.params.target), (spacing, vehicles.len())))
        };
        let Some((target, _)) = arrival(place) else { return Ring::default() };
        let sharing = |end| (0..end).filter_map(arrival).filter(|it| it.0 == target).map(|it| it.1);
        Ring::among(&Vec::from_iter(sharing(self.populations.len())), sharing(place).count())
    }

    pub(super) fn view(&self, place: usize) -> SceneView<'_> {
        let Population { vehicles, state } = &self.populations[place];
        let others = self.config.other_of(place).and_then(|other| self.populations.get(other));
        let view = state.view(vehicles, self.surroundings(place, 0), others.map(|it| &it.vehicles));
        match own_target(&self.config, place, &self.populations[place]) {
            Some(_) => view,
            None => SceneView { target: self.target.anchor(), ..view },
        }
    }
}

/// The fixed point that a group has in place of the scene's target, if it has one.
pub fn own_target(config: &SteeringConfig, place: usize, population: &Population) -> Option<Mover> {
    let point = population
        .state
        .params
        .target
        .filter(|_| config.groups.get(place).is_some_and(|it| it.has_own("target")))?;
    Some(Mover::new(population.vehicles.config().space.wrap_or_clamp(point), glam::Vec2::ZERO))
}
