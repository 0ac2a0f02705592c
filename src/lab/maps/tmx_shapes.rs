//! Tiled's objects, and the collision shapes of its tiles, as solids.

use std::f32::consts::TAU;

use glam::{Affine2, UVec2, Vec2};
use steerlab::Error;
use steerlab::world::{Polygon, Solid};
use tiled::{LayerTile, ObjectData, ObjectShape, Tile};

use super::Map;

/// An oval that is no circle has this many sides.
const OVAL_SIDES: u8 = 32;

pub fn shapes_of<'a>(tile: &'a Tile) -> &'a [ObjectData] {
    tile.collision.as_ref().map_or(&[], |it| it.object_data())
}

/// In pixels.
pub fn tile_size(placed: &LayerTile) -> Vec2 {
    let own = placed
        .get_tile()
        .and_then(|it| it.image.as_ref().map(|it| Vec2::new(it.width as f32, it.height as f32)));
    own.unwrap_or(
        UVec2::new(placed.get_tileset().tile_width, placed.get_tileset().tile_height).as_vec2(),
    )
}

/// `to_cells` takes pixels from the top left of the tile's cell, whose size is `pixels`.
pub fn add_tile_shapes(
    placed: &LayerTile,
    to_cells: Affine2,
    pixels: Vec2,
    map: &mut Map,
) -> Result<(), Error> {
    let (mut size, mut flip) = (tile_size(placed), Affine2::IDENTITY);
    if placed.flip_d {
        (size, flip) =
            (Vec2::new(size.y, size.x), Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ZERO));
    }
    let is_mirrored = glam::BVec2::new(placed.flip_h, placed.flip_v);
    // A tile stands on the bottom left of its cell.
    let shift = Vec2::select(is_mirrored, size, Vec2::ZERO) + Vec2::Y * (pixels.y - size.y);
    let mirror = Affine2::from_scale_angle_translation(
        Vec2::select(is_mirrored, Vec2::NEG_ONE, Vec2::ONE),
        0.0,
        shift,
    );
    let tile = placed.get_tile();
    tile.iter()
        .flat_map(shapes_of)
        .try_for_each(|it| add_object(it, to_cells * mirror * flip, false, map))
}

/// A door is the line along the middle of its shape.
pub fn add_object(
    object: &ObjectData,
    to_cells: Affine2,
    is_door: bool,
    map: &mut Map,
) -> Result<(), Error> {
    let (sin, cos) = libm::sincos(f64::from(object.rotation).to_radians());
    // So that a quarter turn is exact.
    let turn = Vec2::from([cos, sin].map(|it| ((it * 1e9).round() / 1e9) as f32));
    let place =
        |point: Vec2| to_cells.transform_point2(Vec2::new(object.x, object.y) + turn.rotate(point));
    let placed = |points: &[(f32, f32)]| Vec::from_iter(points.iter().map(|&it| place(it.into())));
    let corners = match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => {
            let half = Vec2::new(width, height) * 0.5;
            // One that shows a tile is placed by its bottom left.
            let middle = half - Vec2::Y * object.tile_data().map_or(0.0, |_| height);
            let arms =
                [Vec2::X, Vec2::Y].map(|it| place(middle + half * it).distance(place(middle)));
            let long = half * if arms[0] >= arms[1] { Vec2::X } else { Vec2::Y };
            match object.shape {
                _ if half == Vec2::ZERO => return Ok(()),
                _ if is_door => vec![place(middle - long), place(middle + long)],
                ObjectShape::Rect { .. } => [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                    .map(|it| place(middle + half * Vec2::from(it)))
                    .into(),
                ObjectShape::Ellipse { .. } if (arms[0] - arms[1]).abs() <= arms[0] * 1e-4 => {
                    map.solids.push(Solid::obstacle(place(middle), arms[0]));
                    return Ok(());
                }
                ObjectShape::Ellipse { .. } => {
                    oval(half, half).map(|it| place(middle + it)).collect()
                }
                _ => oval(half, Vec2::splat(half.min_element()))
                    .map(|it| place(middle + it))
                    .collect(),
            }
        }
        ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
            placed(points)
        }
        _ => return Ok(()),
    };
    if corners.len() > 2 && !matches!(object.shape, ObjectShape::Polyline { .. }) {
        map.polygons.push(Polygon::new(corners)?);
    } else {
        let lines = corners.array_windows().map(|&[from, to]| Solid::wall(from, to));
        if is_door { map.doors.extend(lines) } else { map.solids.extend(lines) }
    }
    Ok(())
}

/// The corners of a box that reaches `half` each way, and is rounded by `radii`.
fn oval(half: Vec2, radii: Vec2) -> impl Iterator<Item = Vec2> {
    (0..OVAL_SIDES).map(move |it| {
        let (sin, cos) = libm::sincosf((f32::from(it) + 0.5) / f32::from(OVAL_SIDES) * TAU);
        Vec2::new(cos, sin) * radii + (half - radii) * Vec2::new(cos, sin).signum()
    })
}
