//! The words beside the picture.

use super::behaviour::Behaviour;
use super::params::{Containing, Following, Params};
use super::{Steering, help};
use crate::frame::{Caption, grouped};

pub fn caption(scene: &Steering) -> Caption {
    let mix = scene.params.behaviour;
    let count = scene.vehicles.len();
    Caption {
        title: mix.title(),
        about: mix.single().map_or(MIXED, |behaviour| about(behaviour, &scene.params)).into(),
        help: mix.single().map_or(help::MIXED, |behaviour| help::of(behaviour, &scene.params)),
        chosen: mix.iter().filter_map(Behaviour::digit).collect(),
        figures: vec![("Vehicles", grouped(count as u64))],
        warning: (scene.sampled > 0).then(|| {
            let percent = (scene.sampled * 100).div_ceil(count);
            format!("Crowded: {percent}% heed only a sample of their neighbours")
        }),
        ..Caption::default()
    }
}

const MIXED: &str =
    "Each behaviour asks for a steer of its own. The vehicle adds them up, each with a weight.";

fn about(behaviour: Behaviour, params: &Params) -> &'static str {
    match behaviour {
        Behaviour::Seek => {
            "Want full speed toward the target. Nothing says to slow down, so they overshoot and come back."
        }
        Behaviour::Arrive => {
            "Seek, but inside the slowing radius want less speed the nearer the target is."
        }
        Behaviour::Containment => match params.containing {
            Containing::Cruise => {
                "Cruise inside the box and bounce off its border. From outside, head for it."
            }
            Containing::TurnBack => "Coast inside the box. Once outside it, steer back in.",
        },
        Behaviour::Wander => {
            "Seek a point that moves at random round a circle held out ahead of the vehicle."
        }
        Behaviour::Flock if params.flock_radius.is_infinite() => {
            "Keep apart from those nearby. Match the heading of all the others, and move toward them."
        }
        Behaviour::Flock => {
            "Keep apart from the closest. Match the neighbours’ heading, and move toward them."
        }
        Behaviour::Leader => match params.following {
            Following::Chain => {
                "The leader arrives at the target and drags a chain. Each follower arrives at its own link."
            }
            Following::Scaled => {
                "Each arrives a little nearer the centre than the one before it, and all keep apart."
            }
        },
        Behaviour::Flee => {
            "Inside the panic radius, want full speed away from the target. Outside it, slow to rest."
        }
    }
}
