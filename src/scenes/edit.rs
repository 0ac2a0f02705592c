//! Editing a scene's world with the mouse. The window gathers an [`Edit`], and the scene says which
//! changes of parameters that comes to.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Obstacle,
    Wall,
    Path,
    Room,
    Door,
    Block,
    Polygon,
    Start,
    Goal,
    Move,
    Erase,
}

impl Tool {
    pub const ALL: [Self; 11] = {
        use Tool::*;
        [Obstacle, Wall, Path, Room, Door, Block, Polygon, Start, Goal, Move, Erase]
    };

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn tip(self) -> &'static str {
        self.words().1
    }

    /// Whether it works on one group of agents.
    pub fn is_for_group(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Obstacle => (
                "Obstacle",
                "Click or drag to add one. Drag one to move it, or its rim to resize it.",
            ),
            Self::Wall => ("Wall", "Drag to draw a wall. Its ends snap to those of others."),
            Self::Path => {
                ("Path", "Click or drag to add points. End on the first to close the loop.")
            }
            Self::Room => ("Room", "Drag from corner to corner. Rooms that touch share a wall."),
            Self::Door => ("Door", "Click a wall, or drag along it. Click a door to open it."),
            Self::Block => ("Block", "Drag from corner to corner of a solid box."),
            Self::Polygon => ("Polygon", "Click each corner, and then the first again."),
            Self::Start => {
                ("Start", "Drag a square for the vehicles to start in, or click to move it.")
            }
            Self::Goal => ("Goal", "Click to send the crowd there. Each finds its own way."),
            Self::Move => ("Move", "Drag any shape, or its rim, end or corner."),
            Self::Erase => ("Erase", "Click, or drag across, what you want gone."),
        }
    }
}

/// What the editor is set to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ToolSettings {
    pub tool: Tool,
    /// Whether straight things keep to the grid, and to right angles.
    pub snaps: bool,
    /// The index of the group that it works on. One past the last is a new group.
    pub group: usize,
}

/// One use of a tool, from the press of the button to its release.
#[derive(Clone, Debug)]
pub struct Edit {
    pub settings: ToolSettings,
    /// Where the mouse has been, in the world. There is at least one point, and a click has just one.
    /// For a polygon, they are where each click was.
    pub points: Vec<Vec2>,
    /// How far the mouse may miss something by.
    pub reach: f32,
}

#[cfg(test)]
impl Edit {
    /// With no snapping, and for the first group.
    pub fn plain(tool: Tool, points: Vec<Vec2>, reach: f32) -> Self {
        Self { settings: ToolSettings { tool, ..ToolSettings::default() }, points, reach }
    }
}
