//! The C++ program's leader following, as a game would add a behaviour of its own.

use glam::Vec2;
use steerlab::simulation::{Arrive, Context, Desire, Flocking, KindId, Scale, Traits};
use steerlab::{Agent, Behaviour, Error};

/// Each vehicle arrives at the position of the one before it times `scale`, and the first at the
/// target's.
#[derive(Clone, Debug)]
pub struct ScaledLine {
    pub scale: f32,
    pub arrive: Arrive,
    flocking: Flocking,
    other: Option<KindId>,
    /// By id.
    positions: Vec<Vec2>,
}

impl ScaledLine {
    pub fn new(scale: f32, arrive: Arrive, flocking: Flocking, other: Option<KindId>) -> Self {
        Self { scale, arrive, flocking, other, positions: Vec::new() }
    }
}

impl Behaviour for ScaledLine {
    #[inline(always)]
    fn desire(&self, vehicle: &Agent, context: &Context) -> Option<Desire> {
        let desire = self.arrive.desire_to(self.aim(vehicle, context)?, vehicle, context);
        Some(desire).filter(|it| it.velocity.is_finite())
    }

    fn name(&self) -> &'static str {
        "leader"
    }

    fn traits(&self, _: &Scale) -> Traits {
        let mut traits = Traits::targeting(self.other);
        traits.separation = Some(self.flocking);
        traits
    }

    fn prepare(&mut self, vehicles: &[Agent], context: &Context) -> Result<(), Error> {
        // While the GPU holds the followers, it finds their positions itself.
        let len = if vehicles.len() > 1 { context.team_len() as usize } else { 1 };
        self.positions.resize(len, Vec2::ZERO);
        vehicles.iter().for_each(|it| self.positions[it.id as usize] = it.position);
        Ok(())
    }

    #[inline]
    fn aim(&self, vehicle: &Agent, context: &Context) -> Option<Vec2> {
        let ahead = match vehicle.id.checked_sub(1) {
            Some(id) => *self.positions.get(id as usize)?,
            None => context.target(vehicle).position,
        };
        Some(ahead * self.scale)
    }
}
