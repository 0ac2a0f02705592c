//! Changing a simulation's level.

use std::sync::Arc;

use super::Simulation;
use crate::Error;
use crate::route::{Level, ShapeId};
use crate::world::{Shape, World};

impl Simulation {
    /// Its level, which finds routes.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its space, with all that is now solid in it.
    pub fn world(&self) -> &Arc<World> {
        self.level.world()
    }

    /// Adds something solid. An agent that it lands on is pushed out in the next step.
    ///
    /// # Errors
    /// If it has a bad number, or the world is full.
    pub fn add_shape(&mut self, shape: impl Into<Shape>) -> Result<ShapeId, Error> {
        self.level.add_shape(shape)
    }

    /// Takes a shape out, and returns it.
    ///
    /// # Errors
    /// If there is no such shape.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Shape, Error> {
        self.level.remove_shape(id)
    }

    /// Opens or shuts a shape as a door. While it is open it stops nothing.
    ///
    /// # Errors
    /// If there is no such shape.
    pub fn set_open(&mut self, id: ShapeId, is_open: bool) -> Result<(), Error> {
        self.level.set_open(id, is_open)
    }

    /// Replaces the world that it was made with. Added shapes stay.
    ///
    /// # Errors
    /// If `world` is in another space, or there would be too many solids.
    pub fn set_world(&mut self, world: World) -> Result<(), Error> {
        self.level.set_world(world)
    }
}
