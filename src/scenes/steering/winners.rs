//! Under mixing by rank, marks which behaviour each vehicle is obeying first.

use glam::Vec2;
use steerlab::simulation::{Explanation, Source};

use super::Steering;
use super::behaviours::Behaviour;
use super::marks::anchor_of;
use super::mix::Mixing;
use super::population::Population;
use super::ranges::{DT, IN_RANGE};
use crate::model::frame::{Frame, Shape};

/// A disc under each vehicle that obeys any but the last rank.
pub fn draw(scene: &Steering, frame: &mut Frame) {
    let marked_in = |Population { kind, params, .. }: &Population| {
        let is_ranked = params.mixing != Mixing::Sum && !scene.vehicles.plan(*kind).is_in_crowd();
        let count = if is_ranked { params.behaviour.iter().count() - 1 } else { 0 };
        Vec::from_iter(params.behaviour.ranked().take(count))
    };
    let marked = Vec::from_iter(scene.populations.iter().map(marked_in));
    if marked.iter().all(Vec::is_empty) {
        return;
    }
    for explanation in scene.vehicles.simulation.explain_all(DT).expect(IN_RANGE) {
        let index = explanation.id.kind().index();
        if let Some(winner) = winner(&explanation).filter(|it| marked[index].contains(it)) {
            let radius = scene.populations[index].params.vehicle_length.get() * 0.6;
            let disc = Shape::circle(anchor_of(&explanation.before), radius);
            frame.scenery.shapes.push(disc.filled(winner.info().colour.faded(0.4)));
        }
    }
    for info in marked.into_iter().flatten().map(Behaviour::info) {
        let entry = (format!("On a disc of this colour: {} comes first", info.word), info.colour);
        if !frame.caption.legend.contains(&entry) {
            frame.caption.legend.push(entry);
        }
    }
}

fn winner(explanation: &Explanation) -> Option<Behaviour> {
    match explanation.steers.iter().find(|it| it.got != Vec2::ZERO)?.source {
        Source::Behaviour(word) => Behaviour::from_word(word),
        Source::Flocking => Some(Behaviour::Flock),
        _ => None,
    }
}
