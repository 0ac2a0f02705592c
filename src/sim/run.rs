//! One run of a scenario. Scripts and the window both act on a scene through this alone.

use crate::ai::flock::SimdLevel;
use crate::event::{Event, Keys, Timed};
use crate::scenario::Scenario;
use crate::scenes::{Placeable, Scene, Setup};

pub struct Run {
    scene: Box<dyn Scene>,
    setup: Setup,
    tick: u64,
    keys: Keys,
    /// Those that have happened, then those still to come.
    events: Vec<Timed>,
    happened: usize,
}

impl Run {
    pub fn new(scenario: &Scenario, simd: SimdLevel) -> Self {
        let setup = Setup { seed: scenario.seed.unwrap_or(0), start: scenario.start.clone(), simd };
        let mut run = Self {
            scene: scenario.params.build(&setup),
            setup,
            tick: 0,
            keys: Keys::default(),
            events: scenario.events.clone(),
            happened: 0,
        };
        run.apply_live_events();
        run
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
        self.apply_due_events();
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

    /// Records an event on the present tick. It shows at once, even while nothing steps.
    pub fn inject(&mut self, event: Event) {
        let after_due = self.events.partition_point(|timed| timed.tick <= self.tick);
        self.events.insert(after_due, Timed { tick: self.tick, event });
        self.apply_due_events();
    }

    fn due_events(&self) -> impl Iterator<Item = &Event> {
        let to_come = self.events[self.happened..].iter();
        to_come.take_while(|timed| timed.tick <= self.tick).map(|timed| &timed.event)
    }

    fn apply_due_events(&mut self) {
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
    use crate::scenes::{Gesture, SCENES};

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
                assert_eq!(run.scene().measures().len(), scenario.scene.measures.len());
                run.scene().trace(run.keys(), &mut |_| Ok(())).unwrap();
            });
            assert_eq!(watched.scene().checksum(), play(&scenario, |_| {}).scene().checksum());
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
            assert_eq!(replay(live.events.clone()), live.scene().checksum());
            assert_ne!(replay(Vec::new()), live.scene().checksum());
        }
    }
}
