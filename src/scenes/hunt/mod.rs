//! A hunter and its prey on a grid, after Filipe Rubin and Felipe Brocker's Caca-e-Cacador.

mod board;
mod caption;
mod draw;
mod hunter;
mod inspect;
mod params;
mod prey;
mod referee;
mod rules;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::io;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use steerlab::random::hash;
use steerlab::rules::{Mistake, Rules, Runner};

use board::Board;
use hunter::{Deed, Dice, Hunter};
use inspect::LastTransition;
use params::Params;
pub use referee::{Foul, Position, Referee};
use rules::{HunterRules, MAX_ROLL, VOCABULARY};

use super::{
    Decision, Ending, Focus, Interactive, Measure, MenuEntry, Original, Scene, SceneConfig,
    SceneInfo, Setup, TraceRow, basic, nearest, preset, unlike_settings,
};
use crate::model::event::Keys;
use crate::model::frame::{Frame, Inspection, Overlays, Shape};
use crate::model::params::{Change, Parameters};
use crate::model::random::{Purpose, count, stream};
use crate::model::rules::{Manual, RuleSet};

const DIGIT: u8 = 8;
const TICKS_PER_SECOND: u32 = 5;
const TOPIC: &str = "State machines";
const DONE: &str = "done";
const HUNTER_ID: u32 = 0;

pub static INFO: SceneInfo = SceneInfo {
    name: "hunt",
    defaults: || Box::new(Params::default()),
    presets: &[
        basic!(
            "hunt",
            "default",
            TOPIC,
            "Hunt on a large grid",
            "Every parameter at its default. The last prey takes some 20 minutes."
        ),
        basic!(
            "hunt",
            "original",
            TOPIC,
            "The C++ hunt",
            "The program that key 8 follows, with its look and its pace."
        ),
        basic!(
            "hunt",
            "showcase",
            TOPIC,
            "Hunt",
            "The hunter patrols until it sees a prey, and then pursues it."
        ),
        preset!(
            "hunt",
            "sweeper",
            TOPIC,
            "A hunter that sweeps",
            "Three states: it walks in long lines, and turns at the walls."
        ),
        preset!(
            "hunt",
            "ambusher",
            TOPIC,
            "A hunter in ambush",
            "Five states: it lies still, watches all round, and pounces."
        ),
        preset!(
            "hunt",
            "tree",
            TOPIC,
            "A hunter with a behaviour tree",
            "It pounces if it has a target, turns at a wall, and otherwise sweeps."
        ),
    ],
    original: Some(Original {
        name: "The C++ original",
        from_theirs: &[],
        from_ours: &["size", "prey", "wait", "random_prey.least", "random_prey.most"],
    }),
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
    /// The hunter's place in its rules, unless they are a state machine.
    runner: Option<Runner>,
    /// Of the last step.
    decisions: Vec<Decision>,
    last_transition: Option<LastTransition>,
    last_step: Option<LastStep>,
    prey_at_start: u32,
    /// The ticks until the first step.
    wait: u32,
    steps: u64,
}

/// What there is to draw of the step that led to this tick.
#[derive(Clone)]
struct LastStep {
    /// The cell that the hunter was in before it.
    from: IVec2,
    /// Where it saw a new target, which has moved since.
    sighting: Option<IVec2>,
    catches: Vec<IVec2>,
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
            hunter: Hunter::new(taken[0], params),
            runner: Self::runner_for(&params.rules),
            decisions: Vec::new(),
            last_transition: None,
            last_step: None,
            board: Board::new(params.size, &taken[1..]),
            prey_at_start: count,
            wait: params.wait,
            steps: 0,
        }
    }

    fn runner_for(rules: &HunterRules) -> Option<Runner> {
        rules.states().is_none().then(|| rules.decider().start())
    }

    /// The hunter's state, node or task.
    fn activity(&self) -> Option<usize> {
        self.runner.as_ref().map_or(Some(self.hunter.state().0), Runner::activity)
    }

    fn activity_name(&self) -> &str {
        self.params.rules.rules().name(self.activity())
    }

    fn is_done(&self) -> bool {
        self.board.living().is_empty()
    }

    /// The hunter, and then each living prey in order.
    fn take_step(&mut self, tick: u64) {
        let random = |id| stream(self.seed, Purpose::Move, id, self.steps);
        let dice = &mut SeededDice::new(self.seed, self.steps);
        let (before, mut catches) = (self.hunter, Vec::new());
        let deeds = match &mut self.runner {
            Some(runner) => self.hunter.step_with(runner, &mut self.board, &self.params, dice),
            None => self.hunter.step(&mut self.board, &self.params, dice),
        };
        for deed in deeds {
            match deed {
                Deed::Changed(change, _) => {
                    self.last_transition = Some(LastTransition { change, tick: tick + 1 })
                }
                Deed::Caught { prey, .. } => catches.push(prey.cell),
            }
            self.decisions.push(inspect::decision(deed, &self.params.rules));
        }
        let has_new_target = self.hunter.target != before.target;
        let sighting = has_new_target.then(|| self.hunter.target_cell(&self.board)).flatten();
        self.last_step = Some(LastStep { from: before.cell, sighting, catches });
        let (hunter, flee_chance) = (self.hunter.cell, self.params.flee_chance);
        self.board.move_prey(hunter, |prey, board| {
            prey::draw_step(prey.cell, hunter, board, flee_chance, &mut random(prey.id.get()))
        });
        self.steps += 1;
    }
}

struct SeededDice {
    seed: u64,
    step: u64,
    moves: Xoshiro256PlusPlus,
}

impl SeededDice {
    fn new(seed: u64, step: u64) -> Self {
        Self { seed, step, moves: stream(seed, Purpose::Move, HUNTER_ID, step) }
    }
}

impl Dice for SeededDice {
    fn chance(&mut self, probability: f32) -> bool {
        self.moves.random::<f32>() < probability
    }

    fn coin(&mut self) -> bool {
        self.moves.random()
    }

    /// From a stream of its own, so that asking for it changes no move.
    fn roll(&self) -> u32 {
        stream(self.seed, Purpose::Roll, HUNTER_ID, self.step).random_range(1..=MAX_ROLL)
    }
}

impl SceneConfig for Params {
    fn rules(&self) -> Option<&RuleSet> {
        Some(self.rules.source())
    }

    fn check_rules(&self, rules: &Arc<Rules>) -> Result<(), Mistake> {
        VOCABULARY.decider(rules.clone()).map(drop)
    }

    fn set_rules(&mut self, rules: RuleSet) {
        self.rules = HunterRules::new(rules);
    }

    fn rules_manual(&self) -> Option<Manual> {
        Some(VOCABULARY.manual(self.rules.summary()))
    }

    fn act_as_original(&mut self) {
        self.has_original_look = true;
    }

    fn unlike_original(&self, theirs: &dyn SceneConfig) -> String {
        let rules = (self.rules() != theirs.rules()).then(|| "the hunter has other rules".into());
        match &Vec::from_iter(rules.into_iter().chain(unlike_settings(self, theirs)))[..] {
            [] => "The rules are the same, so on one board the games are too, move for move. Only the look is ours.".into(),
            differences => format!("In ours, {}.", differences.join("; ")),
        }
    }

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

    fn set_rules(&mut self, rules: RuleSet) {
        let new = HunterRules::new(rules);
        let has_stayed = self.hunter.change_rules(&self.params.rules, &new);
        let last = self.last_transition.filter(|_| has_stayed);
        self.last_transition =
            last.and_then(|it| it.carried_over(self.params.rules.rules(), new.rules()));
        (self.runner, self.params.rules) = (Self::runner_for(&new), new);
    }

    fn decisions(&self) -> Vec<Decision> {
        self.decisions.clone()
    }

    fn step(&mut self, tick: u64, _: Keys) {
        self.decisions.clear();
        self.last_step = None;
        if self.wait > 0 {
            self.wait -= 1;
        } else if !self.is_done() {
            self.take_step(tick);
        }
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame, overlays);
        frame.caption = caption::caption(self);
    }

    fn measures(&self) -> Vec<Measure> {
        vec![Measure::Count(self.steps), Measure::Count(self.prey_at_start.into())]
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        let (cell, state) = (self.hunter.cell, self.activity_name().to_lowercase());
        row(&[&"hunter", &HUNTER_ID, &cell.x, &cell.y, &state])?;
        (self.board.living().iter())
            .try_for_each(|prey| row(&[&"prey", &prey.id, &prey.cell.x, &prey.cell.y, &""]))
    }

    fn checksum(&self) -> u64 {
        let Hunter { cell, facing, target, .. } = self.hunter;
        let target = target.map_or(0, |target| target.get() as i32);
        let prey = self.board.living().iter();
        let words = ([cell.x, cell.y, facing.x, facing.y, target].into_iter())
            .chain(prey.flat_map(|prey| [prey.id.get() as i32, prey.cell.x, prey.cell.y]));
        hash(words.map(|word| word as u64).chain([self.steps]))
    }

    /// By the hunter's state. Two whose names are each unknown to the other may be one state renamed.
    fn visibly_differs(&self, other: &dyn Scene) -> bool {
        let is_elsewhere = |ours: &Self, theirs: &Self| {
            let name = ours.activity_name();
            name != theirs.activity_name()
                && theirs
                    .params
                    .rules
                    .state_named(name)
                    .is_some_and(|it| it != theirs.hunter.state())
        };
        let other = (other as &dyn Any).downcast_ref();
        other.is_some_and(|other| is_elsewhere(self, other) || is_elsewhere(other, self))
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

    fn silhouettes(&self) -> Vec<Shape> {
        let prey =
            self.board.living().iter().map(|prey| Shape::circle(draw::middle(prey.cell), 0.36));
        prey.chain([Shape::rectangle(draw::middle(self.hunter.cell), Vec2::splat(1.1))]).collect()
    }

    fn gauges(&self) -> Vec<(&'static str, Measure)> {
        vec![
            ("prey_left", Measure::Count(self.board.living().len() as u64)),
            ("pursuing", Measure::Count(self.hunter.target.is_some().into())),
        ]
    }
}
