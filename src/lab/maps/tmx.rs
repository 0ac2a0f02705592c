//! A Tiled map. The format has no word for solid, so this goes by the usual conventions.

use std::collections::HashMap;
use std::io::{self, Cursor};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use glam::{Affine2, IVec2, UVec2, Vec2};
use steerlab::world::Polygon;
use tiled::{
    ChunkData, LayerTile, LayerType, ObjectData, ObjectShape, Orientation, Properties,
    PropertyValue, TileLayer,
};

use super::tmx_shapes::{add_object, add_tile_shapes, shapes_of, tile_size};
use super::{MAX_BYTES, Map, check_size};
use crate::model::params::truth;
use crate::text::input::{Remark, read_text};
use crate::text::names;

/// A name or a class means solid if one of its words begins so. So does a true property.
const SOLID_WORDS: [&str; 7] =
    ["colli", "solid", "wall", "block", "obstacle", "impassable", "unwalkable"];
const HINT: &str = "name a layer \"walls\" or \"collision\", or give its tiles collision shapes, or a true property `solid`";

/// A layer of tiles or of objects, with what it has from the groups that it is in.
struct Layer<'a> {
    layer: tiled::Layer<'a>,
    /// In cells.
    offset: Vec2,
    /// `None` if nothing says.
    is_solid: Option<bool>,
}

pub fn read(path: &Path, text: &str) -> Result<Map, String> {
    let open = |wanted: &Path| match wanted == path {
        true => Ok(Cursor::new(text.trim_start().to_owned())),
        false => read_text(wanted, MAX_BYTES).map(Cursor::new).map_err(io::Error::other),
    };
    let load = || convert(&tiled::Loader::with_reader(open).load_tmx_map(path).map_err(explain)?);
    // The crate panics at a layer with too few tiles, and has no way to ask how many there are.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let map = panic::catch_unwind(AssertUnwindSafe(load));
    panic::set_hook(hook);
    map.unwrap_or_else(|_| Err("it is damaged: a layer has fewer tiles than the map".into()))
}

fn explain(error: tiled::Error) -> String {
    match error {
        tiled::Error::InvalidEncodingFormat { .. } => {
            "in Tiled's map properties, set the tile layer format to CSV, or to Base64 with zlib or gzip".into()
        }
        tiled::Error::ResourceLoadingError { err, .. } => format!("it needs {err}"),
        other => format!("it is not a whole Tiled map: {}", names::cut(&other.to_string(), 200)),
    }
}

fn convert(tiled: &tiled::Map) -> Result<Map, String> {
    if tiled.orientation != Orientation::Orthogonal {
        return Err(format!("the map is {}, and must be orthogonal", tiled.orientation));
    } else if tiled.tile_width.min(tiled.tile_height) == 0 {
        return Err("its tiles have no size".into());
    }
    let pixels = UVec2::new(tiled.tile_width, tiled.tile_height).as_vec2();
    let mut layers = Vec::new();
    tiled.layers().for_each(|it| flatten(it, Vec2::ZERO, None, pixels, &mut layers));
    let (first, size) = extent(tiled, &layers)?;

    let build = |layers: &[Layer]| {
        let mut map = Map { size, ..Map::default() };
        layers
            .iter()
            .try_for_each(|it| add_layer(it, first, pixels, &mut map))
            .map(|()| map)
            .map_err(|it| it.to_string())
    };
    let map = build(&layers)?;
    if !map.polygons.is_empty()
        || !map.solids.is_empty()
        || layers.iter().any(|it| it.is_solid == Some(true))
    {
        return Ok(map);
    }
    // A layer that covers everything is the floor.
    let could_be_solid = |it: &Layer| match it.layer.layer_type() {
        LayerType::Tiles(tiles) => {
            let count = cells(size).filter(|cell| tile_at(&tiles, first + cell).is_some()).count();
            (1..size.element_product() as usize).contains(&count)
        }
        LayerType::Objects(objects) => {
            objects.objects().any(|it| !matches!(it.shape, ObjectShape::Point(..)))
        }
        _ => false,
    };
    let list = |layers: &[Layer]| {
        names::cut(
            &Vec::from_iter(layers.iter().map(|it| format!("`{}`", it.layer.name))).join(", "),
            200,
        )
    };
    let all = list(&layers);
    layers.retain(|it| it.is_solid.is_none() && could_be_solid(it));
    let [only] = &mut layers[..] else {
        return Err(format!("nothing says what is solid in its layers ({all}); {HINT}"));
    };
    only.is_solid = Some(true);
    let note = format!("the layer {} is taken as solid; to choose, {HINT}", list(&layers));
    Ok(Map { remarks: vec![Remark::Note(note)], ..build(&layers)? })
}

fn flatten<'a>(
    layer: tiled::Layer<'a>,
    offset: Vec2,
    inherited: Option<bool>,
    pixels: Vec2,
    all: &mut Vec<Layer<'a>>,
) {
    let offset = offset + Vec2::new(layer.offset_x, layer.offset_y) / pixels;
    let is_solid = says_solid(&[&layer.name, &layer.user_type], &layer.properties).or(inherited);
    match layer.layer_type() {
        LayerType::Group(group) => {
            group.layers().for_each(|it| flatten(it, offset, is_solid, pixels, all))
        }
        LayerType::Image(_) => {}
        LayerType::Tiles(_) | LayerType::Objects(_) => all.push(Layer { layer, offset, is_solid }),
    }
}

/// The top left cell, and the size. An infinite map reaches as far as its tiles.
fn extent(tiled: &tiled::Map, layers: &[Layer]) -> Result<(IVec2, UVec2), String> {
    let (mut min, mut max) = (IVec2::MAX, IVec2::MIN);
    let side = UVec2::new(ChunkData::WIDTH, ChunkData::HEIGHT);
    for layer in layers {
        let Some(TileLayer::Infinite(tiles)) = layer.layer.as_tile_layer() else { continue };
        for (place, chunk) in tiles.chunk_data() {
            for cell in cells(side).filter(|it| chunk.get_tile_data(it.x, it.y).is_some()) {
                let cell = IVec2::from(place) * side.as_ivec2() + cell;
                (min, max) = (min.min(cell), max.max(cell));
            }
        }
    }
    match min.x <= max.x {
        true => Ok((min, check_size([0, 1].map(|it| u64::from(max[it].abs_diff(min[it])) + 1))?)),
        false => Ok((IVec2::ZERO, check_size([tiled.width.into(), tiled.height.into()])?)),
    }
}

fn add_layer(
    layer: &Layer,
    first: IVec2,
    pixels: Vec2,
    map: &mut Map,
) -> Result<(), steerlab::Error> {
    let to_cells =
        |origin: Vec2| Affine2::from_scale_angle_translation(pixels.recip(), 0.0, origin);
    if let Some(objects) = layer.layer.as_object_layer() {
        for object in objects.objects() {
            let tile = object.get_tile().and_then(|it| it.get_tile());
            let names = [&object.name, &object.user_type];
            let is_door =
                names.into_iter().chain([&layer.layer.name]).any(|it| has_word(it, &["door"]));
            let own =
                says_solid(&names, &object.properties).or_else(|| tile_says_solid(tile.as_ref()?));
            if own.or(layer.is_solid).unwrap_or(is_door) {
                add_object(&object, to_cells(layer.offset - first.as_vec2()), is_door, map)?;
            }
        }
    }
    let Some(tiles) = layer.layer.as_tile_layer().filter(|_| layer.is_solid != Some(false)) else {
        return Ok(());
    };
    let (mut kinds, mut shaped) = (HashMap::new(), Vec::new());
    let is_whole = |x: u32, y: u32| {
        let cell = UVec2::new(x, y).as_ivec2();
        let Some(placed) = tile_at(&tiles, first + cell) else { return false };
        let kind = kinds
            .entry((placed.tileset_index(), placed.id()))
            .or_insert_with(|| TileKind::of(&placed, layer, pixels));
        shaped.extend((*kind == TileKind::Shaped).then_some((cell, placed)));
        *kind == TileKind::Whole
    };
    map.polygons.extend(Polygon::from_tiles(map.size.into(), layer.offset, Vec2::ONE, is_whole)?);
    shaped.iter().try_for_each(|(cell, placed)| {
        add_tile_shapes(placed, to_cells(layer.offset + cell.as_vec2()), pixels, map)
    })
}

#[derive(PartialEq)]
enum TileKind {
    Open,
    Whole,
    /// Only its collision shapes are solid.
    Shaped,
}

impl TileKind {
    fn of(placed: &LayerTile, layer: &Layer, pixels: Vec2) -> Self {
        let tile = placed.get_tile();
        let is_solid = tile.as_ref().and_then(tile_says_solid).or(layer.is_solid);
        let is_cell = |it: &ObjectData| {
            let [width, height] = pixels.to_array();
            [it.x, it.y, it.rotation] == [0.0; 3]
                && it.shape == ObjectShape::Rect { width, height }
                && tile_size(placed) == pixels
        };
        match (is_solid, tile.as_ref().map_or(&[][..], shapes_of)) {
            (Some(false), _) | (None, []) => Self::Open,
            (_, shapes) if shapes.is_empty() || shapes.iter().any(is_cell) => Self::Whole,
            _ => Self::Shaped,
        }
    }
}

fn cells(size: UVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y).as_ivec2()))
}

fn tile_at<'a>(tiles: &TileLayer<'a>, cell: IVec2) -> Option<LayerTile<'a>> {
    tiles.get_tile(cell.x, cell.y)
}

fn tile_says_solid(tile: &tiled::Tile) -> Option<bool> {
    says_solid(&[&tile.user_type], &tile.properties)
        .or((!shapes_of(tile).is_empty()).then_some(true))
}

/// A property outranks a name.
fn says_solid(names: &[&String], properties: &Properties) -> Option<bool> {
    let said = properties.iter().filter_map(|(key, value)| {
        let truth = match value {
            PropertyValue::BoolValue(truth) => *truth,
            PropertyValue::IntValue(number) => *number != 0,
            PropertyValue::StringValue(word) => truth(&word[..].into())?,
            _ => return None,
        };
        let is_opposite = names::position(key, ["walkable", "passable"]).is_some();
        (is_opposite || has_word(key, &SOLID_WORDS)).then_some(truth != is_opposite)
    });
    said.max().or_else(|| names.iter().any(|it| has_word(it, &SOLID_WORDS)).then_some(true))
}

/// Whether a word of `name` begins with one of `starts`, and none denies it.
fn has_word(name: &str, starts: &[&str]) -> bool {
    let name = name.to_lowercase();
    let words = || name.split(|it: char| !it.is_alphabetic());
    words().any(|word| starts.iter().any(|it| word.starts_with(it)))
        && !words().any(|it| ["no", "non", "not"].contains(&it))
}
