//! The rules of the game.

use glam::Vec2;

use super::arena::{self, boundary, push_in, touch};
use super::params::Params;
use crate::ai::behaviours::{flee_direction, seek_direction};
use crate::event::Key;

/// The game goes through these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Chased,
    /// Still chased, with the cross there to be taken.
    CrossShown,
    Chasing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Lose,
}

impl Outcome {
    pub const WORDS: &[&str] = &["win", "lose"];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub place: Vec2,
    pub health: u32,
}

/// Small enough to copy, which is how the autopilot tries moves out.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub player: Fighter,
    /// The last key that moved him.
    pub facing: Key,
    pub ghost: Fighter,
    pub phase: Phase,
    pub score: u64,
}

impl Game {
    pub fn new(params: &Params) -> Self {
        Self {
            player: Fighter { place: params.player_start, health: params.player_health },
            facing: Key::Right,
            ghost: Fighter { place: params.ghost_start, health: params.ghost_health },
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
        self.phase == Phase::Chasing
    }

    /// `cross` is where the cross is, or will be.
    pub fn step(&mut self, key: Option<Key>, cross: Vec2, params: &Params) {
        self.move_both(key, params);
        // After the end they go on moving, but nothing counts.
        if self.outcome().is_some() {
            return;
        }
        self.score += 1;
        if self.in_touch(params) {
            let chased = if self.ghost_flees() { &mut self.ghost } else { &mut self.player };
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

    pub fn move_both(&mut self, key: Option<Key>, params: &Params) {
        self.player.place = push_in(self.player.place, boundary(params.margin), params.player_push);
        if let Some(key) = key {
            self.player.place += arena::direction(key) * params.player_speed;
            self.facing = key;
        }

        let (margin, push) = if self.ghost_flees() {
            (params.flee_margin, params.flee_push)
        } else {
            (params.margin, params.chase_push)
        };
        self.ghost.place = push_in(self.ghost.place, boundary(margin), push);
        self.ghost.place += self.ghost_heading() * params.ghost_speed;
    }

    /// The ghost has no inertia, so it goes exactly the way that seek or flee wants.
    pub fn ghost_heading(&self) -> Vec2 {
        let to_player = self.player.place - self.ghost.place;
        if self.ghost_flees() { flee_direction(to_player) } else { seek_direction(to_player) }
    }

    pub fn in_touch(&self, params: &Params) -> bool {
        touch(self.player.place, self.ghost.place, params)
    }
}
