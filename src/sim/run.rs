//! One run of a scenario. Scripts and the window both act on a scene through this alone.

use std::sync::Arc;

use crate::ai::flock::SimdLevel;
use crate::event::{Event, Keys, Timed};
use crate::scenario::Scenario;
use crate::scenes::{Blueprint, Placeable, Scene, Setup};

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
        scene.bulk() + Self::OVERHEAD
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

    fn begin(params: &dyn Blueprint, setup: Setup, events: Arc<Vec<Timed>>) -> Self {
        let scene = params.build(&setup);
        let mut run = Self { scene, setup, tick: 0, keys: Keys::default(), events, happened: 0 };
        run.apply_live_events();
        run
    }

    pub fn snapshot(&self) -> Snapshot {
        let &Self { tick, keys, happened, .. } = self;
        Snapshot { scene: self.scene.snapshot(), tick, keys, happened }
    }

    pub fn copy(&self) -> Self {
        let (setup, events) = (self.setup.clone(), self.events.clone());
        Self { scene: self.scene.snapshot(), setup, events, ..*self }
    }

    /// A copy of this run, as it was at `snapshot`.
    pub fn copy_at(&self, snapshot: &Snapshot) -> Self {
        let &Snapshot { tick, keys, happened, .. } = snapshot;
        let (setup, events) = (self.setup.clone(), self.events.clone());
        Self { scene: snapshot.scene.snapshot(), setup, tick, keys, events, happened }
    }

    /// The same for tick 0, given the parameters that it began with.
    pub fn copy_at_start(&self, params: &dyn Blueprint) -> Self {
        Self::begin(params, self.setup.clone(), self.events.clone())
    }

    pub fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    /// Placing is not an event, so a run that has had it cannot be replayed from its scenario.
    pub fn placeable(&mut self) -> Option<&mut dyn Placeable> {
        self.scene.placeable()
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
            let mut params = self.scene.parameters().boxed();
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
mod tests {
    use super::*;
    use crate::frame::{Frame, Overlays};
    use crate::params::{Applies, Change};
    use crate::scenes::{Focus, Gesture, SCENES};

    fn scenarios() -> impl Iterator<Item = Scenario> {
        SCENES.iter().map(|scene| Scenario::from_preset(scene, &scene.presets[0]))
    }

    /// Presses every key of the scene's menu in turn, alone and with Shift, after an event
    /// that restarts it. It calls `between` after every tick.
    fn play(scenario: &Scenario, mut between: impl FnMut(&Run)) -> Run {
        let mut run = Run::new(scenario, SimdLevel::default());
        let mut act = |run: &mut Run, keys: &str, change: Option<Change>| {
            run.inject(Event::Hold(keys.parse().unwrap()));
            change.into_iter().for_each(|change| run.inject(Event::Set(change)));
            for _ in 0..30 {
                run.step();
                between(run);
            }
        };
        act(&mut run, "s", None);
        let params = &scenario.params;
        let restarting = params.declarations().iter().find(|d| d.applies == Applies::Restart);
        let restart = restarting.map(|d| params.change(d.key, &params.get(d)).unwrap());
        act(&mut run, "", restart);
        let digits = || scenario.scene.menu.iter().map(|entry| entry.digit);
        let gestures = digits().map(Gesture::Choose).chain(digits().map(Gesture::Toggle));
        for (gesture, keys) in gestures.zip(["wd", "", "a"].iter().cycle()) {
            let change = run.scene().interpret(gesture);
            // A scene's only key just leads to it. Each of several must choose something.
            let chooses = matches!(gesture, Gesture::Choose(_)) && scenario.scene.menu.len() > 1;
            assert!(change.is_some() || !chooses, "{gesture:?}");
            act(&mut run, keys, change);
        }
        run
    }

    #[test]
    fn looking_at_a_run_does_not_change_it() {
        for scenario in scenarios() {
            let watched = play(&scenario, |run| {
                run.scene().draw(&mut Frame::default(), Overlays::Shown);
                let focus = Focus { id: 0, tick: run.tick(), trail: &[] };
                assert!(run.scene().inspect(&focus, &mut Frame::default()).is_some());
                assert_eq!(run.scene().measures().len(), scenario.scene.measures.len());
                run.scene().trace(run.keys(), &mut |_| Ok(())).unwrap();
            });
            assert_eq!(watched.scene().checksum(), play(&scenario, |_| {}).scene().checksum());
        }
    }

    #[test]
    fn a_run_goes_on_from_any_snapshot_as_it_did_the_first_time() {
        for scenario in scenarios() {
            let mut snapshots = Vec::new();
            let live = play(&scenario, |run| snapshots.push(run.snapshot()));
            for snapshot in snapshots.iter().step_by(13) {
                let mut copy = live.copy_at(snapshot);
                (copy.tick()..live.tick()).for_each(|_| copy.step());
                assert_eq!(copy.scene().checksum(), live.scene().checksum(), "{}", snapshot.tick);
            }
        }
    }

    #[test]
    fn a_snapshot_takes_no_more_memory_than_it_owns_up_to() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let large = [("count", 20_000), ("size", 300), ("orbs.count", 5000), ("cars", 80)];
        for (mut scenario, (key, value)) in scenarios().zip(large) {
            scenario.set(key, &value.into()).unwrap();
            // The counter sees only its own thread.
            let check = |run: &Run| {
                let taken = allocation_counter::measure(|| drop(run.snapshot())).bytes_max as usize;
                let owned = Snapshot::bytes_for(run.scene());
                assert!((owned - Snapshot::OVERHEAD..=owned).contains(&taken), "{key}: {taken}");
            };
            let _ = scenario.set("world.size", &20_000.into());
            pool.install(|| play(&scenario, check));
        }
    }

    #[test]
    fn the_recorded_events_replay_the_run() {
        for scenario in scenarios() {
            let live = play(&scenario, |_| {});
            let replay = |events| {
                let mut run =
                    Run::new(&Scenario { events, ..scenario.clone() }, SimdLevel::default());
                (0..live.tick()).for_each(|_| run.step());
                run.scene().checksum()
            };
            assert_eq!(replay(live.events.to_vec()), live.scene().checksum());
            assert_ne!(replay(Vec::new()), live.scene().checksum());
        }
    }
}
