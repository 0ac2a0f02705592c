//! What a scene supplies to the rest of the program.

use std::any::Any;
use std::fmt::Display;
use std::io;
use std::sync::Arc;

use dyn_clone::DynClone;
use glam::Vec2;
use rayon::prelude::*;
use steerlab::random::hash;
use steerlab::rules::{Mistake, Rules};
use steerlab::{Agent, Flock, SimdLevel};

use super::{Decision, DeviceSwitch, Edit, Interactive, Measure, TickMonitor};
use crate::model::event::{Event, Keys};
use crate::model::frame::{Frame, Layer, Overlays};
use crate::model::params::{Change, Parameters, Value};
use crate::model::rules::{Manual, RuleSet};
use crate::text::input::Remark;
use crate::text::names;

/// A scene's parameters, from which it can be built.
pub trait SceneConfig: Parameters + Any + DynClone + Send + Sync {
    /// Refuses values that are each allowed, but with which the scene cannot be set up.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    /// Refuses those that make no sense together at any time.
    fn check_live(&self) -> Result<(), String> {
        Ok(())
    }

    /// The changes of [`COUNT`] that make room for just these agents.
    fn counts_of(&self, start: &Start) -> Result<Vec<Change>, String> {
        Ok(vec![self.change(COUNT, &(start.vehicles.len() as i64).into())?])
    }

    /// Whether its counts are those of `start`.
    fn fits(&self, start: &Start) -> bool {
        let is_set =
            |it: &Change| self.setting(&it.key()).is_some_and(|set| set.value() == it.value());
        self.counts_of(start).is_ok_and(|counts| counts.iter().all(is_set))
    }

    /// Turns on any quirk of the original program that no parameter stands for.
    fn act_as_original(&mut self) {}

    /// A line on how its rules differ from those of the original program, which has `theirs`.
    fn unlike_original(&self, _theirs: &dyn SceneConfig) -> String {
        String::new()
    }

    /// Makes a game that needs a player go on without one, until a key is pressed.
    fn play_itself(&mut self) {}

    /// If not, one of its number keys first opens what it would from another scene.
    fn heeds_number_keys(&self) -> bool {
        true
    }

    /// `Some(self)` for a scene whose world can be edited with the mouse.
    fn editable(&self) -> Option<&dyn Editable> {
        None
    }

    /// What it uses that cannot run on the GPU, if anything.
    fn gpu_lacks(&self) -> Option<String> {
        Some("this scene".into())
    }

    /// `Some` for a scene whose agents can follow rules that a file gives.
    fn rules(&self) -> Option<&RuleSet> {
        None
    }

    /// Refuses rules that are well formed, and that its agents still cannot run.
    fn check_rules(&self, _: &Arc<Rules>) -> Result<(), Mistake> {
        Ok(())
    }

    /// They have passed that check.
    fn set_rules(&mut self, _: RuleSet) {}

    /// The words that they can be written in.
    fn rules_manual(&self) -> Option<Manual> {
        None
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene>;
}

pub trait Editable {
    /// The changes that `edit` comes to. Each has only the items of a list that differ.
    fn edited(&self, edit: &Edit) -> Result<Vec<Change>, String>;

    /// Whether all that the editor can change is the same in both.
    fn has_drawing_of(&self, other: &dyn SceneConfig) -> bool;

    /// Marks what the tool can take hold of, and what is under the edit's first point.
    fn draw_handles(&self, edit: &Edit, layer: &mut Layer);

    /// Marks what `edit` would add or remove.
    fn draw_preview(&self, edit: &Edit, layer: &mut Layer);

    /// Behaviours that make agents steer by what is drawn, each with whether it is on.
    fn switches(&self) -> Vec<(&'static str, bool)>;
}

dyn_clone::clone_trait_object!(SceneConfig);

/// Such as "sight is 9, and not 5", for each parameter that `ours` has another value of.
pub fn unlike_settings(ours: &dyn SceneConfig, theirs: &dyn SceneConfig) -> Vec<String> {
    let unlike = |key: &str| {
        let [ours, theirs] = [ours.setting(key)?, theirs.setting(key)?].map(|it| it.as_typed());
        (ours != theirs).then(|| {
            format!("{key} is {}, and not {}", names::shorten(&ours), names::shorten(&theirs))
        })
    };
    ours.declarations().iter().filter_map(|it| unlike(it.key)).collect()
}

impl dyn SceneConfig {
    /// Refuses an event that would have no effect on these parameters, or does not fit them.
    pub fn check_event(&self, event: &Event) -> Result<(), String> {
        let Event::Set(change) = event else { return Ok(()) };
        self.check_used(&change.key()).and(change.check_against(self))
    }

    /// Refuses its rules as an edit would leave them.
    pub fn check_own_rules(&self, rules: &RuleSet) -> Result<(), String> {
        rules.iter().try_for_each(|(_, it)| self.check_rules(it)).map_err(|it| it.problem)
    }

    /// What the scene's vehicles do, and those of each group that has behaviours of its own.
    pub fn behaviours(&self) -> Vec<Value> {
        let own = self.group_settings().into_iter().filter(|it| it.declaration().key == BEHAVIOUR);
        self.setting(BEHAVIOUR).into_iter().chain(own).map(|it| it.value().clone()).collect()
    }

    /// Makes whatever change `event` makes to the parameters or the rules.
    pub fn apply_event(&mut self, event: &Event) {
        match event {
            Event::Hold(_) => {}
            Event::Set(change) => self.apply(change),
            Event::Rules(change) => {
                if let Some(changed) = self.rules().map(|rules| rules.changed(change)) {
                    self.set_rules(changed);
                }
            }
        }
    }
}

/// What a scene starts from, beside its parameters.
#[derive(Clone, Default)]
pub struct Setup {
    pub seed: u64,
    pub start: Option<Arc<Start>>,
    /// It changes the speed, never the result.
    pub simd: SimdLevel,
    pub device: DeviceSwitch,
    /// A scene whose ticks can be slow reports their progress to this.
    pub monitor: TickMonitor,
}

/// The key of what steering's vehicles do.
pub const BEHAVIOUR: &str = "behaviour";

/// The key of the number of agents, which a start sets.
pub const COUNT: &str = "count";

/// Agents to use in place of random ones. Each list is by id.
#[derive(Default)]
pub struct Start {
    pub vehicles: Vec<Placement>,
    /// Empty if none has a goal.
    pub goals: Vec<Option<Vec2>>,
    /// Each is an index among the scene's groups. Empty if the file does not say.
    pub groups: Vec<u8>,
    /// What the user should be told of how its file was read.
    pub remarks: Vec<Remark>,
}

/// An agent as a trace has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec2,
    pub velocity: Vec2,
}

pub type Replay = Box<dyn FnOnce() -> Box<dyn Scene> + Send>;

/// A running simulation. A clone is a snapshot, and must go on exactly as the scene would. Only
/// `apply` and `step` take `&mut self`, so looking at a scene never alters a result.
pub trait Scene: Any + DynClone + Send + Sync {
    /// The parameters as they are now.
    fn config(&self) -> &(dyn SceneConfig + 'static);

    /// Applies a change that needs no restart.
    fn apply(&mut self, change: &Change);

    /// Goes on under other rules, if its parameters have any.
    fn set_rules(&mut self, _: RuleSet) {}

    /// What was decided in the step that led to this tick.
    fn decisions(&self) -> Vec<Decision> {
        Vec::new()
    }

    /// Goes from `tick` to the next.
    fn step(&mut self, tick: u64, keys: Keys);

    /// Follows a step that a GPU may have done. A driver's reset destroys what is on the GPU, so
    /// this is the way to make the scene again on the CPU, as that step left it.
    fn set_replay(&mut self, _: Replay) {}

    /// Adds to an empty frame.
    fn draw(&self, frame: &mut Frame, overlays: Overlays);

    /// In the order of their names in [`SceneInfo::measures`](super::SceneInfo::measures).
    fn measures(&self) -> Vec<Measure>;

    /// This tick's rows of a trace. `keys` are those held for the step to the next.
    fn trace(&self, keys: Keys, row: &mut TraceRow) -> io::Result<()>;

    /// A hash of where the agents are and how they move. Saved runs depend on what goes into it.
    fn checksum(&self) -> u64;

    /// Whether it differs from a scene with the same checksum in some way that a viewer would see.
    fn visibly_differs(&self, _other: &dyn Scene) -> bool {
        false
    }

    /// The bytes in a clone that grow with the number of agents or of ticks.
    fn heap_bytes(&self) -> usize;

    /// What its clones share with it until it is edited, if that may be large.
    fn level(&self) -> Option<Level> {
        None
    }

    /// A clone that takes over the large buffers of an older one. Freeing and allocating those over
    /// and over leaves the allocator holding memory that it never uses again.
    /// `None` for a scene that has no such buffers.
    fn clone_reusing(&self, _spare: Box<dyn Scene>) -> Option<Box<dyn Scene>> {
        None
    }

    /// Something that a run without a window should say as it ends.
    fn warning(&self) -> Option<String> {
        None
    }

    /// `None` until a game has ended, and always for a scene that is no game.
    fn ending(&self) -> Option<Ending> {
        None
    }

    /// `Some(self)` for a scene whose agents can be clicked and inspected.
    fn interactive(&self) -> Option<&dyn Interactive> {
        None
    }
}

dyn_clone::clone_trait_object!(Scene);

impl dyn Scene {
    pub fn outcome(&self) -> Option<&'static str> {
        self.ending().map(|ending| ending.outcome)
    }

    pub fn is_finished(&self) -> bool {
        self.ending().is_some_and(|ending| ending.is_finished)
    }
}

/// The memory of a scene's solids.
#[derive(Clone, Copy)]
pub struct Level {
    /// The same for clones that share it.
    pub address: usize,
    pub bytes: usize,
}

/// How a game ended.
#[derive(Clone, Copy)]
pub struct Ending {
    /// One of [`SceneInfo::outcomes`](super::SceneInfo::outcomes).
    pub outcome: &'static str,
    /// Whether there is nothing more to watch. A game may have an outcome and still be moving.
    pub is_finished: bool,
}

/// Takes the cells of one row of a trace.
pub type TraceRow<'a> = dyn FnMut(&[&dyn Display]) -> io::Result<()> + 'a;

/// The checksum of a flock's ids, positions and velocities. It is a sum of one hash for each agent,
/// so the order that they are stored in does not matter. `scene_id` turns the flock's ids into the
/// scene's.
pub fn flock_checksum(flock: &Flock, scene_id: impl Fn(u32) -> u32 + Sync) -> u64 {
    let one = |&Agent { id, position, velocity, .. }: &Agent| {
        let [x, y, vx, vy] = [position.x, position.y, velocity.x, velocity.y].map(f32::to_bits);
        hash([scene_id(id), x, y, vx, vy].map(u64::from))
    };
    flock.agents().par_iter().map(one).reduce(|| 0, u64::wrapping_add)
}

/// The agent with this id. For one look-up in a tick, a scan costs less than the table that
/// [`Flock::get`] builds.
pub fn find_agent(agents: &[Agent], id: u32) -> Option<&Agent> {
    agents.par_iter().with_min_len(4096).find_any(|agent| agent.id == id)
}

/// The agents in the order of their ids, which must count up from 0.
pub fn by_id(agents: &[Agent]) -> impl Iterator<Item = &Agent> {
    let mut slots = vec![0; agents.len()];
    for (slot, agent) in (0u32..).zip(agents) {
        slots[agent.id as usize] = slot;
    }
    slots.into_iter().map(|slot| &agents[slot as usize])
}
