//! The scenes, and the one table that the keys, the command line and the tests work from.

mod decision;
mod device;
mod edit;
pub mod frogger;
pub mod hunt;
mod info;
mod interactive;
mod live_rules;
mod measure;
mod monitor;
pub mod pacman;
mod scene;
pub mod steering;
#[cfg(test)]
pub mod template;

pub use decision::{Decision, DecisionKind};
pub use device::DeviceSwitch;
pub use edit::{Edit, Tool, ToolSettings};
pub use info::{MenuEntry, ORIGINAL, Original, Preset, SceneInfo};
use info::{basic, preset};
pub use interactive::{Commander, Focus, Gesture};
use interactive::{Interactive, nearest};
pub use measure::Measure;
pub use monitor::TickMonitor;
pub use scene::{
    BEHAVIOUR, COUNT, Editable, Level, Placement, Replay, Scene, SceneConfig, Setup, Start,
    TraceRow, by_id, unlike_settings,
};
use scene::{Ending, find_agent, flock_checksum};

/// A new scene is a folder here and a row in this table. The window opens on the first.
pub static SCENES: &[&SceneInfo] = &[&steering::INFO, &hunt::INFO, &pacman::INFO, &frogger::INFO];

pub fn find(name: &str) -> Result<&'static SceneInfo, String> {
    crate::text::names::find("scene", name, SCENES, |scene| scene.name).copied()
}

/// The scene that a number key belongs to.
pub fn on_key(digit: u8) -> Option<&'static SceneInfo> {
    SCENES.iter().copied().find(|scene| scene.has_key(digit))
}
