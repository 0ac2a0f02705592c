//! The computer as Pacman. It sees what a player sees, and all that it does is hold one key.
//!
//! The ghost is deterministic, so the autopilot can play a route through on a copy of the
//! game and see how it ends. Each tick it tries a few routes, and takes the first key of the best.

use std::cmp::Reverse;

use glam::Vec2;

use super::arena::{boundary, direction, gap, touch};
use super::game::{Game, Phase};
use super::params::Params;
use crate::model::event::Key;

/// On the screen, each of these is a right turn from the one before.
const CLOCKWISE: [Key; 4] = [Key::Up, Key::Right, Key::Down, Key::Left];
/// How many ticks of a lap are tried out: enough to see round the next corner.
const LAP_TICKS: usize = 160;
/// The search for a route to the cross gives up after this many ticks.
const FETCH_TICKS: usize = 400;
/// In the chase he holds each key this long, as a person would, or his sprite would flicker.
const CHASE_TICKS: u64 = 6;
/// Being further from the ghost than this many touch distances is no safer.
const SAFE_DISTANCE: f32 = 2.0;
/// He changes key only to gain more than this many touch distances, or he would dither.
const TURN_THRESHOLD: f32 = 0.4;

/// `cross` is looked at only once it shows.
pub fn choose(game: &Game, cross: Vec2, tick: u64, params: &Params) -> Key {
    match game.phase {
        Phase::Chased => evade(game, params),
        Phase::CrossShown => fetch(game, cross, params).unwrap_or_else(|| evade(game, params)),
        Phase::Chasing if tick.is_multiple_of(CHASE_TICKS) => chase(game, params),
        Phase::Chasing => game.facing,
    }
}

/// Pacman is the faster, so laps of the boundary shake the ghost off, as long as it does not cut
/// a corner on him. Tries going each way to the boundary, and then round it in each direction.
fn evade(game: &Game, params: &Params) -> Key {
    let laps = CLOCKWISE.into_iter().flat_map(|key| [(key, 1), (key, 3)]);
    let tried = laps.filter(|&(key, _)| !blocked(game, key, params)).map(|(key, quarters)| {
        let (hits, closest) = try_lap(*game, key, quarters, params);
        let same_key_bonus =
            if key == game.facing { params.touch_distance * TURN_THRESHOLD } else { 0.0 };
        ((hits, Reverse((closest + same_key_bonus) as u32)), key)
    });
    tried.min_by_key(|&(cost, _)| cost).map_or(game.facing, |(_, key)| key)
}

/// Holds `key`, and turns right by `quarters` at each edge. Returns on how many ticks the ghost
/// touched him, and how close it came.
fn try_lap(mut game: Game, mut key: Key, quarters: usize, params: &Params) -> (u32, f32) {
    let (mut hits, mut closest) = (0, params.touch_distance * SAFE_DISTANCE);
    for _ in 0..LAP_TICKS {
        if blocked(&game, key, params) {
            key = turned(key, quarters);
        }
        game.move_both(key.into(), params);
        hits += u32::from(game.in_touch(params));
        closest = closest.min(gap(game.player.place, game.ghost.place));
    }
    (hits, closest)
}

/// The cross heals him, so any way there that he survives will do. `None` if there is none yet.
fn fetch(game: &Game, cross: Vec2, params: &Params) -> Option<Key> {
    let nearer = CLOCKWISE.into_iter().filter(|&key| distance_along(game, key, cross) > 0.0);
    let tried = nearer.filter_map(|key| {
        let (hits, ticks) = try_fetch(*game, key, cross, params)?;
        Some(((hits, ticks, key != game.facing), key))
    });
    tried.min_by_key(|&(cost, _)| cost).map(|(_, key)| key)
}

/// Sets off with `key`, and turns when level with the cross. Returns on how many ticks the ghost
/// touched him, and how long it took.
fn try_fetch(mut game: Game, mut key: Key, cross: Vec2, params: &Params) -> Option<(u32, usize)> {
    let mut hits = 0;
    for tick in 0..FETCH_TICKS {
        game.move_both(key.into(), params);
        if touch(game.player.place, cross, params) {
            return Some((hits, tick));
        }
        hits += u32::from(game.in_touch(params));
        if hits * params.damage >= game.player.health {
            return None;
        }
        let ahead = |key| distance_along(&game, key, cross);
        if ahead(key) < params.touch_distance - 1.0 {
            key = CLOCKWISE.into_iter().max_by(|&a, &b| ahead(a).total_cmp(&ahead(b)))?;
        }
    }
    None
}

/// Takes the key that leaves him nearest to the ghost when he next chooses.
fn chase(game: &Game, params: &Params) -> Key {
    let distance_after = |key: Key| {
        let mut game = *game;
        (0..CHASE_TICKS).for_each(|_| game.move_both(key.into(), params));
        game.player.place.distance(game.ghost.place) as u32
    };
    CLOCKWISE.into_iter().min_by_key(|&key| distance_after(key)).unwrap_or(game.facing)
}

fn distance_along(game: &Game, key: Key, goal: Vec2) -> f32 {
    (goal - game.player.place).dot(direction(key))
}

/// Whether one more step with `key` would reach the boundary.
fn blocked(game: &Game, key: Key, params: &Params) -> bool {
    let area = boundary(params.margin);
    distance_along(game, key, area.min).max(distance_along(game, key, area.max))
        <= params.player_speed
}

fn turned(key: Key, quarters: usize) -> Key {
    let index = CLOCKWISE.iter().position(|&other| other == key).unwrap_or(0);
    CLOCKWISE[(index + quarters) % CLOCKWISE.len()]
}
