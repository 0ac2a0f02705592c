//! Obstacles and walls that come and go.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::Simulation;
use super::ids::ShapeId;
use crate::world::{Solid, World, check_len};
use crate::{Error, Space};

/// Something solid, to add to a [`Simulation`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shape(Vec<Solid>);

impl Shape {
    /// A round obstacle.
    pub fn circle(centre: impl Into<Vec2>, radius: f32) -> Self {
        Solid::obstacle(centre.into(), radius).into()
    }

    /// A wall of no thickness, which is solid from both sides.
    pub fn wall(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Solid::wall(from.into(), to.into()).into()
    }

    /// A wall from each corner to the next.
    pub fn walls(corners: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        let corners = Vec::from_iter(corners.into_iter().map(Into::into));
        Self(corners.array_windows().map(|&[from, to]| Solid::wall(from, to)).collect())
    }
}

impl From<Solid> for Shape {
    fn from(solid: Solid) -> Self {
        Self(vec![solid])
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shapes {
    /// The world that the simulation was given.
    fixed: Arc<World>,
    /// Each is keyed by the revision that added it.
    added: Arc<BTreeMap<u64, Shape>>,
    revision: u64,
    /// Both together. It is built when first needed, so that many changes cost one build.
    #[cfg_attr(feature = "serde", serde(skip))]
    whole: OnceLock<Arc<World>>,
    /// How many solids `added` has.
    #[cfg_attr(feature = "serde", serde(skip))]
    added_len: usize,
}

impl Shapes {
    pub fn new(fixed: Arc<World>) -> Self {
        Self { fixed, added: Arc::default(), revision: 0, whole: OnceLock::new(), added_len: 0 }
    }

    pub fn space(&self) -> &Space {
        self.fixed.space()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn world(&self) -> &Arc<World> {
        if self.added.is_empty() {
            return &self.fixed;
        }
        self.whole.get_or_init(|| self.build().expect("each shape has been checked").into())
    }

    /// After loading.
    #[cfg(feature = "serde")]
    pub fn check(&mut self) -> Result<(), Error> {
        self.added_len = self.added.values().map(|it| it.0.len()).sum();
        self.whole = Arc::new(self.build()?).into();
        Ok(())
    }

    fn build(&self) -> Result<World, Error> {
        let added = self.added.values().flat_map(|shape| &shape.0);
        World::new(*self.space(), self.fixed.solids().iter().chain(added).copied())
    }

    fn note_change(&mut self) {
        (self.revision, self.whole) = (self.revision.wrapping_add(1), OnceLock::new());
    }
}

impl Simulation {
    /// Its space, with every obstacle and wall that it now has.
    pub fn world(&self) -> &Arc<World> {
        self.shapes.world()
    }

    /// Adds something solid. An agent that it lands on is pushed out in the next step.
    ///
    /// # Errors
    /// If it has a bad number, or the world is full.
    pub fn add_shape(&mut self, shape: impl Into<Shape>) -> Result<ShapeId, Error> {
        let (shapes, shape) = (&mut self.shapes, shape.into());
        shape.0.iter().try_for_each(Solid::check)?;
        check_len(shapes.fixed.solids().len() + shapes.added_len + shape.0.len())?;
        shapes.note_change();
        shapes.added_len += shape.0.len();
        Arc::make_mut(&mut shapes.added).insert(shapes.revision, shape);
        Ok(ShapeId(shapes.revision))
    }

    /// Takes a shape out, and returns it.
    ///
    /// # Errors
    /// If there is no such shape.
    pub fn remove_shape(&mut self, ShapeId(id): ShapeId) -> Result<Shape, Error> {
        let shape = Arc::make_mut(&mut self.shapes.added).remove(&id).ok_or(Error::NoSuchShape)?;
        self.shapes.added_len -= shape.0.len();
        self.shapes.note_change();
        Ok(shape)
    }

    /// Replaces the solids of the world that it was made with. Added shapes stay.
    ///
    /// # Errors
    /// If a solid has a bad number, or there are too many.
    pub fn set_solids(&mut self, solids: impl IntoIterator<Item = Solid>) -> Result<(), Error> {
        let world = World::new(*self.shapes.space(), solids)?;
        check_len(world.solids().len() + self.shapes.added_len)?;
        self.shapes.fixed = world.into();
        self.shapes.note_change();
        Ok(())
    }
}
