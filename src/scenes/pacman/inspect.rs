//! The inspector's view of the ghost, or of Pacman.

use glam::Vec2;

use super::Pacman;
use super::arena::{self, SPRITE, boundary, push_in};
use super::draw::{interpolated, middle};
use super::game::Phase;
use crate::frame::palette::{CORAL, SKY, TEXT};
use crate::frame::{Fact, Frame, Inspection, Line, StateMachine, Stroke};
use crate::numbers::{grouped, rounded};
use crate::scenes::nearest;

const GHOST: u32 = 0;
const PLAYER: u32 = 1;

pub fn pick(Pacman { game, .. }: &Pacman, at: Vec2, reach: f32) -> Option<u32> {
    let both = [(GHOST, game.ghost), (PLAYER, game.player)];
    nearest(both.map(|(id, one)| (id, middle(one.place))), at, reach.max(SPRITE))
}

pub fn inspect(scene: &Pacman, id: u32, frame: &mut Frame) -> Option<Inspection> {
    let Pacman { game, before, params, .. } = scene;
    let ghost_place = interpolated(before.ghost.place, game.ghost.place);
    let player_place = interpolated(before.player.place, game.player.place);
    let (place, mut inspection) = match id {
        GHOST => (ghost_place, ghost(scene)),
        PLAYER => (player_place, player(scene)),
        _ => return None,
    };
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

fn ghost(Pacman { game, params, .. }: &Pacman) -> Inspection {
    let summary = match game.phase {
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
        machine: Some(StateMachine {
            states: [("Seek", CORAL), ("Flee", SKY)],
            exits: [Some("Pacman takes the cross"), None],
            live: game.ghost_flees().into(),
            has_switched: game.ghost_flees(),
        }),
        facts: vec![Fact::whether("Held by its boundary", is_held)],
        ..Inspection::default()
    }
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
