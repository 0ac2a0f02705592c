//! The library's explanation of a vehicle's coming tick, in the inspector's names and colours.

use glam::Vec2;
use steerlab::simulation::{Desired, Explanation, Source, Steer};

use super::behaviour::{Aim, TargetUse};
use super::behaviours::Behaviour;
use super::params::SteeringParams;
use super::ranges::DT;
use crate::model::frame::palette::{CORAL, MINT, MUTED_TEXT, SKY};
use crate::model::frame::{Colour, Force};

const TURNING: Colour = Colour::hex(0xe3e08a);
const WALLS: Colour = Colour::hex(0xd9a679);
const COLLISION: Colour = Colour::hex(0xff5d5d);

/// They add up to the change of its velocity. Those of ranked behaviours are in their order.
pub fn forces(explanation: &Explanation) -> Vec<Force> {
    let force = |&Steer { source, unlimited, asked, got, .. }: &Steer| {
        let (name, colour) = name_and_colour(source);
        Force {
            uncapped: (unlimited != asked).then(|| unlimited.length() / DT),
            asked: (got != asked).then_some(asked / DT),
            ..Force::new(name, colour, got / DT)
        }
    };
    let mut steers = explanation.steers.clone();
    steers.sort_by_key(|it| it.source == Source::SpeedLimit);
    steers.iter().map(force).collect()
}

fn name_and_colour(source: Source) -> (&'static str, Colour) {
    match source {
        Source::Behaviour(word) => {
            (word, Behaviour::from_word(word).map_or(MUTED_TEXT, |it| it.info().colour))
        }
        Source::Flocking => ("flock", SKY),
        Source::Separation => ("separation", CORAL),
        Source::Alignment => ("alignment", SKY),
        Source::Cohesion => ("cohesion", MINT),
        Source::Turning => ("turning", TURNING),
        Source::Limits => ("room and pace", TURNING),
        Source::Collision => ("collision", COLLISION),
        Source::Edges => ("edges", WALLS),
        _ => ("speed limit", MUTED_TEXT),
    }
}

/// Why behaviours stop it or hold it back.
pub fn reasons(explanation: &Explanation) -> Vec<&'static str> {
    let settled = explanation
        .has_settled
        .then_some("It has settled at its goal, or against those that have.");
    explanation.desires.iter().filter_map(|it| it.reason).chain(settled).collect()
}

/// Its target or threat, if it steers straight by that, and then each behaviour's own point.
pub fn aims(explanation: &Explanation, params: &SteeringParams) -> Vec<(Aim, Vec2)> {
    let (mut targets, mut own) = (Vec::<(Aim, Vec2)>::new(), Vec::new());
    for &Desired { behaviour, target, aim, .. } in &explanation.desires {
        let Some((kind, behaviour)) = params.behaviours().find(|(it, _)| it.word() == behaviour)
        else {
            continue;
        };
        let own_aim = behaviour.aim().zip(aim).filter(|_| aim != target);
        own.extend(own_aim);
        let (name, arrives) = match kind.info().target {
            TargetUse::Flees if kind.info().needs_other => ("To the threat", false),
            TargetUse::Arrives => ("To the target", own_aim.is_none()),
            TargetUse::Direct | TargetUse::Flees => ("To the target", false),
            TargetUse::Indirect if aim == target => ("To the target", false),
            _ => continue,
        };
        match targets.iter_mut().find(|(it, _)| it.name == name) {
            Some((listed, _)) => listed.arrives |= arrives,
            None => targets.extend(target.map(|point| (Aim { name, arrives }, point))),
        }
    }
    [targets, own].concat()
}

#[cfg(test)]
mod tests;
