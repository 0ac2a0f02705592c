//! A board of cells: outlines as line loops and tiles as triangle fans, through one shader.

use glam::{UVec2, Vec2, Vec4};

use super::shader;
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Colour, Grid, GridCell, GridLook, Rect};

/// Lines closer than this would merge into grey, and a piece smaller than this would be lost.
const MIN_PIXELS: f32 = 7.0;

/// A tile's gap from the side of its cell, and the radius of its corners, in cells.
const TILE_GAP: f32 = 0.04;
const TILE_CORNER: f32 = 0.2;

impl Instance for GridCell {
    const INPUTS: &[usize] = &[2, 2];
}

pub struct GridPass {
    outlines: InstancedDraw<GridCell>,
    fills: InstancedDraw<GridCell>,
}

impl GridPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let draw = |mesh| InstancedDraw::new(gl, mesh, shader!("grid.vert"), shader!("grid.frag"));
        Ok(Self { outlines: draw(Mesh::Loop)?, fills: draw(Mesh::Fan)? })
    }

    /// `visible` is the pixels that will be kept.
    pub fn draw(&self, grid: &Grid, view: &View, visible: Rect, screen: Vec2) {
        let size = grid.size as f32;
        let half = Vec2::splat(size * 0.5 * view.scale);
        let board = Vec4::from(((view.origin + half) / screen * 2.0 - 1.0, half / screen * 2.0));
        let (cells, gap, corner) = match grid.look {
            GridLook::Outlines => (&self.outlines, 0.0, 0.0),
            GridLook::Tiles => (&self.fills, TILE_GAP, TILE_CORNER),
        };
        let uniforms = |size: f32, swell: f32, colours: [Colour; 2]| {
            let [even, odd] = colours.map(|it| Uniform::Vec4(view.theme.paint(it).0.into()));
            [
                ("size", Uniform::Float(size)),
                ("swell", Uniform::Float(swell - gap)),
                ("rounding", Uniform::Float(corner)),
                ("seconds_left", Uniform::Float(view.seconds_left)),
                ("board", Uniform::Vec4(board)),
                ("even", even),
                ("odd", odd),
            ]
        };

        let ruling = Ruling::new(grid.size, view, visible);
        // Blocks are dimmer, so that they are not taken for cells.
        let opacity = if ruling.size < size { 0.4 } else { 1.0 };
        cells.draw(
            &ruling.squares(),
            &uniforms(ruling.size, 0.0, grid.colours.map(|it| it.faded(opacity))),
        );

        for pieces in &grid.pieces {
            // In a crowd, swollen pieces would hide the free cells.
            let spacing = size / (pieces.cells.len() as f32).sqrt();
            let side = (MIN_PIXELS / view.scale).min(spacing * 0.5).max(1.0);
            let swell = (side - 1.0) * 0.5;
            self.fills.draw(&pieces.cells, &uniforms(size, swell, [pieces.fill; 2]));
            if grid.look == GridLook::Outlines && side * view.scale > MIN_PIXELS * 0.5 {
                self.outlines.draw(&pieces.cells, &uniforms(size, swell, [pieces.outline; 2]));
            }
        }
    }
}

/// The squares that are drawn: the cells in view, or blocks of them where cells are too
/// small. There are never more than the screen can show, however large the grid is.
struct Ruling {
    /// Squares to a side of the grid. The last may stick out, and is then cut off.
    size: f32,
    first: UVec2,
    end: UVec2,
}

impl Ruling {
    fn new(cells: u32, view: &View, visible: Rect) -> Self {
        let block = if view.scale >= MIN_PIXELS {
            1
        } else {
            // Well apart, since they are only a guide.
            ((3.0 * MIN_PIXELS / view.scale) as u32).min(cells).next_power_of_two()
        };
        let size = cells as f32 / block as f32;
        let square = |pixel: Vec2| {
            ((pixel - view.origin) / (view.scale * block as f32))
                .clamp(Vec2::ZERO, Vec2::splat(size))
        };
        Self {
            size,
            first: square(visible.min).floor().as_uvec2(),
            end: square(visible.max).ceil().as_uvec2(),
        }
    }

    /// Row by row. Neighbours share an edge, and in this order each colour wins half of them.
    fn squares(&self) -> Vec<GridCell> {
        (self.first.y..self.end.y)
            .flat_map(|y| (self.first.x..self.end.x).map(move |x| UVec2::new(x, y).as_vec2()))
            .map(|corner| GridCell { corner, velocity: Vec2::ZERO })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_is_ruled_where_there_is_room_and_never_more_than_fit() {
        let visible = Rect { min: Vec2::ZERO, max: Vec2::splat(800.0) };
        let ruled = |cells, scale| {
            let view = View {
                origin: Vec2::ZERO,
                scale,
                point: 1.0,
                seconds_left: 0.0,
                theme: Default::default(),
            };
            let ruling = Ruling::new(cells, &view, visible);
            (ruling.size, ruling.squares().len())
        };
        assert_eq!(ruled(30, 25.0), (30.0, 900));
        assert_eq!(ruled(1024, 0.75), (32.0, 1024), "whole, in blocks of 32");
        assert_eq!(ruled(1024, 20.0), (1024.0, 1600), "zoomed in on 40 × 40 cells");
    }
}
