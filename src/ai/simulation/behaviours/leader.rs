use super::Flocking;
use super::arrive::Arrive;
use super::column::MarchingColumn;
use super::prelude::*;
use crate::ai::simulation::lanes::*;
use crate::behaviours::Chain;

/// How followers line up behind a leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Line {
    /// The leader arrives at the target and drags a [`Chain`]. Each follower arrives at its own link.
    Chain,
    /// The leader never stops, and the others march in a [`MarchingColumn`] along its trail.
    Column,
}

settings! {
    /// The first agent of the team goes to the target, and the others follow it in order.
    pub struct Leader {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// How they follow.
        line(Line): Line = Line::Chain;
        /// The length of a link, or the distance between places in a column.
        gap(f32): Option<f32> = None, MIN_GAP..=*AMOUNT.end();
        /// The speed of a column's leader, as a share of the top speed. Followers need the rest to
        /// catch up.
        speed(f32): f32 = 0.5, SHARE;
        /// How a chain's agents arrive.
        arrive(Arrive): Arrive = Arrive::default(), NESTED;
        /// Its separation keeps the followers apart. By default that has no weight.
        flocking(Flocking): Flocking = Flocking::default().separation(0.0), NESTED;
    }
    state: State
}

const MIN_GAP: f32 = 0.001;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::ai::simulation) struct State {
    chain: Option<Chain>,
    is_chain_new: bool,
    column: Option<MarchingColumn>,
}

impl Behaviour for Leader {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        match &self.state.column {
            Some(column) => column.desire(agent, self.speed, context),
            None => Some(self.arrive.desire_to(self.aim(agent, context)?, agent, context)),
        }
    }

    fn name(&self) -> &'static str {
        "leader"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits { separation: Some(self.flocking), ..Traits::targeting(self.other) }
    }

    fn prepare(&mut self, members: &[Agent], context: &Context) -> Result<(), Error> {
        let (gap, count, space) =
            (self.gap_for(&context.scale), context.team_len() as usize, &context.space);
        let (State { chain, is_chain_new, column }, Some(leader)) =
            (&mut self.state, context.leader(members))
        else {
            return Ok(());
        };
        column.take_if(|it| self.line != Line::Column || it.gap() != gap);
        chain.take_if(|_| self.line != Line::Chain);
        *is_chain_new = chain.as_ref().is_none_or(|it| it.points().len() != count);
        match (self.line, chain, column) {
            (Line::Chain, Some(chain), _) => {
                chain.resize(count);
                chain.drag(leader.position, gap, space)
            }
            (Line::Chain, none, _) => none
                .insert(Chain::coiled(count, leader.position, gap, space)?)
                .drag(leader.position, gap, space),
            (Line::Column, _, Some(column)) => column.follow(leader, context),
            (Line::Column, _, none) => {
                none.insert(MarchingColumn::new(leader, gap, context)?).follow(leader, context)
            }
        }
    }

    #[inline(always)]
    fn aim(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        match (context.ordinal(agent), &self.state.column) {
            (0, _) => Some(context.target(agent).position),
            (ordinal, Some(column)) => Some(column.place(ordinal, context)?.0),
            (ordinal, None) => self.state.chain.as_ref()?.points().get(ordinal as usize).copied(),
        }
    }
}

impl BuiltIn for Leader {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        match self.state.column {
            None => self.steer_in_lanes(agents, steers, context),
            Some(_) => steers.fill(agents, context, |it| self.desire(it, context)),
        }
    }

    fn inherit(&mut self, old: Self) {
        self.state = old.state;
    }

    fn heap_bytes(&self) -> usize {
        let State { chain, column, .. } = &self.state;
        chain.as_ref().map_or(0, |it| size_of_val(it.points()))
            + column.as_ref().map_or(0, MarchingColumn::heap_bytes)
    }
}

impl InLanes for Leader {
    const LOOKS_UP: bool = true;

    #[inline(always)]
    fn look_up(&self, agent: &Agent, context: &Context) -> Vec2 {
        let (links, ordinal) =
            (self.state.chain.as_ref().map_or(&[][..], Chain::points), context.ordinal(agent));
        links.get(ordinal as usize).filter(|_| ordinal > 0).copied().unwrap_or(Vec2::NAN)
    }

    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        links: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        self.arrive.desire_lanes_to(links, agents, context).left_to_scalar(links.x.simd_ne(links.x))
    }
}

impl Leader {
    /// Given, or else 3.2 radii.
    pub fn gap_for(&self, scale: &Scale) -> f32 {
        self.gap.unwrap_or((scale.radius * 3.2).max(MIN_GAP))
    }

    /// Its chain, if it has one, and whether that was laid out anew in the last step.
    pub fn chain(&self) -> Option<(&Chain, bool)> {
        self.state.chain.as_ref().map(|it| (it, self.state.is_chain_new))
    }

    /// Its column, if it has one.
    pub fn column(&self) -> Option<&MarchingColumn> {
        self.state.column.as_ref()
    }
}
