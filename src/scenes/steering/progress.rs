//! How the vehicles that navigate are getting on: in words, in marks and as decisions.

use std::sync::Arc;

use steerlab::Agent;
use steerlab::simulation::{AgentId, Event, Progress, Reason, State};

use super::Steering;
use super::behaviours::Behaviour;
use super::marks::{HIGHLIGHT_RADIUS, MAX_MARKED_CROWD, anchor_of};
use super::population::Population;
use crate::model::frame::palette::{CORAL, FLOOR, GOLD, LILAC, MINT, SKY};
use crate::model::frame::{Anchor, Colour, Fact, Frame, Line, Shape, Stroke};
use crate::scenes::{Decision, DecisionKind};
use crate::text::numbers::{grouped, rounded};

/// In the order in which the caption counts them.
const STATES: [(State, &str, Colour); 5] = [
    (State::Moving, "moving", SKY),
    (State::Waiting, "waiting", GOLD),
    (State::Arrived, "arrived", MINT),
    (State::NoRoute, "no route", LILAC),
    (State::Blocked, "blocked", CORAL),
];

/// Each vehicle's state as it was last told, and the changes of the last tick.
#[derive(Clone, Default)]
pub struct StateChanges {
    /// By id.
    told: Arc<Vec<Option<State>>>,
    last: Vec<StateChange>,
}

#[derive(Clone)]
struct StateChange {
    id: u32,
    from: Option<State>,
    to: State,
    waits_for: Option<(u32, Reason)>,
}

fn word_and_colour(state: State) -> (&'static str, Colour) {
    let (_, word, colour) = STATES.into_iter().find(|it| it.0 == state).unwrap_or(STATES[0]);
    (word, colour)
}

/// Completes "It …".
fn why(state: State, waits_for: Option<(u32, Reason)>) -> String {
    let Some((id, reason)) = waits_for else {
        return match state {
            State::Arrived => "is at its goal, or with its squad round that",
            State::NoRoute => "fits through no way to its goal, so it goes as near as it can",
            State::Blocked => "cannot get past those in its way",
            State::Waiting => "is held up",
            _ => "has a route, and room to go on",
        }
        .into();
    };
    let other = format!("vehicle {}", grouped(id));
    match reason {
        Reason::Queues => format!("queues behind {other}"),
        Reason::HasLowerPriority => format!("waits for {other}, which has a higher priority"),
        Reason::AsksForRoom => format!("waits for {other} to make way"),
        Reason::WillNotMove => format!("is held up by {other}, which will not move"),
        _ => format!("waits for {other}, which has the right of way"),
    }
}

impl StateChanges {
    pub fn decisions(&self) -> Vec<Decision> {
        let decision = |&StateChange { id, from, to, waits_for }: &StateChange| {
            let [from, to_word] = [from.filter(|&it| it != to), Some(to)]
                .map(|it| it.map(|it| word_and_colour(it).0));
            let what = Vec::from_iter(from.into_iter().chain(to_word)).join(" to ");
            let agent = format!("vehicle {id}");
            Decision::new(&agent, DecisionKind::Choice, what, format!("it {}", why(to, waits_for)))
        };
        self.last.iter().map(decision).collect()
    }
}

impl Steering {
    pub(super) fn note_events(&mut self, events: &[Event]) {
        let mut changes = std::mem::take(&mut self.state_changes);
        changes.last.clear();
        for event in events {
            // Of one that has rules, only what those decide is told.
            let is_told = !self.populations[event.agent().kind().index()].has_rules;
            let (id, Some(to)) = (self.scene_id(event.agent()), event.state().filter(|_| is_told))
            else {
                continue;
            };
            let is_held_up = matches!(to, State::Waiting | State::Blocked);
            let progress = is_held_up.then(|| self.vehicles.simulation.progress(event.agent()));
            let told = Arc::make_mut(&mut changes.told);
            told.resize(self.count(), None);
            let waits_for = progress.flatten().and_then(|it| self.awaited(&it));
            changes.last.push(StateChange {
                id,
                from: told[id as usize].replace(to),
                to,
                waits_for,
            });
        }
        changes.last.sort_by_key(|it| it.id);
        self.state_changes = changes;
    }

    /// Each vehicle that navigates, with its state.
    fn states(&self) -> impl Iterator<Item = (&Population, &Agent, State)> {
        let simulation = &self.vehicles.simulation;
        let navigating = self.populations.iter().filter(|it| it.takes_orders());
        navigating.flat_map(move |it| {
            simulation
                .agents_of(it.kind)
                .filter_map(move |(id, agent)| Some((it, agent, simulation.state(id)?)))
        })
    }

    pub(super) fn count_in(&self, state: State) -> usize {
        self.states().filter(|it| it.2 == state).count()
    }

    /// A ring round each that has no way on, so that it can be found.
    pub(super) fn mark_states(&self, frame: &mut Frame) {
        let stopped = self.states().filter(|it| matches!(it.2, State::NoRoute | State::Blocked));
        for (population, agent, state) in stopped.take(MAX_MARKED_CROWD) {
            let ring = Shape::circle(anchor_of(agent), population.params.vehicle_radius);
            frame
                .top
                .shapes
                .push(ring.painted(Colour::CLEAR, Stroke::solid(word_and_colour(state).1, 1.6)));
        }
    }

    /// For the inspector: a sentence and some facts. It draws the route, and marks whom it waits for.
    pub(super) fn inspect_progress(
        &self,
        id: AgentId,
        frame: &mut Frame,
    ) -> Option<(String, Vec<Fact>)> {
        let simulation = &self.vehicles.simulation;
        let (progress, agent) = (simulation.progress(id)?, simulation.agent(id)?);
        let points = Vec::from_iter(
            [anchor_of(agent)].into_iter().chain(progress.route.iter().map(|&it| it.into())),
        );
        let colour = Behaviour::Navigate.info().colour;
        let stroke = Stroke::solid(FLOOR.mixed(colour, 0.85), 2.2);
        frame.floor.lines.extend(points.array_windows().map(|&[from, to]| Line {
            from,
            to,
            stroke,
        }));
        let (word, tint) = word_and_colour(progress.state);
        let mut facts = vec![Fact::new("State", word).tinted(tint)];
        if let Some(&end) = progress.route.last() {
            let legs =
                points.array_windows().map(|[a, b]: &[Anchor; 2]| a.position.distance(b.position));
            frame.highlight(end.into(), 6.0, colour);
            facts.push(Fact::new("Left to go", rounded(legs.sum())).tinted(colour));
        }
        let others = [
            ("Waits for", progress.waits_for.map(|it| it.0), GOLD),
            ("Makes way for", progress.makes_way_for, LILAC),
        ];
        for (name, other, colour) in others {
            let Some((other, body)) = other.and_then(|it| Some((it, simulation.agent(it)?))) else {
                continue;
            };
            frame.highlight(anchor_of(body), HIGHLIGHT_RADIUS, colour);
            facts.push(
                Fact::new(name, format!("vehicle {}", grouped(self.scene_id(other))))
                    .tinted(colour),
            );
        }
        let sentence = match progress.makes_way_for.filter(|_| progress.waits_for.is_none()) {
            Some(other) => format!("It makes way for vehicle {}.", grouped(self.scene_id(other))),
            None => format!("It {}.", why(progress.state, self.awaited(&progress))),
        };
        Some((sentence, facts))
    }

    fn awaited(&self, progress: &Progress) -> Option<(u32, Reason)> {
        progress.waits_for.map(|(other, reason)| (self.scene_id(other), reason))
    }

    pub(super) fn scene_id(&self, id: AgentId) -> u32 {
        self.populations[id.kind().index()].ids.get(id.index())
    }
}
