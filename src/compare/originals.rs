//! The programs that there are recordings of.

use crate::scenes::{SceneInfo, hunt, pacman, steering};

pub const NO_FROGGER: &str = "the original needs Unity and was not run, so there is no recording";

pub struct Original {
    pub scene: &'static SceneInfo,
    pub name: &'static str,
    /// The one that follows it.
    pub preset: &'static str,
}

pub static ORIGINALS: [Original; 3] = [
    Original { scene: &steering::INFO, name: "Steering-Behaviours (C++)", preset: "original" },
    Original { scene: &hunt::INFO, name: "Caca-e-Cacador (C++)", preset: "default" },
    Original { scene: &pacman::INFO, name: "AI-Steering-Behaviours (Java)", preset: "default" },
];
