//! The comparisons that `--show` can show, in one window. The number keys are those of the scenes.

use super::histogram::HuntComparison;
use super::outlines::PacmanComparison;
use super::paths::{PathComparison, Source};
use super::unrecorded::UnrecordedScene;
use crate::lab::compare::{CompareSetup, Tolerance, pacman, steering};
use crate::lab::sim::{Command, Input, InputEffect, PanelData, Playable, Status, fresh_seed};
use crate::model::frame::{Frame, Overlays};
use crate::scenes::steering::Behaviour;
use crate::scenes::{self, Gesture, SceneInfo};
use crate::text::input::InputError;
use crate::text::names;

#[derive(Clone, Copy)]
pub enum Comparison {
    Paths(&'static steering::Recording),
    Wander,
    Flee,
    Hunt,
    Game(&'static pacman::Recording),
    Frogger,
}

impl Comparison {
    /// A number key selects the first of these that is on that key.
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (steering::RECORDINGS.iter().map(Self::Paths))
            .chain([Self::Wander, Self::Flee, Self::Hunt])
            .chain(pacman::RECORDINGS.iter().map(Self::Game))
            .chain([Self::Frogger])
    }

    /// The one called `name`, or else the first that the command line is about.
    pub fn find(name: Option<&str>, ours: &CompareSetup) -> Result<Self, InputError> {
        let behaviour = steering::chosen(ours)?;
        let asked = Vec::from_iter(Self::all().filter(|comparison| {
            ours.is_about(comparison.scene())
                && behaviour.is_none_or(|behaviour| behaviour.digit() == comparison.digit())
        }));
        let Some(name) = name else { return Ok(asked[0]) };
        let found = names::find("recording", name, &asked, |comparison| comparison.name());
        found.copied().map_err(|problem| InputError::at("--recording", problem))
    }

    pub(super) fn on_key(digit: u8) -> Option<Self> {
        Self::all().find(|comparison| comparison.digit() == Some(digit))
    }

    /// The next on the same number key, if there is another.
    pub(super) fn next(self) -> Option<Self> {
        let on_key = Self::all().filter(|other| other.digit() == self.digit());
        let next = on_key.cycle().skip_while(|other| other.name() != self.name()).nth(1);
        next.filter(|next| next.name() != self.name())
    }

    /// Whether it plays one recording back.
    pub(super) fn is_recording(self) -> bool {
        matches!(self, Self::Paths(_) | Self::Game(_))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Paths(recording) => recording.name,
            Self::Game(recording) => recording.name,
            Self::Wander => Behaviour::Wander.word(),
            Self::Flee => Behaviour::Flee.word(),
            Self::Hunt | Self::Frogger => self.scene().name,
        }
    }

    pub(super) fn scene(self) -> &'static SceneInfo {
        match self {
            Self::Paths(_) | Self::Wander | Self::Flee => &scenes::steering::INFO,
            Self::Hunt => &scenes::hunt::INFO,
            Self::Game(_) => &scenes::pacman::INFO,
            Self::Frogger => &scenes::frogger::INFO,
        }
    }

    fn digit(self) -> Option<u8> {
        match self {
            Self::Paths(recording) => recording.behaviour.digit(),
            Self::Wander => Behaviour::Wander.digit(),
            Self::Flee => Behaviour::Flee.digit(),
            Self::Hunt | Self::Game(_) | Self::Frogger => Some(self.scene().menu[0].digit),
        }
    }

    /// Where a picture is taken, unless it ends first.
    pub fn last_tick(self) -> u64 {
        match self {
            Self::Wander | Self::Flee | Self::Frogger => self.scene().default_ticks,
            Self::Paths(_) | Self::Hunt | Self::Game(_) => u64::MAX,
        }
    }

    pub(super) fn build(self, ours: &CompareSetup, tolerance: Tolerance) -> Box<dyn Playable> {
        match self {
            Self::Paths(recording) => {
                Box::new(PathComparison::new(recording.case(ours, tolerance), Source::Original))
            }
            Self::Wander => Box::new(UnrecordedScene::wander(ours)),
            Self::Flee => Box::new(UnrecordedScene::flee(ours)),
            Self::Hunt => Box::new(HuntComparison::new(ours)),
            Self::Game(recording) => Box::new(PacmanComparison::new(recording, ours, tolerance)),
            Self::Frogger => Box::new(UnrecordedScene::frogger(ours)),
        }
    }
}

pub struct ComparisonViewer {
    ours: CompareSetup,
    tolerance: Tolerance,
    comparison: Comparison,
    shown: Box<dyn Playable>,
}

impl ComparisonViewer {
    pub fn new(comparison: Comparison, ours: CompareSetup, tolerance: Tolerance) -> Self {
        Self { shown: comparison.build(&ours, tolerance), ours, tolerance, comparison }
    }
}

impl Playable for ComparisonViewer {
    fn step(&mut self) {
        self.shown.step();
    }

    fn is_finished(&self) -> bool {
        self.shown.is_finished()
    }

    fn handle(&mut self, input: Input) -> InputEffect {
        let next = match input {
            Input::Gesture(Gesture::Choose(digit) | Gesture::Toggle(digit)) => {
                Comparison::on_key(digit)
            }
            Input::Command(Command::NextPreset) => self.comparison.next(),
            Input::Command(Command::Restart) => Some(self.comparison),
            Input::Tune(key, value) => {
                self.ours.tune(self.comparison.scene(), &key, &value).map(|()| self.comparison)
            }
            Input::Command(Command::NewSeed) => {
                self.ours.seed = fresh_seed();
                Some(self.comparison)
            }
            _ => None,
        };
        let Some(next) = next else { return InputEffect::None };
        let same_scene = next.scene().name == self.comparison.scene().name;
        (self.comparison, self.shown) = (next, next.build(&self.ours, self.tolerance));
        if same_scene { InputEffect::Restarted } else { InputEffect::ChangedScene }
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        self.shown.draw(frame, overlays);
        if self.comparison.is_recording() {
            let names =
                [("Preset", self.shown.status().preset), ("Recording", self.comparison.name())];
            frame.caption.figures.splice(..0, names.map(|(kind, name)| (kind, name.into())));
        }
    }

    fn lab(&self) -> Option<PanelData> {
        self.shown.lab()
    }

    fn status(&self) -> Status {
        Status {
            next_recording: self.comparison.next().map(Comparison::name),
            ..self.shown.status()
        }
    }
}
