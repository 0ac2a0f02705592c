//! The scenes, and the one table that the keys, the command line and the tests work from.

pub mod frogger;
pub mod hunt;
pub mod pacman;
mod scene;
pub mod steering;

use scene::nearest;
pub use scene::{
    Blueprint, Focus, Gesture, Measure, MenuEntry, Placeable, Placement, Preset, Scene, SceneInfo,
    Setup, TraceRow,
};

/// A new scene is a folder here and a row in this table. The window opens on the first.
pub static SCENES: &[&SceneInfo] = &[&steering::INFO, &hunt::INFO, &pacman::INFO, &frogger::INFO];

pub fn find(name: &str) -> Result<&'static SceneInfo, String> {
    crate::names::find("scene", name, SCENES, |scene| scene.name).copied()
}

/// The scene that a number key belongs to.
pub fn on_key(digit: u8) -> Option<&'static SceneInfo> {
    SCENES.iter().copied().find(|scene| scene.has_key(digit))
}
