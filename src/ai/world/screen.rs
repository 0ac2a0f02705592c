//! Whether a wall is between two agents. One that is hidden so is no neighbour.

use glam::Vec2;

use super::{Solid, World};

/// The walls and the edges of polygons near a point. Round obstacles hide nothing.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    eye: Vec2,
    walls: Vec<Solid>,
}

impl Screen {
    /// It allocates nothing unless a wall is within `reach` of `eye`.
    #[inline]
    pub fn new(world: &World, eye: Vec2, reach: f32) -> Self {
        let mut screen = Self { eye, walls: Vec::new() };
        if world.has_walls() {
            screen.walls.extend(world.within(eye, reach).filter(|it| it.is_wall()));
        }
        screen
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty()
    }

    /// For a point at `offset` from the eye.
    #[inline]
    pub fn hides(&self, offset: Vec2) -> bool {
        self.walls.iter().any(|it| it.crossing(self.eye, self.eye + offset).is_some())
    }
}
