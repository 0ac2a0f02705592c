//! Editing a scene's world with the mouse. The window gathers an [`Edit`], and the scene says which
//! changes of parameters that comes to.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Obstacle,
    Wall,
    Path,
    Move,
    Erase,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Obstacle, Self::Wall, Self::Path, Self::Move, Self::Erase];

    pub fn name(self) -> &'static str {
        match self {
            Self::Obstacle => "Obstacle",
            Self::Wall => "Wall",
            Self::Path => "Path",
            Self::Move => "Move",
            Self::Erase => "Erase",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Self::Obstacle => {
                "Click or drag to add one. Drag one to move it, or its rim to resize it."
            }
            Self::Wall => "Drag to draw a wall. Its ends snap to those of others.",
            Self::Path => "Click or drag to add points. End on the first to close the loop.",
            Self::Move => "Drag an obstacle or its rim, a wall or its end, or a point of the path.",
            Self::Erase => "Click, or drag across, what you want gone.",
        }
    }
}

/// One use of a tool, from the press of the button to its release.
#[derive(Clone, Debug)]
pub struct Edit {
    pub tool: Tool,
    /// Where the mouse has been, in the world. There is at least one point, and a click has just one.
    pub points: Vec<Vec2>,
    /// How far the mouse may miss something by.
    pub reach: f32,
}
