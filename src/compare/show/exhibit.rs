//! The things that `--show` can show, and their number keys.

use super::histogram::Histogram;
use super::outlines::Outlines;
use super::paths::{Paths, Source};
use super::unrecorded::Unrecorded;
use crate::compare::{Ours, Tolerance, pacman, steering};
use crate::input::InputError;
use crate::names;
use crate::scenes::steering::Behaviour;
use crate::scenes::{self, SceneInfo};
use crate::sim::Subject;

#[derive(Clone, Copy)]
pub enum Exhibit {
    Paths(&'static steering::Recording),
    Wander,
    Flee,
    Hunt,
    Game(&'static pacman::Recording),
    Frogger,
}

impl Exhibit {
    /// A number key brings the first that has it.
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (steering::RECORDINGS.iter().map(Self::Paths))
            .chain([Self::Wander, Self::Flee, Self::Hunt])
            .chain(pacman::RECORDINGS.iter().map(Self::Game))
            .chain([Self::Frogger])
    }

    /// The one called `name`, or else the first that the command line is about.
    pub fn find(name: Option<&str>, ours: &Ours) -> Result<Self, InputError> {
        let behaviour = steering::chosen(ours)?;
        let asked = Vec::from_iter(Self::all().filter(|exhibit| {
            ours.is_about(exhibit.scene())
                && behaviour.is_none_or(|behaviour| behaviour.digit() == exhibit.digit())
        }));
        let Some(name) = name else { return Ok(asked[0]) };
        let found = names::find("recording", name, &asked, |exhibit| exhibit.name());
        found.copied().map_err(|problem| InputError::at("--recording", problem))
    }

    pub(super) fn on_key(digit: u8) -> Option<Self> {
        Self::all().find(|exhibit| exhibit.digit() == Some(digit))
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

    pub(super) fn build(self, ours: &Ours, tolerance: Tolerance) -> Box<dyn Subject> {
        match self {
            Self::Paths(recording) => {
                Box::new(Paths::new(recording.case(ours, tolerance), Source::Original))
            }
            Self::Wander => Box::new(Unrecorded::wander(ours)),
            Self::Flee => Box::new(Unrecorded::flee(ours)),
            Self::Hunt => Box::new(Histogram::new(ours)),
            Self::Game(recording) => Box::new(Outlines::new(recording, ours, tolerance)),
            Self::Frogger => Box::new(Unrecorded::frogger(ours)),
        }
    }
}
