//! Under mixing by rank, marks which behaviour each vehicle is obeying first.

use std::sync::Mutex;

use glam::Vec2;
use steerlab::Agent;

use super::behaviours::Behaviour;
use super::marks::anchor_of;
use super::mix::Mixing;
use super::mixer::{Recorder, Source};
use super::ranges::IN_RANGE;
use super::{DT, Steering};
use crate::frame::{Frame, Shape};

/// For each vehicle of a batch, the first behaviour that got any steer.
struct Winners {
    first: Vec<Option<Behaviour>>,
    /// A source reports on each vehicle in turn.
    next: usize,
}

impl Recorder for Winners {
    fn added(&mut self, source: Source, _: Vec2, got: Vec2) {
        let behaviour = match source {
            Source::Behaviour(behaviour) => Some(behaviour),
            Source::Kernel => Some(Behaviour::Flock),
            Source::Turning | Source::Limits | Source::Edges => None,
        };
        self.first[self.next] = self.first[self.next].or(behaviour.filter(|_| got != Vec2::ZERO));
        self.next = (self.next + 1) % self.first.len();
    }

    fn overruled(&mut self, index: usize, _: Vec2, got: Vec2) {
        if got != Vec2::ZERO {
            self.first[index] = Some(Behaviour::Avoid);
        }
    }
}

/// A disc under each vehicle that obeys any but the last rank. It steers a copy of the population.
pub fn draw(scene: &Steering, place: usize, frame: &mut Frame) {
    let params = &scene.populations[place].state.params;
    let mut marked = Vec::from_iter(params.behaviour.ranked());
    marked.pop();
    if params.mixing == Mixing::Sum || marked.is_empty() || params.heeds_crowd() {
        return;
    }
    let mut population = scene.populations[place].clone();
    let around = scene.surroundings(place, 0);
    population.begin_tick(around);
    let (vehicles, mixer) = population.on_cpu(around);
    let found = Mutex::new(Vec::<(Agent, Option<Behaviour>)>::new());
    let steered = vehicles.step_batches(DT, 0, |batch| {
        let mut winners = Winners { first: vec![None; batch.agents().len()], next: 0 };
        mixer.among(batch.neighbours()).add_steers(batch.agents(), batch.steers(), &mut winners);
        found
            .lock()
            .expect("no job panics")
            .extend(batch.agents().iter().copied().zip(winners.first));
    });
    steered.expect(IN_RANGE);

    let mut found = found.into_inner().expect("no job panics");
    found.sort_by_key(|(vehicle, _)| vehicle.id);
    for (vehicle, winner) in found {
        frame.scenery.shapes.extend(winner.filter(|it| marked.contains(it)).map(|it| {
            Shape::circle(anchor_of(&vehicle), params.vehicle_length.get() * 0.6)
                .filled(it.info().colour.faded(0.4))
        }));
    }
    for info in marked.into_iter().map(Behaviour::info) {
        let entry = (format!("On a disc of this colour: {} comes first", info.word), info.colour);
        if !frame.caption.legend.contains(&entry) {
            frame.caption.legend.push(entry);
        }
    }
}
