use super::prelude::*;
use super::spots::{SpotTable, Spots};
use crate::Motor;
use crate::ai::simulation::lanes::*;
use crate::behaviours::{self, Settle, arriving_velocity};
use crate::flock::Moved;

/// How fast an agent at rest turns to face the target: the share of the way in 1/60 s.
const FACING_RATE: f32 = 0.15;
/// It faces 30° to one side, or a crowd would jam in the middle when it sets off again.
const ASIDE: Vec2 = Vec2::new(0.866, 0.5);

/// When an arriving agent slows down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Slowing {
    /// Just in time for its speed and force.
    InTime,
    /// Inside the slowing radius, in proportion to the distance.
    InRadius,
}

settings! {
    /// Seek, and slow down to stop on the target. Agents that share a target take a spot each round
    /// it, or under [`Orca`](super::Orca) settle against each other there.
    pub struct Arrive {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// The automatic rule is in time, unless a slowing radius or a speed step is given.
        slowing(Slowing): Option<Slowing> = None;
        /// A crowd rests about this far apart. At 0 they all make for the target itself.
        spacing(f32): Option<f32> = None, AMOUNT;
        /// Within this of its spot, an agent slows down.
        slowing_radius(f32): Option<f32> = None, AMOUNT;
        /// Within this, it desires to stand still.
        stop_radius(f32): Option<f32> = None, AMOUNT;
        /// The desired speed is rounded up to a multiple of this, unless it is 0.
        speed_step(f32): f32 = 0.0, AMOUNT;
        /// It uses this in place of the agent's force.
        max_force(f32): Option<f32> = None, AMOUNT;
    }
    state: State
}

/// It follows from the rest of a simulation, so none of it is saved.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::ai::simulation) struct State {
    #[cfg_attr(feature = "serde", serde(skip))]
    spots: Spots,
    #[cfg_attr(feature = "serde", serde(skip))]
    table: Option<SpotTable>,
}

impl Behaviour for Arrive {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        Some(self.desire_to(self.spot(agent, context), agent, context))
    }

    fn name(&self) -> &'static str {
        "arrive"
    }

    fn traits(&self, scale: &Scale) -> Traits {
        Traits { rest_spacing: Some(self.spacing_for(scale)), ..Traits::targeting(self.other) }
    }

    fn prepare(&mut self, _: &[Agent], context: &Context) -> Result<(), Error> {
        let (spots, spacing) = (self.spots(context), self.spacing_for(&context.scale));
        let is_irregular = context.considers_solids || !context.own_targets.is_empty();
        let needs_table = spots.radius > 0.0 && is_irregular && !context.has_orca;
        self.state.spots = spots;
        self.state.table.take_if(|it| !(needs_table && it.is_for(&spots, context)));
        if needs_table && self.state.table.is_none() {
            self.state.table = Some(SpotTable::new(spots, spacing, context)?);
        }
        Ok(())
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        Some(self.spot(agent, context))
    }
}

impl BuiltIn for Arrive {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }

    fn after_move(&self, _: &[Agent], moved: &mut Moved, context: &Context) {
        if self.state.spots.radius == 0.0 {
            return;
        }
        let (slow, rate) = (context.motor.max_speed * 0.01, context.per_step(FACING_RATE));
        for agent in moved
            .iter_mut()
            .filter(|it| it.velocity.length() < slow && context.has_shared_target(it))
        {
            let to_target = ASIDE.rotate(unit(context.offset_to_target(agent)));
            let side = agent.heading.perp() * agent.heading.perp_dot(to_target).signum();
            let toward = if agent.heading.dot(to_target) < 0.0 { side } else { to_target };
            agent.heading =
                agent.heading.lerp(toward, rate).try_normalize().unwrap_or(agent.heading);
        }
    }

    /// The flock's rules always desire full speed, so they fade out toward the spots.
    fn flock_share(&self, agent: &Agent, context: &Context) -> Option<f32> {
        let (spacing, Spots { centre, radius, .. }) =
            (self.spacing_for(&context.scale), self.state.spots);
        (spacing > 0.0).then(|| {
            let centre = if context.has_shared_target(agent) {
                centre
            } else {
                context.target(agent).position
            };
            let beyond = context.offset(agent, centre).length() - radius - spacing;
            (beyond / (radius + spacing)).clamp(0.0, 1.0)
        })
    }

    fn inherit(&mut self, old: Self) {
        self.state = old.state;
    }

    fn heap_bytes(&self) -> usize {
        self.state.table.as_ref().map_or(0, SpotTable::heap_bytes)
    }
}

impl InLanes for Arrive {
    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        _: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let has_spots = self.spacing_for(&context.scale) > 0.0;
        let spots = if has_spots {
            agents.map(|it| self.spot(it, context))
        } else {
            context.targets(agents)
        };
        self.desire_lanes_to(spots, agents, context)
    }
}

impl Arrive {
    /// Given, or else 3 radii.
    #[inline(always)]
    pub fn spacing_for(&self, scale: &Scale) -> f32 {
        self.spacing.unwrap_or(Settle::new(scale.radius, 0.0, 0).spacing)
    }

    /// The agent's motor with arriving's force, which is given or else 3 times as strong.
    #[inline(always)]
    pub fn motor_for(&self, Scale { motor, .. }: &Scale) -> Motor {
        Motor { max_force: self.max_force.unwrap_or(motor.max_force * 3.0), ..*motor }
    }

    /// Its radii. The automatic ones are one that it can stop in, and a 2,500th of the body's.
    #[inline(always)]
    pub fn radii_for(&self, scale: &Scale) -> behaviours::Arrive {
        let automatic = || behaviours::Arrive::new(&self.motor_for(scale)).slowing_radius;
        let stop_radius = self.stop_radius.unwrap_or(scale.radius / 2500.0);
        behaviours::Arrive {
            slowing_radius: self.slowing_radius.unwrap_or_else(automatic),
            stop_radius,
        }
    }

    /// Whether it slows [just in time](Slowing::InTime).
    #[inline(always)]
    pub fn slows_in_time(&self) -> bool {
        let has_ramp = self.slowing_radius.is_some() || self.speed_step > 0.0;
        self.slowing.map_or(!has_ramp, |it| it == Slowing::InTime)
    }

    /// The pattern of spots round the kind's target.
    pub fn spots(&self, context: &Context) -> Spots {
        Spots::new(self.spacing_for(&context.scale), context)
    }

    /// Whether some agents have spots that are not those of [the pattern](Self::spots), since they
    /// share a target of their own, or a solid is in the way.
    pub fn has_other_spots(&self) -> bool {
        self.state.table.as_ref().is_some_and(SpotTable::differs)
    }

    /// What it would desire if `point` were the agent's spot.
    #[inline(always)]
    pub fn desire_to(&self, point: Vec2, agent: &Agent, context: &Context) -> Desire {
        let (motor, radii) = (self.motor_for(&context.scale), self.radii_for(&context.scale));
        let offset = context.offset(agent, point);
        let distance = offset.length();
        let velocity = if self.slows_in_time() {
            let go_on =
                || arriving_velocity(offset, motor.deceleration(), motor.max_speed, context.dt);
            if distance <= radii.stop_radius { Vec2::ZERO } else { go_on() }
        } else if self.speed_step == 0.0 || distance <= radii.stop_radius {
            radii.desired_velocity(offset, motor.max_speed)
        } else {
            let ramp = motor.max_speed * distance / radii.slowing_radius;
            unit(offset) * ((ramp / self.speed_step).ceil() * self.speed_step).min(motor.max_speed)
        };
        Desire::new(velocity).max_force(motor.max_force)
    }

    /// The same in each lane.
    #[inline(always)]
    pub(super) fn desire_lanes_to<S: Simd>(
        &self,
        points: Vec2x8<S>,
        agents: &Agents<S>,
        context: &Context,
    ) -> Desires<S> {
        let (motor, radii) = (self.motor_for(&context.scale), self.radii_for(&context.scale));
        let (offset, step) = (agents.offset(points, &context.space), self.speed_step);
        let distance = offset.length();
        let goes_on = distance.simd_gt(radii.stop_radius);
        let velocity = if self.slows_in_time() {
            let speed = stopping_speed(distance, motor.deceleration(), context.dt);
            (offset.unit() * speed.min_precise(motor.max_speed)).only(goes_on)
        } else {
            let ramp = distance * motor.max_speed / radii.slowing_radius;
            let speed = if step == 0.0 { ramp } else { (ramp / step).ceil() * step };
            offset.unit() * goes_on.select(speed.min(motor.max_speed), agents.splat(0.0))
        };
        Desires {
            force: agents.splat(motor.max_force / context.gain),
            ..Desires::new(velocity, context)
        }
    }

    #[inline(always)]
    fn spot(&self, agent: &Agent, context: &Context) -> Vec2 {
        let (State { spots, table }, ordinal) = (&self.state, context.ordinal(agent));
        let has_spots = self.spacing_for(&context.scale) > 0.0 && !context.has_orca;
        match table.as_ref().and_then(|it| it.of(ordinal)) {
            Some(spot) if context.others.is_empty() => spot,
            None if has_spots && context.has_shared_target(agent) => spots.of(ordinal),
            _ => context.target(agent).position,
        }
    }
}
