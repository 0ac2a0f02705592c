//! Pacman's parameters. Places are the top left of a sprite, in pixels with y down.

use glam::Vec2;

use super::ghost::GhostRules;
use crate::model::params::{Allowed, PairOf, parameters};

const fn place(or: Option<&'static str>) -> Allowed {
    Allowed::Pair { of: PairOf::Coordinates, limit: 10_000.0, or }
}

const SPEED: Allowed = Allowed::real(0.0, 100.0);
const PUSH: Allowed = Allowed::real(0.0, 100.0);
const MARGIN: Allowed = Allowed::real(0.0, 240.0);
const HEALTH: Allowed = Allowed::Whole { min: 1, max: 1_000_000 };
const RADIUS: Allowed = Allowed::real(0.0, 1000.0);
const WEIGHT: Allowed = Allowed::real(0.0, 100.0);

parameters! {
    pub struct Params {
        /// Whether the computer plays Pacman, with the same four keys.
        "autopilot" => autopilot: bool = false, Allowed::TrueOrFalse, "", Live;
        /// Where the cross appears: its top left, with y down. A random place is one that Pacman
        /// can reach.
        "cross" => cross: Option<Vec2> = None, place(Some("random")), "pixels", Live;
        /// The score at which the cross appears.
        "cross_score" => cross_score: u32 = 1000, Allowed::Whole { min: 0, max: 1_000_000 }, "", Live;
        /// Two things touch when they are less than this apart on both axes.
        "touch_distance" => touch_distance: f32 = 38.0, Allowed::real(1.0, 200.0), "pixels", Live;
        /// The health that the chased one loses on each tick of touching.
        "damage" => damage: u32 = 2, Allowed::Whole { min: 0, max: 1_000_000 }, "", Live;

        /// Where Pacman starts.
        "player.start" => player_start: Vec2 = Vec2::new(100.0, 300.0), place(None), "pixels", Restart;
        /// His health at the start, and again when he takes the cross.
        "player.health" => player_health: u32 = 100, HEALTH, "", Restart;
        /// How far a held key moves him.
        "player.speed" => player_speed: f32 = 4.0, SPEED, "pixels a tick", Live;
        /// Whether two held keys move him diagonally. If not, the first of W, S, A and D counts.
        "player.diagonals" => diagonals: bool = true, Allowed::TrueOrFalse, "", Live;

        /// Where the ghost starts.
        "ghost.start" => ghost_start: Vec2 = Vec2::new(600.0, 300.0), place(None), "pixels", Restart;
        /// Its health at the start.
        "ghost.health" => ghost_health: u32 = 200, HEALTH, "", Restart;
        /// How far it moves toward Pacman, or away.
        "ghost.speed" => ghost_speed: f32 = 3.0, SPEED, "pixels a tick", Live;

        /// Whether the boundaries stop a move, so that Pacman and the ghost slide along them. If not,
        /// each is pushed back in before its next move, which a fast one outruns.
        "boundary.solid" => is_solid: bool = true, Allowed::TrueOrFalse, "", Live;
        /// Whether the boundaries are drawn. They always are while Pacman or the ghost is selected.
        "boundary.drawn" => draws_boundaries: bool = false, Allowed::TrueOrFalse, "", Live;
        /// How far in from the sides the boundary of Pacman and the chasing ghost is.
        "boundary.margin" => margin: f32 = 48.0, MARGIN, "pixels", Live;
        /// The same for the fleeing ghost. A wider margin lets Pacman get round it.
        "boundary.flee_margin" => flee_margin: f32 = 72.0, MARGIN, "pixels", Live;
        /// How far inside the boundary Pacman is put when he reaches it.
        "boundary.player_push" => player_push: f32 = 1.0, PUSH, "pixels", Live;
        /// The same for the chasing ghost.
        "boundary.chase_push" => chase_push: f32 = 2.0, PUSH, "pixels", Live;
        /// The same for the fleeing ghost.
        "boundary.flee_push" => flee_push: f32 = 5.0, PUSH, "pixels", Live;

        /// How many orbs flock behind the game. They take no part in it. One with over 500 others
        /// round it uses a sample of them.
        "orbs.count" => orb_count: u32 = 100, Allowed::Whole { min: 0, max: 10_000 }, "", Restart;
        /// An orb aligns with, and draws toward, those nearer than this.
        "orbs.radius" => orb_radius: f32 = 20.0, RADIUS, "pixels", Live;
        /// An orb steers away from those nearer than this.
        "orbs.separation_radius" => orb_separation_radius: f32 = 10.0, RADIUS, "pixels", Live;
        /// The weight of separation, beside 1 each for alignment and cohesion.
        "orbs.separation" => orb_separation: f32 = 2.5, WEIGHT, "", Live;
        /// No orb goes slower, up to orbs.max_speed.
        "orbs.min_speed" => orb_min_speed: f32 = 2.0, SPEED, "pixels a tick", Live;
        /// No orb goes faster.
        "orbs.max_speed" => orb_max_speed: f32 = 3.0, Allowed::real(0.01, 100.0), "pixels a tick", Live;
        /// The most that one rule changes an orb's velocity in a tick.
        "orbs.max_force" => orb_max_force: f32 = 0.1, SPEED, "pixels a tick", Live;

        let pub rules: GhostRules;
    }
}
