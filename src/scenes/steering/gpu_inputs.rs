//! Gives the library's plan of a step to shaders/compute/step.comp, and each behaviour's settings to
//! its file in shaders/compute/behaviours.

use glam::Vec2;
use steerlab::simulation::{
    Arrive, Containment, Context, Flee, Leader, Mixing, Plan, Seek, Spots, Wander,
};
use steerlab::{Agent, Behaviour as _};

use super::behaviours::Behaviour;
use super::scaled_line::ScaledLine;
use crate::gl::compute::{Places, StepInputs, Uniforms};
use crate::model::random::Purpose;

/// The values of `leader.rule` in leader.glsl.
const CHAIN: u32 = 0;
const SCALED: u32 = 1;
const COLUMN: u32 = 2;

/// The GPU must lack nothing that is on.
pub fn step_inputs(plan: &Plan, leader: &Agent, has_last_places: bool) -> StepInputs {
    let mut uniforms = blend_uniforms(plan);
    set_behaviours(plan, &mut uniforms);
    let places = set_leader(plan, leader, has_last_places, &mut uniforms);
    StepInputs { uniforms, smooths_turns: plan.smoothing > 0.0, places }
}

fn blend_uniforms(plan @ Plan { context, active, .. }: &Plan) -> Uniforms {
    let (mut behaviours, mut weights) = ([0; 8], [0.0; 8]);
    for (rank, it) in active.iter().enumerate() {
        let behaviour = Behaviour::from_word(it.name).expect("the scene has a word for each");
        (behaviours[rank], weights[rank]) = (behaviour as u32, it.weight);
    }
    let mixing: u32 = match plan.mixing {
        Mixing::Priority => 1,
        Mixing::Budget => 2,
        _ => 0,
    };
    let has_spots =
        plan.blend.get::<Arrive>().is_some_and(|it| it.spacing_for(&context.scale) > 0.0);
    let mut uniforms = Uniforms::default();
    uniforms
        .set("shared_target", context.shared_target.position)
        .set("is_alone", context.is_alone)
        .set("speed_spread", context.speed_spread)
        .set("cruise_speed", context.cruise_speed)
        .set("active_count", active.len() as u32)
        .set("behaviours", behaviours)
        .set("weights", weights)
        .set("mixing", mixing)
        .set("kernel_rank", plan.rules_rank().map_or(u32::MAX, |rank| rank as u32))
        .set("own_max_force", context.motor.max_force)
        .set("fades_flock", plan.flocks() && has_spots)
        .set("smoothing", plan.smoothing)
        .set("personal_space", plan.personal_space)
        .set("contact_reach", plan.contact_reach())
        .set("max_contacts", Plan::MAX_CONTACTS as u32)
        .set("avoids_edges", plan.edges.is_some())
        .set("has_fence", plan.fence.is_some());
    if let Some(edges) = plan.edges {
        uniforms.set("edge_margin", edges.margin).set("edge_force", edges.force);
    }
    if let Some(fence) = plan.fence {
        uniforms.set_area(["fence.low", "fence.high"], fence);
    }
    uniforms
}

fn set_behaviours(Plan { blend, context, .. }: &Plan, uniforms: &mut Uniforms) {
    let Context { scale, seed, step, .. } = *context;
    if let Some(&Seek { turning_speed, spread, force, .. }) = blend.get() {
        uniforms
            .set("seek.turning_speed", turning_speed)
            .set("seek.spread", spread)
            .set("seek.force", force);
    }
    if let Some(arrive) = blend.get::<Arrive>() {
        let spots @ Spots { centre, radius, first, .. } = arrive.spots(context);
        set_slowing(arrive, context, uniforms)
            .set("spots.spacing", arrive.spacing_for(&scale))
            .set("spots.centre", centre)
            .set("spots.radius", radius)
            .set("spots.scale", spots.scale)
            .set("spots.first", first);
    }
    if let Some(containment) = blend.get::<Containment>() {
        uniforms
            .set("containment.cruises", containment.bounces)
            .set_area(
                ["containment.area.low", "containment.area.high"],
                containment.area_in(&context.space),
            )
            .set("containment.scatter", containment.scatter)
            .set_stream("containment.random_key", seed, Purpose::Bounce, step);
    }
    let flee = blend.get::<Flee>();
    if let Some(flee) = flee {
        uniforms
            .set("flee.panic_radius", flee.panic_radius_for(&scale))
            .set("flee.wanders", context.is_alone && flee.wander.is_some());
    }
    if let Some(wander) = blend.get::<Wander>().or_else(|| flee?.wander.as_ref()) {
        let circle = wander.circle_for(&scale);
        uniforms
            .set("wander.ahead", circle.distance)
            .set("wander.radius", circle.radius)
            .set("wander.max_turn", circle.max_slide(context.dt))
            .set_stream("wander.random_key", seed, Purpose::Wander, step);
    }
}

fn set_slowing<'a>(
    arrive: &Arrive,
    context: &Context,
    uniforms: &'a mut Uniforms,
) -> &'a mut Uniforms {
    let (radii, motor) = (arrive.radii_for(&context.scale), arrive.motor_for(&context.scale));
    uniforms
        .set("arrive.brakes_in_time", arrive.slows_in_time())
        .set("arrive.slowing_radius", radii.slowing_radius)
        .set("arrive.stop_radius", radii.stop_radius)
        .set("arrive.speed_step", arrive.speed_step)
        .set("arrive.max_force", motor.max_force / context.gain)
        .set("arrive.deceleration", motor.deceleration())
}

/// Returns what the followers steer by.
fn set_leader(
    Plan { blend, context, .. }: &Plan,
    first: &Agent,
    has_last_places: bool,
    uniforms: &mut Uniforms,
) -> Places {
    if let Some(line) = blend.get::<ScaledLine>() {
        set_slowing(&line.arrive, context, uniforms)
            .set("leader.rule", SCALED)
            .set("leader.scale", line.scale);
        return Places::Positions;
    }
    let Some(leader) = blend.get::<Leader>() else { return Places::None };
    set_slowing(&leader.arrive, context, uniforms).set("leader.rule", CHAIN);
    if let Some(column) = leader.column() {
        let steer = leader.desire(first, context).map_or(Vec2::ZERO, |it| it.steer(first, context));
        uniforms
            .set("leader.rule", COLUMN)
            .set("column.files", column.files())
            .set("column.gap", column.gap())
            .set("column.max_force", context.motor.max_force)
            .set("column.leader_speed", first.velocity.length())
            .set("column.leader_steer", steer);
        return Places::Table(column.ranks(context).flat_map(<[Vec2; 2]>::from).collect());
    }
    match leader.chain() {
        Some((chain, false)) if has_last_places => {
            Places::Changed(chain.points()[..chain.pulled()].to_vec())
        }
        Some((chain, _)) => Places::Table(chain.points().to_vec()),
        None => Places::None,
    }
}
