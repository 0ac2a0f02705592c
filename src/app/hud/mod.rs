//! The text round the scene: what is on, the keys, and the figures of the run.

mod column;
mod game;
mod layout;
mod plan;

use std::time::Instant;

use glam::{UVec2, Vec2};

use column::{Column, DENSE, ROOMY, SNUG};
use layout::{Arrangement, COLUMN, Layout, MARGIN};

use super::camera::{Camera, Fit};
use crate::frame::{Align, Colour, Frame, Shape, Stroke, Text, grouped, palette};
use crate::render::{Composition, View, size_to_fit, text_width};
use crate::scenes::SCENES;
use crate::sim::{Pace, Report, Speed, Status};

/// The controls that every scene has. Where room is short, only the first few are listed.
const CONTROLS: &[(&str, &str)] = &[
    ("Space", "pause"),
    ("R, N", "restart, new seed"),
    ("− and =", "slower, faster"),
    ("V", "overlays"),
    ("Full stop", "one tick"),
    ("Wheel", "zoom"),
    ("Middle drag", "pan"),
    ("Home", "reset the view"),
    ("F11", "full screen"),
    ("F12", "save a picture"),
    ("Esc", "quit"),
];
const MAIN_CONTROLS: usize = 4;
const ANNEX_CONTROLS: usize = 6;

/// What only a window has.
pub struct Live<'a> {
    pub now: Instant,
    pub frames_per_second: Option<f64>,
    pub ticks_per_second: Option<f64>,
    pub message: Option<&'a str>,
}

/// Where `scene` goes in a picture of this size.
pub fn fit(scene: &Frame, size: UVec2) -> Fit {
    Layout::new(size, scene).fit(scene)
}

pub fn compose<'a>(
    report: &'a Report,
    size: UVec2,
    camera: &Camera,
    live: Option<&Live>,
) -> Composition<'a> {
    let layout = Layout::new(size, &report.frame);
    let (fit, point) = (layout.fit(&report.frame), layout.point);
    let mut hud = Frame::default();
    surroundings(&mut hud, &layout, report, live);
    if let Some(announcement) = &report.frame.caption.announcement {
        game::announcement(&mut hud, &layout, announcement);
    }
    banners(&mut hud, &layout, report, live);
    Composition {
        size,
        scene: &report.frame,
        scene_view: View {
            origin: camera.origin(&fit),
            scale: camera.scale(&fit),
            point,
            seconds_left: live.map_or(0.0, |live| report.status.seconds_left(live.now)),
        },
        viewport: layout.in_pixels(layout.viewport),
        hud,
        hud_view: View { origin: Vec2::ZERO, scale: point, point, seconds_left: 0.0 },
    }
}

/// All that keeps clear of the scene.
fn surroundings(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&Live>) {
    columns(hud, layout, report, live);
    annex(hud, layout, report, live);
    game::scoreboard(hud, layout, &report.frame.caption.scoreboard);
    if let (Some(tip), None) = (report.frame.caption.tip, pace(&report.status, live)) {
        game::tip(hud, layout, tip);
    }
}

fn columns(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&Live>) {
    let Layout { size, viewport, .. } = *layout;
    match layout.arrangement {
        Arrangement::Flanking => {
            let mut left = Column::new(hud, &ROOMY, Vec2::new(MARGIN, size.y - MARGIN));
            left.heading(report.status.topic);
            introduction(&mut left, report, 5);
            if !report.frame.boids.is_empty() {
                left.gap();
                left.compass();
            }
            let corner = Vec2::new(viewport.max.x + MARGIN * 0.5, size.y - MARGIN);
            if let Some(outline) = &report.frame.caption.outline {
                let mut right = Column::new(hud, &SNUG, corner);
                plan::tree(&mut right, outline);
                right.gap();
                return plan::notes(&mut right, outline);
            }
            let mut right = Column::new(hud, &ROOMY, corner);
            right.heading("This run");
            figures(&mut right, report, live);
            right.gap();
            right.heading("Controls");
            controls(&mut right, report, CONTROLS);
        }
        Arrangement::Beside => {
            let mut column = Column::new(hud, &DENSE, Vec2::new(MARGIN, size.y - MARGIN * 0.6));
            introduction(&mut column, report, 4);
            column.gap();
            figures(&mut column, report, live);
            column.gap();
            controls(&mut column, report, &CONTROLS[..MAIN_CONTROLS]);
        }
        Arrangement::Below => {
            let middle = Vec2::new(size.x * 0.5, Layout::BELOW_HEIGHT);
            introduction(
                &mut Column::new(hud, &DENSE, middle - Vec2::X * (COLUMN - MARGIN)),
                report,
                4,
            );
            let mut right = Column::new(hud, &DENSE, middle + Vec2::X * MARGIN * 0.5);
            right.gap();
            figures(&mut right, report, live);
            right.gap();
            controls(&mut right, report, &CONTROLS[..MAIN_CONTROLS]);
        }
    }
}

/// A plan, or else what a plan has put out of the right column.
fn annex(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&Live>) {
    let Some(outline) = &report.frame.caption.outline else { return };
    let [left, right] = layout.annex_columns();
    if layout.arrangement == Arrangement::Flanking {
        figures(&mut Column::new(hud, &DENSE, left), report, live);
        controls(&mut Column::new(hud, &DENSE, right), report, &CONTROLS[..ANNEX_CONTROLS]);
    } else {
        plan::tree(&mut Column::new(hud, &DENSE, left), outline);
        plan::notes(&mut Column::new(hud, &DENSE, right), outline);
    }
}

fn introduction(column: &mut Column, Report { frame, status }: &Report, about_rows: usize) {
    column.title(&frame.caption.title);
    column.paragraph(&frame.caption.about, about_rows);
    if status.has_menu {
        column.gap();
        let (first, others) = (SCENES[0].menu, SCENES[1..].iter().flat_map(|scene| scene.menu));
        column.menu(first, others, &frame.caption.chosen);
    }
}

fn figures(column: &mut Column, Report { frame, status }: &Report, live: Option<&Live>) {
    column.figure(status.choice.kind, status.choice.name);
    if let Some(next) = status.choice.next {
        column.hint(&format!("O: {next}"));
    }
    for (name, value) in &frame.caption.figures {
        column.figure(name, value);
    }
    column.figure("Seed", &status.seed.to_string());
    column.figure("Tick", &grouped(status.tick));
    if let Some(live) = live {
        column.figure("Frames a second", &rate(live.frames_per_second));
        let ticks = if status.pace.is_running() { live.ticks_per_second } else { Some(0.0) };
        column.figure("Ticks a second", &rate(ticks));
    }
}

fn controls(column: &mut Column, report: &Report, shared: &[(&str, &str)]) {
    for (keys, does) in report.status.controls.iter().chain(shared) {
        column.control(keys, does);
    }
}

/// Short-lived news, along the top and the bottom of the scene.
fn banners(
    hud: &mut Frame,
    layout: &Layout,
    Report { frame, status }: &Report,
    live: Option<&Live>,
) {
    let stage = layout.stage;
    let mut banner = |text: &str, y: f32, colour: Colour| {
        let (at, weight) = (stage.centre().with_y(y), 0.6);
        let size = size_to_fit(text, 15.0, weight, stage.size().x - 32.0);
        let pill = Shape::rectangle(at, Vec2::new(text_width(text, size, weight) + 30.0, 30.0));
        let rim = Stroke::solid(colour.faded(0.6), 1.0);
        hud.top.shapes.push(pill.rounded(15.0).painted(palette::BACKDROP.faded(0.9), rim));
        hud.top.texts.push(Text {
            align: Align::Centre,
            weight,
            ..Text::new(text, at, size, colour)
        });
    };
    if let Some(warning) = &frame.caption.warning {
        banner(warning, stage.min.y + 28.0, palette::CORAL);
    }
    if let Some(message) = live.and_then(|live| live.message) {
        banner(message, stage.min.y + 66.0, palette::INK);
    }
    if let Some(pace) = pace(status, live) {
        // In place of a game's tip, where it hides none of the board.
        let y =
            if frame.caption.tip.is_some() { layout.tip.centre().y } else { stage.max.y - 28.0 };
        banner(&pace, y, palette::GOLD);
    }
}

/// How a window's time differs from real time, if it does.
fn pace(status: &Status, live: Option<&Live>) -> Option<String> {
    let parts = [
        (status.pace == Pace::Paused).then(|| "Paused".to_owned()),
        (status.speed != Speed::default()).then(|| format!("Speed: {}", status.speed)),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (live.is_some() && !parts.is_empty()).then(|| parts.join("  ·  "))
}

fn rate(per_second: Option<f64>) -> String {
    match per_second {
        None => "–".into(),
        Some(slow) if slow > 0.0 && slow < 9.95 => format!("{slow:.1}"),
        Some(rate) => grouped(rate.round() as u64),
    }
}

#[cfg(test)]
mod tests;
