//! Which moves are safe, worked out from where the cars are and how fast they go.
//!
//! A move is safe if there is a route from it: hops and leaps, from gap to gap, that keep the frog
//! clear of the cars for as far ahead as it sees. Reaching a gap early never does harm, as the frog
//! can wait in it, so the search tries each gap once and not at each of its ticks. This is known
//! as planning over safe intervals.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::level::{Level, Move};
use super::params::{Params, ticks};
use super::road::{Cell, Hop, is_sidewalk};

/// Which of one tick's moves are safe.
#[derive(Clone)]
pub struct SafeMoves {
    /// Where the frog stood.
    pub from: Cell,
    /// The moves that the rules and the criteria allowed. Each safe one has the cells of a route from
    /// it, in which a leap shows as the same cell twice.
    judged: Vec<(Move, Option<Vec<Cell>>)>,
    /// Cells that the frog could have got into, and would have found no way out of.
    pub traps: Vec<Cell>,
    /// Whether no move has a route, so that "safe" means only that it lasts this one tick.
    pub is_last_resort: bool,
}

impl SafeMoves {
    /// Tries the strictest criteria first, and relaxes them only while no move is safe.
    pub fn of(level: &Level, params: &Params) -> Self {
        let horizon = ticks(params.foresight).max(1);
        let all_criteria = [false, true].into_iter().flat_map(|may_go_back| {
            let margins = (0..=params.caution as i32).rev();
            margins.map(move |margin| Criteria { horizon, margin, may_go_back })
        });
        let last_resort = Criteria { horizon: 1, margin: 0, may_go_back: true };
        let judge = |criteria| {
            let mut search = Search { level, params, criteria, dead_ends: HashMap::new() };
            let moves = Hop::ALL.map(Move::Hop).into_iter().chain([Move::Wait, Move::Leap]);
            let open = |&first: &Move| level.allows(first, params) && search.considers(first);
            let open = Vec::from_iter(moves.filter(open));
            let judged = open.into_iter().map(|first| (first, search.route_after(first))).collect();
            let traps = search.dead_ends.into_keys().map(|(cell, ..)| cell).collect();
            Self { from: level.frog.cell, judged, traps, is_last_resort: false }
        };
        let has_route = |moves: &Self| moves.verdicts().any(|(_, is_safe)| is_safe);
        all_criteria
            .map(judge)
            .find(has_route)
            .unwrap_or_else(|| Self { is_last_resort: true, ..judge(last_resort) })
    }

    /// Each move that was allowed, and whether it is safe.
    pub fn verdicts(&self) -> impl Iterator<Item = (Move, bool)> {
        self.judged.iter().map(|(first, route)| (*first, route.is_some()))
    }

    pub fn route_after(&self, first: Move) -> Option<&[Cell]> {
        self.judged.iter().find(|(judged, _)| *judged == first)?.1.as_deref()
    }

    pub fn is_safe(&self, first: Move) -> bool {
        self.route_after(first).is_some()
    }
}

/// What a route must meet to count as safe. Times are in ticks from now.
#[derive(Clone, Copy)]
struct Criteria {
    horizon: i32,
    /// Taken off both ends of every gap.
    margin: i32,
    /// Whether it may lead back to the sidewalk that the frog came from.
    may_go_back: bool,
}

/// The frog's arrival on the ground in a cell, by a hop or a landing.
struct Arrival {
    cell: Cell,
    flies: u32,
    /// The ticks on which it can arrive.
    window: RangeInclusive<i32>,
    /// How long after that it is free to move.
    delay: ReadyAt,
}

/// When the frog can next leap, and hop.
#[derive(Clone, Copy)]
struct ReadyAt {
    leap: i32,
    hop: i32,
}

struct Search<'a> {
    level: &'a Level,
    params: &'a Params,
    criteria: Criteria,
    /// By cell, flies and end of the gap. A search that is ready at this time or later fails too.
    dead_ends: HashMap<(Cell, u32, i32), ReadyAt>,
}

impl Search<'_> {
    fn considers(&self, first: Move) -> bool {
        let Move::Hop(hop) = first else { return true };
        self.hop(self.level.frog.cell, hop, 0, 0..=0).is_some()
    }

    fn route_after(&mut self, first: Move) -> Option<Vec<Cell>> {
        let frog = self.level.frog;
        let (cell, flies) = (frog.cell, if self.params.leaps { frog.flies } else { 0 });
        let arrival = match first {
            Move::Hop(hop) => self.hop(cell, hop, flies, 0..=0)?,
            Move::Leap => self.leap(cell, flies, 0..=0)?,
            _ if frog.air_ticks > 0 => {
                Arrival::landing(cell, flies, frog.air_ticks..=frog.air_ticks)
            }
            _ => {
                let delay = ReadyAt { leap: 1, hop: frog.cool_down_ticks.max(1) };
                Arrival { cell, flies, window: 0..=0, delay }
            }
        };
        let mut route = self.route_from(arrival)?;
        route.reverse();
        Some(route)
    }

    /// The last cell comes first.
    fn route_from(&mut self, Arrival { cell, flies, window, delay }: Arrival) -> Option<Vec<Cell>> {
        let Criteria { horizon, margin, .. } = self.criteria;
        let (earliest, latest) = window.into_inner();
        // Nothing can hit the frog on a sidewalk, and nothing is known past the horizon.
        let lane = self.level.traffic.lane(cell.row).filter(|_| latest < horizon);
        let Some(lane) = lane else { return Some(vec![cell]) };
        let gaps = lane.gaps(cell.centre().x.into());
        let gaps = gaps.map(|gap| gap.start + margin..gap.end - margin);
        let mut route =
            gaps.take_while(|gap| gap.start <= latest).find_map(|Range { start, end }| {
                let at = Some(start.max(earliest)).filter(|&at| at < end)?;
                self.route_out(
                    cell,
                    flies,
                    ReadyAt { leap: at + delay.leap, hop: at + delay.hop },
                    end,
                )
            })?;
        route.push(cell);
        Some(route)
    }

    /// From a gap that the frog has to leave by the tick `end`.
    fn route_out(&mut self, cell: Cell, flies: u32, free: ReadyAt, end: i32) -> Option<Vec<Cell>> {
        if end >= self.criteria.horizon {
            return Some(Vec::new());
        }
        let key = (cell, flies, end);
        if self.dead_ends.get(&key).is_some_and(|was| was.leap <= free.leap && was.hop <= free.hop)
        {
            return None;
        }
        let [forward, left, right, back] =
            Hop::ALL.map(|hop| self.hop(cell, hop, flies, free.hop..=end));
        let exits = [forward, self.leap(cell, flies, free.leap..=end), left, right, back];
        let route = exits.into_iter().flatten().find_map(|arrival| self.route_from(arrival));
        if route.is_none() {
            self.dead_ends.insert(key, free);
        }
        route
    }

    fn hop(&self, from: Cell, hop: Hop, flies: u32, when: RangeInclusive<i32>) -> Option<Arrival> {
        let cell = from.after(hop).filter(|_| !when.is_empty())?;
        let goes_back = hop == Hop::Back && (is_sidewalk(cell.row) || is_sidewalk(from.row));
        let delay = ReadyAt { leap: 1, hop: 1 + ticks(self.params.cool_down) };
        (self.criteria.may_go_back || !goes_back).then_some(Arrival {
            cell,
            flies,
            window: when,
            delay,
        })
    }

    fn leap(&self, cell: Cell, flies: u32, when: RangeInclusive<i32>) -> Option<Arrival> {
        let flight = ticks(self.params.leap_time);
        let window = when.start() + flight..=when.end() + flight;
        Some(Arrival::landing(cell, flies.checked_sub(1)?, window))
    }
}

impl Arrival {
    fn landing(cell: Cell, flies: u32, window: RangeInclusive<i32>) -> Self {
        Self { cell, flies, window, delay: ReadyAt { leap: 0, hop: 0 } }
    }
}
