//! What a behaviour supplies to the scene.

use std::any::Any;

use dyn_clone::DynClone;
use glam::Vec2;
use steerlab::Agent;
use steerlab::flock::Moved;

use super::context::{SceneView, TickContext};
use super::scale::Scale;
use crate::frame::{Colour, Frame};
use crate::gpu::StepInputs;
use crate::params::Parameters;

/// One behaviour of the scene. Only `steer` and `describe` are required.
///
/// It is a `parameters!` struct. While the behaviour is on, the scene runs a copy of that struct,
/// so any state of its own goes there too. The copy is in snapshots, and is dropped when it goes
/// off.
pub trait SteeringBehaviour: Parameters + Any + DynClone + Send + Sync {
    /// What it wants of one vehicle, before its weight. With `#[inline(always)]`, the checks of its
    /// parameters are made once for a batch.
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2;

    fn describe(&self) -> Description;

    /// Gives each of its [automatic](crate::params::Auto) parameters the value for this size and speed.
    fn follow_scale(&mut self, _: &Scale) {}

    /// Updates its state, before any vehicle is steered. `all` has the parameters of every
    /// behaviour, on or off, for [`params_of`].
    fn before_tick(&mut self, _: &SceneView, _all: &[&dyn SteeringBehaviour]) {}

    /// The same, for a tick that the CPU will do. The GPU keeps such state itself.
    fn before_cpu_tick(&mut self, _vehicles: &[Agent], _count: usize) {}

    /// Gives its parameters and state to its file in shaders/compute/behaviours, if it has one.
    fn set_gpu_inputs(&self, _: &mut StepInputs, _: &TickContext) {}

    /// Changes some vehicles after they have moved, and before the world's edges are applied.
    fn after_move(&self, _before: &[Agent], _moved: &mut Moved, _: &TickContext) {}

    /// A weight of separation, which the flock's kernel then applies for it.
    fn separation(&self) -> f32 {
        0.0
    }

    /// The share of the flock's steer that it leaves to a vehicle, if it ever takes any.
    fn flock_share(&self, _vehicle: &Agent, _: &TickContext) -> Option<f32> {
        None
    }

    /// Whether its parameters make it avoid the walls, even if its `INFO` does not.
    fn avoids_walls(&self) -> bool {
        false
    }

    /// The bytes of its state that grow with the number of vehicles.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Adds its overlay, such as a radius round the target.
    fn draw(&self, _: &SceneView, _: &mut Frame) {}

    /// Shows how it works on one vehicle, while none is selected.
    fn draw_example(&self, _: &SceneView, _vehicle: &Agent, _: &mut Frame) {}

    /// Adds marks on the selected vehicle, beside the arrow that it gets anyway.
    fn draw_selected(&self, _: &SceneView, _vehicle: &Agent, _: &mut Frame) {}

    /// A point other than the target that the vehicle steers by, for the inspector.
    fn goal(&self, _vehicle: &Agent, _: &TickContext) -> Option<Goal> {
        None
    }

    /// Where the vehicle is bound. Avoid takes no notice of what is beyond that.
    fn destination(&self, _vehicle: &Agent, _: &TickContext) -> Option<Vec2> {
        None
    }

    /// Why it has stopped a vehicle, or holds it back, for the inspector.
    fn reason(&self, _vehicle: &Agent, _: &TickContext) -> Option<&'static str> {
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

    /// [`Self::steer`] for a whole batch. Each behaviour gets its own copy of this loop, with its
    /// steer inlined, so there is one dynamic call for a batch and not one for a vehicle.
    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        fill(steers, vehicles, |it| self.steer(it, tick));
    }
}

dyn_clone::clone_trait_object!(SteeringBehaviour);

/// Works out a steer for each vehicle, one by one.
#[inline(always)]
pub fn fill(steers: &mut [Vec2], vehicles: &[Agent], steer: impl Fn(&Agent) -> Vec2) {
    for (out, vehicle) in steers.iter_mut().zip(vehicles) {
        *out = steer(vehicle);
    }
}

/// The parameters of another behaviour.
pub fn params_of<'a, B: SteeringBehaviour>(all: &[&'a dyn SteeringBehaviour]) -> &'a B {
    let found = all.iter().find_map(|&behaviour| (behaviour as &dyn Any).downcast_ref());
    found.expect("every behaviour is in the table")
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
    /// Whether it heeds its group's `other`, if there is one. Any other behaviour does so only if
    /// none of these is on.
    pub heeds_other: bool,
    pub edges: EdgeAvoidance,
    pub role: Role,
    /// Whether it stops on the target. Under ORCA, a crowd then settles round that.
    pub settles: bool,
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
            heeds_other: false,
            edges: EdgeAvoidance::None,
            role: Role::WantsVelocity,
            settles: false,
            is_random: false,
        }
    }
}

/// How a behaviour takes part in a mix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// With no cap, its steer reaches the velocity that it wants.
    WantsVelocity,
    /// What it wants depends on the vehicle's own motion, so its steer makes sense only with a cap.
    Nudges,
    /// It wants nothing itself, and changes what the others want.
    Corrects,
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

/// What vehicles turn away from while a behaviour is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgeAvoidance {
    None,
    /// The fence of an open world.
    Fence,
    /// That, or the walls of a world whose edges bounce.
    WallsAndFence,
}

pub struct Description {
    /// A sentence or two, beside the picture.
    pub caption: &'static str,
    /// A paragraph, on the help card.
    pub help: &'static str,
}

/// A point that the inspector draws a line to.
pub struct Goal {
    /// What its distance is listed as.
    pub name: &'static str,
    pub point: Vec2,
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

        $crate::params::parameters! {
            pub struct Behaviours {
                $(..$module: $module::$type;)+
            }
        }

        impl Behaviours {
            /// In the order of the table.
            pub fn all(&self) -> [&dyn super::behaviour::SteeringBehaviour; Behaviour::ALL.len()] {
                [$(&self.$module,)+]
            }

            pub fn follow_scale(&mut self, scale: &super::scale::Scale) {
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

pub(super) use behaviours;
