//! What two worlds differ by.

use std::cmp::Ordering;

use super::{Parts, Polygon, Solid, World};

/// Past this many, it is quicker to take everything as changed than to test against each.
const MAX_LISTED: usize = 64;

/// The solids that have come and gone. A polygon is given as a disc round it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Difference {
    added: Vec<Solid>,
    removed: Vec<Solid>,
    /// Whether anything may have changed, anywhere.
    is_everywhere: bool,
}

impl Difference {
    pub fn between(old: &World, new: &World) -> Self {
        let polygons = middles(old.polygons(), new.polygons()).map(<[_]>::to_vec);
        let [removed, added] = unmatched(polygons, |it| key(&it.disc()));
        let mut difference = Self::of_solids(old.solids(), new.solids());
        let discs = |it: Vec<Polygon>| it.iter().map(Polygon::disc).collect();
        difference.join(Self {
            added: discs(added),
            removed: discs(removed),
            is_everywhere: false,
        });
        difference.is_everywhere |= new.space().wraps() && !difference.is_empty();
        difference
    }

    pub fn of_solids(old: &[Solid], new: &[Solid]) -> Self {
        let [removed, added] = unmatched(middles(old, new).map(<[_]>::to_vec), key);
        let mut difference = Self::default();
        difference.join(Self { added, removed, is_everywhere: false });
        difference
    }

    /// Routes in a space that `wraps` go on past the seam, where these solids are not.
    pub fn of_shape(parts: &Parts, is_added: bool, wraps: bool) -> Self {
        let all = parts.solids.iter().copied().chain(parts.polygons.iter().map(Polygon::disc));
        let mut difference = Self { is_everywhere: wraps, ..Self::default() };
        *(if is_added { &mut difference.added } else { &mut difference.removed }) = all.collect();
        difference
    }

    pub fn join(&mut self, other: Self) {
        self.added.extend(other.added);
        self.removed.extend(other.removed);
        if other.is_everywhere || self.added.len() + self.removed.len() > MAX_LISTED {
            *self = Self { is_everywhere: true, ..Self::default() };
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.has_added() && !self.has_removed()
    }

    #[inline]
    pub fn has_added(&self) -> bool {
        self.is_everywhere || !self.added.is_empty()
    }

    #[inline]
    pub fn has_removed(&self) -> bool {
        self.is_everywhere || !self.removed.is_empty()
    }

    /// Whether any that has come passes the first test, or any that has gone the second.
    pub fn any(&self, added: impl Fn(&Solid) -> bool, removed: impl Fn(&Solid) -> bool) -> bool {
        self.is_everywhere || self.added.iter().any(added) || self.removed.iter().any(removed)
    }
}

fn key(it: &Solid) -> [u32; 5] {
    [it.from.x, it.from.y, it.to.x, it.to.y, it.radius].map(f32::to_bits)
}

/// Two lists, without what they both begin and end with.
pub fn middles<'a, T: PartialEq>(a: &'a [T], b: &'a [T]) -> [&'a [T]; 2] {
    let first = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[first..], &b[first..]);
    let last = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    [&a[..a.len() - last], &b[..b.len() - last]]
}

/// What each list has that the other lacks. Equal items have the same `key`.
pub fn unmatched<T: PartialEq, K: Ord>(
    mut lists: [Vec<T>; 2],
    key: impl Fn(&T) -> K,
) -> [Vec<T>; 2] {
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
