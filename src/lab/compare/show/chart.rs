//! Draws two histograms of game lengths: ours as bars, and the original's as a line over them.

use glam::Vec2;

use super::scoreboard::THEIRS;
use crate::lab::compare::table::short;
use crate::model::frame::palette::{EDGE, FLOOR, MUTED_TEXT, SKY, TEXT};
use crate::model::frame::{
    Align, Anchor, Colour, Frame, Line, Overlays, Rect, Shape, Stroke, Text,
};
use crate::text::numbers::grouped;

pub const BIN_STEPS: u64 = 1000;
/// The last bin takes all longer games. It begins under the last recorded percentile.
pub const BINS: usize = 19;
const STAGE: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1000.0, 880.0) };
const PLOT: Rect = Rect { min: Vec2::new(96.0, 110.0), max: Vec2::new(960.0, 760.0) };
pub const OURS: Colour = SKY;

pub struct Series {
    pub shares: [f64; BINS],
    pub mean: f64,
    pub games: usize,
}

pub fn draw(frame: &mut Frame, theirs: &Series, ours: &Series, overlays: Overlays) {
    frame.stage = STAGE;
    frame.floor.shapes.push(Shape::covering(STAGE).painted(FLOOR, Stroke::solid(EDGE, 2.0)));
    let chart = Chart::holding(theirs.shares.into_iter().chain(ours.shares).fold(0.0, f64::max));
    chart.axes(frame);
    chart.bars(frame, &ours.shares);
    chart.step_outline(frame, &theirs.shares);
    key(frame, theirs, ours);
    if overlays == Overlays::Shown {
        chart.mean(frame, theirs.mean, THEIRS);
        if ours.games > 0 {
            chart.mean(frame, ours.mean, OURS);
        }
        let above = chart.at(theirs.mean, chart.top);
        write(frame, "means", above, Vec2::Y * 12.0, Align::Centre, MUTED_TEXT);
    }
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
            write(frame, &percent, from, Vec2::NEG_X * 8.0, Align::Right, MUTED_TEXT);
        }
        for bin in (0..BINS).step_by(3) {
            let more = if bin + 1 == BINS { "+" } else { "" };
            let steps = format!("{}{more}", grouped(bin as u64 * BIN_STEPS));
            write(
                frame,
                &steps,
                self.edge(bin, 0.0),
                Vec2::NEG_Y * 16.0,
                Align::Centre,
                MUTED_TEXT,
            );
        }
        let under = Vec2::new(PLOT.centre().x, PLOT.min.y * 0.35);
        write(frame, "Steps until the last prey dies", under, Vec2::ZERO, Align::Centre, TEXT);
        let over = Vec2::new(PLOT.min.x * 0.4, (PLOT.max.y + STAGE.max.y * 2.0) / 3.0);
        write(frame, "Share of the games", over, Vec2::ZERO, Align::Left, TEXT);
    }

    fn bars(&self, frame: &mut Frame, shares: &[f64; BINS]) {
        for (bin, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let gap = Vec2::X * 3.0;
            let bar = Rect { min: self.edge(bin, 0.0) + gap, max: self.edge(bin + 1, share) - gap };
            frame.top.shapes.push(Shape::covering(bar).filled(FLOOR.mixed(OURS, 0.6)));
        }
    }

    fn step_outline(&self, frame: &mut Frame, shares: &[f64; BINS]) {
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
            stroke: Stroke::dashed(colour.mixed(TEXT, 0.3), 1.5),
        });
    }
}

fn key(frame: &mut Frame, theirs: &Series, ours: &Series) {
    let entries = [
        ("The C++ program", theirs, Colour::CLEAR, Stroke::solid(THEIRS, 2.2)),
        ("Ours", ours, FLOOR.mixed(OURS, 0.6), Stroke::default()),
    ];
    for (row, (name, series, fill, outline)) in entries.into_iter().enumerate() {
        let at = Vec2::new(PLOT.max.x - 12.0, STAGE.max.y - 40.0 - 42.0 * row as f32);
        frame.top.shapes.push(Shape::rectangle(at, Vec2::splat(24.0)).painted(fill, outline));
        let name = format!("{name}: {} games", grouped(series.games as u64));
        write(frame, &name, at - Vec2::X * 26.0, Vec2::ZERO, Align::Right, TEXT);
    }
}

fn write(
    frame: &mut Frame,
    text: &str,
    at: Vec2,
    screen_offset: Vec2,
    align: Align,
    colour: Colour,
) {
    let text = Text::new(text, Anchor::from(at).offset_on_screen(screen_offset), 14.5, colour);
    frame.top.texts.push(Text { align, ..text });
}
