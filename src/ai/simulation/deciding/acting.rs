//! What each action does to one agent, and when it is over.

use std::f32::consts::TAU;

use glam::Vec2;

use super::answers::Viewpoint;
use super::meanings::{Action, Aim, BehaviourId, Query, Verb};
use super::mind::{Call, Deed, Intent, Knowledge, Mind, OrderPart, Outcome, Steering};
use super::sensing::Scene;
use crate::Agent;
use crate::ai::navigation::{State, is_clear};
use crate::ai::right_of_way::turn_toward;
use crate::ai::vector::direction;
use crate::behaviours::Mover;
use crate::rules::Actor;
use crate::rules::Progress::{self, Done, Failed, Running};
use crate::simulation::FollowPath;
use crate::world::Solid;

/// An agent with no turn rate turns to face something at this many radians a second, and looks round
/// at no more than this many.
const FACING_RATE: f32 = TAU;
const LOOKING_RATE: f32 = TAU / 3.0;
/// One that does not navigate is at a point within this many radii, or steps.
const THERE_RADII: f32 = 1.0;
/// It is at the end of a path within this many radii, and below this share of its top speed.
const END_RADII: f32 = 3.0;
const END_SPEED: f32 = 0.02;
/// A pursuer foresees all of its quarry's course, and none, when that is these shares of its cone aside.
const LEADING_SHARES: [f32; 2] = [0.1, 0.3];
/// A random point is drawn again if the body does not fit there, up to this often.
const RANDOM_TRIES: u64 = 16;

struct Turn<'a> {
    scene: &'a Scene<'a>,
    agent: &'a Agent,
    knowledge: &'a mut Knowledge,
    intent: &'a mut Intent,
    outcome: Outcome,
    /// The last steering that was done.
    finished: Option<(usize, Option<Steering>)>,
}

impl Mind {
    /// Senses, decides and acts. It leaves its intent for the simulation to carry out.
    pub fn step(&mut self, scene: &Scene, agent: &Agent) {
        let Self { runner, knowledge, intent } = self;
        scene.sense(agent, knowledge);
        intent.steerings.clear();
        intent.heading = None;
        let mut turn =
            Turn { scene, agent, knowledge, intent, outcome: Outcome::default(), finished: None };
        let change = scene.program.decider.step(runner, &mut turn, scene.dt.into());
        let Turn { outcome, finished, .. } = turn;
        // With nothing else to do, one that has arrived stays so, and does not set off afresh.
        if intent.steerings.is_empty() {
            intent.steerings.extend(finished);
        }
        intent.deeds.splice(..0, change.map(|_| Deed::Decided));
        knowledge.outcome = outcome;
    }
}

impl Actor<Query, Action> for Turn<'_> {
    #[inline]
    fn value(&self, query: &Query, seconds: f64) -> f64 {
        self.view().value(query, seconds)
    }

    fn act(&mut self, &Action(index, verb): &Action, seconds: f64) -> Progress {
        let progress = self.perform(index, verb, seconds);
        self.outcome.is_done = progress == Done;
        progress
    }

    fn stop(&mut self, &Action(index, _): &Action) {
        let stopped = self.intent.steerings.extract_if(.., |it| it.0 == index).last();
        self.finished = stopped
            .filter(|_| self.outcome.has_arrived || self.outcome.is_blocked)
            .or(self.finished);
    }

    fn assign(&mut self, query: &Query, value: f64) {
        if let &Query::Counter(counter) = query {
            self.set(counter, value);
        }
    }
}

impl Turn<'_> {
    #[inline]
    fn view(&self) -> Viewpoint<'_> {
        Viewpoint { scene: self.scene, agent: self.agent, knowledge: self.knowledge }
    }

    fn perform(&mut self, index: usize, verb: Verb, seconds: f64) -> Progress {
        let Self { scene, agent, .. } = *self;
        let running_unless = |is_done| if is_done { Done } else { Running };
        match verb {
            Verb::Steer(BehaviourId::PATH, _) => return self.follow_path(index, seconds),
            Verb::Steer(behaviour, aim) => return self.steer(index, behaviour, aim, seconds),
            Verb::Wait(limit) => {
                self.intent.steerings.push((index, None));
                return running_unless(seconds >= limit);
            }
            Verb::Face(aim) => {
                let Some(place) = self.locate(aim, seconds) else { return Failed };
                let way = self.view().offset(place.position).normalize_or(agent.heading);
                let (heading, _) =
                    turn_toward(agent.heading, way, self.turn_rate(FACING_RATE) * scene.dt);
                self.turn_to(index, heading);
                return running_unless(heading.distance(way) < 1e-3);
            }
            Verb::LookAround => {
                let rate = self.turn_rate(LOOKING_RATE).min(LOOKING_RATE);
                let is_done = seconds as f32 * rate >= TAU;
                self.turn_to(
                    index,
                    direction(if is_done { 0.0 } else { rate * scene.dt }).rotate(agent.heading),
                );
                return running_unless(is_done);
            }
            Verb::Catch(kind) => {
                let origins = &scene.facts[kind.index()].origins;
                let is_fair = |it: &Agent| {
                    origins[it.id as usize].is_some_and(|it| it.safe_until <= scene.time)
                };
                let prey = scene.touched(agent, kind, is_fair);
                self.intent.deeds.extend(prey.map(|it| Deed::Catch(kind, it.id)));
                return running_unless(prey.is_some());
            }
            Verb::Call(kind, aim) => {
                let place =
                    aim.map_or(Some(agent.position), |it| Some(self.locate(it, seconds)?.position));
                let Some(place) = place else { return Failed };
                self.intent.deeds.push(Deed::Call(
                    kind,
                    Call { caller: (scene.kind, agent.id), from: agent.position, place },
                ));
            }
            Verb::Forget(memories) => {
                memories.into_iter().for_each(|it| self.knowledge.memories[it] = None)
            }
            Verb::Speed(share) => self.knowledge.pace = Some(share),
            Verb::Set(counter, value) => self.set(counter, value),
            Verb::Add(counter, value) => {
                self.set(counter, self.knowledge.counters[counter] + value)
            }
            Verb::AddPerSecond(counter, rate) => {
                self.set(counter, self.knowledge.counters[counter] + rate * f64::from(scene.dt));
                return Running;
            }
            Verb::Signal => self.intent.deeds.push(Deed::Signal(index)),
            Verb::Drive => {
                let ahead = self.view().input()
                    * (self.radius() + scene.roster(scene.kind).kind.max_speed * scene.dt);
                let part =
                    OrderPart { behaviour: BehaviourId::SEEK, is_aimed: true, is_driven: true };
                let steering =
                    Steering { part, aim: Some(Mover::new(agent.position + ahead, Vec2::ZERO)) };
                self.intent.steerings.push((index, Some(steering).filter(|_| ahead != Vec2::ZERO)));
                return Running;
            }
        }
        Done
    }

    /// A counter stays finite, so that any format can save it.
    fn set(&mut self, counter: usize, value: f64) {
        self.knowledge.counters[counter] = value.clamp(f64::MIN, f64::MAX);
    }

    fn radius(&self) -> f32 {
        self.scene.radius(self.scene.kind, self.agent.id)
    }

    fn turn_rate(&self, otherwise: f32) -> f32 {
        self.scene.roster(self.scene.kind).kind.turn_rate.map_or(otherwise, f32::to_radians)
    }

    fn turn_to(&mut self, index: usize, heading: Vec2) {
        self.intent.steerings.push((index, None));
        self.intent.heading = Some(heading.normalize_or(self.agent.heading));
    }

    fn locate(&mut self, aim: Aim, seconds: f64) -> Option<Mover> {
        if matches!(aim, Aim::Random) && (seconds == 0.0 || self.knowledge.random_point.is_none()) {
            let (view, world, radius) = (self.view(), self.scene.world, self.radius());
            let point = |nth: u64| {
                let share = Vec2::new(view.draw(2 * nth) as f32, view.draw(2 * nth + 1) as f32);
                world.space().area().min + share * world.space().size()
            };
            self.knowledge.random_point =
                (0..RANDOM_TRIES).map(point).find(|&it| !world.touches(it, radius));
        }
        self.view().locate(aim)
    }

    /// One that goes somewhere is done when it is there. Any other goes on.
    fn steer(
        &mut self,
        index: usize,
        behaviour: BehaviourId,
        aim: Option<Aim>,
        seconds: f64,
    ) -> Progress {
        let place =
            match behaviour.takes_aim().then(|| self.locate(aim.unwrap_or(Aim::Target), seconds)) {
                Some(None) => return Failed,
                place => place.flatten(),
            };
        let place = place
            .map(|it| if behaviour == BehaviourId::PURSUE { self.kept_in_sight(it) } else { it });
        let part = OrderPart { behaviour, is_aimed: aim.is_some(), is_driven: false };
        self.intent
            .steerings
            .push((index, Some(Steering { part, aim: place.filter(|_| part.is_aimed) })));
        let (Self { scene, agent, .. }, Some(Mover { position, .. })) = (&*self, place) else {
            return Running;
        };
        let near = match aim {
            Some(Aim::Kind(kind, _)) => scene.reach(agent, kind, u32::MAX),
            _ => (self.radius() * THERE_RADII).max(agent.velocity.length() * scene.dt),
        };
        let offset = self.view().offset(position);
        let is_near = offset.length() < near
            && is_clear(scene.world, [agent.position, agent.position + offset], 0.0, f32::MAX);
        let progress = match behaviour {
            BehaviourId::NAVIGATE if !is_near => self.journey_to(position),
            BehaviourId::NAVIGATE
            | BehaviourId::FLOW
            | BehaviourId::SEEK
            | BehaviourId::ARRIVE
            | BehaviourId::PURSUE
                if is_near =>
            {
                Done
            }
            _ => Running,
        };
        self.outcome.has_arrived |= progress == Done;
        self.outcome.is_blocked |= progress == Failed;
        progress
    }

    /// A pursuer that headed too far in front of its quarry would lose sight of it, so it foresees less as
    /// that nears the side of its cone.
    fn kept_in_sight(&self, quarry: Mover) -> Mover {
        let (heading, way) = (self.agent.heading, self.view().offset(quarry.position));
        let bearing = libm::atan2f(heading.perp_dot(way), heading.dot(way)).abs().to_degrees();
        let [whole, none] = LEADING_SHARES.map(|it| it * self.scene.sight.angle);
        if self.scene.sight.angle >= 360.0 || bearing <= whole {
            return quarry;
        }
        Mover { velocity: quarry.velocity * ((none - bearing) / (none - whole)).max(0.0), ..quarry }
    }

    fn journey_to(&self, goal: Vec2) -> Progress {
        let number = self.scene.roster(self.scene.kind).numbers.get(self.agent.id);
        let is_bound = |it: Vec2| it.distance(goal) < self.radius();
        let journey =
            self.scene.navigation.journey(number).filter(|it| it.goal.is_some_and(is_bound));
        match journey.map(|it| (it.state(), it.left)) {
            Some((State::Arrived, _)) => Done,
            Some((State::NoRoute | State::Blocked, 0.0)) => Failed,
            _ => Running,
        }
    }

    /// An agent that starts out of sight of its path goes to it by a route.
    fn follow_path(&mut self, index: usize, seconds: f64) -> Progress {
        let (Self { scene, agent, .. }, radius) = (&*self, self.radius());
        let roster = scene.roster(scene.kind);
        let Some(FollowPath { points, is_closed, .. }) = roster.teams[0].blend.get() else {
            return Failed;
        };
        let Some(&end) = points.last() else { return Failed };
        if seconds == 0.0 || self.knowledge.joining.is_some() {
            let next = points.iter().skip(1).chain(if *is_closed {
                points.first()
            } else {
                points.last()
            });
            let ways = points
                .iter()
                .zip(next)
                .map(|(&from, &to)| Solid::wall(from, to))
                .map(|it| it.outward(agent.position) * -it.gap(agent.position));
            let nearest = agent.position
                + ways
                    .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
                    .unwrap_or_default();
            let is_hidden =
                !is_clear(scene.world, [agent.position, nearest], radius * 0.9, f32::MAX);
            let joining = self.knowledge.joining.filter(|_| seconds > 0.0).unwrap_or(nearest);
            self.knowledge.joining =
                Some(joining).filter(|&it| is_hidden && self.journey_to(it) == Running);
        }
        let aim = self.knowledge.joining.map(|it| Mover::new(it, Vec2::ZERO));
        let behaviour = if aim.is_some() { BehaviourId::NAVIGATE } else { BehaviourId::PATH };
        let part = OrderPart { behaviour, is_aimed: aim.is_some(), is_driven: false };
        self.intent.steerings.push((index, Some(Steering { part, aim })));
        let is_slow = self.agent.velocity.length() < roster.kind.max_speed * END_SPEED;
        let is_done = !is_closed
            && seconds > 0.0
            && is_slow
            && self.view().offset(end).length() < radius * END_RADII;
        self.outcome.has_arrived |= is_done;
        if is_done { Done } else { Running }
    }
}
