//! Merges the solid tiles of a map into outlines.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};

use super::Polygon;
use crate::ai::error::{Error, MAX_MAGNITUDE, MAX_TILES_ACROSS, check_range, check_vector};

impl Polygon {
    /// One polygon for each connected patch of solid tiles. `is_solid` is given a column and a row.
    /// Tile (0, 0) reaches from `origin` to `origin + tile`, so with a negative `tile.y` rows go
    /// down. Nothing passes between two solid tiles that meet at a corner.
    ///
    /// # Errors
    /// If a number is bad, or a side has more than [`MAX_TILES_ACROSS`] tiles, or none.
    pub fn from_tiles(
        [columns, rows]: [u32; 2],
        origin: impl Into<Vec2>,
        tile: impl Into<Vec2>,
        mut is_solid: impl FnMut(u32, u32) -> bool,
    ) -> Result<Vec<Self>, Error> {
        let (origin, tile, size) = (origin.into(), tile.into(), UVec2::new(columns, rows));
        if size.min_element() == 0 || size.max_element() > MAX_TILES_ACROSS {
            return Err(Error::MapSize);
        }
        check_range("the size of a tile", tile.abs().min_element(), 1e-6, MAX_MAGNITUDE)?;
        check_vector("origin", origin)
            .and(check_vector("a map's end", origin + tile * size.as_vec2()))?;

        let mut map = Map { width: columns as usize + 2, tiles: Vec::new() };
        map.tiles.resize(map.width * (rows as usize + 2), Tile::Open);
        for (y, row) in (0..rows).zip(map.tiles.chunks_mut(map.width).skip(1)) {
            for (x, tile) in (0..columns).zip(&mut row[1..]) {
                *tile = if is_solid(x, y) { Tile::Solid } else { Tile::Open };
            }
        }

        let (runs, mut firsts) = map.runs();
        let (mut patches, mut places) = (Vec::<Vec<Vec<Vec2>>>::new(), vec![0; runs.len()]);
        for (index, run) in runs.into_iter().enumerate() {
            let first = first_of(&mut firsts, index);
            if first == index {
                places[index] = patches.len();
                patches.push(Vec::new());
            }
            let mut next = run.start;
            while let Some(start) = map.first_untraced(next..run.end) {
                let mut ring =
                    Vec::from_iter(map.trace(start).map(|it| origin + it.as_vec2() * tile));
                if tile.x * tile.y < 0.0 {
                    ring.reverse();
                }
                patches[places[first]].push(ring);
                next = start + 1;
            }
        }
        Ok(patches.into_iter().map(Self::from_rings).collect())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Open,
    Solid,
    /// It is solid, and an outline has its low side.
    Traced,
}

/// Row by row, inside a border of open tiles.
struct Map {
    width: usize,
    tiles: Vec<Tile>,
}

/// The first run of the patch that `run` is in, by union and find.
fn first_of(earlier: &mut [usize], mut run: usize) -> usize {
    while earlier[run] != run {
        earlier[run] = earlier[earlier[run]];
        run = earlier[run];
    }
    run
}

impl Map {
    /// Each stretch of solid tiles in a row, and for each an earlier one of the same patch, or itself.
    fn runs(&self) -> (Vec<Range<usize>>, Vec<usize>) {
        let (mut runs, mut earlier) = (Vec::<Range<usize>>::new(), Vec::new());
        let (mut at, mut below) = (0, 0);
        while let Some(start) = self.find(at, Tile::Solid) {
            at = self.find(start, Tile::Open).unwrap_or(self.tiles.len());
            earlier.push(runs.len());
            runs.push(start..at);
            while runs[below].end + self.width <= start {
                below += 1;
            }
            for touched in (below..).take_while(|&it| runs[it].start + self.width < at) {
                let [a, b] = [touched, runs.len() - 1].map(|it| first_of(&mut earlier, it));
                earlier[a.max(b)] = a.min(b);
            }
        }
        (runs, earlier)
    }

    fn find(&self, from: usize, tile: Tile) -> Option<usize> {
        // A test of a whole chunk is one instruction.
        let lacks = |chunk: &&[Tile; 16]| !chunk.iter().fold(false, |has, &it| has | (it == tile));
        let from = from + self.tiles[from..].as_chunks().0.iter().take_while(lacks).count() * 16;
        Some(from + self.tiles[from..].iter().position(|&it| it == tile)?)
    }

    /// The first tile of a run whose low side is open, and is in no outline yet.
    fn first_untraced(&self, mut run: Range<usize>) -> Option<usize> {
        loop {
            run.start = self.find(run.start - self.width, Tile::Open)? + self.width;
            if run.is_empty() || self.tiles[run.start] == Tile::Solid {
                return run.next();
            }
            run.start += 1;
        }
    }

    /// The corners of the outline that has the low side of `first`, with the solid on the left.
    fn trace(&mut self, first: usize) -> impl Iterator<Item = IVec2> + use<> {
        let width = self.width as i32;
        let index = |cell: IVec2| ((cell.y + 1) * width + cell.x + 1) as usize;
        let first = IVec2::new(first as i32 % width, first as i32 / width) - 1;
        let (mut cell, mut way, mut corners) = (first, IVec2::X, Vec::new());
        loop {
            if way == IVec2::X {
                self.tiles[index(cell)] = Tile::Traced;
            }
            let (left, ahead) = (way.perp(), cell + way);
            let corner = cell + (way - left).max(IVec2::ZERO);
            if self.tiles[index(ahead)] == Tile::Open {
                corners.push(corner);
                way = left;
            } else if self.tiles[index(ahead - left)] != Tile::Open {
                corners.push(corner);
                (cell, way) = (ahead - left, -left);
            } else {
                cell = ahead;
            }
            if (cell, way) == (first, IVec2::X) {
                return corners.into_iter();
            }
        }
    }
}
