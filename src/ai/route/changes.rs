//! Finds where two worlds differ.

use glam::DVec2;

use super::lattice::{Rect, edges};
use super::offset::{Item, Offsetter, Ring};
use crate::ai::world::difference::{middles, unmatched};
use crate::world::World;

pub struct Changes {
    /// Nothing differs outside these.
    boxes: Vec<Rect>,
    pub added_corners: Vec<DVec2>,
    pub removed_corners: Vec<DVec2>,
}

impl Changes {
    pub fn new(old: &World, new: &World, offsetter: &Offsetter, bounds: &Rect) -> Self {
        let solids = middles(old.solids(), new.solids()).map(|it| it.iter().map(Item::Solid));
        let polygons =
            middles(old.polygons(), new.polygons()).map(|it| it.iter().map(Item::Polygon));
        let items = [0, 1].map(|it| solids[it].clone().chain(polygons[it].clone()).collect());
        let key = |it: &Item| {
            [it.bounds().min, it.bounds().max].map(|it| it.to_array().map(f32::to_bits))
        };
        let items = unmatched(items, key);

        // A large polygon may be back with one corner moved.
        let edges = items.each_ref().map(|items| {
            let mut rings = Vec::<Ring>::new();
            items.iter().for_each(|&it| offsetter.add_rings(it, bounds, &mut rings));
            rings.iter().flat_map(|it| edges(&it.points)).collect()
        });
        let edges =
            unmatched(edges, |it: &[DVec2; 2]| it.map(|it| it.to_array().map(f64::to_bits)));
        let all = Rect::around(edges.iter().flatten().flatten().map(|it| it.as_ivec2()));
        let boxes = items.iter().flatten().flat_map(|&it| offsetter.boxes(it));
        let boxes = boxes.filter(|it| it.overlaps(&all));
        let boxes =
            boxes.map(|it| Rect { min: it.min.max(all.min), max: it.max.min(all.max) }).collect();
        let [removed_corners, added_corners] =
            edges.map(|it| it.iter().map(|edge| edge[0]).collect());
        Self { boxes, added_corners, removed_corners }
    }

    pub fn within(&self, rect: &Rect) -> Self {
        let inside =
            |corners: &[DVec2]| corners.iter().copied().filter(|&it| rect.surrounds(it)).collect();
        Self {
            boxes: self.boxes.iter().copied().filter(|it| it.overlaps(rect)).collect(),
            added_corners: inside(&self.added_corners),
            removed_corners: inside(&self.removed_corners),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }
}
