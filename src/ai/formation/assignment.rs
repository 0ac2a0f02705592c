//! Which member takes which slot.
//!
//! The best matching takes cubic time. So members and slots are halved together until the sets are
//! small, and within those, pairs swap slots while that helps.

use glam::Vec2;

/// Up to this many members are matched by swaps as one set. More are cut into sets of the second size.
const MAX_WHOLE: usize = 1024;
const MAX_PART: usize = 128;
const MAX_PASSES: usize = 24;

/// For each of `members`, the index of its slot. The two are of one length.
pub fn assign(members: &[Vec2], slots: &[Vec2]) -> Vec<usize> {
    let numbered = |points: &[Vec2]| Vec::from_iter(points.iter().copied().zip(0..));
    let (mut members, mut slots) = (numbered(members), numbered(slots));
    let set_size = if members.len() <= MAX_WHOLE { MAX_WHOLE } else { MAX_PART };
    pair_up(&mut members, &mut slots, set_size);
    let mut indexes = vec![0; members.len()];
    members.iter().zip(slots).for_each(|(member, slot)| indexes[member.1] = slot.1);
    indexes
}

/// Reorders both, so that each member has its slot at the same index. Swaps are made in the largest sets
/// that are within `set_size`.
fn pair_up(members: &mut [(Vec2, usize)], slots: &mut [(Vec2, usize)], set_size: usize) {
    if members.len() < 2 {
        return;
    }
    let extent = |points: &[(Vec2, usize)]| {
        let points = || points.iter().map(|it| it.0);
        points().fold(Vec2::MIN, Vec2::max) - points().fold(Vec2::MAX, Vec2::min)
    };
    let (spread, half) = (extent(members) * extent(slots), members.len() / 2);
    let axis = usize::from(spread.y > spread.x);
    for points in [&mut *members, &mut *slots] {
        points.select_nth_unstable_by(half, |a, b| {
            a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
        });
    }
    let is_small = members.len() <= set_size;
    let below = if is_small { 0 } else { set_size };
    let ((left, right), (left_slots, right_slots)) =
        (members.split_at_mut(half), slots.split_at_mut(half));
    rayon::join(|| pair_up(left, left_slots, below), || pair_up(right, right_slots, below));
    if is_small {
        // The least sum of squares keeps members in their order, so that none overtakes another.
        swap_while(members, slots, |[a, b], [to_a, to_b]| (a - b).dot(to_a - to_b) < 0.0);
        swap_while(members, slots, paths_cross);
    }
}

fn swap_while(
    members: &[(Vec2, usize)],
    slots: &mut [(Vec2, usize)],
    is_wrong: impl Fn([Vec2; 2], [Vec2; 2]) -> bool,
) {
    for _ in 0..MAX_PASSES {
        let mut is_done = true;
        for (a, b) in (0..members.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if is_wrong([members[a].0, members[b].0], [slots[a].0, slots[b].0]) {
                slots.swap(a, b);
                is_done = false;
            }
        }
        if is_done {
            return;
        }
    }
}

/// Swapping such a pair shortens the two paths together, so the swaps come to an end.
fn paths_cross([a, b]: [Vec2; 2], [to_a, to_b]: [Vec2; 2]) -> bool {
    let parts = |from: Vec2, to: Vec2, ends: [Vec2; 2]| {
        ends.map(|end| (to - from).perp_dot(end - from)).into_iter().product::<f32>() < 0.0
    };
    parts(a, to_a, [b, to_b]) && parts(b, to_b, [a, to_a])
}
