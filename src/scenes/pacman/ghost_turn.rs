//! What the ghost knows and does as it decides.

use glam::Vec2;
use steerlab::rules::{Actor, Change, Progress, Runner};

use super::game::{Game, GhostMove, Phase};
use super::ghost::{Action, Percept};
use super::params::Params;

pub struct GhostTurn<'a> {
    pub game: Game,
    pub cross: Vec2,
    pub params: &'a Params,
}

impl GhostTurn<'_> {
    /// Chooses the ghost's move for the coming tick.
    pub fn decide(mut self, runner: &mut Runner) -> (GhostMove, Option<Change>) {
        self.game.ghost_move = GhostMove::Wait;
        let change = self.params.rules.decider.step(runner, &mut self, 1.0);
        (self.game.ghost_move, change)
    }
}

impl Actor<usize, usize> for GhostTurn<'_> {
    fn value(&self, &percept: &usize, ticks: f64) -> f64 {
        let game @ Game { player, ghost, phase, score, .. } = &self.game;
        match Percept::ALL[percept] {
            Percept::CrossTaken => (*phase == Phase::Chasing).into(),
            Percept::CrossShown => (*phase == Phase::CrossShown).into(),
            Percept::Touching => game.in_touch(self.params).into(),
            Percept::Distance => ghost.place.distance(player.place).into(),
            Percept::CrossDistance => self.cross.distance(player.place).into(),
            Percept::Health => ghost.health.into(),
            Percept::PlayerHealth => player.health.into(),
            Percept::Score => *score as f64,
            Percept::TicksInState => ticks,
        }
    }

    fn act(&mut self, &action: &usize, _: f64) -> Progress {
        let new = match Action::ALL[action] {
            Action::Seek => GhostMove::Seek,
            Action::Flee => GhostMove::Flee,
            Action::Ambush => GhostMove::Ambush,
            Action::GoToCross => GhostMove::GoTo(self.cross),
            Action::GoHome => GhostMove::GoTo(self.params.ghost_start),
            Action::Wait => GhostMove::Wait,
        };
        self.game.ghost_move = new;
        let is_there = |it: Vec2| super::arena::touch(it, self.game.ghost.place, self.params);
        if matches!(new, GhostMove::GoTo(point) if is_there(point)) {
            Progress::Done
        } else {
            Progress::Running
        }
    }
}
