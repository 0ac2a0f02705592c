//! What one step does to the agents that share a blend and limits. A step and an explanation both
//! run it, so an explanation is what really happens.

mod corrections;
mod crowd;
mod job;
mod mix;
mod right_of_way;
mod weights;

use glam::Vec2;

use super::behaviour::{Behaviour, BuiltIn, EdgeAvoidance, Own, Traits};
use super::behaviours::{Flocking, Navigate, Orca, Stop};
use super::blend::{Blend, Mixing, Rule};
use super::columns::Column;
use super::context::Context;
use super::population::{CrowdMemory, Key, Roster};
use crate::ai::navigation::Navigation;
use crate::ai::right_of_way::Stance;
use crate::behaviours::{self, AvoidEdges, FlockRules, Mover};
use crate::flow::FieldCache;
use crate::neighbours::Crowd;
use crate::route::Level;
use crate::world::World;
use crate::{Area, Edges, Motor, SimdLevel};
pub(super) use job::Plans;
use weights::Tuning;

/// An agent that navigates considers this many of its own size: those that can touch it, and one more.
const NAVIGATING_NEIGHBOURS: u32 = 7;

/// What the whole simulation gives one kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surroundings<'a> {
    pub world: &'a World,
    pub level: &'a Level,
    pub fields: &'a FieldCache,
    pub dt: f32,
    pub step: u64,
    pub seed: u64,
    pub simd: SimdLevel,
    /// Every agent as the step began, if any queues or uses ORCA.
    pub crowd: Option<&'a Crowd>,
    pub memories: &'a Column<CrowdMemory>,
    pub stances: &'a Column<Stance>,
    pub navigation: &'a Navigation,
    /// Whether any agent navigates, has a priority or holds its ground.
    pub has_ranks: bool,
}

/// A kind and its blend, worked out into the numbers that a step uses.
#[derive(Debug)]
#[non_exhaustive]
pub struct Plan<'a> {
    /// What its behaviours are given, but for [their own others](Self::context_for).
    pub context: Context<'a>,
    /// With the state of its behaviours.
    pub blend: &'a Blend,
    /// The parts that take a turn at steering, in order. Queueing and ORCA take none.
    pub active: Vec<Active<'a>>,
    /// How those are combined.
    pub mixing: Mixing,
    /// What agents move under, and what the flock's rules steer with.
    pub motor: Motor,
    /// The flock's rules and any other separation, with their weights and the gain.
    pub rules: Option<FlockRules>,
    /// How long a turn takes to roll into. At 0 turns are not smoothed.
    pub smoothing: f32,
    /// The kind's.
    pub personal_space: f32,
    /// How agents turn away before the edges, if they do.
    pub edges: Option<AvoidEdges>,
    /// The box that takes the place of edges in an open space, if a behaviour uses it.
    pub fence: Option<Area>,
    /// Each of these three is there if it is on and has work to do. A share of its correction is made.
    avoid: Option<(behaviours::Avoid, f32)>,
    queue: Option<(behaviours::Queue, f32)>,
    orca: Option<Orca>,
    /// Whether its agents navigate, or are idle among those that do.
    navigates: bool,
    /// Whether they heed the right of way, in place of plain ORCA.
    negotiates: bool,
    /// Whether ORCA would keep a crowd stirring round a target, so that they have to settle.
    settles: bool,
    /// That of the settings that gave the rules.
    max_candidates: u32,
    /// How far the agents of the kind are searched for.
    search_radius: f32,
    collides: bool,
    roster: &'a Roster,
    around: Surroundings<'a>,
}

/// A part of a blend that takes a turn at steering.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Active<'a> {
    /// Such as `seek`, `flock` or `avoid`.
    pub name: &'static str,
    /// `None` for flocking and avoid, which the step applies itself.
    pub behaviour: Option<&'a dyn Behaviour>,
    /// With the gain.
    pub weight: f32,
    role: Role<'a>,
    traits: Traits,
    others: &'a [Mover],
}

#[derive(Clone, Copy, Debug)]
enum Role<'a> {
    BuiltIn(&'a dyn BuiltIn),
    Own(&'a dyn Own),
    Flocking,
    Avoid,
}

impl<'a> Plan<'a> {
    /// Personal space looks at no more than this many others, which bounds the cost of a heap.
    pub const MAX_CONTACTS: usize = 24;

    pub(super) fn new(roster: &'a Roster, key: Key, around: Surroundings<'a>) -> Self {
        let (kind, blend) = (key.applied_to(&roster.kind), &roster.teams[key.team as usize].blend);
        let tuning @ Tuning { gain, smoothing, has_orca, .. } = blend.tuning(around.dt);
        let context @ Context { space, scale, motor, .. } =
            Self::context_of(roster, key, tuning, around);
        let parts = Vec::from_iter(
            blend.weighted().map(|(rule, weight)| (rule, rule.traits(&scale), weight)),
        );
        let (mut avoid, mut queue, mut orca) = (None, None, None);
        for &(rule, _, weight) in parts.iter().filter(|&&(.., weight)| weight > 0.0) {
            match rule {
                Rule::Avoid(it) => avoid = Some((it.rule(&context), weight.min(1.0))),
                Rule::Queue(it) => queue = Some((it.rule_for(&scale), weight.min(1.0))),
                Rule::Orca(it) => orca = Some(it.clone()),
                _ => {}
            }
        }
        let is_idle = parts.is_empty() && around.navigation.is_on();
        let navigates = is_idle || blend.navigates().is_some();
        let orca =
            orca.or_else(|| navigates.then(|| Orca::default().neighbours(NAVIGATING_NEIGHBOURS)));

        let traits = || parts.iter().map(|(_, traits, _)| traits);
        let avoided = traits().map(|it| it.edges).max().unwrap_or_default();
        // Those that stop on a target must be able to rest on one that is near an edge.
        let stops = parts.iter().any(|&(_, it, weight)| it.rest_spacing.is_some() && weight > 0.0);
        let avoids_edges =
            space.edges() == Edges::Bounce && avoided == EdgeAvoidance::EdgesAndFence && !stops;
        let has_fence = space.edges() == Edges::Open && avoided != EdgeAvoidance::None;
        let edges = kind.edge_avoidance();
        let margin = edges.margin.min(space.size().min_element() * 0.25);

        let is_in_crowd = orca.is_some() || queue.is_some();
        let packs = navigates.then_some(scale.radius);
        let for_crowd =
            if is_in_crowd { Crowd::row_height(&space, roster.len() as usize, packs) } else { 0.0 };
        let (rules, max_candidates) = Self::rules(&parts, &context).unzip();
        let searches = traits().map(|it| it.search_radius);
        Self {
            context,
            blend,
            active: Self::active(&parts, roster, key, gain, is_idle),
            mixing: blend.mixing,
            // ORCA is asked for the least speed, and has the last word.
            motor: Motor {
                min_speed: if has_orca || is_idle { 0.0 } else { motor.min_speed },
                max_force: motor.max_force / gain,
                ..motor
            },
            rules,
            max_candidates: max_candidates.unwrap_or_default(),
            smoothing,
            personal_space: if kind.holds { 0.0 } else { kind.personal_space },
            edges: avoids_edges.then_some(AvoidEdges { margin, ..edges }),
            fence: has_fence.then(|| kind.fence.unwrap_or(space.area())),
            avoid: avoid.filter(|_| !around.world.is_empty()),
            queue,
            navigates,
            negotiates: orca.as_ref().is_some_and(|it| {
                let takes_turns = it.keeps_apart && stops;
                navigates || takes_turns || around.has_ranks || kind.turn_rate.is_some()
            }),
            orca,
            settles: has_orca && traits().any(|it| it.rest_spacing.is_some_and(|it| it > 0.0)),
            search_radius: searches.fold(for_crowd.max(kind.personal_space * 2.0), f32::max),
            collides: kind.collides && !around.world.is_empty(),
            roster,
            around,
        }
    }

    pub(super) fn context_of(
        roster: &'a Roster,
        key: Key,
        tuning: Tuning,
        around: Surroundings<'a>,
    ) -> Context<'a> {
        let Surroundings { world, level, fields, dt, step, seed, simd, .. } = around;
        let (kind, team, space) =
            (key.applied_to(&roster.kind), &roster.teams[key.team as usize], *world.space());
        Context {
            world,
            space,
            dt,
            step,
            seed,
            radius: kind.radius,
            motor: kind.motor(),
            scale: kind.scale(),
            is_alone: tuning.is_alone,
            gain: tuning.gain,
            shared_target: roster.target.unwrap_or(Mover::new(space.area().centre(), Vec2::ZERO)),
            own_targets: &roster.targets.0,
            others: &[],
            neighbours: None,
            members: &team.members,
            ordinals: &roster.ordinals,
            members_revision: team.revision,
            targets_revision: roster.targets_revision,
            level,
            fields,
            own_limits: &roster.limits,
            ring: team.ring,
            speed_spread: kind.speed_spread,
            cruise_speed: kind.cruise_speed,
            turn_rate: kind.turn_rate.map(f32::to_radians),
            navigation: around.navigation,
            numbers: &roster.numbers,
            considers_solids: !world.is_empty() && (kind.collides || tuning.has_avoid),
            has_solid_walls: kind.collides && world.has_walls(),
            has_orca: tuning.has_orca,
            simd,
        }
    }

    /// What this behaviour is given, between steps.
    pub fn context_for(&self, behaviour: &dyn Behaviour) -> Context<'a> {
        let others = self.roster.nearest_of(behaviour.traits(&self.context.scale).other);
        Context { others, ..self.context }
    }

    /// The blend's part that has this name, if it is a behaviour. It need not be active.
    pub fn behaviour(&self, name: &str) -> Option<&'a dyn Behaviour> {
        self.blend.parts.iter().filter_map(|(it, _)| it.behaviour()).find(|it| it.name() == name)
    }

    /// Whether the blend has [`Flocking`].
    pub fn flocks(&self) -> bool {
        self.blend.get::<Flocking>().is_some()
    }

    /// Whether its agents queue or use ORCA.
    pub fn is_in_crowd(&self) -> bool {
        self.queue.is_some() || self.orca.is_some()
    }

    /// Which of the `active` parts the steer of the `rules` counts for.
    pub fn rules_rank(&self) -> Option<usize> {
        let position = |test: fn(&Active) -> bool| self.active.iter().position(test);
        position(|it| matches!(it.role, Role::Flocking))
            .or_else(|| position(|it| it.traits.separation.is_some()))
    }

    /// An agent that is nearer than this may come into another's personal space within the step.
    pub fn contact_reach(&self) -> f32 {
        self.personal_space + (self.motor.max_speed * self.context.dt).min(self.personal_space)
    }

    fn active(
        parts: &[(&'a Rule, Traits, f32)],
        roster: &'a Roster,
        key: Key,
        gain: f32,
        is_idle: bool,
    ) -> Vec<Active<'a>> {
        let has_target =
            |traits: &Traits| !(key.lacks_target && traits.needs_target && traits.other.is_none());
        let part = |&(rule, traits, weight): &(&'a Rule, Traits, f32)| {
            let role = match rule {
                Rule::Flocking(_) => Role::Flocking,
                Rule::Avoid(_) => Role::Avoid,
                Rule::Own(it) => Role::Own(&**it),
                _ => Role::BuiltIn(rule.built_in()?),
            };
            let (name, behaviour, others) =
                (rule.name(), rule.behaviour(), roster.nearest_of(traits.other));
            let is_active = has_target(&traits) && (traits.other.is_none() || !others.is_empty());
            is_active.then_some(Active {
                name,
                behaviour,
                weight: weight * gain,
                role,
                traits,
                others,
            })
        };
        let mut active = Vec::with_capacity(parts.len());
        active.extend(parts.iter().filter_map(part));
        let has_no_orders =
            parts.is_empty() || !parts.iter().all(|(_, traits, _)| has_target(traits));
        if has_no_orders && active.iter().all(|it| matches!(it.role, Role::Avoid)) {
            let behaviour: &dyn BuiltIn = if is_idle { &Navigate::IDLE } else { &Stop };
            let (role, traits) = (Role::BuiltIn(behaviour), Traits::default());
            active.push(Active {
                name: behaviour.name(),
                behaviour: Some(behaviour),
                weight: gain,
                role,
                traits,
                others: &[],
            });
        }
        active
    }

    /// With their `max_candidates`.
    fn rules(
        parts: &[(&Rule, Traits, f32)],
        Context { scale, gain, .. }: &Context,
    ) -> Option<(FlockRules, u32)> {
        let separating =
            || parts.iter().filter_map(|&(_, traits, weight)| Some((traits.separation?, weight)));
        let other_separation =
            separating().map(|(it, weight)| weight * it.separation).sum::<f32>() * gain;
        let flock = parts.iter().find_map(|&(rule, _, weight)| match rule {
            Rule::Flocking(it) if weight > 0.0 => Some((*it, weight * gain)),
            _ => None,
        });
        let only_separation = || {
            let (flocking, _) = separating().next().filter(|_| other_separation > 0.0)?;
            Some((flocking.radius(0.0).view_angle(360.0), 0.0))
        };
        let (flocking, weight) = flock.or_else(only_separation)?;
        let rules = flocking.rules(scale);
        let rules = FlockRules {
            separation: weight * rules.separation + other_separation,
            alignment: weight * rules.alignment,
            cohesion: weight * rules.cohesion,
            ..rules
        };
        Some((rules, flocking.max_candidates))
    }
}
