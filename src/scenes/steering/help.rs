//! How each behaviour works, at more length than its caption has room for.

use super::behaviour::Behaviour;
use super::params::{Containing, Following, Params};

pub const MIXED: &str = "Each behaviour picks the velocity that it wants, and steers by the difference from the \
    one that the vehicle has, up to a cap. Those steers are weighted and added, so two that disagree give a compromise \
    and neither gets its way. Click a vehicle to see each of them as an arrow.";

pub fn of(behaviour: Behaviour, params: &Params) -> &'static str {
    match behaviour {
        Behaviour::Seek => {
            "A vehicle wants full speed straight at the target, and steers by the difference between that velocity \
             and its own. The steer is capped at max_force, so it cannot stop or turn on the spot. It flies through \
             the target, swings round, and comes back."
        }
        Behaviour::Arrive => {
            "Far off, this is seek. Inside the slowing radius the speed that a vehicle wants shrinks with the \
             distance left, so the steer points backward and brakes it. With enough force, it comes to rest without \
             passing the target."
        }
        Behaviour::Containment if params.containing == Containing::Cruise => {
            "Inside the box a vehicle wants full speed straight on, and at the border the outward part of its \
             velocity is reversed. From outside, it seeks the middle of the box."
        }
        Behaviour::Containment => {
            "Inside the box nothing steers a vehicle. Outside, it wants the velocity that it has, with the \
             offending part pointed inward. The turn starts only at the border, so it swings well out first."
        }
        Behaviour::Wander => {
            "A vehicle holds a circle out ahead, and seeks a point on its rim. The point slides at random, by at \
             most wander.jitter a tick. The less it slides the longer a turn lasts, which gives curves where a \
             random force would give a shiver."
        }
        Behaviour::Flock => {
            "Each vehicle follows three rules, and nobody leads. Separation steers away from those too close, \
             alignment steers the way that the neighbours are going, and cohesion steers toward where they are. \
             Each is capped, weighted and added, and the flock is what comes of that."
        }
        Behaviour::Leader if params.following == Following::Chain => {
            "The leader arrives at the target, and drags an unseen chain. Each follower arrives at its own link, \
             which moves only when the link before it pulls. That holds the line even while a follower turns round."
        }
        Behaviour::Leader => {
            "Each vehicle arrives at the position of the one before it, multiplied by leader.scale. That draws \
             every point nearer the centre than the last, so most end in a ball there, held apart by separation."
        }
        Behaviour::Flee => {
            "Flee is seek in reverse: a vehicle wants full speed straight away from the target. It does so only \
             inside the panic radius. Outside, it wants no speed at all, and brakes."
        }
    }
}
