//! A board of cells: outlines as line loops and pieces as triangle fans, through one shader.

use glam::{UVec2, Vec2, Vec4};

use super::shader;
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::palette::BLACK;
use crate::model::frame::{Colour, Grid, Rect};

/// Lines closer than this would merge into grey, and a piece smaller than this would be lost.
const MIN_PIXELS: f32 = 7.0;

impl Instance for Vec2 {
    const INPUTS: &[usize] = &[2];
}

pub struct GridPass {
    outlines: InstancedDraw<Vec2>,
    fills: InstancedDraw<Vec2>,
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
        let uniforms = |size: f32, swell: f32, [even, odd]: [Colour; 2]| {
            [
                ("size", Uniform::Float(size)),
                ("swell", Uniform::Float(swell)),
                ("board", Uniform::Vec4(board)),
                ("even", Uniform::Vec4(even.0.into())),
                ("odd", Uniform::Vec4(odd.0.into())),
            ]
        };

        let ruling = CellOutlines::new(grid.size, view, visible);
        // Blocks are dimmer, so that they are not taken for cells.
        let dimming = if ruling.size < size { 0.6 } else { 0.0 };
        let outline_colours = grid.outline_colours.map(|colour| colour.mixed(BLACK, dimming));
        self.outlines.draw(&ruling.squares(), &uniforms(ruling.size, 0.0, outline_colours));

        for pieces in &grid.pieces {
            // In a crowd, swollen pieces would hide the free cells.
            let spacing = size / (pieces.cells.len() as f32).sqrt();
            let side = (MIN_PIXELS / view.scale).min(spacing * 0.5).max(1.0);
            let swell = (side - 1.0) * 0.5;
            self.fills.draw(&pieces.cells, &uniforms(size, swell, [pieces.fill; 2]));
            if side * view.scale > MIN_PIXELS * 0.5 {
                self.outlines.draw(&pieces.cells, &uniforms(size, swell, [pieces.outline; 2]));
            }
        }
    }
}

/// The squares that get an outline: the cells in view, or blocks of them where cells are too
/// small. There are never more than the screen can show, however large the grid is.
struct CellOutlines {
    /// Squares to a side of the grid. The last may stick out, and is then cut off.
    size: f32,
    first: UVec2,
    end: UVec2,
}

impl CellOutlines {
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
    fn squares(&self) -> Vec<Vec2> {
        (self.first.y..self.end.y)
            .flat_map(|y| (self.first.x..self.end.x).map(move |x| UVec2::new(x, y).as_vec2()))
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
            let view = View { origin: Vec2::ZERO, scale, point: 1.0, seconds_left: 0.0 };
            let ruling = CellOutlines::new(cells, &view, visible);
            (ruling.size, ruling.squares().len())
        };
        assert_eq!(ruled(30, 25.0), (30.0, 900));
        assert_eq!(ruled(1024, 0.75), (32.0, 1024), "whole, in blocks of 32");
        assert_eq!(ruled(1024, 20.0), (1024.0, 1600), "zoomed in on 40 × 40 cells");
    }
}
