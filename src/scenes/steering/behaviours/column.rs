//! The column rule of leader following: the leader never stops, and the others march in ranks along
//! its trail.

use steerlab::behaviours::{Trail, bank, seek};
use steerlab::{Area, Edges, Motor};

use super::prelude::*;
use crate::gpu::Places;
use crate::scenes::steering::ranges::IN_RANGE;

/// A column has about this many times as many ranks as files.
const SLENDERNESS: f32 = 9.0;
/// The leader's turning radius, in widths of the column. Any tighter, and the inner file would stop.
const TURN_WIDTHS: f32 = 1.2;
/// A follower closes the gap to its place at this rate.
const CATCH_UP_SECONDS: f32 = 0.3;

#[derive(Clone, Debug)]
pub struct Column {
    trail: Trail,
    /// How many march side by side.
    files: u32,
    ranks: usize,
    /// As the tick begins.
    leader: Agent,
    leader_speed: f32,
}

impl Column {
    pub fn new(leader: &Agent, gap: f32, scene: &SceneView) -> Self {
        let followers = scene.count - 1;
        let files = (followers as f32 / SLENDERNESS).sqrt().round().max(1.0) as u32;
        let ranks = followers.div_ceil(files as usize) + 1;
        let trail = Trail::behind(leader, ranks, gap, &scene.tick.space).expect(IN_RANGE);
        Self { trail, files, ranks, leader: *leader, leader_speed: 0.0 }
    }

    pub fn gap(&self) -> f32 {
        self.trail.gap()
    }

    pub fn follow(&mut self, leader: &Agent, scene: &SceneView) {
        self.trail.extend(leader.position, &scene.tick.space).expect(IN_RANGE);
        (self.leader, self.leader_speed) = (*leader, leader.velocity.length());
    }

    /// `speed` is the leader's, as a share of the top speed.
    #[inline]
    pub fn steer(&self, vehicle: &Agent, speed: f32, tick: &TickContext) -> Vec2 {
        if vehicle.id == 0 {
            return self.lead(vehicle, speed, tick);
        }
        let (place, way) = self.place(vehicle, tick);
        let gap = tick.offset(vehicle, place).0;
        // No faster than half of its force can stop from, or it would overshoot.
        let closing =
            (gap / CATCH_UP_SECONDS).clamp_length_max((tick.max_force() * gap.length()).sqrt());
        let desired = way * self.leader_speed + closing;
        tick.motor.steer(vehicle.velocity, desired.clamp_length_max(tick.motor.max_speed), DT)
    }

    /// Seeks the target in wide turns. A bounce would fold the column, so it turns for the middle
    /// of the world before a wall.
    fn lead(&self, leader: &Agent, speed: f32, tick: &TickContext) -> Vec2 {
        let (max_speed, width) =
            (tick.motor.max_speed * speed, self.gap() * self.files.max(4) as f32);
        let radius = width * TURN_WIDTHS;
        let max_force = (max_speed * max_speed / radius).min(tick.max_force());
        let motor = Motor { max_speed, ..tick.motor_with(max_force) };

        let Area { min, max } = tick.space.area();
        let clear = Area { min: min + width * 0.5, max: max - width * 0.5 };
        let is_open_ahead = tick.space.edges() != Edges::Bounce
            || clear.contains(leader.position + leader.heading * radius * 1.3);
        let goal = if is_open_ahead { tick.other(leader).position } else { clear.centre() };
        bank(leader, seek(leader, tick.offset(leader, goal), &motor, DT), max_speed * 0.9)
    }

    /// Where a follower belongs, and the way that its place is moving.
    #[inline]
    pub fn place(&self, follower: &Agent, tick: &TickContext) -> (Vec2, Vec2) {
        let (rank, file) = ((follower.id - 1) / self.files, (follower.id - 1) % self.files);
        // One rank is left empty, so that the leader stands out.
        let (middle, way) =
            self.trail.place(rank as usize + 1, &tick.space).expect("every rank has a place");
        // Every other rank is half a file across, and the first few are narrower.
        let across = file as f32 - (self.files - 1) as f32 * 0.5 + (rank % 2) as f32 * 0.5 - 0.25;
        let taper = (0.8 + 0.2 * rank as f32 / self.files as f32).min(1.0);
        (middle + way.perp() * across * taper * self.gap(), way)
    }

    /// The middle of each rank and the way that it is moving. It sets the column's uniforms too.
    pub fn gpu_places(&self, uniforms: &mut Uniforms, speed: f32, tick: &TickContext) -> Places {
        uniforms
            .set("column.files", self.files)
            .set("column.gap", self.gap())
            .set("column.max_force", tick.max_force())
            .set("column.leader_speed", self.leader_speed)
            .set("column.leader_steer", self.lead(&self.leader, speed, tick));
        let places = (1..=self.ranks).filter_map(|rank| self.trail.place(rank, &tick.space));
        Places::Table(places.flat_map(<[Vec2; 2]>::from).collect())
    }

    pub fn heap_bytes(&self) -> usize {
        self.ranks * size_of::<Vec2>()
    }
}
