//! Finding the agents within a radius of a point.
//!
//! A game that owns its agents builds a [`NeighbourGrid`] over them. A behaviour that runs inside a
//! [`Flock`](crate::Flock) is handed [`Neighbours`]. Both are exact, at any radius. A [`KdTree`]
//! finds the one that is nearest, however far that is, and a [`Crowd`] finds the nearest few of
//! bodies that have sizes.

mod body;
mod boxes;
mod clusters;
mod crowd;
pub(crate) mod grid;
mod kd_tree;
pub(crate) mod keys;
pub(crate) mod layout;
mod nearest;
pub(crate) mod within;

use std::sync::OnceLock;

use fearless_simd::{Simd, mask32x8};
use glam::Vec2;

use super::error::{Error, check_count, check_range};
use super::lanes::Vec2x8;
use crate::{Agent, Space};
pub use body::Body;
pub use crowd::Crowd;
use grid::Grid;
pub use kd_tree::KdTree;
use layout::Layout;
pub use nearest::MAX_NEAREST;
use within::{Circle, Within};

/// A copy of some agents, sorted into cells. Building it takes time in proportion to their number.
///
/// ```
/// use steerlab::neighbours::NeighbourGrid;
/// use steerlab::{Agent, Edges, Space, Vec2};
///
/// let row = (0..100).map(|id| Agent::new(id, Vec2::new(id as f32 * 10.0, 50.0), Vec2::ZERO));
/// let space = Space::new(Vec2::ZERO, Vec2::new(1000.0, 100.0), Edges::Wrap)?;
/// let grid = NeighbourGrid::new(&Vec::from_iter(row), &space, 25.0)?;
///
/// let near = Vec::from_iter(grid.within(Vec2::new(0.0, 50.0), 15.0).map(|agent| agent.id));
/// assert_eq!(near, [0, 1, 99]);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NeighbourGrid {
    space: Space,
    grid: Grid,
    sorted: Vec<Agent>,
}

impl NeighbourGrid {
    /// Sorts a copy of `agents`. The cells are sized for `usual_radius`, which affects only speed.
    /// In a space that wraps, the copy of an agent that is outside is wrapped in.
    ///
    /// # Errors
    /// If the radius or an agent has a bad number.
    pub fn new(agents: &[Agent], space: &Space, usual_radius: f32) -> Result<Self, Error> {
        check_count(agents.len())?;
        check_range("usual_radius", usual_radius, 0.0, f32::INFINITY)?;
        let copy = |agent: &Agent| {
            let position = if space.wraps() { space.place(agent.position) } else { agent.position };
            agent.check().map(|()| Agent { position, ..*agent })
        };
        let agents: Vec<Agent> = agents.iter().map(copy).collect::<Result<_, _>>()?;
        Ok(Self::from_valid(&agents, space, usual_radius))
    }

    pub(crate) fn from_valid(agents: &[Agent], space: &Space, usual_radius: f32) -> Self {
        let (mut grid, mut sorted) = (Grid::default(), agents.to_vec());
        grid.sort_serially(agents, &Layout::new(space, usual_radius, agents.len()), &mut sorted);
        Self { space: *space, grid, sorted }
    }

    /// The agents nearer than `radius` to `centre`, across the seam if the space wraps. Their order
    /// is repeatable, but is not by distance. A bad number finds none.
    pub fn within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = &Agent> + use<'_> {
        Within::new(&self.grid, &self.sorted, Circle::new(self.space, centre, radius))
    }
}

/// All the agents of a flock as they were before the step that is running.
///
/// ```
/// use steerlab::behaviours::brake;
/// use steerlab::{Edges, Flock, FlockConfig, Space, Vec2};
///
/// let config = FlockConfig::new(Space::centred(Vec2::splat(500.0), Edges::Bounce)?);
/// let mut flock = Flock::new(FlockConfig { rules: None, ..config })?;
/// let behind = flock.insert(Vec2::ZERO, Vec2::new(100.0, 0.0))?;
/// let ahead = flock.insert(Vec2::new(30.0, 0.0), Vec2::new(100.0, 0.0))?;
///
/// // Each brakes if another is just in front of it.
/// flock.step_with(0.1, |agent, neighbours| {
///     let mut in_front = neighbours.within(agent.position + agent.heading * 25.0, 20.0);
///     if in_front.next().is_some() { brake(agent, &config.motor, 0.1) } else { Vec2::ZERO }
/// })?;
/// let speed = |id| flock.get(id).map(|agent| agent.velocity.x.round());
/// assert_eq!((speed(behind), speed(ahead)), (Some(70.0), Some(100.0)));
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Debug)]
pub struct Neighbours<'a> {
    space: Space,
    agents: &'a [Agent],
    /// The flock's own grid, if this step has sorted `agents`.
    grid: Option<&'a Grid>,
    /// Otherwise a sorted copy, made when it is first searched.
    copy: OnceLock<NeighbourGrid>,
}

impl<'a> Neighbours<'a> {
    pub(crate) fn new(space: Space, agents: &'a [Agent], grid: Option<&'a Grid>) -> Self {
        Self { space, agents, grid, copy: OnceLock::new() }
    }

    /// As [`NeighbourGrid::within`]. It includes the agent that is asking, if that is near enough.
    pub fn within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = &Agent> {
        let (grid, sorted) = self.sorted();
        Within::new(grid, sorted, Circle::new(self.space, centre, radius))
    }

    /// [`Self::within`] for eight agents' positions at once. `visit` is given each candidate, and the
    /// lanes that it is near. Each lane meets its neighbours in the order of `within`.
    #[inline(always)]
    pub(crate) fn for_each_near<S: Simd>(
        &self,
        centres: Vec2x8<S>,
        radius: f32,
        visit: impl FnMut(&Agent, mask32x8<S>),
    ) {
        let (grid, sorted) = self.sorted();
        within::for_each_near(grid, sorted, &self.space, centres, radius, visit);
    }

    #[inline]
    fn sorted(&self) -> (&Grid, &[Agent]) {
        match self.grid {
            Some(grid) => (grid, self.agents),
            None => {
                // Not sized for this search, or the order of results would depend on which
                // thread searched first.
                let build = || NeighbourGrid::from_valid(self.agents, &self.space, 0.0);
                let copy = self.copy.get_or_init(build);
                (&copy.grid, &copy.sorted[..])
            }
        }
    }
}
