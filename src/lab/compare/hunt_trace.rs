//! A user's own trace of a hunt against the rules, from each of its ticks to the next.

use std::fmt;

use glam::IVec2;

use super::table::WIDTH;
use crate::lab::scenario::Scenario;
use crate::lab::tracks::{CellRow, ColumnChoices, for_each_cell_row};
use crate::scenes::SceneConfig;
use crate::scenes::hunt::{Foul, Position, Referee};
use crate::text::input::InputError;
use crate::text::names;
use crate::text::numbers::{counted, grouped};
use crate::text::table::TableSource;

const KINDS: [&str; 2] = ["hunter", "prey"];
const FOULS_SHOWN: usize = 5;

/// In the order of a tick's rows: the hunter, and then the prey by id.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    tick: u64,
    /// `None` for the hunter.
    prey: Option<u32>,
    line: usize,
    cell: [i32; 2],
    /// Only the hunter's, if the trace has it.
    state: Option<Box<str>>,
}

pub struct HuntVerdict {
    steps: u64,
    has_states: bool,
    wrong_steps: u64,
    /// The first few, each with its tick and its line.
    fouls: Vec<(u64, usize, String)>,
}

pub fn check_hunt(
    source: &TableSource,
    choices: &ColumnChoices,
    scenario: &Scenario,
) -> Result<HuntVerdict, InputError> {
    let size = Referee::grid_size(&*scenario.params)
        .ok_or_else(|| source.error("only a hunt is checked so"))?;
    if !Referee::can_check(&*scenario.params, &scenario.events) {
        return Err(source.error("it can be checked only against a hunter that is a state machine"));
    }
    check(source, &read(source, choices, size)?, scenario)
}

fn read(source: &TableSource, choices: &ColumnChoices, size: u32) -> Result<Vec<Row>, InputError> {
    let mut rows = Vec::new();
    for_each_cell_row(
        source,
        choices,
        ["kind", "state"],
        |CellRow { line, tick, id, cell, words: [kind, state] }| {
            let is_hunter = match kind {
                Some(kind) => *names::find("kind", kind, &KINDS, |it| it)? == KINDS[0],
                None => id == 0,
            };
            if cell.min_element() < 0 || cell.max_element() >= size as i32 {
                let (x, y, last) = (cell.x, cell.y, size - 1);
                return Err(format!(
                    "({x}, {y}) is off the grid, whose cells count from 0 to {last}; for another size, give --set size=N"
                ));
            }
            let state = state.filter(|it| is_hunter && !it.is_empty()).map(Box::from);
            rows.push(Row {
                tick,
                prey: (!is_hunter).then_some(id),
                line,
                cell: cell.into(),
                state,
            });
            Ok(())
        },
    )?;
    rows.sort_unstable();
    Ok(rows)
}

fn check(
    source: &TableSource,
    rows: &[Row],
    scenario: &Scenario,
) -> Result<HuntVerdict, InputError> {
    let (Some(first), Some(last)) = (rows.first(), rows.last().filter(|it| it.tick > rows[0].tick))
    else {
        return Err(source.error("it has fewer than two ticks, so there is no step to check"));
    };
    super::against::refuse_restarts(scenario, last.tick)?;
    let has_states = rows.iter().any(|row| row.state.is_some());
    let mut verdict = HuntVerdict {
        steps: last.tick - first.tick,
        has_states,
        wrong_steps: 0,
        fouls: Vec::new(),
    };
    let (mut params, mut events) = (scenario.params.clone(), scenario.events.iter().peekable());
    let mut referee: Option<Referee> = None;
    for (tick, rows) in (first.tick..).zip(rows.chunk_by(|a, b| a.tick == b.tick)) {
        if rows[0].tick != tick {
            let problem = format!(
                "tick {tick} is missing; a hunt is checked step by step, so it needs every tick"
            );
            return Err(source.error_at(rows[0].line, problem));
        }
        let mut stepped_with = None;
        while let Some(timed) = events.next_if(|it| it.tick <= tick) {
            stepped_with.get_or_insert_with(|| params.clone());
            params.apply_event(&timed.event);
        }
        let mut position = position(source, rows, &*params)?;
        let foul = match &mut referee {
            Some(referee) => {
                // New rules may have moved the hunter to another state before this row was written.
                position.state.take_if(|_| {
                    stepped_with.as_ref().is_some_and(|old| old.rules() != params.rules())
                });
                let foul = referee.check(position);
                stepped_with.iter().for_each(|_| referee.reconfigure(&*params));
                foul
            }
            None => {
                referee = Referee::new(&*params, &scenario.events, position, tick == 0);
                referee.as_ref().and_then(Referee::check_start)
            }
        };
        if let Some(Foul { prey, problem }) = foul {
            verdict.wrong_steps += 1;
            let line = rows.iter().find(|row| row.prey == prey).unwrap_or(&rows[0]).line;
            verdict
                .fouls
                .extend((verdict.fouls.len() < FOULS_SHOWN).then_some((tick, line, problem)));
        }
    }
    Ok(verdict)
}

/// From the rows of one tick.
fn position(
    source: &TableSource,
    rows: &[Row],
    params: &dyn SceneConfig,
) -> Result<Position, InputError> {
    let Row { tick, prey, line, cell, state } = &rows[0];
    if prey.is_some() {
        let problem = format!(
            "tick {tick} has no hunter; its row has the kind `hunter`, or with no such column the id 0"
        );
        return Err(source.error_at(*line, problem));
    } else if let Some([_, twin]) = rows.array_windows().find(|[a, b]| a.prey == b.prey) {
        let who = twin.prey.map_or("the hunter".into(), |id| format!("prey {id}"));
        return Err(source.error_at(twin.line, format!("{who} is on tick {tick} twice")));
    }
    let states = Referee::states(params);
    let find = |typed: &str| {
        let unknown = || {
            names::unknown("state", typed, &states)
                + ". For other rules, name their file in place of `hunt`"
        };
        let index = names::position(typed, states.iter().copied());
        index.ok_or_else(|| source.error_at(*line, unknown()))
    };
    Ok(Position {
        hunter: IVec2::from(*cell),
        state: state.as_deref().map(find).transpose()?,
        prey: rows.iter().filter_map(|row| Some((row.prey?, row.cell.into()))).collect(),
    })
}

impl HuntVerdict {
    pub fn first_foul(&self) -> Option<u64> {
        self.fouls.first().map(|&(tick, ..)| tick)
    }
}

impl fmt::Display for HuntVerdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (tick, line, problem) in &self.fouls {
            let options = textwrap::Options::new(WIDTH).subsequent_indent("  ");
            writeln!(
                f,
                "{}",
                textwrap::fill(&format!("Tick {tick}, line {line}: {problem}."), options)
            )?;
        }
        match self.wrong_steps {
            0 => writeln!(
                f,
                "Every move is legal, and every decision right: {} in all.",
                counted(self.steps, "step")
            ),
            wrong => writeln!(
                f,
                "\nSteps against the rules: {} of {}.",
                grouped(wrong),
                grouped(self.steps)
            ),
        }?;
        if !self.has_states {
            writeln!(f, "It has no `state` column, so the states were judged by the moves alone.")?;
        }
        Ok(())
    }
}
