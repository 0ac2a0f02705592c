//! The road, the sidewalks and the cars.

use glam::Vec2;

use super::params::TICKS_PER_SECOND;
use super::road::{self, CAR_LENGTH, GOAL_ROW, LENGTH, ROW_HEIGHT, SECTION_ROWS, y_of};
use super::traffic::{Lane, Traffic};
use crate::model::frame::palette::BLACK;
use crate::model::frame::{Anchor, Colour, Image, Layer, Rect, Shape, Sprite};

const WIDTH: f32 = LENGTH as f32;
const ASPHALT: Colour = Colour::hex(0x232834);
const PAINT: Colour = Colour::hex(0xdfe4ee);
const EDGE_PAINT: Colour = Colour::hex(0xd9ae45);
const MORTAR: Colour = Colour::hex(0x3c4351);
const SLABS: [Colour; 2] = [Colour::hex(0x565e6e), Colour::hex(0x4e5665)];
const KERB: Colour = Colour::hex(0x8d96a8);
const LAWN: [Colour; 2] = [Colour::hex(0x24603a), Colour::hex(0x1f5533)];
const CARS: [Sprite; 7] = [
    Sprite::CarSaloon,
    Sprite::CarTaxi,
    Sprite::CarVan,
    Sprite::CarRacer,
    Sprite::CarConvertible,
    Sprite::CarPickup,
    Sprite::CarPolice,
];

pub fn stage() -> Rect {
    Rect { min: band(0).min, max: band(GOAL_ROW).max }
}

pub fn draw(traffic: &Traffic, floor: &mut Layer) {
    fill(floor, stage(), ASPHALT);
    for row in road::lane_rows().filter(|row| !road::is_sidewalk(row + 1)) {
        let line = Rect::around(band(row).max.with_x(WIDTH * 0.5), Vec2::new(WIDTH, 0.36));
        for dash in slices(line, 39).step_by(2) {
            fill(floor, dash, PAINT.faded(0.55));
        }
    }
    sidewalk(floor, 0);
    sidewalk(floor, SECTION_ROWS);
    goal(floor);

    for ((lane, x), &sprite) in traffic.cars().zip(CARS.iter().cycle()) {
        car(floor, lane, x as f32, sprite);
    }
}

fn sidewalk(floor: &mut Layer, row: u8) {
    fill(floor, band(row), MORTAR);
    for (slab, &colour) in slices(band(row), 19).zip(SLABS.iter().cycle()) {
        fill(floor, slab.grown(-0.15), colour);
    }
    kerb(floor, row, 1.0);
    kerb(floor, row, -1.0);
}

fn goal(floor: &mut Layer) {
    let lawn = band(GOAL_ROW);
    fill(floor, lawn, LAWN[0]);
    slices(lawn, 19).step_by(2).for_each(|stripe| fill(floor, stripe, LAWN[1]));
    // A finishing line, two squares deep.
    const SQUARES: u16 = 151;
    let side = WIDTH / f32::from(SQUARES);
    for depth in 0..2_u8 {
        let bottom = lawn.min.y + side * (0.6 + f32::from(depth));
        let line = Rect { min: lawn.min.with_y(bottom), max: lawn.max.with_y(bottom + side) };
        for square in slices(line, SQUARES).skip(depth.into()).step_by(2) {
            fill(floor, square, PAINT.faded(0.6));
        }
    }
    kerb(floor, GOAL_ROW, -1.0);
}

/// Along the upper (1) or the lower (−1) side of a row, with the line that is painted beside it.
fn kerb(floor: &mut Layer, row: u8, side: f32) {
    for (beyond, height, colour) in [(-0.3, 0.6, KERB), (0.8, 0.28, EDGE_PAINT.faded(0.75))] {
        let centre = band(row).centre() + Vec2::Y * side * (ROW_HEIGHT * 0.5 + beyond);
        fill(floor, Rect::around(centre, Vec2::new(WIDTH, height)), colour);
    }
}

fn car(floor: &mut Layer, lane: &Lane, x: f32, sprite: Sprite) {
    let velocity = Vec2::X * lane.step as f32 * TICKS_PER_SECOND;
    // One that is leaving on one side is already coming in on the other.
    let copies = [x - WIDTH, x, x + WIDTH].into_iter();
    for x in copies.filter(|x| (-2.0 * CAR_LENGTH..WIDTH + 2.0 * CAR_LENGTH).contains(x)) {
        let place = Anchor::moving(Vec2::new(x, y_of(lane.row)), velocity);
        let shadow = Shape::rectangle(place.plus(Vec2::new(0.3, -0.6)), Vec2::new(CAR_LENGTH, 4.4));
        floor.shapes.push(shadow.rounded(1.4).filled(BLACK.faded(0.35)));
        floor.images.push(Image::new(sprite, place, CAR_LENGTH).facing(velocity));
    }
}

fn band(row: u8) -> Rect {
    Rect::around(Vec2::new(WIDTH * 0.5, y_of(row)), Vec2::new(WIDTH, ROW_HEIGHT))
}

/// Equal parts, from left to right.
fn slices(Rect { min, max }: Rect, count: u16) -> impl Iterator<Item = Rect> {
    let x = move |index: u16| min.x + (max.x - min.x) * f32::from(index) / f32::from(count);
    (0..count).map(move |index| Rect { min: min.with_x(x(index)), max: max.with_x(x(index + 1)) })
}

fn fill(floor: &mut Layer, area: Rect, colour: Colour) {
    floor.shapes.push(Shape::covering(area).filled(colour));
}
