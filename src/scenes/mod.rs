//! The scenes, and the one table that the keys, the command line and the tests work from.

mod blueprint;
pub mod frogger;
pub mod hunt;
mod info;
mod measure;
pub mod pacman;
mod placeable;
mod scene;
pub mod steering;
#[cfg(test)]
pub mod template;

pub use blueprint::{Blueprint, Setup};
use info::preset;
pub use info::{MenuEntry, Preset, SceneInfo};
pub use measure::Measure;
pub use placeable::{Placeable, Placement};
use scene::nearest;
pub use scene::{Focus, Gesture, Scene, TraceRow};

/// A new scene is a folder here and a row in this table. The window opens on the first.
pub static SCENES: &[&SceneInfo] = &[&steering::INFO, &hunt::INFO, &pacman::INFO, &frogger::INFO];

pub fn find(name: &str) -> Result<&'static SceneInfo, String> {
    crate::names::find("scene", name, SCENES, |scene| scene.name).copied()
}

/// The scene that a number key belongs to.
pub fn on_key(digit: u8) -> Option<&'static SceneInfo> {
    SCENES.iter().copied().find(|scene| scene.has_key(digit))
}
