//! The choices of how a picture or a GIF looks.

use glam::UVec2;

use crate::model::frame::Theme;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    pub theme: Theme,
    /// Whether it has only the stage, its legend, what is said of the selected agent, and a lesson's words.
    pub is_bare: bool,
}

/// A window's. The theme is the window's own too.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct FigureChoices {
    pub style: Style,
    /// With `None`, a picture has the window's size, and a GIF its usual one.
    pub size: Option<UVec2>,
}
