//! Answers a list of queries on a level, and reports or draws the routes.

mod picture;
mod queries;
mod report;

use std::time::{Duration, Instant};

use glam::UVec2;
use steerlab::Error;
use steerlab::route::{Level, Query, Route};

pub use picture::picture;
pub use queries::read_queries;

/// With this many queries of one radius, or one for so many triangles, it pays to prepare the whole mesh.
const MANY_QUERIES: usize = 20;
const TRIANGLES_PER_QUERY: usize = 2500;
/// Queries between reports of progress.
const BATCH: usize = 256;

/// What the queries are on.
pub struct Ground {
    pub name: String,
    pub level: Level,
    /// In cells, if it is a map. Then y is down.
    pub map_size: Option<UVec2>,
}

pub struct Answers {
    pub queries: Vec<Query>,
    pub routes: Vec<Route>,
    /// What went into the level and its meshes, and into the searches.
    pub building: Duration,
    pub searching: Duration,
}

impl Answers {
    /// `progress` is told of each batch's size.
    pub fn find(
        level: &Level,
        queries: Vec<Query>,
        progress: impl Fn(usize),
    ) -> Result<Self, Error> {
        let mut order = Vec::from_iter(0..queries.len());
        order.sort_by(|&a, &b| queries[a].radius.total_cmp(&queries[b].radius));
        let (mut routes, mut found) = (vec![Route::default(); queries.len()], Vec::new());
        let (mut building, mut searching) = (Duration::ZERO, Duration::ZERO);
        for alike in order.chunk_by(|&a, &b| queries[a].radius == queries[b].radius) {
            let began = Instant::now();
            let mesh = level.mesh(queries[alike[0]].radius)?;
            if alike.len() >= MANY_QUERIES.max(mesh.triangle_count() / TRIANGLES_PER_QUERY) {
                mesh.prepare();
            }
            building += began.elapsed();
            for batch in alike.chunks(BATCH) {
                let began = Instant::now();
                level.routes(&Vec::from_iter(batch.iter().map(|&it| queries[it])), &mut found)?;
                searching += began.elapsed();
                batch.iter().zip(found.drain(..)).for_each(|(&index, route)| routes[index] = route);
                progress(batch.len());
            }
        }
        Ok(Self { queries, routes, building, searching })
    }

    fn reached(&self) -> usize {
        self.routes.iter().filter(|it| it.is_reached()).count()
    }
}
