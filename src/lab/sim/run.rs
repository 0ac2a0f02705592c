//! One run of a scenario. Scripts and the window both act on a scene through this alone.

use std::any::Any;
use std::sync::Arc;

use steerlab::SimdLevel;

use super::event_decisions;
use crate::lab::scenario::Scenario;
use crate::model::event::{Event, Keys, TimedEvent};
use crate::model::params::Change;
use crate::scenes::{
    Decision, DeviceSwitch, Gesture, Level, Replay, Scene, SceneConfig, Setup, TickMonitor,
};

pub struct Run {
    scene: Box<dyn Scene>,
    first_params: Arc<dyn SceneConfig>,
    setup: Setup,
    tick: u64,
    keys: Keys,
    /// Past events and then future ones. Copies of a run share the list.
    events: Arc<Vec<TimedEvent>>,
    applied: usize,
}

/// A run as it was on one tick. It is valid until an event up to that tick changes.
pub struct Snapshot {
    scene: Box<dyn Scene>,
    tick: u64,
    keys: Keys,
    applied: usize,
}

impl Snapshot {
    /// An upper bound on the memory of a scene beside its `heap_bytes`.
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

    pub fn level(&self) -> Option<Level> {
        self.scene.level()
    }
}

impl Run {
    pub fn new(scenario: &Scenario, simd: SimdLevel) -> Self {
        let setup = Setup {
            seed: scenario.seed.unwrap_or(0),
            start: scenario.start.clone(),
            simd,
            device: DeviceSwitch::default(),
            monitor: TickMonitor::default(),
        };
        Self::begin(scenario.params.clone().into(), setup, Arc::new(scenario.events.clone()))
    }

    fn begin(
        first_params: Arc<dyn SceneConfig>,
        setup: Setup,
        events: Arc<Vec<TimedEvent>>,
    ) -> Self {
        let (scene, keys) = (first_params.build(&setup), Keys::default());
        let mut run = Self { scene, first_params, setup, tick: 0, keys, events, applied: 0 };
        run.apply_live_events();
        run
    }

    /// It reuses the memory of `spare`.
    pub fn snapshot(&self, spare: Option<Snapshot>) -> Snapshot {
        let &Self { tick, keys, applied, .. } = self;
        let reusing = spare.and_then(|spare| self.scene.clone_reusing(spare.scene));
        Snapshot { scene: reusing.unwrap_or_else(|| self.scene.clone()), tick, keys, applied }
    }

    pub fn copy(&self) -> Self {
        self.copy_as(self.snapshot(None))
    }

    /// A copy of this run as it was at `snapshot`, or with `None` at tick 0.
    pub fn copy_at(&self, snapshot: Option<&Snapshot>) -> Self {
        match snapshot {
            Some(snapshot) => self.copy_as(Snapshot { scene: snapshot.scene.clone(), ..*snapshot }),
            None => Self::begin(self.first_params.clone(), self.setup.clone(), self.events.clone()),
        }
    }

    fn copy_as(&self, Snapshot { scene, tick, keys, applied }: Snapshot) -> Self {
        let (first_params, setup) = (self.first_params.clone(), self.setup.clone());
        Self { scene, first_params, setup, tick, keys, events: self.events.clone(), applied }
    }

    /// Those of the step that led to this tick, and then those of this tick's events.
    pub fn decisions(&self) -> Vec<Decision> {
        let mut all = self.scene.decisions();
        all.extend(event_decisions::of_events(&*self.first_params, self.past_events(), self.tick));
        all
    }

    pub fn monitor(&self) -> &TickMonitor {
        &self.setup.monitor
    }

    pub fn device(&self) -> &DeviceSwitch {
        &self.setup.device
    }

    /// Every event, past and future. It is shared, so keeping it costs nothing until one changes.
    pub fn events(&self) -> Arc<Vec<TimedEvent>> {
        self.events.clone()
    }

    /// Puts back events that it had before. Until it is replaced by a copy from before the first
    /// that differs, it is good only for making that copy.
    pub fn restore_events(&mut self, events: Arc<Vec<TimedEvent>>) {
        self.events = events;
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

    /// The keys held for the next step.
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// Whether a run without a window ends here.
    pub fn is_over(&self, last_tick: u64) -> bool {
        self.tick >= last_tick || self.scene.outcome().is_some()
    }

    pub fn step(&mut self) {
        self.apply_due_events();
        self.scene.step(self.tick, self.keys);
        if self.device().gpu().is_some() {
            self.scene.set_replay(self.replay_of_step());
        }
        self.tick += 1;
        // Live events are applied now, so that a trace of this tick can name the keys of the next
        // step. A restart waits for that step, or it would erase the tick just reached.
        self.apply_live_events();
    }

    fn replay_of_step(&self) -> Replay {
        let (params, events, tick) = (self.first_params.clone(), self.events.clone(), self.tick);
        let (device, monitor) = Default::default();
        let setup = Setup { device, monitor, ..self.setup.clone() };
        Box::new(move || {
            let mut run = Self::begin(params, setup, events);
            run.run_to(tick);
            run.apply_due_events();
            run.scene.step(tick, run.keys);
            run.scene
        })
    }

    /// Steps to `last_tick`, or to the game's outcome.
    pub fn run_to(&mut self, last_tick: u64) {
        while !self.is_over(last_tick) {
            self.step();
        }
    }

    /// The events up to and including the current tick.
    pub fn past_events(&self) -> &[TimedEvent] {
        &self.events[..self.events.partition_point(|timed| timed.tick <= self.tick)]
    }

    /// Puts `future`, which must all be after the present tick, in place of what was to come.
    pub fn replace_future(&mut self, future: &[TimedEvent]) {
        let past = self.past_events().len();
        Arc::make_mut(&mut self.events).splice(past.., future.iter().cloned());
    }

    /// Records an event on the present tick. It is applied at once, even during a pause.
    pub fn inject(&mut self, event: Event) {
        self.apply_due_events();
        // A slider that is dragged during a pause leaves only its last value.
        let is_undone = |last: &TimedEvent| last.tick == self.tick && event.overrides(&last.event);
        let kept = self.applied - usize::from(self.past_events().last().is_some_and(is_undone));
        let timed = TimedEvent { tick: self.tick, event };
        Arc::make_mut(&mut self.events).splice(kept..self.applied, [timed]);
        self.applied = kept;
        self.apply_due_events();
    }

    fn due_events(&self) -> impl Iterator<Item = &Event> {
        let to_come = self.events[self.applied..].iter();
        to_come.take_while(|timed| timed.tick <= self.tick).map(|timed| &timed.event)
    }

    /// Applies all of this tick's events now, even one that restarts the scene.
    pub fn apply_due_events(&mut self) {
        // Only a tick's last restart is carried out. The parameters may make no sense together
        // until then, as when a grid shrinks before its prey are made fewer.
        let restarts = self.due_events().enumerate().filter(|(_, event)| event.restarts());
        if let Some((last, _)) = restarts.last() {
            let mut params = dyn_clone::clone_box(self.scene.config());
            for timed in &self.events[self.applied..][..=last] {
                match &timed.event {
                    Event::Hold(keys) => self.keys = *keys,
                    other => params.apply_event(other),
                }
            }
            self.scene = params.build(&self.setup);
            self.applied += last + 1;
        }
        self.apply_live_events();
    }

    /// Applies the events that are due, up to the first restart.
    fn apply_live_events(&mut self) {
        let count = self.due_events().take_while(|event| !event.restarts()).count();
        for timed in &self.events[self.applied..][..count] {
            match &timed.event {
                Event::Hold(keys) => self.keys = *keys,
                Event::Set(change) => self.scene.apply(change),
                Event::Rules(change) => {
                    if let Some(changed) = self.scene.config().rules().map(|it| it.changed(change))
                    {
                        self.scene.set_rules(changed);
                    }
                }
            }
        }
        self.applied += count;
    }
}

#[cfg(test)]
mod tests;
