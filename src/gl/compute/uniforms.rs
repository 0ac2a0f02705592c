//! The uniforms of a dispatch, by name.

use glam::UVec2;
use steerlab::random::hash;
use steerlab::{Area, Edges, FlockConfig};

use crate::gl::render::Uniform;
use crate::model::random::Purpose;

/// `TINY` in exact.glsl.
const TINY: f32 = f32::from_bits(27 << 23);

#[derive(Clone, Default)]
pub struct Uniforms(Vec<(&'static str, Uniform)>);

impl Uniforms {
    /// Those of records.glsl and slots.glsl, for agents that have not been sorted.
    pub(super) fn of_count(count: u32) -> Self {
        Self(vec![("agent_count", count.into()), ("is_sorted", false.into())])
    }

    /// Those of agent.glsl too.
    pub(super) fn of_flock(
        FlockConfig { space, motor, .. }: &FlockConfig,
        count: u32,
        dt: f32,
    ) -> Self {
        let edges: u32 = match space.edges() {
            Edges::Bounce => 0,
            Edges::Wrap => 1,
            _ => 2,
        };
        let mut uniforms = Self::of_count(count);
        uniforms
            .set("dt", dt)
            .set("motor.max_speed", motor.max_speed)
            .set("motor.max_force", motor.max_force)
            .set("min_speed", motor.min_speed)
            .set_area(["world.low", "world.high"], space.area())
            .set("world_size", space.size())
            .set("edges", edges);
        uniforms
    }

    /// A later value of a name replaces an earlier one.
    pub fn set(&mut self, name: &'static str, value: impl Into<Uniform>) -> &mut Self {
        self.0.push((name, value.into()));
        self
    }

    pub(super) fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub fn set_area(&mut self, [low, high]: [&'static str; 2], area: Area) -> &mut Self {
        self.set(low, area.min).set(high, area.max)
    }

    /// The key with which random.glsl draws what [`crate::model::random::stream`] does.
    pub fn set_stream(
        &mut self,
        name: &'static str,
        seed: u64,
        purpose: Purpose,
        tick: u64,
    ) -> &mut Self {
        let key = hash([seed, purpose as u64, tick]);
        self.set(name, UVec2::new(key as u32, (key >> 32) as u32))
    }

    /// Whether the shaders' arithmetic is exact with all of these.
    pub(super) fn are_usable(&self) -> bool {
        let mut floats = self.0.iter().flat_map(|(_, value)| value.floats());
        floats.all(|it| *it == 0.0 || it.abs() >= TINY)
    }

    pub(super) fn list(&self) -> &[(&'static str, Uniform)] {
        &self.0
    }
}
