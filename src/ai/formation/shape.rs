//! Where the slots of a formation are.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::ai::vector::direction;

/// How a [`Formation`](super::Formation) is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape {
    /// One rank, behind the leader.
    Line,
    /// One file, behind the leader.
    Column,
    /// A triangle with the leader at its tip.
    Wedge,
    /// A ring round the leader.
    Circle,
    /// A square block, behind the leader.
    Grid,
}

impl Shape {
    /// Its `count` slots, for a leader that is at the origin and faces along x. No two are nearer
    /// than `spacing`, and a last rank that is not full is centred.
    pub fn slots(self, count: usize, spacing: f32) -> Vec<Vec2> {
        let width = |rank: usize| match self {
            Self::Line | Self::Circle => count,
            Self::Column => 1,
            Self::Wedge => rank + 1,
            Self::Grid => (count - 1).isqrt() + 1,
        };
        if self == Self::Circle {
            let turn = TAU / count as f32;
            let radius = if count > 6 { spacing * 0.5 / direction(turn * 0.5).y } else { spacing };
            return (0..count).map(|slot| direction(slot as f32 * turn) * -radius).collect();
        }
        ranks(count, spacing, width)
    }
}

/// `width` says how many stand abreast in a rank. The first is rank 1.
pub(super) fn ranks(count: usize, spacing: f32, width: impl Fn(usize) -> usize) -> Vec<Vec2> {
    let (mut slots, mut rank) = (Vec::with_capacity(count), 0);
    while slots.len() < count {
        rank += 1;
        let files = width(rank).clamp(1, count - slots.len());
        let slot = |file: usize| Vec2::new(-(rank as f32), file as f32 - (files - 1) as f32 * 0.5);
        slots.extend((0..files).map(|file| slot(file) * spacing));
    }
    slots
}
