//! The inspector's view of the hunter, or of a prey, and the hunter's decisions in words.

use glam::{IVec2, Vec2};
use steerlab::fsm::StateId;
use steerlab::rules::{Change, Rules};

use super::Hunt;
use super::SeededDice;
use super::board::{Attempt, MoveReason, Prey, PreyId};
use super::draw::{hunter_colour, hunter_place, middle, prey_place, select};
use super::hunter::{Deed, Dice, Moment};
use super::rules::{HunterRules, Percept, VOCABULARY};
use crate::model::frame::palette::{CORAL, MINT, MUTED_TEXT, TEXT};
use crate::model::frame::{Anchor, Fact, Frame, Inspection};
use crate::scenes::live_rules::LiveRules;
use crate::scenes::{Decision, DecisionKind, Focus};
use crate::text::numbers::{counted, grouped};

/// The cells that a following camera shows across.
const SURROUNDINGS: f32 = 20.0;

/// What brought the hunter into its state.
#[derive(Clone, Copy)]
pub struct LastTransition {
    pub change: Change,
    pub tick: u64,
}

impl LastTransition {
    /// `None` if the new rules have no transition of its name.
    pub fn carried_over(self, old: &Rules, new: &Rules) -> Option<Self> {
        let name = old.rules().get(self.change.by?)?.name.clone();
        let by = new.rules().iter().position(|it| it.name == name)?;
        Some(Self { change: Change::new(None, None, Some(by)), ..self })
    }
}

pub fn decision(deed: Deed, rules: &HunterRules) -> Decision {
    let (kind, what, reason) = match deed {
        Deed::Changed(change, target) => {
            let (what, reason) =
                (change.text(rules.rules()), VOCABULARY.reason(rules.decider(), change));
            let target = target.map_or_else(String::new, |prey| format!(" (prey #{prey})"));
            (DecisionKind::Choice, what, reason + &target)
        }
        Deed::Caught { prey: Prey { id, cell, .. }, was_target } => {
            let who = if was_target { "its target" } else { "a prey that it did not pursue" };
            let reason = format!("{who} is within reach, at ({}, {})", cell.x, cell.y);
            (DecisionKind::Catch, format!("catches prey #{id}"), reason)
        }
    };
    Decision::new("hunter", kind, what, reason)
}

pub fn inspect(hunt: &Hunt, &Focus { id, .. }: &Focus, frame: &mut Frame) -> Option<Inspection> {
    let Some(id) = PreyId::new(id) else { return Some(hunter(hunt, frame)) };
    let inspection = match hunt.board.prey(id) {
        Some(living) => prey(hunt, living, frame),
        None if id.get() > hunt.prey_at_start => return None,
        None => {
            let summary = "The hunter has caught it. Step back to see how.".into();
            Inspection { summary, ..Inspection::default() }
        }
    };
    Some(Inspection { name: format!("Prey #{}", grouped(id.get())), ..inspection })
}

/// Gives `show` the hunter's rules as it runs them.
pub fn with_live_rules<T>(hunt: &Hunt, show: impl FnOnce(LiveRules) -> T) -> T {
    let Hunt { hunter, board, params, .. } = hunt;
    let (decider, dice) = (params.rules.decider(), SeededDice::new(hunt.seed, hunt.steps));
    let value = |query: usize, steps_in_state| {
        let has_caught = hunt.last_step.as_ref().is_some_and(|it| !it.catches.is_empty());
        let now = Moment { steps_in_state, has_caught, roll: &|| dice.roll() };
        hunter.perceive(Percept::ALL[decider.queries()[query]], board, params, now)
    };
    show(match &hunt.runner {
        Some(runner) => LiveRules::new(decider.rules(), runner, decider.plan(runner), &value),
        None => LiveRules {
            rules: decider.rules(),
            activity: hunt.activity(),
            last_change: hunt.last_transition.map(|it| it.change),
            seconds: hunter.runner.ticks_in_state() as f64,
            tree: None,
            plan: Vec::new(),
            value: &value,
            colour: &|it| hunter_colour(StateId(it)),
        },
    })
}

fn hunter(hunt: &Hunt, frame: &mut Frame) -> Inspection {
    let (hunter, state) = (&hunt.hunter, hunt.activity_name());
    let summary = match (hunt.params.rules.states(), hunt.last_transition) {
        (None, _) => with_live_rules(hunt, |it| it.summary()),
        (Some(states), Some(LastTransition { change: Change { by: Some(by), .. }, tick })) => {
            format!(
                "In {state} since tick {}, by “{}”.",
                grouped(tick),
                states.transitions[by].name
            )
        }
        _ => format!("It began in {state}, and has taken no transition yet."),
    };
    let target = hunter.target.zip(hunter.target_cell(&hunt.board));
    let target = target
        .map_or("none".into(), |(id, cell)| format!("prey #{id}, {}", away(hunter.cell, cell)));
    Inspection {
        name: "Hunter".into(),
        summary,
        is_main: true,
        facts: vec![
            Fact::new("Target", target),
            Fact::new("Sight", counted(hunt.params.sight, "cell")),
        ],
        ..piece(hunt, hunter_place(hunt), frame)
    }
}

fn prey(
    hunt: &Hunt,
    prey @ Prey { id, cell, last_attempt }: Prey,
    frame: &mut Frame,
) -> Inspection {
    let (word, colour, why) = match last_attempt.map(|(attempt, _)| attempt.reason) {
        None => ("not yet moved", MUTED_TEXT, "It has not had a step yet."),
        Some(MoveReason::Flight) => (
            "fled",
            CORAL,
            "Its draw fell within flee_chance, so it took the step away from the hunter.",
        ),
        Some(MoveReason::Chance) => (
            "moved at random",
            MINT,
            "Its draw fell outside flee_chance, so it took a random step.",
        ),
        Some(MoveReason::Cornered) => {
            ("cornered", MUTED_TEXT, "Every step that it drew led off the grid, so it stayed.")
        }
    };
    let mut summary = why.to_owned();
    if let Some((Attempt { step, .. }, was_free)) =
        last_attempt.filter(|(attempt, _)| attempt.reason != MoveReason::Cornered)
    {
        let from = if was_free { cell - step.as_ivec2() } else { cell };
        frame.arrow(middle(from), step.as_vec2(), TEXT);
        summary += if was_free { "" } else { " That cell was taken, so it stayed." };
    }
    let side = if cell.y < hunt.params.size as i32 / 2 { Vec2::Y } else { Vec2::NEG_Y };
    frame.label(word, middle(cell).plus(side * 1.3), side, colour);

    let is_target = hunt.hunter.target == Some(id);
    let facts = vec![
        Fact::new("Last step", word).tinted(colour),
        Fact::new("Chance of fleeing", hunt.params.flee_chance.to_string()),
        Fact::new("The hunter is", away(cell, hunt.hunter.cell)),
        Fact::whether("Pursued", is_target),
    ];
    Inspection { summary, facts, ..piece(hunt, prey_place(hunt, &prey), frame) }
}

fn piece(hunt: &Hunt, place: Anchor, frame: &mut Frame) -> Inspection {
    select(hunt, place, frame);
    Inspection { place: Some(place), surroundings: SURROUNDINGS, ..Inspection::default() }
}

fn away(from: IVec2, to: IVec2) -> String {
    counted(from.manhattan_distance(to), "cell") + " away"
}
