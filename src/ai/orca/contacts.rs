//! The bodies that could be touched within one step, but are not among the nearest few.
//!
//! The nearest are found by their centres, so a large body can be touching and yet not be one of them.
//! Nor are a few enough for small bodies that are fast.

use super::Orca;
use crate::Space;
use crate::neighbours::{Body, Crowd, MAX_NEAREST};

impl Orca {
    /// The widest gap that a body could close its half of in one step.
    fn contact_gap(&self, dt: f32) -> f32 {
        2.0 * self.max_speed * dt
    }

    /// Whether a body with a radius of up to `largest` may be within that gap, and not in `nearest`.
    #[inline]
    pub(super) fn needs_contacts(
        &self,
        body: &Body,
        nearest: &[&Body],
        largest: f32,
        space: &Space,
        dt: f32,
    ) -> bool {
        let reach = body.radius + largest + self.contact_gap(dt);
        let squared = |it: &Body| space.offset(body.position, it.position).length_squared();
        let is_full = nearest.len() >= self.neighbours.min(MAX_NEAREST);
        let may_lack_any = match nearest.last() {
            // In a heap there is nothing to prevent, and the search would be long.
            Some(last) if is_full => {
                ((body.radius + last.radius).powi(2) * 0.8..reach * reach).contains(&squared(last))
            }
            _ => is_full || self.radius < reach,
        };
        self.keeps_apart && may_lack_any
    }

    #[inline(never)]
    pub(super) fn contacts_in<'a>(
        &self,
        crowd: &'a Crowd,
        body: &'a Body,
        space: &Space,
        dt: f32,
    ) -> Ranking<'a> {
        let reach = body.radius + crowd.largest_radius() + self.contact_gap(dt);
        let mut contacts = Ranking::new(body, MAX_NEAREST);
        for other in crowd.around(body, reach).filter(|it| it.id != body.id) {
            self.offer_contact(&mut contacts, body, other, space, dt);
        }
        contacts
    }

    #[inline]
    pub(super) fn offer_contact<'a>(
        &self,
        contacts: &mut Ranking<'a>,
        body: &Body,
        other: &'a Body,
        space: &Space,
        dt: f32,
    ) {
        let distance = space.offset(body.position, other.position).length();
        let gap = distance - body.radius - other.radius;
        if gap < self.contact_gap(dt) {
            contacts.offer(other, gap);
        }
    }
}

/// The few bodies with the lowest keys, in that order.
pub(super) struct Ranking<'a> {
    bodies: [&'a Body; MAX_NEAREST + 1],
    keys: [f32; MAX_NEAREST + 1],
    len: usize,
    most: usize,
}

impl<'a> Ranking<'a> {
    /// An empty one. `any` only fills its unused places.
    pub fn new(any: &'a Body, most: usize) -> Self {
        Self { bodies: [any; _], keys: [0.0; _], len: 0, most }
    }

    pub fn bodies(&self) -> &[&'a Body] {
        &self.bodies[..self.len]
    }

    pub fn offer(&mut self, body: &'a Body, key: f32) {
        let rank = self.keys[..self.len].partition_point(|&it| it <= key);
        self.bodies.copy_within(rank..self.len, rank + 1);
        self.keys.copy_within(rank..self.len, rank + 1);
        (self.bodies[rank], self.keys[rank]) = (body, key);
        self.len = (self.len + 1).min(self.most);
    }

    /// `first`, and then those of its own that are not among them.
    pub fn after(&self, first: &[&'a Body]) -> Self {
        let mut all = Self::new(self.bodies[0], MAX_NEAREST);
        let rest = self.bodies().iter().filter(|own| first.iter().all(|it| it.id != own.id));
        first.iter().chain(rest).for_each(|body| all.offer(body, 0.0));
        all
    }
}
