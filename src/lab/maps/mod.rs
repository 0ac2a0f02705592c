//! Reads the levels that other tools make: text grids, and Tiled's maps.

mod grid;
mod tmx;
mod tmx_shapes;

use std::path::Path;

use glam::{UVec2, Vec2};
use steerlab::world::{MAX_TILES_ACROSS, Polygon, Solid, World};
use steerlab::{Edges, Space};

use crate::text::files::is_file;
use crate::text::input::{InputError, Remark, Source, read_text};
use crate::text::numbers::grouped;

const MAX_BYTES: u64 = 128 << 20;
/// A file with one of these endings is a map.
pub const ENDINGS: [&str; 2] = ["map", "tmx"];

/// A cell is one unit, with x to the right and y down from the top left corner.
#[derive(Default)]
pub struct Map {
    /// In cells.
    pub size: UVec2,
    pub polygons: Vec<Polygon>,
    /// Round obstacles and walls.
    pub solids: Vec<Solid>,
    pub doors: Vec<Solid>,
    /// What the user should be told of how it was read.
    pub remarks: Vec<Remark>,
}

impl Map {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let text = read_text(path, MAX_BYTES)?;
        let source = Source::new(path.display(), &text);
        match text.trim_start().chars().next() {
            Some('<') => tmx::read(path, &text).map_err(|problem| source.error(problem)),
            Some('{') => Err(source.error("it is JSON; in Tiled, save the map as a .tmx file")),
            _ => grid::read(&source),
        }
    }

    /// With its doors shut.
    pub fn world(&self) -> Result<World, steerlab::Error> {
        let space = Space::new(Vec2::ZERO, self.size.as_vec2(), Edges::Bounce)?;
        let solids = self.solids.iter().chain(&self.doors).copied();
        World::with_polygons(space, solids, self.polygons.iter().cloned())
    }
}

/// Whether a file that could be a scenario or a map is a map.
pub fn is_map(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let looks_like_one = |text: String| {
        let start = text.trim_start();
        ["<?xml", "<map", "type ", "type\t"].iter().any(|it| start.starts_with(it))
            || (start.starts_with(['#', '.']) && !text.contains('='))
    };
    match &ending[..] {
        "toml" => false,
        "map" | "tmx" | "tmj" => true,
        _ => is_file(path) && read_text(path, MAX_BYTES).is_ok_and(looks_like_one),
    }
}

fn check_size([columns, rows]: [u64; 2]) -> Result<UVec2, String> {
    if columns.max(rows) > MAX_TILES_ACROSS.into() || columns.min(rows) == 0 {
        let [columns, rows, most] = [columns, rows, MAX_TILES_ACROSS.into()].map(grouped);
        return Err(format!(
            "the map is {columns} by {rows} tiles, and each side may have from 1 to {most}"
        ));
    }
    Ok(UVec2::new(columns as u32, rows as u32))
}
