//! The inspector's view of the ghost, of Pacman, or of an orb, and what the first two decide.

use glam::Vec2;
use steerlab::rules::{Actor, Change};

use super::arena::{self, SPRITE, boundary, push_in};
use super::draw::{anchors, boundaries, orb_anchor};
use super::game::{Outcome, Phase};
use super::ghost::{GhostRules, VOCABULARY};
use super::{Pacman, TICK_SECONDS, orbs};
use crate::model::frame::palette::{CORAL, MINT, MUTED_TEXT, SKY, TEXT};
use crate::model::frame::{Dynamics, Fact, Force, Frame, Inspection, Line, Stroke};
use crate::scenes::live_rules::{LiveRules, activity_colour};
use crate::scenes::{Decision, DecisionKind, Focus, nearest};
use crate::text::numbers::{grouped, rounded};

const GHOST: u32 = 0;
const PLAYER: u32 = 1;
const FIRST_ORB: u32 = 2;

pub fn decisions(Pacman { game, before, change, params, .. }: &Pacman) -> Vec<Decision> {
    let decider = &params.rules.decider;
    let choice = |it: Change| {
        Decision::new(
            "ghost",
            DecisionKind::Choice,
            it.text(decider.rules()),
            VOCABULARY.reason(decider, it),
        )
    };
    let mut decisions = Vec::from_iter(change.map(choice));
    let catch = |agent, what, reason| Decision::new(agent, DecisionKind::Catch, what, reason);
    decisions.extend(game.outcome().filter(|_| before.outcome().is_none()).map(|it| match it {
        Outcome::Win => {
            catch("pacman", "catches the ghost", "they touch, and it has no health left")
        }
        Outcome::Lose => catch("ghost", "catches Pacman", "they touch, and he has no health left"),
    }));
    decisions
}

/// A click on a sprite is for the sprite, whatever flies behind it.
pub fn pick(scene: &Pacman, at: Vec2, reach: f32) -> Option<u32> {
    let [player, ghost] = anchors(scene);
    let both = [(GHOST, ghost.position), (PLAYER, player.position)];
    let orbs = scene.orbs.agents().iter().map(|orb| (FIRST_ORB + orb.id, orb.position));
    (nearest(both, at, SPRITE * 0.7))
        .or_else(|| nearest(orbs, at, reach.max(orbs::WIDTH)))
        .or_else(|| nearest(both, at, reach.max(SPRITE)))
}

pub fn inspect(
    scene: &Pacman,
    &Focus { id, tick, .. }: &Focus,
    frame: &mut Frame,
) -> Option<Inspection> {
    let Pacman { game, params, .. } = scene;
    let [player_place, ghost_place] = anchors(scene);
    let (place, mut inspection) = match id {
        GHOST => (ghost_place, ghost(scene)),
        PLAYER => (player_place, player(scene)),
        _ => return orb(scene, id - FIRST_ORB, tick, frame),
    };
    if !params.draws_boundaries {
        boundaries(scene, frame);
    }
    frame.selection(place, SPRITE * 0.62);
    let stroke = Stroke::dashed(TEXT.faded(0.5), 1.5);
    frame.floor.lines.push(Line { from: ghost_place, to: player_place, stroke });

    let distance = rounded(game.player.place.distance(game.ghost.place));
    inspection.facts.extend([
        Fact::new("Distance between them", format!("{distance} pixels")),
        Fact::whether("Touching", game.in_touch(params)),
    ]);
    Some(Inspection { place: Some(place), surroundings: arena::SIZE.y * 0.7, ..inspection })
}

/// The forces of its next tick, in pixels and seconds.
fn orb(scene: &Pacman, id: u32, tick: u64, frame: &mut Frame) -> Option<Inspection> {
    let mut flock = scene.orbs.clone();
    orbs::configure(&mut flock, &scene.params);
    let preview = flock.preview(id, 1.0, tick, |batch| _ = batch.advance()).ok()?;
    let (config, orb, seen) = (flock.config(), preview.before, preview.neighbourhood?);
    let (rules, place) = (config.rules?, orb_anchor(&orb));
    let steers = rules.steers(&orb, &seen.sums, &config.motor, 1.0);
    let per_second = 1.0 / TICK_SECONDS as f32;
    let forces = [
        ("separation", CORAL, steers.separation),
        ("alignment", SKY, steers.alignment),
        ("cohesion", MINT, steers.cohesion),
        ("speed limit", MUTED_TEXT, preview.after.velocity - orb.velocity - steers.total()),
    ];
    let forces = forces
        .map(|(name, colour, steer)| Force::new(name, colour, steer * per_second * per_second));

    frame.selection(place, orbs::WIDTH * 0.8);
    let radii = [("Too close", rules.separation_radius, CORAL), ("Neighbours", rules.radius, SKY)];
    let facts = radii.map(|(name, radius, colour)| {
        frame.ring(place, radius, colour);
        let others = flock.within(orb.position, radius).filter(|other| other.id != id);
        Fact::new(name, grouped(others.count() as u64)).tinted(colour)
    });
    Some(Inspection {
        name: format!("Orb {}", grouped(id)),
        place: Some(place),
        surroundings: arena::SIZE.y * 0.5,
        summary: "It flocks with the other orbs, and takes no part in the game.".into(),
        dynamics: Some(Dynamics {
            forces: forces.into(),
            usual_force: config.motor.max_force * per_second * per_second,
            top_speed: config.motor.max_speed * per_second,
            desired: None,
        }),
        facts: facts.into(),
        ..Inspection::default()
    })
}

fn ghost(scene @ Pacman { game, params, .. }: &Pacman) -> Inspection {
    let summary = match game.phase {
        _ if params.rules.source != GhostRules::default().source => {
            with_live_rules(scene, |it| it.summary())
        }
        Phase::Chased => format!(
            "It seeks because Pacman has no cross. One appears at a score of {}.",
            grouped(params.cross_score)
        ),
        Phase::CrossShown => "It seeks because Pacman has not yet taken the cross.".into(),
        Phase::Chasing => "It flees because Pacman has taken the cross, and can hurt it.".into(),
    };
    let (margin, push) = game.ghost_limits(params);
    let is_held = push_in(game.ghost.place, boundary(margin), push) != game.ghost.place;
    Inspection {
        name: "Ghost".into(),
        summary,
        is_main: true,
        facts: vec![Fact::whether("Held by its boundary", is_held)],
        ..Inspection::default()
    }
}

/// Gives `show` the ghost's rules as it runs them.
pub fn with_live_rules<T>(scene: &Pacman, show: impl FnOnce(LiveRules) -> T) -> T {
    let (decider, turn) = (&scene.params.rules.decider, scene.ghost_turn());
    let value = |query: usize, ticks| turn.value(&decider.queries()[query], ticks);
    let live = LiveRules::new(decider.rules(), &scene.runner, decider.plan(&scene.runner), &value);
    // The usual ghost is red while it seeks, and blue while it flees.
    show(LiveRules { colour: &|it| activity_colour(it ^ usize::from(it < 2)), ..live })
}

fn player(Pacman { game, params, .. }: &Pacman) -> Inspection {
    let summary = match game.phase {
        _ if !params.autopilot => "He goes where the keys send him.",
        Phase::Chased => "The autopilot tries laps of the boundary, and takes the safest.",
        Phase::CrossShown => "The autopilot takes any way to the cross that he would survive.",
        Phase::Chasing => "The autopilot takes the key that leaves him nearest to the ghost.",
    };
    Inspection {
        name: "Pacman".into(),
        summary: summary.into(),
        facts: vec![Fact::new("Last key", format!("{:?}", game.facing).to_lowercase())],
        ..Inspection::default()
    }
}
