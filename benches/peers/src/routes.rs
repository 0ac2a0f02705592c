//! Times routes on Moving AI's maps beside the `polyanya` crate, on one thread.

use std::path::{Path, PathBuf};
use std::time::Instant;

use steerlab::Vec2;
use steerlab::route::{Level, Route};
use steerlab::world::{Polygon, Shape, World};

use crate::Result;

/// A length may differ from the table's by this share.
const TOLERANCE: f32 = 1e-4;
/// Each round of queries takes at least this many seconds.
const ROUND_SECONDS: f64 = 0.02;
const REPAIRS: usize = 40;

struct Map {
    rows: Vec<Vec<bool>>,
    /// The two ends, and the shortest length.
    queries: Vec<(Vec2, Vec2, f32)>,
}

impl Map {
    /// Its queries are in the `.csv` beside it.
    fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path)?;
        let row = |line: &str| line.chars().map(|it| !".G".contains(it)).collect();
        let rows = text.lines().skip_while(|&it| it != "map").skip(1).map(row).collect();
        let mut table = csv::Reader::from_path(path.with_extension("csv"))?;
        let query =
            |[x1, y1, x2, y2, length]: [f32; 5]| (Vec2::new(x1, y1), Vec2::new(x2, y2), length);
        let queries = table.deserialize().map(|it| it.map(query)).collect::<csv::Result<_>>()?;
        Ok(Self { rows, queries })
    }

    fn size(&self) -> [u32; 2] {
        [self.rows[0].len() as u32, self.rows.len() as u32]
    }

    fn is_solid(&self, x: u32, y: u32) -> bool {
        self.rows[y as usize][x as usize]
    }

    /// From the tiles to a mesh with nothing left to work out.
    fn ours(&self) -> Result<Level> {
        let level = Level::new(World::from_tiles(self.size(), 1.0, |x, y| self.is_solid(x, y))?);
        level.mesh(0.0)?.prepare();
        Ok(level)
    }

    /// The largest open region. The crate cannot read tiles, so it is given our outlines.
    fn floor(&self) -> Result<Polygon> {
        let regions =
            Polygon::from_tiles(self.size(), [0.0; 2], [1.0; 2], |x, y| !self.is_solid(x, y))?;
        Ok(regions.into_iter().max_by_key(Polygon::edge_count).ok_or("the map is all solid")?)
    }
}

fn theirs(floor: &Polygon) -> polyanya::Mesh {
    let mut rings =
        floor.rings().iter().map(|ring| Vec::from_iter(ring.iter().map(|it| it.to_array().into())));
    let mut outlines = polyanya::Triangulation::from_outer_edges(&rings.next().unwrap_or_default());
    outlines.add_obstacles(rings);
    let mut mesh = outlines.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds of a query, and how many lengths are right.
fn time_queries(map: &Map, mut length: impl FnMut(Vec2, Vec2) -> Option<f32>) -> (f64, usize) {
    let (began, mut count, mut right) = (Instant::now(), 0, 0);
    while began.elapsed().as_secs_f64() < ROUND_SECONDS {
        let is_right = |it: &&(Vec2, Vec2, f32)| {
            length(it.0, it.1).is_some_and(|found| (found - it.2).abs() <= it.2 * TOLERANCE)
        };
        right = map.queries.iter().filter(is_right).count();
        count += map.queries.len();
    }
    (began.elapsed().as_secs_f64() / count as f64, right)
}

/// The median seconds to add a house where a query starts, or take it away, and be ready again.
fn time_repairs(map: &Map, level: &mut Level) -> Result<f64> {
    let (mut seconds, mut house) = (Vec::new(), None);
    for &(at, ..) in map.queries.iter().take(REPAIRS) {
        let (repaired, time) = timed(|| {
            let corners =
                [[0.0, 0.0], [4.0, 1.0], [3.0, 4.0], [-1.0, 3.0]].map(|it| at + Vec2::from(it));
            house = match house {
                Some(id) => level.remove_shape(id).map(|_| None)?,
                None => Some(level.add_shape(Shape::polygon(corners))?),
            };
            level.mesh(0.0).map(|it| it.prepare())
        });
        repaired?;
        seconds.push(time);
    }
    Ok(median(seconds))
}

pub fn run(maps: &[PathBuf], rounds: u16) -> Result<()> {
    println!(
        "The median of {rounds} rounds on one thread. Each pair is steerlab, and then polyanya"
    );
    println!(
        "{:<16} {:>9} {:>19} {:>6} {:>19} {:>10} {:>6}",
        "", "right", "µs a query", "ratio", "ms to be ready", "ms repair", "MB"
    );
    let (pool, mut log_sum) = (rayon::ThreadPoolBuilder::new().num_threads(1).build()?, 0.0);
    for path in maps {
        log_sum += pool
            .install(|| {
                time_map(path, rounds).map_err(|error| format!("{}: {error}", path.display()))
            })?
            .ln();
    }
    println!("Geometric mean of the ratios: {:.1}", (log_sum / maps.len() as f64).exp());
    Ok(())
}

/// Prints its row, and returns how many times as fast our queries are.
fn time_map(path: &Path, rounds: u16) -> Result<f64> {
    let map = Map::read(path)?;
    let mut route = Route::default();
    let (mut times, mut right, mut bytes) = (<[Vec<f64>; 5]>::default(), [0; 2], 0);
    for _ in 0..rounds {
        let ((level, our_build), (mesh, their_build)) =
            (timed(|| map.ours()), timed(|| map.floor().map(|it| theirs(&it))));
        let (mut level, mesh) = (level?, mesh?);
        let our_mesh = level.mesh(0.0)?;
        let ours = time_queries(&map, |from, to| {
            our_mesh.route_into(from, to, &mut route).ok().map(|()| route.length)
        });
        let theirs = time_queries(&map, |from, to| {
            let [from, to] = [from, to].map(|it| polyanya::Coords::on_mesh(it.to_array().into()));
            mesh.path(from, to).map(|it| it.length)
        });
        (right, bytes) = ([ours.1, theirs.1], level.heap_bytes());
        let round = [ours.0, theirs.0, our_build, their_build, time_repairs(&map, &mut level)?];
        times.iter_mut().zip(round).for_each(|(all, seconds)| all.push(seconds));
    }
    let [ours, theirs, our_build, their_build, repair] = times.map(|it| median(it) * 1e3);
    let (name, megabytes) =
        (path.file_stem().unwrap_or_default().to_string_lossy(), bytes as f64 / 1e6);
    println!(
        "{name:<16} {:>4} {:>4} {:>9.2} {:>9.2} {:>6.1} {our_build:>9.2} {their_build:>9.2} {repair:>10.2} {megabytes:>6.1}",
        right[0],
        right[1],
        ours * 1e3,
        theirs * 1e3,
        theirs / ours,
    );
    Ok(theirs / ours)
}
