//! What the scene knows of a behaviour: its parameters, its words and its marks. The library steers.

use std::any::Any;

use steerlab::Agent;
use steerlab::simulation::{KindId, Part, Scale};

use super::view::SceneView;
use crate::model::frame::{Colour, Frame};
use crate::model::params::Parameters;

/// What [`SteeringBehaviour::unlike_original`] says of one that is set to the C++ program's rule.
pub const SAME_RULE: &str = "Ours is set to the original’s rule, so only the numbers differ.";

/// A `parameters!` struct. Only `part` and `describe` are required.
pub trait SteeringBehaviour: Parameters + Any {
    /// The library's behaviour, set to these parameters. Its name must be the word of the `INFO`.
    fn part(&self, siblings: &Siblings) -> Part;

    fn describe(&self) -> Description;

    /// A line on how it differs from the C++ program's rule.
    fn unlike_original(&self) -> &'static str {
        "The original has no such behaviour, so both sides use our rule, each at its own speed and force."
    }

    /// Gives each of its [automatic](crate::model::params::Auto) parameters the value for this size and speed.
    fn follow_scale(&mut self, _: &Scale) {}

    /// Adds its overlay, such as a radius round the target.
    fn draw(&self, _: &SceneView, _: &mut Frame) {}

    /// Shows how it works on one vehicle, while none is selected.
    fn draw_example(&self, _: &SceneView, _vehicle: &Agent, _: &mut Frame) {}

    /// Adds marks on the selected vehicle, beside the arrow that it gets anyway.
    fn draw_selected(&self, _: &SceneView, _vehicle: &Agent, _: &mut Frame) {}

    /// What the inspector makes of the point that it steers toward, where that is not the target.
    fn aim(&self) -> Option<Aim> {
        None
    }

    /// Why it cannot do its work in this scene, if it cannot.
    fn warning(&self, _: &SceneView) -> Option<&'static str> {
        None
    }

    /// A sentence on any state that it depends on and that a trace does not hold, for `--against`.
    fn untraced(&self) -> Option<&'static str> {
        None
    }
}

/// What a behaviour may need beside its own parameters.
pub struct Siblings<'a> {
    /// The parameters of every behaviour, on or off.
    pub all: &'a [&'a dyn SteeringBehaviour],
    /// The group that it steers by in place of the target.
    pub other: Option<KindId>,
}

impl Siblings<'_> {
    pub fn get<B: SteeringBehaviour>(&self) -> &B {
        let found = self.all.iter().find_map(|&behaviour| (behaviour as &dyn Any).downcast_ref());
        found.expect("every behaviour is in the table")
    }
}

/// Makes a [`Part`] of settings that have an `other` field.
macro_rules! with_other {
    ($settings:expr, $siblings:expr) => {{
        let mut settings = $settings;
        settings.other = $siblings.other;
        settings.into()
    }};
}

/// The facts about a behaviour that never change.
pub struct BehaviourInfo {
    /// Its value of `behaviour`, and the part of its parameters' keys before the dot.
    pub word: &'static str,
    pub title: &'static str,
    /// Of its arrow in the inspector.
    pub colour: Colour,
    /// How many vehicles leave trails while it is alone.
    pub trails: TrailCount,
    pub target: TargetUse,
    /// Whether it steers by its group's `other`, if there is one. Any other behaviour that has a
    /// target does so only if none of these is on.
    pub needs_other: bool,
    /// Whether it desires nothing itself, and corrects what the others desire.
    pub corrects: bool,
    /// Whether it draws random numbers.
    pub is_random: bool,
}

impl BehaviourInfo {
    pub const fn new(word: &'static str, title: &'static str, colour: Colour) -> Self {
        Self {
            word,
            title,
            colour,
            trails: TrailCount::None,
            target: TargetUse::Ignored,
            needs_other: false,
            corrects: false,
            is_random: false,
        }
    }
}

#[derive(Clone, Copy)]
pub enum TrailCount {
    None,
    One,
    All,
}

/// What a behaviour does with the target, which decides how the target is drawn and inspected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TargetUse {
    Ignored,
    /// Vehicles head for a point that depends on it.
    Indirect,
    /// The same, and it counts beside any `other`.
    Guarded,
    Direct,
    Arrives,
    Flees,
}

pub struct Description {
    /// A sentence or two, beside the picture.
    pub caption: &'static str,
    /// A paragraph, on the help card.
    pub help: &'static str,
}

/// How the inspector shows a point that a vehicle steers by.
#[derive(Clone, Copy)]
pub struct Aim {
    /// What its distance is listed as.
    pub name: &'static str,
    /// Whether the vehicle means to stop there.
    pub arrives: bool,
}

/// Makes the enum of behaviours, and the struct of all their parameters, from rows of
/// `module::Type`. Each module has an `INFO`, and each type a parameter called `weight`.
macro_rules! behaviours {
    ($($module:ident::$type:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Behaviour {
            $($type,)+
        }

        impl Behaviour {
            pub const ALL: &[Self] = &[$(Self::$type,)+];
            pub const WORDS: &[&str] = &[$($module::INFO.word,)+];
            pub const TITLES: &[&str] = &[$($module::INFO.title,)+];

            pub fn info(self) -> &'static super::behaviour::BehaviourInfo {
                match self {
                    $(Self::$type => &$module::INFO,)+
                }
            }
        }

        $crate::model::params::parameters! {
            pub struct Behaviours {
                $(..$module: $module::$type;)+
            }
        }

        impl Behaviours {
            /// In the order of the table.
            pub fn all(&self) -> [&dyn super::behaviour::SteeringBehaviour; Behaviour::ALL.len()] {
                [$(&self.$module,)+]
            }

            pub fn follow_scale(&mut self, scale: &steerlab::simulation::Scale) {
                $(super::behaviour::SteeringBehaviour::follow_scale(&mut self.$module, scale);)+
            }

            pub fn weight(&self, behaviour: Behaviour) -> f32 {
                match behaviour {
                    $(Behaviour::$type => self.$module.weight,)+
                }
            }
        }
    };
}

pub(super) use {behaviours, with_other};
