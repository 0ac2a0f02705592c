//! Checks the steps of a hunt that another program played.
//!
//! A trace shows neither where the hunter faces, nor its target, nor its draws. So the referee keeps
//! every hunter that fits the trace so far, and steps each in every way that its dice could fall.
//! A step is right if any of them comes out as the trace does.

use std::any::Any;

use glam::IVec2;
use steerlab::fsm::{Runner, StateId};

use super::board::{Board, Prey, PreyId};
use super::hunter::{Deed, Dice, Hunter};
use super::params::Params;
use super::rules::{HunterRules, MAX_ROLL, Percept};
use crate::model::event::{Event, TimedEvent};
use crate::model::rules::RuleChange;
use crate::scenes::SceneConfig;
use crate::text::names;

/// When a trace begins in mid-game, the hunter may have been in its state for up to this long.
const MAX_GUESSED_STEPS: u64 = 1000;
/// Its target may be any of so many of the nearest prey.
const MAX_GUESSED_TARGETS: usize = 200;
/// Above this chance of fleeing, a prey in a corner may well draw no other move.
const MAY_GIVE_UP: f32 = 0.5;

/// One tick of a trace. Its cells are on the grid.
pub struct Position {
    pub hunter: IVec2,
    /// A place among the states, if the trace says.
    pub state: Option<usize>,
    /// By the number that the trace gives each, in rising order.
    pub prey: Vec<(u32, IVec2)>,
}

/// A step against the rules.
pub struct Foul {
    /// `None` for the hunter.
    pub prey: Option<u32>,
    pub problem: String,
}

pub struct Referee {
    params: Params,
    board: Board,
    last: Position,
    hunters: Vec<Hunter>,
    /// Beyond this, no condition can tell how long the hunter has been in a state.
    longest_count: u64,
    /// Until something moves, the game may be in its countdown.
    has_begun: bool,
}

/// One way that the hunter's step could go.
struct Outcome {
    hunter: Hunter,
    /// In rising order.
    caught: Vec<u32>,
}

impl Referee {
    /// The side of the grid, if these are a hunt's parameters.
    pub fn grid_size(config: &dyn SceneConfig) -> Option<u32> {
        params_of(config).map(|params| params.size)
    }

    /// The names of the hunter's states.
    pub fn states(config: &dyn SceneConfig) -> Vec<&str> {
        let machine = params_of(config).and_then(|it| it.rules.states());
        machine.iter().flat_map(|it| &it.states).map(|it| &it.name[..]).collect()
    }

    /// Whether the hunter is a state machine all through a run. The place in other rules cannot be guessed.
    pub fn can_check(config: &dyn SceneConfig, events: &[TimedEvent]) -> bool {
        params_of(config).is_some_and(|it| all_rules(it, events).all(|it| it.states().is_some()))
    }

    /// `is_start` is whether `first` is known to come before the first step.
    pub fn new(
        config: &dyn SceneConfig,
        events: &[TimedEvent],
        first: Position,
        is_start: bool,
    ) -> Option<Self> {
        let params = params_of(config)?.clone();
        let counts =
            all_rules(&params, events).flat_map(|it| thresholds(&it, Percept::StepsInState));
        let longest_count = u64::from(counts.max().unwrap_or(0)) + 1;
        let (board, hunters) = (Board::new(params.size, &[]), Vec::new());
        let mut referee =
            Self { params, board, last: first, hunters, longest_count, has_begun: false };
        referee.lay_out();
        referee.guess_hunters(is_start);
        Some(referee)
    }

    /// What is wrong with the first position.
    pub fn check_start(&self) -> Option<Foul> {
        shared_cell(&self.last)
    }

    /// For when an event has changed the parameters or the rules.
    pub fn reconfigure(&mut self, config: &dyn SceneConfig) {
        let Some(params) = params_of(config) else { return };
        let (old, new) = (&self.params.rules, &params.rules);
        for hunter in &mut self.hunters {
            hunter.change_rules(old, new);
        }
        self.last.state =
            self.last.state.and_then(|it| Some(new.state_named(old.name(StateId(it)))?.0));
        self.params = params.clone();
    }

    /// Checks the step to `next`, and goes on from there whether or not it was right.
    pub fn check(&mut self, next: Position) -> Option<Foul> {
        let has_new_state = next.state.zip(self.last.state).is_some_and(|(now, was)| now != was);
        let is_still =
            !has_new_state && (next.hunter, &next.prey) == (self.last.hunter, &self.last.prey);
        if is_still && (!self.has_begun || next.prey.is_empty()) {
            // On a full grid it may also have been a step in which nothing could move.
            let waiting = self.hunters.clone();
            self.check_hunter(&next);
            self.hunters.extend(waiting);
            self.drop_repeats();
            return None;
        }
        self.has_begun = true;
        let of_hunter = self.check_hunter(&next);
        let is_lost = of_hunter.is_some();
        let foul = of_hunter.or_else(|| shared_cell(&next)).or_else(|| self.check_prey(&next));
        self.last = next;
        self.lay_out();
        if is_lost {
            self.guess_hunters(false);
        }
        foul
    }

    fn lay_out(&mut self) {
        self.board.clear();
        for &(number, cell) in &self.last.prey {
            self.board.add(Prey { id: id_of(number), cell, last_attempt: None });
        }
    }

    fn guess_hunters(&mut self, is_start: bool) {
        let (Some(rules), cell) = (self.params.rules.states(), self.last.hunter) else { return };
        let is_fresh = is_start && self.last.state.is_none_or(|state| state == rules.start);
        let states =
            (0..rules.states.len()).filter(|&it| self.last.state.is_none_or(|seen| seen == it));
        let states = states.filter(|&it| !is_fresh || it == rules.start);
        let mut prey = if is_fresh { Vec::new() } else { self.board.living().to_vec() };
        prey.sort_by_key(|prey| prey.cell.chebyshev_distance(cell));
        let nearest = prey.iter().take(MAX_GUESSED_TARGETS).map(|prey| Some(prey.id));
        let targets = Vec::from_iter(nearest.chain([None]));
        let ages = if is_fresh { 0 } else { self.longest_count.min(MAX_GUESSED_STEPS) };
        self.hunters.clear();
        for state in states.map(StateId) {
            for facing in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                for runner in (0..=ages).map(|age| Runner::resumed(state, age)) {
                    self.hunters.extend(targets.iter().map(|&target| Hunter {
                        cell,
                        facing,
                        target,
                        runner,
                    }));
                }
            }
        }
    }

    fn drop_repeats(&mut self) {
        for Hunter { runner, .. } in &mut self.hunters {
            *runner =
                Runner::resumed(runner.state(), runner.ticks_in_state().min(self.longest_count));
        }
        self.hunters.sort_by_key(|it| (it.facing.to_array(), it.target, it.runner));
        self.hunters.dedup();
    }

    fn outcomes(&mut self) -> Vec<Outcome> {
        let edges = thresholds(&self.params.rules, Percept::Roll)
            .into_iter()
            .flat_map(|it| [it, it.saturating_add(1)]);
        let mut rolls = Vec::from_iter(edges.chain([1]).map(|roll| roll.clamp(1, MAX_ROLL)));
        rolls.sort_unstable();
        rolls.dedup();
        let mut outcomes = Vec::new();
        for (&before, &roll) in
            self.hunters.iter().flat_map(|it| rolls.iter().map(move |roll| (it, roll)))
        {
            let mut dice = EveryFall { roll, falls: Vec::new(), used: 0 };
            loop {
                let (mut hunter, mut caught) = (before, Vec::new());
                for deed in hunter.step(&mut self.board, &self.params, &mut dice) {
                    if let Deed::Caught { prey, .. } = deed {
                        self.board.add(prey);
                        caught.push(prey.id.get() - 1);
                    }
                }
                caught.sort_unstable();
                outcomes.push(Outcome { hunter, caught });
                if !dice.advance() {
                    break;
                }
            }
        }
        outcomes
    }

    fn check_hunter(&mut self, next: &Position) -> Option<Foul> {
        let mut outcomes = self.outcomes();
        let is_gone = |number: &u32| next.prey.binary_search_by_key(number, |it| it.0).is_err();
        let gone = Vec::from_iter(self.last.prey.iter().map(|it| it.0).filter(is_gone));
        let name = |state: StateId| self.params.rules.name(state).to_lowercase();
        let was =
            self.last.state.map_or_else(String::new, |it| format!(", in {},", name(StateId(it))));
        let from = place(self.last.hunter);

        // Each test leaves the outcomes that pass it, or else says what they were.
        let mut narrow = |found: String, show: &dyn Fn(&Outcome) -> String| {
            let mut allowed = Vec::from_iter(outcomes.iter().map(show));
            outcomes.retain(|it| show(it) == found);
            allowed.sort();
            allowed.dedup();
            let allowed = || names::cut(&allowed.join(", or "), 200);
            outcomes.is_empty().then(|| {
                format!("the hunter was at {from}{was} and {found}; by the rules it {}", allowed())
            })
        };
        let goes = |to: IVec2| {
            if to == self.last.hunter { "stays".into() } else { format!("goes to {}", place(to)) }
        };
        let catches = |prey: &[u32]| match prey {
            [] => "catches nothing".into(),
            _ => format!(
                "catches prey {}",
                Vec::from_iter(prey.iter().map(u32::to_string)).join(" and ")
            ),
        };
        let ends_in = |state: StateId| format!("ends the step in {}", name(state));
        let problem = narrow(goes(next.hunter), &|it| goes(it.hunter.cell))
            .or_else(|| narrow(catches(&gone), &|it| catches(&it.caught)))
            .or_else(|| narrow(ends_in(StateId(next.state?)), &|it| ends_in(it.hunter.state())));
        self.hunters = outcomes.into_iter().map(|it| it.hunter).collect();
        self.drop_repeats();
        problem.map(|problem| Foul { prey: None, problem })
    }

    /// They move one after another, on the board as the hunter leaves it.
    fn check_prey(&mut self, next: &Position) -> Option<Foul> {
        for &(number, cell) in &self.last.prey {
            if next.prey.binary_search_by_key(&number, |it| it.0).is_err() {
                self.board.kill(cell);
            }
        }
        next.prey.iter().find_map(|&(number, to)| {
            let problem = match self.board.prey(id_of(number)) {
                None => Some("appears from nowhere".into()),
                Some(prey) => {
                    let problem = self.check_move(prey.cell, to, next.hunter);
                    self.board.kill(prey.cell);
                    self.board.add(Prey { cell: to, ..prey });
                    problem
                }
            };
            problem.map(|it| Foul { prey: Some(number), problem: format!("prey {number} {it}") })
        })
    }

    fn check_move(&self, from: IVec2, to: IVec2, hunter: IVec2) -> Option<String> {
        let (board, flee_chance) = (&self.board, self.params.flee_chance);
        let is_taken = |cell: IVec2| cell == hunter || board.prey_at(cell).is_some();
        let flight = from + board.kept_inside(from, (from - hunter).signum());
        let around = (0..9).map(|it| from + IVec2::new(it % 3 - 1, it / 3 - 1));
        let may_stay = || {
            around.into_iter().any(|cell| cell != from && is_taken(cell))
                || (flight == from && flee_chance > MAY_GIVE_UP)
        };
        let goes = || format!("goes from {} to {}", place(from), place(to));
        if from.chebyshev_distance(to) > 1 {
            Some(format!("{}; by the rules it moves one cell", goes()))
        } else if to != from && is_taken(to) {
            Some(format!("{}, which is taken when its turn comes", goes()))
        } else if flee_chance == 1.0 && to != if is_taken(flight) { from } else { flight } {
            Some(format!("{}; with flee_chance 1 it makes for {}", goes(), place(flight)))
        } else if to == from && !may_stay() {
            Some(format!(
                "stays at {}; by the rules it moves, as nothing is in its way",
                place(from)
            ))
        } else {
            None
        }
    }
}

/// Dice that fall in each way in turn, as a counter goes through its bits.
struct EveryFall {
    roll: u32,
    falls: Vec<bool>,
    used: usize,
}

impl EveryFall {
    /// Goes on to the next way, if there is one.
    fn advance(&mut self) -> bool {
        self.used = 0;
        while self.falls.pop_if(|fall| *fall).is_some() {}
        self.falls.last_mut().map(|fall| *fall = true).is_some()
    }
}

impl Dice for EveryFall {
    fn chance(&mut self, probability: f32) -> bool {
        probability >= 1.0 || (probability > 0.0 && self.coin())
    }

    fn coin(&mut self) -> bool {
        self.used += 1;
        self.falls.resize(self.falls.len().max(self.used), false);
        self.falls[self.used - 1]
    }

    fn roll(&self) -> u32 {
        self.roll
    }
}

/// The numbers that conditions compare `percept` with.
fn thresholds(rules: &HunterRules, percept: Percept) -> Vec<u32> {
    let conditions =
        rules.states().into_iter().flat_map(|it| &it.transitions).flat_map(|it| &it.when);
    let asked = conditions.filter(|it| rules.decider().queries()[it.query] == percept as usize);
    asked.filter_map(|it| Some(it.number? as u32)).collect()
}

/// Those that a run begins with, and any that its events give.
fn all_rules(params: &Params, events: &[TimedEvent]) -> impl Iterator<Item = HunterRules> {
    let later = events.iter().filter_map(|timed| match &timed.event {
        Event::Rules(RuleChange::Replace(rules)) => Some(HunterRules::new(rules.clone())),
        _ => None,
    });
    later.chain([params.rules.clone()])
}

fn params_of(config: &dyn SceneConfig) -> Option<&Params> {
    (config as &dyn Any).downcast_ref()
}

/// One more, since a trace may count its prey from 0.
fn id_of(number: u32) -> PreyId {
    PreyId::MIN.saturating_add(number)
}

fn place(cell: IVec2) -> String {
    format!("({}, {})", cell.x, cell.y)
}

fn shared_cell(position: &Position) -> Option<Foul> {
    let mut taken = std::collections::HashSet::from([position.hunter]);
    let &(number, cell) = position.prey.iter().find(|(_, cell)| !taken.insert(*cell))?;
    let problem = format!("prey {number} is at {}, where another is too", place(cell));
    Some(Foul { prey: Some(number), problem })
}
