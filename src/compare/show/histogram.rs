//! The lengths of our hunts, filling in over those of the original's. A tick is one game.

use glam::Vec2;

use super::words::{self, THEIRS};
use crate::compare::Ours;
use crate::compare::hunt::{GAMES, Games, MEAN, PERCENTILES};
use crate::compare::table::{Row, short};
use crate::frame::palette::{EDGE, FLOOR, INK, QUIET_INK, SKY};
use crate::frame::{
    Align, Caption, Colour, Frame, Gauge, Line, Overlays, Place, Reading, Rect, Shape, Stroke,
    Text, grouped,
};
use crate::scenes::hunt::INFO;
use crate::sim::{Status, Subject};

const TICK_SECONDS: f64 = 1.0 / 240.0;
const BIN_STEPS: u64 = 1000;
/// The last bin takes all longer games. It begins under the last recorded percentile.
const BINS: usize = 19;
const STAGE: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1000.0, 880.0) };
const PLOT: Rect = Rect { min: Vec2::new(96.0, 110.0), max: Vec2::new(960.0, 760.0) };
const OURS: Colour = SKY;

pub struct Histogram(Games);

impl Histogram {
    pub fn new(ours: &Ours) -> Self {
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
            words::verdict(rows.iter().all(Row::matches), games)
        } else {
            let progress = Gauge::Bar(played as f32 / GAMES as f32);
            Reading::new("Games", grouped(played as u64), OURS).with(progress)
        };
        let off = words::error("Worst", "percentile", share.difference.abs(), share.tolerance);
        Caption {
            title: "Hunt".into(),
            about: "A game is random, so what is compared is how long games last. We play one on each tick.".into(),
            chosen: vec![INFO.menu[0].digit],
            scoreboard: vec![
                words::value("Mean", mean, done),
                Reading { colour: if done { off.colour } else { INK }, ..off },
                last,
            ],
            tip: Some("N plays them again with other seeds."),
            ..Caption::default()
        }
    }
}

impl Subject for Histogram {
    fn step(&mut self) {
        self.0.play(1);
    }

    fn is_still(&self) -> bool {
        self.0.is_complete()
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        frame.stage = STAGE;
        frame.floor.shapes.push(Shape::covering(STAGE).painted(FLOOR, Stroke::solid(EDGE, 2.0)));
        let (theirs, ours) = (bins(their_share_within, 1.0), self.our_bins());
        let chart = Chart::holding(theirs.into_iter().chain(ours).fold(0.0, f64::max));
        chart.axes(frame);
        chart.bars(frame, &ours);
        chart.skyline(frame, &theirs);
        key(frame, self.0.played());
        if overlays == Overlays::Shown {
            chart.mean(frame, MEAN, THEIRS);
            if self.0.played() > 0 {
                chart.mean(frame, self.0.mean(), OURS);
            }
            write(
                frame,
                "means",
                chart.at(MEAN, chart.top),
                Vec2::Y * 12.0,
                Align::Centre,
                QUIET_INK,
            );
        }
        frame.caption = self.caption();
    }

    fn status(&self) -> Status {
        let status = words::status(&self.0.scenario, self.0.played() as u64);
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

struct Chart {
    /// The share at the top of the plot, and from one rule to the next.
    top: f64,
    rule: f64,
}

impl Chart {
    fn holding(tallest: f64) -> Self {
        let rule = [0.02, 0.05, 0.1].into_iter().find(|rule| tallest <= rule * 8.0).unwrap_or(0.2);
        Self { top: (tallest / rule).ceil().max(7.0).min(1.0 / rule) * rule, rule }
    }

    fn at(&self, steps: f64, share: f64) -> Vec2 {
        let across = (steps / (BINS as u64 * BIN_STEPS) as f64).min(1.0);
        PLOT.min + PLOT.size() * Vec2::new(across as f32, (share / self.top) as f32)
    }

    fn edge(&self, bin: usize, share: f64) -> Vec2 {
        self.at((bin as u64 * BIN_STEPS) as f64, share)
    }

    fn axes(&self, frame: &mut Frame) {
        for rule in 0..=(self.top / self.rule).round() as u32 {
            let share = f64::from(rule) * self.rule;
            let [from, to] = [0, BINS].map(|bin| self.edge(bin, share));
            let stroke = Stroke::solid(EDGE.faded(if rule == 0 { 1.0 } else { 0.45 }), 1.0);
            frame.floor.lines.push(Line { from: from.into(), to: to.into(), stroke });
            let percent = format!("{}%", short(share * 100.0));
            write(frame, &percent, from, Vec2::NEG_X * 8.0, Align::Right, QUIET_INK);
        }
        for bin in (0..BINS).step_by(3) {
            let more = if bin + 1 == BINS { "+" } else { "" };
            let steps = format!("{}{more}", grouped(bin as u64 * BIN_STEPS));
            write(frame, &steps, self.edge(bin, 0.0), Vec2::NEG_Y * 16.0, Align::Centre, QUIET_INK);
        }
        let under = Vec2::new(PLOT.centre().x, PLOT.min.y * 0.35);
        write(frame, "Steps until the last prey dies", under, Vec2::ZERO, Align::Centre, INK);
        let over = Vec2::new(PLOT.min.x * 0.4, (PLOT.max.y + STAGE.max.y * 2.0) / 3.0);
        write(frame, "Share of the games", over, Vec2::ZERO, Align::Left, INK);
    }

    fn bars(&self, frame: &mut Frame, shares: &[f64; BINS]) {
        for (bin, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let gap = Vec2::X * 3.0;
            let bar = Rect { min: self.edge(bin, 0.0) + gap, max: self.edge(bin + 1, share) - gap };
            frame.top.shapes.push(Shape::covering(bar).filled(FLOOR.mixed(OURS, 0.6)));
        }
    }

    fn skyline(&self, frame: &mut Frame, shares: &[f64; BINS]) {
        let tops = (0..BINS).flat_map(|bin| [bin, bin + 1].map(|x| self.edge(x, shares[bin])));
        let corners = [self.edge(0, 0.0)].into_iter().chain(tops).chain([self.edge(BINS, 0.0)]);
        let stroke = Stroke::solid(THEIRS, 2.2);
        let line = |&[from, to]: &[Vec2; 2]| Line { from: from.into(), to: to.into(), stroke };
        frame.top.lines.extend(Vec::from_iter(corners).array_windows().map(line));
    }

    fn mean(&self, frame: &mut Frame, steps: f64, colour: Colour) {
        let [from, to] = [0.0, self.top].map(|share| self.at(steps, share).into());
        frame.top.lines.push(Line {
            from,
            to,
            stroke: Stroke::dashed(colour.mixed(INK, 0.3), 1.5),
        });
    }
}

fn key(frame: &mut Frame, played: usize) {
    let ours = format!("Ours: {} games", grouped(played as u64));
    let entries = [
        ("The C++ program: 120,000 games", Colour::CLEAR, Stroke::solid(THEIRS, 2.2)),
        (&ours, FLOOR.mixed(OURS, 0.6), Stroke::default()),
    ];
    for (row, (name, fill, outline)) in entries.into_iter().enumerate() {
        let at = Vec2::new(PLOT.max.x - 12.0, STAGE.max.y - 40.0 - 42.0 * row as f32);
        frame.top.shapes.push(Shape::rectangle(at, Vec2::splat(24.0)).painted(fill, outline));
        write(frame, name, at - Vec2::X * 26.0, Vec2::ZERO, Align::Right, INK);
    }
}

fn write(frame: &mut Frame, text: &str, at: Vec2, nudge: Vec2, align: Align, colour: Colour) {
    let text = Text::new(text, Place::from(at).nudged(nudge), 14.5, colour);
    frame.top.texts.push(Text { align, ..text });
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
