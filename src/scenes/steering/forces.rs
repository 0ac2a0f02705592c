//! One vehicle's next tick, as the forces that make it up. It runs the tick's own mixer with a
//! recorder, on a copy of the scene.
//!
//! It explains the next tick and not the last, so that the arrows belong to the picture that they
//! are drawn on, and follow a slider during a pause.

use glam::Vec2;
use steerlab::behaviours::FlockSteers;
use steerlab::flock::{Neighbourhood, Preview};
use steerlab::neighbours::Body;
use steerlab::orca::Constraints;
use steerlab::{Agent, Motor};

use super::behaviour::{Goal, TargetUse};
use super::behaviours::Behaviour;
use super::crowd::CrowdBuffer;
use super::mixer::{Active, BehaviourMixer, Recorder, Source};
use super::population::Surroundings;
use super::velocities::OrcaChoice;
use super::{DT, Steering};
use crate::frame::palette::{CORAL, MINT, MUTED_TEXT, SKY};
use crate::frame::{Colour, Force};

const FLOCK_RULES: [(&str, Colour); 3] =
    [("separation", CORAL), ("alignment", SKY), ("cohesion", MINT)];
const TURNING: Colour = Colour::hex(0xe3e08a);
const WALLS: Colour = Colour::hex(0xd9a679);
const COLLISION: Colour = Colour::hex(0xff5d5d);

pub struct Breakdown {
    pub vehicle: Agent,
    /// They add up to the change of its velocity. Those of ranked behaviours are in their order.
    pub forces: Vec<Force>,
    /// If it looks at its neighbours.
    pub neighbourhood: Option<Neighbourhood>,
    /// The points that it steers by.
    pub goals: Vec<Goal>,
    /// Why behaviours stop it or hold it back.
    pub reasons: Vec<&'static str>,
    /// The vehicle that it queues behind.
    pub in_front: Option<Body>,
    pub orca: Option<OrcaChoice>,
}

#[derive(Clone, Copy)]
struct Steer {
    source: Source,
    asked: Vec2,
    got: Vec2,
}

/// What the mixer did to a batch of one vehicle.
#[derive(Default)]
struct Recording {
    steers: Vec<Steer>,
    flock_share: Option<f32>,
    /// Its velocity after the speed limit, and before any bounce.
    limited_velocity: Vec2,
    /// If there was anything to collide with.
    collision: Option<Vec2>,
    in_front: Option<Body>,
    orca: Option<OrcaChoice>,
}

impl Recorder for Recording {
    fn added(&mut self, source: Source, asked: Vec2, got: Vec2) {
        self.steers.push(Steer { source, asked, got });
    }

    fn scaled_flock(&mut self, share: f32) {
        *self.flock_share.get_or_insert(1.0) *= share;
    }

    fn overruled(&mut self, _: usize, asked: Vec2, got: Vec2) {
        let source = Source::Behaviour(Behaviour::Avoid);
        for steer in self.steers.iter_mut().skip_while(|steer| steer.source != source) {
            if steer.source == source {
                *steer = Steer { source, asked, got };
            } else if got != Vec2::ZERO {
                steer.got = Vec2::ZERO;
            }
        }
    }

    fn queued(&mut self, behind: &Body) {
        self.in_front = Some(*behind);
    }

    fn chose(&mut self, constraints: &Constraints, preferred: Vec2, aim: Vec2, chosen: Vec2) {
        let (firm, soft) = (constraints.firm().to_vec(), constraints.soft().collect());
        let violation = constraints.violation(chosen);
        self.orca = Some(OrcaChoice { firm, soft, preferred, aim, chosen, violation });
    }

    fn moved(&mut self, vehicles: &[Agent]) {
        self.limited_velocity = vehicles[0].velocity;
    }

    fn stopped(&mut self, change: Vec2) {
        self.collision = Some(change);
    }
}

/// For the vehicle with this `id` in the population at `place`.
pub fn breakdown(scene: &Steering, place: usize, id: u32, tick: u64) -> Option<Breakdown> {
    let mut population = scene.populations[place].clone();
    let mut crowd = CrowdBuffer::default();
    let crowd = crowd.fill(&scene.populations, scene.world.space());
    let around = Surroundings { crowd, ..scene.surroundings(place, tick) };
    population.begin_tick(around);
    let is_sample = population.vehicles.keep_only_around(id, tick);
    let (vehicles, mixer) = population.on_cpu(around);
    let (mut recording, mut uncapped, mut sum) =
        (Recording::default(), Recording::default(), Vec2::ZERO);
    let preview = vehicles.preview(id, DT, tick, |batch| {
        mixer.step(batch, &mut recording);
        sum = batch.steers()[0];
        // Each steer is worked out again with no cap, to see whether the cap cut it.
        let mixer = mixer.among(batch.neighbours());
        if mixer.orca.is_none() {
            let mixer =
                BehaviourMixer { tick: mixer.tick.uncapped(), avoid: None, queue: None, ..mixer };
            mixer.add_steers(batch.agents(), &mut [Vec2::ZERO], &mut uncapped);
        }
    });
    let Preview { before: vehicle, after, mut neighbourhood, .. } = preview.ok()?;
    neighbourhood.iter_mut().for_each(|seen| seen.is_sample |= is_sample);

    let collision = recording.collision.unwrap_or_default();
    let (mut forces, mut walls) =
        (Vec::new(), after.velocity - recording.limited_velocity - collision);
    for &Steer { source, asked, got } in &recording.steers {
        match source {
            Source::Kernel => {
                let Some((rules, seen)) = vehicles.config().rules.zip(neighbourhood.as_ref())
                else {
                    continue;
                };
                let steers = |motor: Motor| {
                    let FlockSteers { separation, alignment, cohesion } =
                        rules.steers(&vehicle, &seen.sums, &motor, DT);
                    [separation, alignment, cohesion]
                        .map(|it| it * recording.flock_share.unwrap_or(1.0))
                };
                let [steers, uncapped] =
                    [mixer.tick.motor, mixer.tick.uncapped().motor].map(steers);
                let share = if got == asked { 1.0 } else { got.length() / asked.length() };
                // Other behaviours use only separation.
                let flocks = mixer.params.behaviour.has(Behaviour::Flock);
                let shown = if flocks { 3 } else { usize::from(rules.separation > 0.0) };
                let rule = |it: usize| {
                    force(FLOCK_RULES[it], steers[it], steers[it] * share, uncapped[it])
                };
                forces.extend((0..shown).map(rule));
            }
            Source::Behaviour(it) => {
                let same = uncapped.steers.iter().find(|other| other.source == source);
                let uncapped = same.filter(|_| it != Behaviour::Avoid).map_or(asked, |it| it.asked);
                forces.push(force((it.word(), it.info().colour), asked, got, uncapped));
            }
            Source::Turning => forces.push(Force::new("turning", TURNING, got / DT)),
            Source::Limits => forces.push(Force::new("room and pace", TURNING, got / DT)),
            Source::Edges => walls += got,
        }
    }
    forces.extend(recording.collision.map(|it| Force::new("collision", COLLISION, it / DT)));
    let speed_limit = recording.limited_velocity - (vehicle.velocity + sum);
    forces.extend([
        Force::new("edges", WALLS, walls / DT),
        Force::new("speed limit", MUTED_TEXT, speed_limit / DT),
    ]);
    let reasons = mixer.active.iter().filter_map(|it| it.behaviour.reason(&vehicle, &mixer.tick));
    let has_settled = mixer.has_settled(&vehicle);
    let reasons = reasons
        .chain(has_settled.then_some("It has settled at its goal, or against those that have."));
    let (goals, Recording { in_front, orca, .. }) = (goals(&mixer, &vehicle), recording);
    Some(Breakdown {
        vehicle,
        forces,
        neighbourhood,
        goals,
        reasons: reasons.collect(),
        in_front,
        orca,
    })
}

fn force((name, colour): (&'static str, Colour), asked: Vec2, got: Vec2, uncapped: Vec2) -> Force {
    Force {
        uncapped: (uncapped != asked).then(|| uncapped.length() / DT),
        asked: (got != asked).then_some(asked / DT),
        ..Force::new(name, colour, got / DT)
    }
}

/// Its target, if it steers straight by that, and each behaviour's own point.
fn goals(BehaviourMixer { active, tick, .. }: &BehaviourMixer, vehicle: &Agent) -> Vec<Goal> {
    use TargetUse::{Arrives, Direct, Flees};
    let mut goals = Vec::from_iter(active.iter().filter_map(|it| it.behaviour.goal(vehicle, tick)));
    let has_own_spot = goals.iter().any(|goal| goal.arrives) && tick.is_alone;
    let uses = |wanted: &[TargetUse], heeds_other: bool| {
        let infos = active.iter().map(|Active { kind, .. }| kind.info());
        infos
            .filter(|info| info.heeds_other == heeds_other)
            .any(|info| wanted.contains(&info.target))
    };
    if uses(&[Flees], true) {
        goals.insert(
            0,
            Goal { name: "To the threat", point: tick.other(vehicle).position, arrives: false },
        );
    }
    if uses(&[Direct, Arrives, Flees], false) {
        let arrives = !has_own_spot && uses(&[Arrives], false);
        goals.insert(0, Goal { name: "To the target", point: tick.target(vehicle), arrives });
    }
    goals
}

#[cfg(test)]
mod tests;
