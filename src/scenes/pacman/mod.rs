//! A Pacman who fights back, after HarshalBhalerao's AI-Steering-Behaviours.
//!
//! The ghost seeks him until he takes the cross, and flees from him after that.

mod arena;
mod autopilot;
mod draw;
mod game;
mod ghost;
mod ghost_turn;
mod inspect;
mod orbs;
mod params;

use std::io;
use std::sync::Arc;

use glam::Vec2;
use rand::RngExt;
use steerlab::Flock;
use steerlab::random::hash;
use steerlab::rules::{self, Mistake, Rules, Runner};

pub use arena::SPRITE;
pub use draw::interpolated;
use game::{Game, Outcome, Phase};
use ghost::{GhostRules, VOCABULARY};
use ghost_turn::GhostTurn;
use params::Params;

use super::{
    Decision, Ending, Focus, Gesture, Interactive, Measure, MenuEntry, Original, Scene,
    SceneConfig, SceneInfo, Setup, TraceRow, basic, flock_checksum,
};
use crate::model::event::Keys;
use crate::model::frame::{Frame, Inspection, Overlays, Shape};
use crate::model::params::{Change, Parameters};
use crate::model::random::{Purpose, stream};
use crate::model::rules::{Manual, RuleSet};

const DIGIT: u8 = 9;
const TOPIC: &str = "Pacman";
const TICK_SECONDS: f64 = 0.019;

pub static INFO: SceneInfo = SceneInfo {
    name: "pacman",
    defaults: || Box::new(Params::default()),
    presets: &[
        basic!(
            "pacman",
            "default",
            TOPIC,
            "Pacman with small flocks",
            "Every parameter at its default. The orbs are the Java program’s."
        ),
        basic!(
            "pacman",
            "original",
            TOPIC,
            "The Java Pacman",
            "The program that key 9 follows, with its quirks."
        ),
        basic!(
            "pacman",
            "showcase",
            TOPIC,
            "Pacman",
            "The ghost seeks him, until he takes the cross and it flees."
        ),
    ],
    original: Some(Original {
        name: "The Java original",
        from_theirs: &[],
        from_ours: &["autopilot", "cross", "player.start", "ghost.start"],
    }),
    menu: &[MenuEntry { digit: DIGIT, label: "Pacman" }],
    controls: &[("Shift 9", "autopilot")],
    tick_seconds: TICK_SECONDS,
    default_ticks: SceneInfo::GAME_TICKS,
    outcomes: Outcome::WORDS,
    tally: None,
    measures: &["score"],
    trace_columns: &[
        "keys",
        "player_x",
        "player_y",
        "ghost_x",
        "ghost_y",
        "player_health",
        "ghost_health",
        "score",
        "cross_visible",
        "ghost_fleeing",
    ],
};

#[derive(Clone)]
struct Pacman {
    params: Params,
    game: Game,
    /// The game a tick ago, for drawing between ticks.
    before: Game,
    /// The ghost's place in its rules, and any change of that in the last tick.
    runner: Runner,
    change: Option<rules::Change>,
    /// Where a random cross goes, as a share of the boundary's width and height.
    cross_share: Vec2,
    orbs: Flock,
    /// Unlike the score, this counts on after the end.
    ticks: u64,
}

impl Pacman {
    fn cross(&self) -> Vec2 {
        self.params.cross.unwrap_or_else(|| {
            let area = arena::boundary(self.params.margin);
            (area.min + (area.max - area.min) * self.cross_share).round()
        })
    }

    fn ghost_turn(&self) -> GhostTurn<'_> {
        GhostTurn { game: self.game, cross: self.cross(), params: &self.params }
    }

    /// The ghost chooses its next move as a tick ends, so that the picture shows what it will do.
    fn decide(&mut self) {
        let turn = GhostTurn { game: self.game, cross: self.cross(), params: &self.params };
        (self.game.ghost_move, self.change) = turn.decide(&mut self.runner);
    }

    /// What is held for the next step: the player's keys, or the autopilot's in their place.
    fn keys(&self, held: Keys) -> Keys {
        if self.params.autopilot {
            autopilot::choose(&self.game, self.cross(), self.ticks, &self.params).into()
        } else {
            held
        }
    }
}

impl SceneConfig for Params {
    fn rules(&self) -> Option<&RuleSet> {
        Some(&self.rules.source)
    }

    fn check_rules(&self, rules: &Arc<Rules>) -> Result<(), Mistake> {
        VOCABULARY.decider(rules.clone()).map(drop)
    }

    fn set_rules(&mut self, rules: RuleSet) {
        self.rules = GhostRules::new(rules);
    }

    fn rules_manual(&self) -> Option<Manual> {
        Some(VOCABULARY.manual(ghost::SUMMARY))
    }

    fn unlike_original(&self, theirs: &dyn SceneConfig) -> String {
        let is_alike = self.rules() == theirs.rules();
        let lines = [
            (is_alike, "Both ghosts seek and flee alike."),
            (!is_alike, "Our ghost has other rules."),
            (
                self.diagonals,
                "The original obeys one key at a time, and ours goes diagonally on two.",
            ),
            (self.is_solid, "Its walls push back in, and ours are solid."),
        ];
        Vec::from_iter(lines.into_iter().filter_map(|(holds, line)| holds.then_some(line)))
            .join(" ")
    }

    fn play_itself(&mut self) {
        self.autopilot = true;
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene> {
        let game = Game::new(self);
        let mut scene = Pacman {
            params: self.clone(),
            game,
            before: game,
            runner: self.rules.decider.start(),
            change: None,
            cross_share: stream(setup.seed, Purpose::Pickup, 0, 0).random::<[f32; 2]>().into(),
            orbs: orbs::scatter(self, setup),
            ticks: 0,
        };
        scene.decide();
        Box::new(scene)
    }
}

impl Scene for Pacman {
    fn config(&self) -> &(dyn SceneConfig + 'static) {
        &self.params
    }

    fn apply(&mut self, change: &Change) {
        self.params.apply(change);
    }

    fn set_rules(&mut self, rules: RuleSet) {
        let new = GhostRules::new(rules);
        self.runner = new.decider.resume(&self.runner, self.params.rules.decider.rules());
        self.params.rules = new;
        self.decide();
    }

    fn decisions(&self) -> Vec<Decision> {
        inspect::decisions(self)
    }

    fn step(&mut self, tick: u64, held: Keys) {
        let keys = self.keys(held);
        self.before = self.game;
        self.game.step(keys, self.cross(), &self.params);
        self.decide();
        orbs::step(&mut self.orbs, &self.params, tick);
        self.ticks += 1;
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame, overlays);
        frame.caption = draw::caption(self);
        inspect::with_live_rules(self, |it| it.show(&mut frame.caption));
    }

    fn measures(&self) -> Vec<Measure> {
        vec![Measure::Count(self.game.score)]
    }

    fn trace(&self, held: Keys, row: &mut TraceRow) -> io::Result<()> {
        let Game { player, ghost, phase, score, .. } = self.game;
        row(&[
            &self.keys(held),
            &player.place.x,
            &player.place.y,
            &ghost.place.x,
            &ghost.place.y,
            &player.health,
            &ghost.health,
            &score,
            &u8::from(phase == Phase::CrossShown),
            &u8::from(self.game.ghost_flees()),
        ])
    }

    fn checksum(&self) -> u64 {
        let Game { player, ghost, phase, score, .. } = self.game;
        let characters =
            [player, ghost].map(|one| [one.place.x.to_bits(), one.place.y.to_bits(), one.health]);
        let characters = characters.into_iter().flatten().map(u64::from);
        hash(characters.chain([phase as u64, score, flock_checksum(&self.orbs, |id| id)]))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.orbs.agents())
    }

    fn ending(&self) -> Option<Ending> {
        Some(Ending { outcome: self.game.outcome()?.word(), is_finished: false })
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Interactive for Pacman {
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        inspect::pick(self, at, reach)
    }

    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
        inspect::inspect(self, focus, frame)
    }

    fn silhouettes(&self) -> Vec<Shape> {
        let [player, ghost] = draw::anchors(self);
        let ghost = Shape::rectangle(ghost, Vec2::splat(SPRITE * 0.9)).rounded(SPRITE * 0.15);
        vec![Shape::circle(player, SPRITE * 0.5), ghost]
    }

    fn gauges(&self) -> Vec<(&'static str, Measure)> {
        let Game { player, ghost, .. } = self.game;
        vec![
            ("distance", Measure::Real(player.place.distance(ghost.place).into())),
            ("player_health", Measure::Count(player.health.into())),
            ("ghost_health", Measure::Count(ghost.health.into())),
        ]
    }

    fn interpret(&self, gesture: Gesture) -> Option<Change> {
        let Self { params, .. } = self;
        let switches = matches!(
            (gesture, params.autopilot),
            (Gesture::Toggle(DIGIT), _) | (Gesture::Steer, true)
        );
        params.change("autopilot", &(!params.autopilot).into()).ok().filter(|_| switches)
    }
}
