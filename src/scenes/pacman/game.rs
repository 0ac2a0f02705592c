//! The rules of the game.

use glam::Vec2;
use steerlab::behaviours::{flee_direction, seek_direction};

use super::arena::{self, boundary, push_in, touch};
use super::params::Params;
use crate::model::event::{Key, Keys};
use crate::model::params::choices;

/// Of several held keys, the first of these is the one that he faces.
const PRECEDENCE: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

/// The game goes through these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Chased,
    /// Still chased, with the cross there to be taken.
    CrossShown,
    Chasing,
}

choices! {
    pub enum Outcome {
        Win = "win",
        Lose = "lose",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Character {
    pub place: Vec2,
    pub health: u32,
}

/// What the ghost's rules have chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GhostMove {
    Seek,
    Flee,
    Ambush,
    GoTo(Vec2),
    Wait,
}

/// Small enough to copy, which is how the autopilot tries moves out.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub player: Character,
    /// The last key that moved him.
    pub facing: Key,
    pub ghost: Character,
    pub ghost_move: GhostMove,
    pub phase: Phase,
    pub score: u64,
}

impl Game {
    pub fn new(params: &Params) -> Self {
        Self {
            player: Character { place: params.player_start, health: params.player_health },
            facing: Key::Right,
            ghost: Character { place: params.ghost_start, health: params.ghost_health },
            ghost_move: GhostMove::Seek,
            phase: Phase::Chased,
            score: 0,
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match (self.player.health, self.ghost.health) {
            (0, _) => Some(Outcome::Lose),
            (_, 0) => Some(Outcome::Win),
            _ => None,
        }
    }

    pub fn ghost_flees(&self) -> bool {
        self.ghost_move == GhostMove::Flee
    }

    /// Whether a touch hurts the ghost, and not Pacman.
    pub fn has_cross(&self) -> bool {
        self.phase == Phase::Chasing
    }

    /// `cross` is where the cross is, or will be.
    pub fn step(&mut self, keys: Keys, cross: Vec2, params: &Params) {
        self.move_both(keys, params);
        // After the end they go on moving, but nothing counts.
        if self.outcome().is_some() {
            return;
        }
        self.score += 1;
        if self.in_touch(params) {
            let chased = if self.has_cross() { &mut self.ghost } else { &mut self.player };
            chased.health = chased.health.saturating_sub(params.damage);
        }
        match self.phase {
            Phase::CrossShown if touch(self.player.place, cross, params) => {
                self.player.health = params.player_health;
                self.phase = Phase::Chasing;
            }
            Phase::Chased if self.score >= params.cross_score.into() => {
                self.phase = Phase::CrossShown;
            }
            _ => {}
        }
    }

    pub fn move_both(&mut self, keys: Keys, params: &Params) {
        let first = PRECEDENCE.into_iter().find(|&key| keys.holds(key));
        self.facing = first.unwrap_or(self.facing);
        let way = match first {
            _ if params.diagonals => arena::flipped(keys.axes()).normalize_or_zero(),
            Some(key) => arena::direction(key),
            None => Vec2::ZERO,
        };
        let (margin, push) = self.ghost_limits(params);
        let (player_area, ghost_area) = (boundary(params.margin), boundary(margin));
        if params.is_solid {
            self.player.place = player_area.clamp(self.player.place + way * params.player_speed);
            // It stops on its aim, or it would step to and fro across that.
            let reach = if self.ghost_flees() {
                f32::INFINITY
            } else {
                self.ghost.place.distance(self.ghost_aim())
            };
            let step = self.ghost_heading() * params.ghost_speed.min(reach);
            self.ghost.place = ghost_area.clamp(self.ghost.place + step);
        } else {
            self.player.place = push_in(self.player.place, player_area, params.player_push);
            if way != Vec2::ZERO {
                self.player.place += way * params.player_speed;
            }
            self.ghost.place = push_in(self.ghost.place, ghost_area, push);
            self.ghost.place += self.ghost_heading() * params.ghost_speed;
        }
    }

    /// The margin of the ghost's boundary, and how far that pushes it in.
    pub fn ghost_limits(&self, params: &Params) -> (f32, f32) {
        if self.ghost_flees() {
            (params.flee_margin, params.flee_push)
        } else {
            (params.margin, params.chase_push)
        }
    }

    /// The ghost has no inertia, so it goes exactly the way that seek or flee wants.
    pub fn ghost_heading(&self) -> Vec2 {
        let to_aim = self.ghost_aim() - self.ghost.place;
        if self.ghost_flees() { flee_direction(to_aim) } else { seek_direction(to_aim) }
    }

    /// What it goes toward, or away from.
    fn ghost_aim(&self) -> Vec2 {
        let (player, ghost) = (self.player.place, self.ghost.place);
        match self.ghost_move {
            GhostMove::Seek | GhostMove::Flee => player,
            GhostMove::Ambush => player + arena::direction(self.facing) * player.distance(ghost),
            GhostMove::GoTo(point) => point,
            GhostMove::Wait => ghost,
        }
    }

    pub fn in_touch(&self, params: &Params) -> bool {
        touch(self.player.place, self.ghost.place, params)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ghost starts on Pacman, and so does the cross, from the first tick.
    fn cornered(health: u32) -> (Game, Params) {
        let place = Vec2::splat(200.0);
        let params = Params { player_start: place, ghost_start: place, ..Params::default() };
        let player = Character { place, health };
        (Game { player, phase: Phase::CrossShown, ..Game::new(&params) }, params)
    }

    #[test]
    fn at_distance_zero_the_ghost_stays_whether_it_seeks_or_flees() {
        let (mut game, params) = cornered(100);
        for ghost_move in [GhostMove::Seek, GhostMove::Flee] {
            game.ghost_move = ghost_move;
            game.step(Keys::default(), params.player_start, &params);
            assert_eq!(game.ghost.place, params.ghost_start);
        }
    }

    #[test]
    fn after_the_end_they_move_but_nothing_counts() {
        let (mut game, params) = cornered(1);
        game.step(Keys::default(), Vec2::ZERO, &params);
        assert_eq!((game.outcome(), game.score), (Some(Outcome::Lose), 1));
        for _ in 0..5 {
            game.step(Key::Right.into(), game.player.place, &params);
        }
        assert_eq!((game.player.place.x, game.ghost.place.x), (220.0, 215.0));
        assert_eq!((game.outcome(), game.score, game.ghost.health), (Some(Outcome::Lose), 1, 200));
    }

    #[test]
    fn the_cross_saves_him_on_the_tick_of_the_last_bite() {
        let (mut game, params) = cornered(2);
        game.step(Keys::default(), params.player_start, &params);
        assert_eq!((game.outcome(), game.player.health), (None, 100));
    }
}
