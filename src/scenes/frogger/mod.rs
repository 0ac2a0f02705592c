//! A frog that crosses a highway by a hierarchical task network, after ekmpa's Frogger.
//!
//! `level` has the game, `rules` and `network` the tasks, and `safety` the search for safe moves.
//! `controller` joins them.

mod caption;
mod controller;
mod draw;
mod fly;
mod frog_rules;
mod inspect;
mod level;
mod methods;
mod network;
mod outline;
mod params;
mod recursion;
mod road;
mod rules;
mod safety;
mod scenery;
#[cfg(test)]
mod tests;
mod traffic;

use std::io;
use std::sync::Arc;

use glam::Vec2;
use steerlab::random::hash;
use steerlab::rules::{Mistake, Rules};

use controller::Controller;
use controller::MoveRecord;
use frog_rules::FrogRules;
use level::{Level, Move, Outcome};
use methods::{Methods, VOCABULARY};
use params::{Params, TICKS_PER_SECOND};
use rules::Action;

use super::{
    Decision, Ending, Focus, Gesture, Interactive, Measure, MenuEntry, Scene, SceneConfig,
    SceneInfo, Setup, TraceRow, basic, preset,
};
use crate::model::event::Keys;
use crate::model::frame::{Frame, Inspection, Overlays, Shape};
use crate::model::params::{Change, Parameters};
use crate::model::rules::{Manual, RuleSet};

const DIGIT: u8 = 0;
const TOPIC: &str = "Task networks";
const FROG_ID: u32 = 0;
/// How long the end of a level is shown.
const PAUSE_TICKS: i32 = 105;

pub static INFO: SceneInfo = SceneInfo {
    name: "frogger",
    defaults: || Box::new(Params::default()),
    presets: &[
        basic!(
            "frogger",
            "default",
            TOPIC,
            "Frogger",
            "The frog plans its crossing, and plans again when things change."
        ),
        basic!(
            "frogger",
            "rush-hour",
            TOPIC,
            "Rush hour",
            "The traffic is so dense that the frog needs its leaps."
        ),
        preset!(
            "frogger",
            "gambler",
            TOPIC,
            "A reckless frog",
            "It looks only at the next lane, and is sometimes hit."
        ),
        preset!(
            "frogger",
            "glutton",
            TOPIC,
            "A greedy frog",
            "It leaves no sidewalk until its belly is full of flies."
        ),
    ],
    original: None,
    menu: &[MenuEntry { digit: DIGIT, label: "Frogger" }],
    controls: &[("Shift 0", "leaps on, off")],
    tick_seconds: 1.0 / TICKS_PER_SECOND as f64,
    default_ticks: SceneInfo::GAME_TICKS,
    outcomes: Outcome::WORDS,
    tally: Some(caption::tally),
    measures: &["seconds", "flies_eaten", "leaps", "retreats"],
    trace_columns: &["kind", "id", "x", "y", "airborne", "flies", "task"],
};

#[derive(Clone)]
struct Frogger {
    params: Params,
    level: Level,
    controller: Controller,
    moves: Vec<MoveRecord>,
    /// Unlike the level's ticks, this count goes on after the outcome.
    ticks: i32,
}

impl Frogger {
    fn new(params: &Params, seed: u64) -> Self {
        let level = Level::new(params, seed);
        let controller = Controller::new(&level, params);
        Self { params: params.clone(), level, controller, moves: Vec::new(), ticks: 0 }
    }

    /// The moves begun in the last `ticks` ticks, the latest first.
    fn moves_within(&self, ticks: i32) -> impl Iterator<Item = &MoveRecord> {
        self.moves.iter().rev().take_while(move |record| self.ticks - record.tick <= ticks)
    }
}

impl SceneConfig for Params {
    fn rules(&self) -> Option<&RuleSet> {
        Some(&self.rules.source)
    }

    fn check_rules(&self, rules: &Arc<Rules>) -> Result<(), Mistake> {
        recursion::check(&Methods::new(rules)?.into())
    }

    fn set_rules(&mut self, rules: RuleSet) {
        self.rules = FrogRules::new(rules);
    }

    fn rules_manual(&self) -> Option<Manual> {
        Some(VOCABULARY.manual(frog_rules::SUMMARY))
    }

    fn check(&self) -> Result<(), String> {
        self.check_ranges()
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene> {
        Box::new(Frogger::new(self, setup.seed))
    }
}

impl Scene for Frogger {
    fn config(&self) -> &(dyn SceneConfig + 'static) {
        &self.params
    }

    fn apply(&mut self, change: &Change) {
        self.params.apply(change);
    }

    /// The old plan may be made of methods that are gone, so the frog plans afresh.
    fn set_rules(&mut self, rules: RuleSet) {
        self.params.set_rules(rules);
        self.controller = Controller::new(&self.level, &self.params);
    }

    fn decisions(&self) -> Vec<Decision> {
        outline::decisions(self)
    }

    fn step(&mut self, _: u64, _: Keys) {
        self.ticks = self.ticks.saturating_add(1);
        if self.level.outcome.is_some() {
            return self.level.move_cars_and_fly(&self.params);
        }
        let choice = self.controller.decide(&self.level, &self.params);
        if let Some(task) = self.controller.task().filter(|_| choice != Move::Wait) {
            let Level { ticks, frog, fly, .. } = &self.level;
            self.moves.push(MoveRecord {
                tick: *ticks,
                task,
                choice,
                from: frog.cell,
                fly: fly.position,
            });
        }
        self.level.step(choice, &self.params);
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame, overlays);
        frame.caption = caption::caption(self, overlays);
    }

    fn measures(&self) -> Vec<Measure> {
        let seconds = Measure::Real(f64::from(self.level.ticks) / f64::from(TICKS_PER_SECOND));
        let tasks: [&[Action]; _] = [
            &[Action::HandleFly],
            &[Action::DigestFly, Action::Leap],
            &[Action::Retreat, Action::HopBack],
        ];
        let counts = tasks.map(|tasks| {
            Measure::Count(self.moves.iter().filter(|it| tasks.contains(&it.task)).count() as u64)
        });
        [seconds].into_iter().chain(counts).collect()
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        let Level { frog, traffic, fly, .. } = &self.level;
        let task = self.controller.task().map_or("", |task| Action::WORDS[task as usize].name);
        let at = frog.cell.centre();
        let airborne = u8::from(frog.was_airborne);
        row(&[&"frog", &FROG_ID, &at.x, &at.y, &airborne, &frog.flies, &task])?;
        let mut id = 1;
        for (lane, x) in traffic.cars() {
            row(&[&"car", &id, &x, &road::y_of(lane.row), &0, &0, &""])?;
            id += 1;
        }
        row(&[&"fly", &id, &fly.position.x, &fly.position.y, &0, &0, &""])
    }

    fn checksum(&self) -> u64 {
        let Level { frog, traffic, fly, ticks, .. } = &self.level;
        let places = [frog.cell.centre(), fly.position].map(|at| at.to_array().map(f32::to_bits));
        let counts =
            [frog.flies, frog.cool_down_ticks as u32, frog.air_ticks as u32, *ticks as u32];
        let words = places.into_iter().flatten().chain(counts).map(u64::from);
        hash(words.chain(traffic.cars().map(|(_, x)| x.to_bits())))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.moves)
    }

    fn ending(&self) -> Option<Ending> {
        let is_finished = self.ticks >= self.level.ticks + PAUSE_TICKS;
        Some(Ending { outcome: self.level.outcome?.word(), is_finished })
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Interactive for Frogger {
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        inspect::pick(self, at, reach)
    }

    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
        inspect::inspect(self, focus.id, frame)
    }

    fn silhouettes(&self) -> Vec<Shape> {
        let ([_, frog], fly) = (draw::frog_places(self), self.level.fly.position);
        vec![
            Shape::circle(frog, road::FROG_WIDTH * 0.85),
            Shape::circle(fly, road::FROG_WIDTH * 0.4),
        ]
    }

    fn interpret(&self, gesture: Gesture) -> Option<Change> {
        let Gesture::Toggle(DIGIT) = gesture else { return None };
        self.params.change("frog.leaps", &(!self.params.leaps).into()).ok()
    }
}
