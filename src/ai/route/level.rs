//! A world that changes during play, and its meshes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use glam::Vec2;
use rayon::prelude::*;

use super::mesh::NavMesh;
use super::query::Route;
use crate::ai::error::{check_non_negative, check_vector};
use crate::world::{Parts, Shape, Solid, World, check_len};
use crate::{Error, Space};

/// Past either of these, the mesh that has gone longest unused is dropped.
const MAX_MESHES: usize = 128;
const MAX_TRIANGLES: usize = 2_000_000;
/// Queries to a job.
const BATCH: usize = 4;

/// A [`Shape`] in a [`Level`] or a [`Simulation`](crate::Simulation).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ShapeId(u64);

/// A route to find.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Query {
    /// Where the centre of the body is.
    pub from: Vec2,
    /// Where it should go.
    pub to: Vec2,
    /// Of the body. A point has 0.
    pub radius: f32,
}

/// A [`World`], the shapes that come and go in it, and routes through it. A clone is a snapshot.
///
/// A mesh is made for a radius when that is first asked for. After any number of changes, the next
/// query repairs the patches that they touch.
#[derive(Clone, Debug)]
pub struct Level {
    fixed: Arc<World>,
    /// Each is keyed by the revision that added it.
    added: Arc<BTreeMap<u64, Added>>,
    /// How many solids those have.
    added_len: usize,
    revision: u64,
    /// Both together. It is built when first needed, so that many changes cost one build.
    whole: OnceLock<Arc<World>>,
    meshes: Meshes,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Added {
    parts: Parts,
    is_open: bool,
}

/// The one that was used last is last.
#[derive(Debug, Default)]
struct Meshes(Mutex<Vec<Arc<NavMesh>>>);

impl Meshes {
    fn lock(&self) -> MutexGuard<'_, Vec<Arc<NavMesh>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Meshes {
    fn clone(&self) -> Self {
        Self(self.lock().clone().into())
    }
}

impl Level {
    /// One that begins as a [`World`], or as a bare [`Space`].
    pub fn new(world: impl Into<World>) -> Self {
        let (fixed, added) = (world.into().into(), Arc::default());
        Self {
            fixed,
            added,
            added_len: 0,
            revision: 0,
            whole: OnceLock::new(),
            meshes: Meshes::default(),
        }
    }

    /// The space that it is in.
    pub fn space(&self) -> &Space {
        self.fixed.space()
    }

    /// All that is now solid in it.
    pub fn world(&self) -> &Arc<World> {
        if self.added.is_empty() {
            return &self.fixed;
        }
        self.whole.get_or_init(|| self.build().expect("each shape has been checked").into())
    }

    /// It changes whenever the level does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Adds something solid.
    ///
    /// # Errors
    /// If it has a bad number, or the world is full.
    pub fn add_shape(&mut self, shape: impl Into<Shape>) -> Result<ShapeId, Error> {
        let parts = shape.into().0?;
        parts.solids.iter().try_for_each(Solid::check)?;
        check_len(self.fixed.len() + self.added_len + parts.len())?;
        self.note_change();
        self.added_len += parts.len();
        Arc::make_mut(&mut self.added).insert(self.revision, Added { parts, is_open: false });
        Ok(ShapeId(self.revision))
    }

    /// Takes a shape out, and returns it.
    ///
    /// # Errors
    /// If there is no such shape.
    pub fn remove_shape(&mut self, ShapeId(id): ShapeId) -> Result<Shape, Error> {
        let Added { parts, .. } =
            Arc::make_mut(&mut self.added).remove(&id).ok_or(Error::NoSuchShape)?;
        self.added_len -= parts.len();
        self.note_change();
        Ok(Shape(Ok(parts)))
    }

    /// Opens or shuts a shape as a door. While it is open it stops nothing.
    ///
    /// # Errors
    /// If there is no such shape.
    pub fn set_open(&mut self, ShapeId(id): ShapeId, is_open: bool) -> Result<(), Error> {
        let added = Arc::make_mut(&mut self.added).get_mut(&id).ok_or(Error::NoSuchShape)?;
        if std::mem::replace(&mut added.is_open, is_open) != is_open {
            self.note_change();
        }
        Ok(())
    }

    /// Replaces the world that it began as. Added shapes stay, and only what differs is meshed again.
    ///
    /// # Errors
    /// If `world` is in another space, or there would be too many solids.
    pub fn set_world(&mut self, world: World) -> Result<(), Error> {
        if world.space() != self.space() {
            return Err(Error::OtherSpace);
        }
        check_len(world.len() + self.added_len)?;
        self.fixed = world.into();
        self.note_change();
        Ok(())
    }

    /// The mesh for a body of `radius`, as the level now is.
    ///
    /// # Errors
    /// If `radius` is a bad number, or the shapes cross each other millions of times.
    pub fn mesh(&self, radius: f32) -> Result<Arc<NavMesh>, Error> {
        let mut meshes = self.meshes.lock();
        let old = meshes.iter().rposition(|it| it.radius() == radius).map(|index| {
            meshes[index..].rotate_left(1);
            meshes[meshes.len() - 1].clone()
        });
        // A build runs on the pool, and a job that its thread takes on meanwhile may need the lock.
        drop(meshes);
        let mesh = Arc::new(match old {
            Some(mesh) if Arc::ptr_eq(mesh.world(), self.world()) => return Ok(mesh),
            Some(mesh) => mesh.repaired(self.world().clone())?,
            None => NavMesh::new(self.world().clone(), radius)?,
        });
        let mut meshes = self.meshes.lock();
        meshes.retain(|it| it.radius() != radius);
        let others =
            |meshes: &[Arc<NavMesh>]| meshes.iter().map(|it| it.triangle_count()).sum::<usize>();
        while meshes.len() >= MAX_MESHES || others(&meshes) > MAX_TRIANGLES {
            meshes.remove(0);
        }
        meshes.push(mesh.clone());
        Ok(mesh)
    }

    /// The shortest route for a body of `radius`.
    ///
    /// # Errors
    /// If a number is bad, or the shapes cross each other millions of times.
    pub fn route(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        radius: f32,
    ) -> Result<Route, Error> {
        let mut route = Route::default();
        self.mesh(radius)?.route_into(from, to, &mut route)?;
        Ok(route)
    }

    /// Answers `queries` in parallel, and leaves a route for each in `routes`. It reuses their memory,
    /// so that once it is warm it allocates nothing.
    ///
    /// # Errors
    /// As [`Self::route`].
    pub fn routes(&self, queries: &[Query], routes: &mut Vec<Route>) -> Result<(), Error> {
        for it in queries {
            check_vector("from", it.from)
                .and(check_vector("to", it.to))
                .and(check_non_negative("radius", it.radius))?;
        }
        routes.resize_with(queries.len(), Route::default);
        // A radius at a time, so that each mesh is built once however many there are.
        let next_after =
            |last: f32| queries.iter().map(|it| it.radius).filter(|&it| it > last).reduce(f32::min);
        for radius in std::iter::successors(next_after(-1.0), |&last| next_after(last)) {
            let mesh = self.mesh(radius)?;
            let pairs = queries
                .par_iter()
                .zip(&mut *routes)
                .with_min_len(BATCH)
                .filter(|it| it.0.radius == radius);
            pairs.try_for_each(|(query, route)| mesh.route_into(query.from, query.to, route))?;
        }
        Ok(())
    }

    /// About how much memory it takes, with its meshes.
    pub fn heap_bytes(&self) -> usize {
        self.world().heap_bytes()
            + self.meshes.lock().iter().map(|it| it.heap_bytes()).sum::<usize>()
    }

    /// One that begins as this now is, and has its meshes.
    pub(crate) fn flattened(&self) -> Self {
        let (fixed, meshes) = (self.world().clone(), self.meshes.clone());
        Self { fixed, meshes, ..Self::new(*self.space()) }
    }

    /// The world that it began as.
    pub(crate) fn fixed(&self) -> &Arc<World> {
        &self.fixed
    }

    /// What a shape is made of, if there is such a shape and it is shut.
    pub(crate) fn shut_parts(&self, ShapeId(id): ShapeId) -> Option<&Parts> {
        self.added.get(&id).filter(|it| !it.is_open).map(|it| &it.parts)
    }

    fn build(&self) -> Result<World, Error> {
        let shut = || self.added.values().filter(|it| !it.is_open).map(|it| &it.parts);
        let solids = self.fixed.solids().iter().chain(shut().flat_map(|it| &it.solids));
        let polygons = self.fixed.polygons().iter().chain(shut().flat_map(|it| &it.polygons));
        World::with_polygons(*self.space(), solids.copied(), polygons.cloned())
    }

    fn note_change(&mut self) {
        (self.revision, self.whole) = (self.revision.wrapping_add(1), OnceLock::new());
    }

    #[cfg(feature = "serde")]
    fn loaded(fixed: World, added: BTreeMap<u64, Added>, revision: u64) -> Result<Self, Error> {
        added.values().flat_map(|it| &it.parts.solids).try_for_each(Solid::check)?;
        let added_len = added.values().map(|it| it.parts.len()).sum();
        check_len(fixed.len() + added_len)?;
        Ok(Self { added: added.into(), added_len, revision, ..Self::new(fixed) })
    }
}

#[cfg(feature = "serde")]
saved_as!(
    Level,
    (World, BTreeMap<u64, Added>, u64),
    |it| (&it.fixed, &it.added, it.revision),
    |(fixed, added, revision)| { Level::loaded(fixed, added, revision) }
);
