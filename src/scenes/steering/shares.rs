//! Under mixing by rank, marks what each vehicle's behaviours get of its force.

use glam::Vec2;
use steerlab::simulation::{Explanation, Source};

use super::Steering;
use super::behaviours::Behaviour;
use super::marks::anchor_of;
use super::mix::Mixing;
use super::params::SteeringParams;
use super::population::Population;
use super::ranges::{DT, IN_RANGE};
use crate::model::frame::palette::EDGE;
use crate::model::frame::{Frame, Shape};

pub fn draw(scene: &Steering, frame: &mut Frame) {
    let is_ranked = |Population { kind, params, has_rules, .. }: &&Population| {
        !has_rules
            && params.mixing != Mixing::Sum
            && params.behaviour.sole().is_none()
            && !scene.vehicles.plan(*kind).is_in_crowd()
    };
    let ranked = Vec::from_iter(scene.populations.iter().filter(is_ranked));
    if ranked.is_empty() {
        return;
    }
    for explanation in scene.vehicles.simulation.explain_all(DT).expect(IN_RANGE) {
        match ranked.iter().find(|it| it.kind == explanation.id.kind()).map(|it| &it.params) {
            Some(params) if params.mixing == Mixing::Priority => disc(&explanation, params, frame),
            Some(params) => bar(&explanation, params, frame),
            None => {}
        }
    }
    for Population { params, .. } in ranked {
        let (mark, count) = match params.mixing {
            Mixing::Priority => ("on a disc: it obeys", params.behaviour.iter().count() - 1),
            _ => ("bar: force spent on", usize::MAX),
        };
        for info in params.behaviour.ranked().take(count).map(Behaviour::info) {
            let entry = (format!("{mark} {}", info.word), info.colour);
            if !frame.caption.legend.contains(&entry) {
                frame.caption.legend.push(entry);
            }
        }
    }
}

/// In the colour of the one behaviour that acts. The last rank has none, so that the others stand out.
fn disc(explanation: &Explanation, params: &SteeringParams, frame: &mut Frame) {
    let disc = Shape::circle(anchor_of(&explanation.before), params.vehicle_length.get() * 0.6);
    let acting =
        shares(explanation).next().filter(|&(it, _)| Some(it) != params.behaviour.ranked().last());
    frame.scenery.shapes.extend(acting.map(|(it, _)| disc.filled(it.info().colour.faded(0.55))));
}

/// It is full when all of the force is spent.
fn bar(explanation: &Explanation, params: &SteeringParams, frame: &mut Frame) {
    let size = Vec2::new(1.3, 0.22) * params.vehicle_length.get();
    let left = anchor_of(&explanation.before).plus(size.x * Vec2::new(-0.5, -0.55));
    let part = |from: f32, share: f32| {
        Shape::rectangle(
            left.plus(Vec2::X * size.x * (from + share * 0.5)),
            size.with_x(size.x * share),
        )
    };
    frame.scenery.shapes.push(part(0.0, 1.0).filled(EDGE));
    let mut spent = 0.0;
    for (behaviour, steer) in shares(explanation) {
        let share = (steer / (params.max_force.get() * DT)).min(1.0 - spent);
        frame.scenery.shapes.push(part(spent, share).filled(behaviour.info().colour));
        spent += share;
    }
}

/// Each behaviour that gets any steer, with the size of that, in the order of their ranks.
fn shares(explanation: &Explanation) -> impl Iterator<Item = (Behaviour, f32)> {
    explanation.steers.iter().filter(|it| it.got != Vec2::ZERO).filter_map(|steer| {
        let behaviour = match steer.source {
            Source::Behaviour(word) => Behaviour::from_word(word)?,
            Source::Flocking => Behaviour::Flock,
            _ => return None,
        };
        Some((behaviour, steer.got.length()))
    })
}
