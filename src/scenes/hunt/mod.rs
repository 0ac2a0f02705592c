//! A hunter and its prey on a grid, after Filipe Rubin and Felipe Brocker's Caca-e-Cacador.

mod board;
mod draw;
mod hunter;
mod inspect;
mod params;
mod prey;
#[cfg(test)]
mod tests;

use std::io;

use glam::{IVec2, Vec2};
use rand::seq::SliceRandom;
use steerlab::random::hash;

use board::Board;
use hunter::{Hunter, State};
use params::Params;

use super::{
    Ending, Focus, Interactive, Measure, MenuEntry, Scene, SceneConfig, SceneInfo, Setup, TraceRow,
    nearest, preset,
};
use crate::event::Keys;
use crate::frame::{Frame, Inspection, Overlays};
use crate::params::{Change, Parameters};
use crate::random::{Purpose, count, stream};

const DIGIT: u8 = 8;
const TICKS_PER_SECOND: u32 = 5;
const DONE: &str = "done";
const HUNTER_ID: u32 = 0;

pub static INFO: SceneInfo = SceneInfo {
    name: "hunt",
    defaults: || Box::new(Params::default()),
    presets: &[preset!("hunt", "default")],
    menu: &[MenuEntry { digit: DIGIT, label: "Hunt" }],
    controls: &[],
    tick_seconds: 1.0 / TICKS_PER_SECOND as f64,
    default_ticks: SceneInfo::GAME_TICKS,
    outcomes: &[DONE],
    tally: None,
    measures: &["steps", "prey"],
    trace_columns: &["kind", "id", "x", "y", "state"],
};

#[derive(Clone)]
struct Hunt {
    params: Params,
    seed: u64,
    board: Board,
    hunter: Hunter,
    prey_at_start: u32,
    /// The ticks until the first step.
    wait: u32,
    steps: u64,
}

impl Hunt {
    fn new(params: &Params, seed: u64) -> Self {
        let count = count(seed, params.prey, params.min_prey..=params.max_prey);
        let size = params.size as i32;
        let mut cells: Vec<IVec2> =
            (0..size * size).map(|i| IVec2::new(i % size, i / size)).collect();
        let mut random = stream(seed, Purpose::Placement, 0, 0);
        let (taken, _) = cells.partial_shuffle(&mut random, 1 + count as usize);
        Self {
            params: params.clone(),
            seed,
            hunter: Hunter::new(taken[0]),
            board: Board::new(params.size, &taken[1..]),
            prey_at_start: count,
            wait: params.wait,
            steps: 0,
        }
    }

    fn is_done(&self) -> bool {
        self.board.living().is_empty()
    }

    /// The hunter, and then each living prey in order.
    fn take_step(&mut self) {
        let random = |id| stream(self.seed, Purpose::Move, id, self.steps);
        self.hunter.step(&mut self.board, &self.params, &mut random(HUNTER_ID));
        let (hunter, flee_chance) = (self.hunter.cell, self.params.flee_chance);
        self.board.move_prey(hunter, |prey, board| {
            prey::draw_step(prey.cell, hunter, board, flee_chance, &mut random(prey.id.get()))
        });
        self.steps += 1;
    }
}

impl SceneConfig for Params {
    fn check(&self) -> Result<(), String> {
        self.check_prey()
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene> {
        Box::new(Hunt::new(self, setup.seed))
    }
}

impl Scene for Hunt {
    fn config(&self) -> &(dyn SceneConfig + 'static) {
        &self.params
    }

    fn apply(&mut self, change: &Change) {
        self.params.apply(change);
    }

    fn step(&mut self, _: u64, _: Keys) {
        if self.wait > 0 {
            self.wait -= 1;
        } else if !self.is_done() {
            self.take_step();
        }
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame, overlays);
        frame.caption = draw::caption(self);
    }

    fn measures(&self) -> Vec<Measure> {
        vec![Measure::Count(self.steps), Measure::Count(self.prey_at_start.into())]
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        let Hunter { cell, state, .. } = self.hunter;
        row(&[&"hunter", &HUNTER_ID, &cell.x, &cell.y, &state.word()])?;
        (self.board.living().iter())
            .try_for_each(|prey| row(&[&"prey", &prey.id, &prey.cell.x, &prey.cell.y, &""]))
    }

    fn checksum(&self) -> u64 {
        let Hunter { cell, facing, state, .. } = self.hunter;
        let target = match state {
            State::Patrol => 0,
            State::Pursue { target } => target.get() as i32,
        };
        let prey = self.board.living().iter();
        let words = ([cell.x, cell.y, facing.x, facing.y, target].into_iter())
            .chain(prey.flat_map(|prey| [prey.id.get() as i32, prey.cell.x, prey.cell.y]));
        hash(words.map(|word| word as u64).chain([self.steps]))
    }

    fn heap_bytes(&self) -> usize {
        self.board.heap_bytes()
    }

    fn ending(&self) -> Option<Ending> {
        self.is_done().then_some(Ending { outcome: DONE, is_finished: true })
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Interactive for Hunt {
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        let prey = self.board.living().iter().map(|prey| (prey.id.get(), prey.cell));
        let pieces = prey.chain([(HUNTER_ID, self.hunter.cell)]);
        nearest(pieces.map(|(id, cell)| (id, draw::middle(cell).position)), at, reach.max(0.75))
    }

    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
        inspect::inspect(self, focus, frame)
    }

    fn gauges(&self) -> Vec<(&'static str, Measure)> {
        vec![
            ("prey_left", Measure::Count(self.board.living().len() as u64)),
            ("pursuing", Measure::Count((self.hunter.state != State::Patrol).into())),
        ]
    }
}
