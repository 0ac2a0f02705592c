//! Which moves are safe, worked out from where the cars are and how fast they go.
//!
//! A move is safe if there is a way on from it: hops and leaps, from gap to gap, that keep the frog
//! clear of the cars for as far ahead as it sees. Reaching a gap early never does harm, as the frog
//! can wait in it, so the search tries each gap once and not at each of its ticks. This is known
//! as planning over safe intervals.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::level::{Level, Move};
use super::params::{Params, ticks};
use super::road::{Cell, Hop, is_sidewalk};

/// What was judged of one tick's moves.
#[derive(Clone)]
pub struct Foresight {
    /// Where the frog stood.
    pub from: Cell,
    /// The moves that the rules and its standard allowed. Each safe one has the cells of one way on from it, in
    /// which a leap shows as the same cell twice.
    judged: Vec<(Move, Option<Vec<Cell>>)>,
    /// Cells that the frog could have got into, and would have found no way out of.
    pub traps: Vec<Cell>,
}

impl Foresight {
    /// The frog settles for a lower standard only when no move meets a higher one.
    pub fn of(level: &Level, params: &Params) -> Self {
        let horizon = ticks(params.foresight).max(1);
        let standards = [false, true].into_iter().flat_map(|may_give_up| {
            let margins = (0..=params.caution as i32).rev();
            margins.map(move |margin| Standard { horizon, margin, may_give_up })
        });
        let last_resort = Standard { horizon: 1, margin: 0, may_give_up: true };
        let judge = |standard| {
            let mut search = Search { level, params, standard, dead_ends: HashMap::new() };
            let moves = Hop::ALL.map(Move::Hop).into_iter().chain([Move::Wait, Move::Leap]);
            let open = |&first: &Move| level.allows(first, params) && search.considers(first);
            let open = Vec::from_iter(moves.filter(open));
            let judged = open.into_iter().map(|first| (first, search.way_after(first))).collect();
            let traps = search.dead_ends.into_keys().map(|(cell, ..)| cell).collect();
            Self { from: level.frog.cell, judged, traps }
        };
        let has_a_way = |foresight: &Self| foresight.verdicts().any(|(_, is_safe)| is_safe);
        standards.map(judge).find(has_a_way).unwrap_or_else(|| judge(last_resort))
    }

    /// Each move that was allowed, and whether it is safe.
    pub fn verdicts(&self) -> impl Iterator<Item = (Move, bool)> {
        self.judged.iter().map(|(first, way)| (*first, way.is_some()))
    }

    pub fn way_after(&self, first: Move) -> Option<&[Cell]> {
        self.judged.iter().find(|(judged, _)| *judged == first)?.1.as_deref()
    }

    pub fn is_safe(&self, first: Move) -> bool {
        self.way_after(first).is_some()
    }
}

/// What is asked of a way. Times are in ticks from now.
#[derive(Clone, Copy)]
struct Standard {
    horizon: i32,
    /// Taken off both ends of every gap.
    margin: i32,
    /// Whether it may lead back to the sidewalk that the frog came from.
    may_give_up: bool,
}

/// The frog's coming to be on the ground in a cell.
struct Arrival {
    cell: Cell,
    flies: u32,
    /// The ticks that it can choose from.
    window: RangeInclusive<i32>,
    /// How long after that it is free to move.
    delay: Freedom,
}

/// When the frog can next leap, and hop.
#[derive(Clone, Copy)]
struct Freedom {
    leap: i32,
    hop: i32,
}

struct Search<'a> {
    level: &'a Level,
    params: &'a Params,
    standard: Standard,
    /// By cell, flies and end of the gap. Being free any later than this is no use either.
    dead_ends: HashMap<(Cell, u32, i32), Freedom>,
}

impl Search<'_> {
    fn considers(&self, first: Move) -> bool {
        let Move::Hop(hop) = first else { return true };
        self.hop(self.level.frog.cell, hop, 0, 0..=0).is_some()
    }

    fn way_after(&mut self, first: Move) -> Option<Vec<Cell>> {
        let frog = self.level.frog;
        let (cell, flies) = (frog.cell, if self.params.leaps { frog.flies } else { 0 });
        let arrival = match first {
            Move::Hop(hop) => self.hop(cell, hop, flies, 0..=0)?,
            Move::Leap => self.leap(cell, flies, 0..=0)?,
            _ if frog.aloft > 0 => Arrival::landing(cell, flies, frog.aloft..=frog.aloft),
            _ => {
                let delay = Freedom { leap: 1, hop: frog.cooling.max(1) };
                Arrival { cell, flies, window: 0..=0, delay }
            }
        };
        let mut way = self.way_from(arrival)?;
        way.reverse();
        Some(way)
    }

    /// The last cell comes first.
    fn way_from(&mut self, Arrival { cell, flies, window, delay }: Arrival) -> Option<Vec<Cell>> {
        let Standard { horizon, margin, .. } = self.standard;
        let (earliest, latest) = window.into_inner();
        // Nothing can hit the frog on a sidewalk, and nothing is known past the horizon.
        let lane = self.level.traffic.lane(cell.row).filter(|_| latest < horizon);
        let Some(lane) = lane else { return Some(vec![cell]) };
        let gaps = lane.gaps(cell.centre().x.into());
        let gaps = gaps.map(|gap| gap.start + margin..gap.end - margin);
        let mut way =
            gaps.take_while(|gap| gap.start <= latest).find_map(|Range { start, end }| {
                let at = Some(start.max(earliest)).filter(|&at| at < end)?;
                self.way_out(
                    cell,
                    flies,
                    Freedom { leap: at + delay.leap, hop: at + delay.hop },
                    end,
                )
            })?;
        way.push(cell);
        Some(way)
    }

    /// From a gap that the frog has to leave by the tick `end`.
    fn way_out(&mut self, cell: Cell, flies: u32, free: Freedom, end: i32) -> Option<Vec<Cell>> {
        if end >= self.standard.horizon {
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
        let way = exits.into_iter().flatten().find_map(|arrival| self.way_from(arrival));
        if way.is_none() {
            self.dead_ends.insert(key, free);
        }
        way
    }

    fn hop(&self, from: Cell, hop: Hop, flies: u32, when: RangeInclusive<i32>) -> Option<Arrival> {
        let cell = from.after(hop).filter(|_| !when.is_empty())?;
        let gives_up = hop == Hop::Back && (is_sidewalk(cell.row) || is_sidewalk(from.row));
        let delay = Freedom { leap: 1, hop: 1 + ticks(self.params.cool_down) };
        (self.standard.may_give_up || !gives_up).then_some(Arrival {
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
        Self { cell, flies, window, delay: Freedom { leap: 0, hop: 0 } }
    }
}
