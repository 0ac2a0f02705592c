//! Finds where two worlds differ.

use std::cmp::Ordering;

use glam::DVec2;

use super::lattice::{Rect, edges};
use super::offset::{Item, Offsetter, Ring};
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

/// Two lists, without what they both begin and end with.
fn middles<'a, T: PartialEq>(a: &'a [T], b: &'a [T]) -> [&'a [T]; 2] {
    let first = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[first..], &b[first..]);
    let last = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    [&a[..a.len() - last], &b[..b.len() - last]]
}

/// What each list has that the other lacks. Equal items have the same `key`.
fn unmatched<T: PartialEq, K: Ord>(mut lists: [Vec<T>; 2], key: impl Fn(&T) -> K) -> [Vec<T>; 2] {
    if lists.iter().any(Vec::is_empty) {
        return lists;
    }
    lists.iter_mut().for_each(|it| it.sort_by_cached_key(&key));
    let ([mut a, mut b], [mut only_a, mut only_b]) = (lists, [Vec::new(), Vec::new()]);
    while let (Some(last_a), Some(last_b)) = (a.last(), b.last()) {
        match key(last_a).cmp(&key(last_b)) {
            Ordering::Equal if last_a == last_b => _ = (a.pop(), b.pop()),
            Ordering::Less => only_b.extend(b.pop()),
            _ => only_a.extend(a.pop()),
        }
    }
    only_a.append(&mut a);
    only_b.append(&mut b);
    [only_a, only_b]
}
