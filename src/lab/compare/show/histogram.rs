//! The lengths of our hunts, filling in over those of the original's. A tick is one game.

use super::chart::{self, BIN_STEPS, BINS, OURS, Series};
use super::scoreboard;
use crate::lab::compare::CompareSetup;
use crate::lab::compare::hunt::{GAMES, Games, MEAN, PERCENTILES, THEIR_GAMES};
use crate::lab::compare::table::Row;
use crate::lab::sim::{PanelData, Playable, Status};
use crate::model::frame::palette::TEXT;
use crate::model::frame::{Caption, Frame, Gauge, Overlays, ScoreItem};
use crate::scenes::hunt::INFO;
use crate::text::numbers::grouped;

const TICK_SECONDS: f64 = 1.0 / 240.0;

pub struct HuntComparison(Games);

impl HuntComparison {
    pub fn new(ours: &CompareSetup) -> Self {
        Self(Games::new(ours))
    }

    /// As shares of all the games that are to be played, so that the bars grow into place.
    fn our_bins(&self) -> [f64; BINS] {
        let all = GAMES as f64;
        bins(|steps| self.0.within(steps) as f64 / all, self.0.played() as f64 / all)
    }

    fn caption(&self) -> Caption {
        let (played, done) = (self.0.played(), self.0.is_complete());
        let rows = self.0.rows();
        let [mean, _, share] = &rows;
        let last = if done {
            let games = format!("over {} games", grouped(played as u64));
            scoreboard::verdict(rows.iter().all(Row::matches), games)
        } else {
            let progress = Gauge::Bar(played as f32 / GAMES as f32);
            ScoreItem::new("Games", grouped(played as u64), OURS).with(progress)
        };
        let off = scoreboard::error("Worst", "percentile", share.difference.abs(), share.tolerance);
        Caption {
            title: "Hunt".into(),
            about: "A game is random, so what is compared is how long games last. We play one on each tick.".into(),
            chosen: vec![INFO.menu[0].digit],
            scoreboard: vec![
                scoreboard::value("Mean", mean, done),
                ScoreItem { colour: if done { off.colour } else { TEXT }, ..off },
                last,
            ],
            tip: Some("N plays them again with other seeds."),
            ..Caption::default()
        }
    }
}

impl Playable for HuntComparison {
    fn step(&mut self) {
        self.0.play(1);
    }

    fn is_finished(&self) -> bool {
        self.0.is_complete()
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        let ours = Series { shares: self.our_bins(), mean: self.0.mean(), games: self.0.played() };
        let theirs =
            Series { shares: bins(their_share_within, 1.0), mean: MEAN, games: THEIR_GAMES };
        chart::draw(frame, &theirs, &ours, overlays);
        frame.caption = self.caption();
    }

    fn lab(&self) -> Option<PanelData> {
        Some(PanelData::of_comparison(&self.0.scenario))
    }

    fn status(&self) -> Status {
        let status = scoreboard::status(&self.0.scenario, self.0.played() as u64);
        Status { tick_seconds: TICK_SECONDS, ..status }
    }
}

/// The share in each bin, from the share `within` any number of steps and the share of `all`.
fn bins(within: impl Fn(u64) -> f64, all: f64) -> [f64; BINS] {
    let below = |bin: usize| match bin {
        0 => 0.0,
        BINS => all,
        _ => within(bin as u64 * BIN_STEPS),
    };
    std::array::from_fn(|bin| below(bin + 1) - below(bin))
}

/// Games are taken to be spread evenly between two recorded percentiles.
fn their_share_within(steps: u64) -> f64 {
    let next = PERCENTILES.partition_point(|&(_, most)| most < steps);
    let (low, from) = next.checked_sub(1).map_or((0.0, 0), |before| PERCENTILES[before]);
    let (high, to) = PERCENTILES[next];
    low + (high - low) * (steps - from) as f64 / (to - from) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_originals_bins_hold_all_its_games_and_have_its_mean() {
        let shares = bins(their_share_within, 1.0);
        assert!(shares.iter().all(|&share| share > 0.0));
        assert_eq!(their_share_within(5870), 0.5);
        // The last bin's games are longer than its middle, so this comes out a little short.
        let middle = |bin: usize| (bin as f64 + 0.5) * BIN_STEPS as f64;
        let mean: f64 = shares.iter().enumerate().map(|(bin, share)| share * middle(bin)).sum();
        assert!((0.99..1.0).contains(&(mean / MEAN)), "{mean}");
    }
}
