//! A scene that somebody is playing with: their input becomes its events, or starts another run.

use std::hash::{BuildHasher, RandomState};

use steerlab::SimdLevel;

use super::held_keys::HeldKeys;
use super::lab::{Lab, Message, News};
use super::report::{self, Status};
use super::run::Run;
use super::selection::Selection;
use super::setups::Setups;
use super::study::Study;
use super::subject::{Command, Input, Reaction, Subject, Travel};
use super::tally::Tally;
use super::timeline::Verdict;
use crate::event::{Event, Keys};
use crate::frame::{Frame, Overlays};
use crate::numbers::grouped;
use crate::params::Change;
use crate::scenario::Scenario;
use crate::scenes::{self, Gesture, SceneInfo};

pub struct Play {
    setups: Setups,
    simd: SimdLevel,
    study: Study,
    /// The levels before this run, since the setup last changed.
    tally: Tally,
    /// The level that has just ended and the tally before it, so that it can still be gone back into.
    last_level: Option<(Study, Tally)>,
    held: HeldKeys,
    plots_are_watched: bool,
    news: Option<News>,
}

impl Play {
    pub fn new(mut scenario: Scenario, simd: SimdLevel) -> Self {
        scenario.seed.get_or_insert_with(fresh_seed);
        let mut play = Self {
            study: Study::new(&scenario, simd),
            tally: Tally::new(scenario.scene),
            setups: Setups::new(scenario),
            simd,
            last_level: None,
            held: HeldKeys::default(),
            plots_are_watched: true,
            news: None,
        };
        play.announce_verdict();
        play
    }

    pub(super) fn run(&self) -> &Run {
        self.study.run()
    }

    fn scene(&self) -> &'static SceneInfo {
        self.setups.present.scene
    }

    fn hold(&mut self, down: Keys) {
        // A press takes over from a replay or a script. Merely letting go of a key must not.
        if self.held.change_to(down) {
            self.study.inject(Event::Hold(self.held.for_next_tick()));
        }
    }

    /// Makes the run hold the keys that are really down, unless a replay or a script has them.
    fn hand_back_keys(&mut self) {
        let (theirs, ours, timeline) =
            (self.run().keys(), self.held.for_next_tick(), &self.study.timeline);
        let is_scripted = || theirs != Keys::default() && theirs == timeline.scripted_keys();
        if theirs != ours && !timeline.is_replaying() && !is_scripted() {
            self.study.inject(Event::Hold(ours));
        }
    }

    fn follow(&mut self, gesture: Gesture) -> Reaction {
        let mut reaction = Reaction::CarriedOn;
        if let Gesture::Choose(digit) | Gesture::Toggle(digit) = gesture
            && let Some(scene) = scenes::on_key(digit)
        {
            reaction = self.obey(Command::Scene(scene));
        }
        self.study.arrive();
        if let Some(change) = self.run().interpret(gesture) {
            // Where the target was last put is no part of the setup.
            if !matches!(gesture, Gesture::Point(_)) {
                self.setups.note_tuned(change.declaration().key);
            }
            self.set(change);
        }
        reaction
    }

    fn set(&mut self, change: Change) {
        if let Err(problem) = self.study.timeline.allows(&change) {
            return self.tell(Message::warning(problem.to_string()));
        }
        self.study.inject(Event::Set(change));
        self.forget_levels();
    }

    fn obey(&mut self, command: Command) -> Reaction {
        let Scenario { scene, preset, .. } = self.setups.present;
        match command {
            Command::Restart => {
                self.begin_run(|_| {});
                return Reaction::Restarted;
            }
            Command::NewSeed => return self.obey(Command::Seed(fresh_seed())),
            Command::Seed(seed) => return self.start_afresh(|setups| setups.reseed(seed)),
            // With one preset, this would only throw away what the user has set.
            Command::NextPreset if scene.presets.len() > 1 => {
                return self.obey(Command::Preset(scene.place_after(preset)));
            }
            Command::Preset(index) => return self.start_afresh(|it| it.choose_preset(index)),
            Command::Scene(next) if next.name != scene.name => {
                return self.start_afresh(|setups| setups.switch_to(next));
            }
            Command::Travel(travel) => self.travel(travel),
            Command::Pick { at, reach } => {
                self.study
                    .select(self.run().scene().interactive().and_then(|it| it.pick(at, reach)));
            }
            Command::Select(id) => self.study.select(id),
            Command::Plot(are_watched) => self.plots_are_watched = are_watched,
            _ => {}
        }
        Reaction::CarriedOn
    }

    fn travel(&mut self, travel: Travel) {
        let from = i128::from(self.study.timeline.bound_for());
        let mut goal = match travel {
            Travel::To(tick) => tick.into(),
            Travel::Ticks(ticks) => from + i128::from(ticks),
            Travel::Seconds(seconds) => {
                from + (seconds / self.scene().tick_seconds).round() as i128
            }
        };
        if let Some((level, tally)) = self.last_level.take_if(|_| goal < 0) {
            goal += i128::from(level.timeline.end());
            self.setups.reseed(level.run().seed());
            let selected = self.selected();
            (self.study, self.tally) = (level, tally);
            self.study.select(selected);
        }
        self.study.timeline.set_out(goal.clamp(0, u64::MAX.into()) as u64);
    }

    /// Another setup, whose levels are counted from none.
    fn start_afresh(&mut self, change: impl FnOnce(&mut Setups)) -> Reaction {
        let scene = self.scene();
        self.begin_run(change);
        self.forget_levels();
        if self.scene().name == scene.name {
            return Reaction::Restarted;
        }
        self.study.select(None);
        Reaction::ChangedScene
    }

    fn forget_levels(&mut self) {
        (self.tally, self.last_level) = (Tally::new(self.scene()), None);
    }

    fn next_level(&mut self) {
        let (tally, seed) = (self.tally.clone(), self.run().seed().wrapping_add(1));
        self.tally.add(self.run().scene().outcome());
        self.last_level = Some((self.begin_run(|setups| setups.reseed(seed)), tally));
    }

    /// Returns the run that it puts an end to.
    fn begin_run(&mut self, change: impl FnOnce(&mut Setups)) -> Study {
        self.setups.keep_tuning(self.study.run().scene().config());
        change(&mut self.setups);
        self.setups.present.seed.get_or_insert_with(fresh_seed);
        let mut study = Study::new(&self.setups.present, self.simd);
        study.select(self.selected());
        let ended = std::mem::replace(&mut self.study, study);
        self.held.forget_taps();
        self.announce_verdict();
        ended
    }

    fn selected(&self) -> Option<u32> {
        self.study.selection.as_ref().map(Selection::id)
    }

    fn announce_verdict(&mut self) {
        let Some(verdict) = self.study.timeline.take_verdict() else { return };
        let tick = grouped(self.run().tick());
        self.tell(match verdict {
            Verdict::Matches => {
                Message::note(format!("The saved run ends at tick {tick}, on its checksum"))
            }
            Verdict::Differs => Message::warning(format!(
                "The checksum at tick {tick} differs from the one that was saved"
            )),
        });
    }

    fn tell(&mut self, message: Message) {
        let number = self.news.as_ref().map_or(0, |news| news.number + 1);
        self.news = Some(News { number, message });
    }
}

impl Subject for Play {
    fn step(&mut self) {
        self.study.arrive();
        if self.is_finished() {
            return;
        }
        self.hand_back_keys();
        self.study.step(self.plots_are_watched);
        self.held.forget_taps();
        self.announce_verdict();
        if self.scene().tally.is_some() && self.run().scene().is_finished() {
            self.next_level();
        }
    }

    fn is_finished(&self) -> bool {
        // A level that is still is followed by the next, and a journey may lead to a livelier tick.
        let goes_on = self.scene().tally.is_some() || self.study.timeline.progress().is_some();
        !goes_on && self.run().scene().is_finished()
    }

    fn handle(&mut self, input: Input) -> Reaction {
        match input {
            Input::Hold(keys) => self.hold(keys),
            Input::Gesture(gesture) => return self.follow(gesture),
            Input::Tune(key, value) => {
                self.study.arrive();
                match self.run().scene().config().change(key, &value) {
                    Ok(change) => {
                        self.setups.note_tuned(key);
                        self.set(change);
                    }
                    Err(problem) => self.tell(Message::warning(problem)),
                }
            }
            Input::Open(scenario) => {
                self.start_afresh(|setups| setups.open(*scenario));
                return Reaction::ChangedScene;
            }
            Input::Command(command) => return self.obey(command),
        }
        Reaction::CarriedOn
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        let selection = self.study.selection.as_ref();
        let overlays = match (overlays, selection) {
            (Overlays::Shown, Some(_)) => Overlays::NoExample,
            _ => overlays,
        };
        report::draw(self.run(), self.tally.clone(), overlays, frame);
        if let Some(selection) = selection {
            selection.inspect(self.run(), frame);
        }
    }

    fn status(&self) -> Status {
        Status::of(&self.setups.present, self.run().tick())
    }

    fn lab(&self) -> Option<Lab> {
        let timeline = &self.study.timeline;
        Some(Lab {
            scene: self.scene(),
            preset: self.setups.present.preset,
            params: dyn_clone::clone_box(self.run().scene().config()),
            end: timeline.end(),
            journey: timeline.progress().map(|done| (timeline.bound_for(), done)),
            plots: self.study.plots.around(self.run().tick()),
            news: self.news.clone(),
        })
    }

    fn recording(&mut self) -> Option<Scenario> {
        self.study.arrive();
        Some(self.study.timeline.recording())
    }

    fn do_chore(&mut self) -> bool {
        let did_any = self.study.do_chore(self.plots_are_watched);
        self.announce_verdict();
        did_any
    }
}

/// Short enough to read off the screen and type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

#[cfg(test)]
mod tests;
