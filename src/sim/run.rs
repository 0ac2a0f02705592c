//! One run of a scenario. Scripts and the window both act on a scene through this alone.

use crate::ai::flock::SimdLevel;
use crate::event::{Event, Keys, Timed};
use crate::params::Applies;
use crate::scenario::Scenario;
use crate::scenes::{Scene, Setup};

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
        Self {
            scene: scenario.params.build(&setup),
            setup,
            tick: 0,
            keys: Keys::default(),
            events: scenario.events.clone(),
            happened: 0,
        }
    }

    pub fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    pub fn step(&mut self) {
        self.apply_due_events();
        self.scene.step(self.tick, self.keys);
        self.tick += 1;
    }

    /// Records an event on the present tick. It shows at once, even while nothing steps.
    pub fn inject(&mut self, event: Event) {
        let after_due = self.events.partition_point(|timed| timed.tick <= self.tick);
        self.events.insert(after_due, Timed { tick: self.tick, event });
        self.apply_due_events();
    }

    fn apply_due_events(&mut self) {
        while let Some(timed) =
            self.events.get(self.happened).filter(|timed| timed.tick <= self.tick)
        {
            match &timed.event {
                Event::Hold(keys) => self.keys = *keys,
                Event::Set(change) => match change.declaration().applies {
                    Applies::Live => self.scene.apply(change),
                    Applies::Restart => {
                        let mut params = self.scene.parameters().boxed();
                        params.apply(change);
                        self.scene = params.build(&self.setup);
                    }
                },
            }
            self.happened += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::{Frame, Overlays};
    use crate::scenes::{Gesture, SCENES};

    fn scenarios() -> impl Iterator<Item = Scenario> {
        SCENES.iter().map(|scene| Scenario::from_preset(scene, &scene.presets[0]))
    }

    /// Presses every key of the scene's menu in turn, calling `between` after every tick.
    fn play(scenario: &Scenario, mut between: impl FnMut(&Run)) -> Run {
        let mut run = Run::new(scenario, SimdLevel::default());
        for (entry, keys) in scenario.scene.menu.iter().zip(["wd", "", "a"].iter().cycle()) {
            run.inject(Event::Hold(keys.parse().unwrap()));
            run.inject(Event::Set(run.scene().interpret(Gesture::Choose(entry.digit)).unwrap()));
            for _ in 0..30 {
                run.step();
                between(&run);
            }
        }
        run
    }

    #[test]
    fn looking_at_a_run_does_not_change_it() {
        for scenario in scenarios() {
            let watched = play(&scenario, |run| {
                run.scene().draw(&mut Frame::default(), Overlays::Shown);
                run.scene().measures();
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
