//! What the side panel is told about a run.

use super::plots::Plot;
use crate::scenes::{Preset, SceneConfig, SceneInfo};

#[derive(Clone)]
pub struct Lab {
    pub scene: &'static SceneInfo,
    pub preset: &'static Preset,
    /// As they stand on this tick.
    pub params: Box<dyn SceneConfig>,
    /// The last tick that there has been.
    pub end: u64,
    /// The tick that is being replayed to, and the share of the way that is done.
    pub journey: Option<(u64, f32)>,
    pub plots: Vec<Plot>,
    /// The latest. It stays, since the window does not see every report.
    pub news: Option<News>,
}

/// Something to be said once.
#[derive(Clone, Debug)]
pub struct News {
    /// Counts up, so that the same words can be news twice.
    pub number: u64,
    pub message: Message,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    pub is_warning: bool,
}

impl Message {
    pub fn note(text: String) -> Self {
        Self { text, is_warning: false }
    }

    pub fn warning(text: String) -> Self {
        Self { text, is_warning: true }
    }
}
