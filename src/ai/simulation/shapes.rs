//! Changing a simulation's level.

use std::sync::Arc;

use super::Simulation;
use crate::Error;
use crate::ai::world::difference::Difference;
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

    /// Adds something solid. An agent that it lands on is put outside it in the next step.
    ///
    /// # Errors
    /// If it has a bad number, or the world is full.
    pub fn add_shape(&mut self, shape: impl Into<Shape>) -> Result<ShapeId, Error> {
        let id = self.level.add_shape(shape)?;
        self.note_shape(id, true);
        Ok(id)
    }

    /// Takes a shape out, and returns it.
    ///
    /// # Errors
    /// If there is no such shape.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Shape, Error> {
        self.note_shape(id, false);
        self.level.remove_shape(id)
    }

    /// Opens or shuts a shape as a door. While it is open it stops nothing.
    ///
    /// # Errors
    /// If there is no such shape.
    pub fn set_open(&mut self, id: ShapeId, is_open: bool) -> Result<(), Error> {
        let was_shut = self.level.shut_parts(id).is_some();
        if was_shut && is_open {
            self.note_shape(id, false);
        }
        self.level.set_open(id, is_open)?;
        if !was_shut {
            self.note_shape(id, true);
        }
        Ok(())
    }

    /// Replaces the world that it was made with. Added shapes stay.
    ///
    /// # Errors
    /// If `world` is in another space, or there would be too many solids.
    pub fn set_world(&mut self, world: World) -> Result<(), Error> {
        let old = self.level.fixed().clone();
        self.level.set_world(world)?;
        self.navigation.note_change(|| Difference::between(&old, self.level.fixed()));
        Ok(())
    }

    /// An open one changes nothing.
    fn note_shape(&mut self, id: ShapeId, is_added: bool) {
        if let Some(parts) = self.level.shut_parts(id) {
            let wraps = self.level.space().wraps();
            self.navigation.note_change(|| Difference::of_shape(parts, is_added, wraps));
        }
    }
}
