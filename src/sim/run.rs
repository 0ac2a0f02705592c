//! One run of a scenario. Scripts and the window both act on a scene through this alone.

use std::any::Any;
use std::sync::Arc;

use steerlab::SimdLevel;

use crate::event::{Event, Keys, Timed};
use crate::params::Change;
use crate::scenario::Scenario;
use crate::scenes::{Gesture, Scene, SceneConfig, Setup};

pub struct Run {
    scene: Box<dyn Scene>,
    setup: Setup,
    tick: u64,
    keys: Keys,
    /// Those that have happened, then those still to come. Copies of a run share them.
    events: Arc<Vec<Timed>>,
    happened: usize,
}

/// A run as it stood on one tick. It holds for as long as the events up to that tick do.
pub struct Snapshot {
    scene: Box<dyn Scene>,
    tick: u64,
    keys: Keys,
    happened: usize,
}

impl Snapshot {
    /// More than any scene needs for all that is not its bulk.
    const OVERHEAD: usize = 64 << 10;

    /// At least the memory that a snapshot of `scene` takes.
    pub fn bytes_for(scene: &dyn Scene) -> usize {
        scene.heap_bytes() + Self::OVERHEAD
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(&*self.scene)
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }
}

impl Run {
    pub fn new(scenario: &Scenario, simd: SimdLevel) -> Self {
        let setup = Setup { seed: scenario.seed.unwrap_or(0), start: scenario.start.clone(), simd };
        Self::begin(&*scenario.params, setup, Arc::new(scenario.events.clone()))
    }

    fn begin(params: &dyn SceneConfig, setup: Setup, events: Arc<Vec<Timed>>) -> Self {
        let scene = params.build(&setup);
        let mut run = Self { scene, setup, tick: 0, keys: Keys::default(), events, happened: 0 };
        run.apply_live_events();
        run
    }

    pub fn snapshot(&self) -> Snapshot {
        let &Self { tick, keys, happened, .. } = self;
        Snapshot { scene: self.scene.clone(), tick, keys, happened }
    }

    pub fn copy(&self) -> Self {
        let (setup, events) = (self.setup.clone(), self.events.clone());
        Self { scene: self.scene.clone(), setup, events, ..*self }
    }

    /// A copy of this run, as it was at `snapshot`.
    pub fn copy_at(&self, snapshot: &Snapshot) -> Self {
        let &Snapshot { tick, keys, happened, .. } = snapshot;
        let (setup, events) = (self.setup.clone(), self.events.clone());
        Self { scene: snapshot.scene.clone(), setup, tick, keys, events, happened }
    }

    /// The same for tick 0, given the parameters that it began with.
    pub fn copy_at_start(&self, params: &dyn SceneConfig) -> Self {
        Self::begin(params, self.setup.clone(), self.events.clone())
    }

    pub fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    /// The scene, if it is of this type. A change made through this is not an event, so the run can
    /// then no longer be replayed from its scenario.
    pub fn scene_as<S: Scene>(&mut self) -> Option<&mut S> {
        (&mut *self.scene as &mut dyn Any).downcast_mut()
    }

    /// The change that a gesture stands for in this scene, if any.
    pub fn interpret(&self, gesture: Gesture) -> Option<Change> {
        self.scene.interactive()?.interpret(gesture)
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    /// Those held for the next step.
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// Whether a run without a window ends here.
    pub fn is_over(&self, last_tick: u64) -> bool {
        self.tick >= last_tick || self.scene.outcome().is_some()
    }

    pub fn step(&mut self) {
        self.settle();
        self.scene.step(self.tick, self.keys);
        self.tick += 1;
        // These move nothing until the next step, and a trace of this tick says what that step
        // will hold. A restart has to wait, or it would wipe out the tick just reached.
        self.apply_live_events();
    }

    /// Steps to `last_tick`, or to the game's outcome.
    pub fn run_to(&mut self, last_tick: u64) {
        while !self.is_over(last_tick) {
            self.step();
        }
    }

    /// Those up to the present tick, and on it.
    pub fn past_events(&self) -> &[Timed] {
        &self.events[..self.events.partition_point(|timed| timed.tick <= self.tick)]
    }

    /// Puts `future`, which must all be after the present tick, in place of what was to come.
    pub fn replace_future(&mut self, future: &[Timed]) {
        let past = self.past_events().len();
        Arc::make_mut(&mut self.events).splice(past.., future.iter().cloned());
    }

    /// Records an event on the present tick. It shows at once, even while nothing steps.
    pub fn inject(&mut self, event: Event) {
        self.settle();
        // A slider that is dragged during a pause leaves only its last value.
        let is_undone = |last: &Timed| last.tick == self.tick && event.overrides(&last.event);
        let kept = self.happened - usize::from(self.past_events().last().is_some_and(is_undone));
        let timed = Timed { tick: self.tick, event };
        Arc::make_mut(&mut self.events).splice(kept..self.happened, [timed]);
        self.happened = kept;
        self.settle();
    }

    fn due_events(&self) -> impl Iterator<Item = &Event> {
        let to_come = self.events[self.happened..].iter();
        to_come.take_while(|timed| timed.tick <= self.tick).map(|timed| &timed.event)
    }

    /// Takes on all of this tick's events now, even one that restarts the scene.
    pub fn settle(&mut self) {
        // Only a tick's last restart is carried out. The parameters may make no sense together
        // until then, as when a grid shrinks before its prey are made fewer.
        let restarts = self.due_events().enumerate().filter(|(_, event)| event.restarts());
        if let Some((last, _)) = restarts.last() {
            let mut params = dyn_clone::clone_box(self.scene.config());
            for timed in &self.events[self.happened..][..=last] {
                match &timed.event {
                    Event::Hold(keys) => self.keys = *keys,
                    Event::Set(change) => params.apply(change),
                }
            }
            self.scene = params.build(&self.setup);
            self.happened += last + 1;
        }
        self.apply_live_events();
    }

    /// Those that are due, up to the first restart.
    fn apply_live_events(&mut self) {
        let count = self.due_events().take_while(|event| !event.restarts()).count();
        for timed in &self.events[self.happened..][..count] {
            match &timed.event {
                Event::Hold(keys) => self.keys = *keys,
                Event::Set(change) => self.scene.apply(change),
            }
        }
        self.happened += count;
    }
}

#[cfg(test)]
mod tests;
