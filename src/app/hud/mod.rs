//! The text round the scene: what is on, the keys, and the figures of the run.

mod bands;
mod banners;
mod column;
mod controls;
mod forces;
mod game;
mod help;
mod layout;
mod plan;

use std::time::Instant;

use glam::{UVec2, Vec2};

use column::{Column, DENSE, ROOMY, SNUG};
use layout::{Arrangement, COLUMN, Layout, MARGIN, Room};

use super::camera::{Camera, Fit};
use crate::frame::{Frame, grouped};
use crate::render::{Composition, PanelPicture, View};
use crate::scenes::{MenuEntry, SCENES};
use crate::sim::{Message, Report};

/// Where room is short, only so many of the controls that every scene has are listed.
const MAIN_CONTROLS: usize = 4;
const ANNEX_CONTROLS: usize = 6;

/// What only a window has.
pub struct Live<'a> {
    pub now: Instant,
    pub frames_per_second: Option<f64>,
    pub ticks_per_second: Option<f64>,
    pub message: Option<&'a Message>,
    pub shows_help: bool,
}

/// The whole picture, and the panel at its right if there is one.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub size: UVec2,
    pub panel: Option<&'a PanelPicture>,
}

impl Screen<'_> {
    fn room(&self) -> Room {
        let width = self.panel.map_or(self.size.x, |panel| panel.left.max(1));
        Room { pixels: self.size.with_x(width), panel_point: self.panel.map(|panel| panel.point) }
    }
}

/// Where `scene` goes on this screen.
pub fn fit(scene: &Frame, screen: Screen) -> Fit {
    Layout::new(screen.room(), scene).fit(scene)
}

pub fn compose<'a>(
    report: &'a Report,
    screen: Screen<'a>,
    camera: &Camera,
    live: Option<&Live>,
) -> Composition<'a> {
    let Report { frame, status, .. } = report;
    let layout = Layout::new(screen.room(), frame);
    let (fit, point) = (layout.fit(frame), layout.point);
    let seconds_left = live.map_or(0.0, |live| status.seconds_left(live.now));
    let scene_view =
        View { origin: camera.origin(&fit), scale: camera.scale(&fit), point, seconds_left };

    let mut hud = Frame::default();
    surroundings(&mut hud, &layout, report, live);
    if let Some(inspection) = &frame.inspection {
        forces::draw(&mut hud, &layout, inspection, &scene_view);
    }
    if let Some(announcement) = &frame.caption.announcement {
        game::announcement(&mut hud, &layout, announcement);
    }
    // So that the shapes of what follows cover the text of what has gone before.
    std::mem::swap(&mut hud.floor, &mut hud.top);
    if live.is_some_and(|live| live.shows_help) {
        help::draw(&mut hud, &layout, report);
    } else {
        banners::draw(&mut hud, &layout, report, live);
    }
    Composition {
        size: screen.size,
        scene: frame,
        scene_view,
        viewport: layout.in_pixels(layout.viewport),
        hud,
        hud_view: View { origin: Vec2::ZERO, scale: point, point, seconds_left: 0.0 },
        panel: screen.panel,
    }
}

/// All that keeps clear of the scene.
fn surroundings(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&Live>) {
    columns(hud, layout, report, live);
    annex(hud, layout, report, live);
    game::scoreboard(hud, layout, &report.frame.caption.scoreboard);
    if let (Some(tip), None) = (report.frame.caption.tip, banners::pace(report, live)) {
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
            controls(&mut right, report, usize::MAX);
        }
        Arrangement::Beside => {
            let mut column = Column::new(hud, &DENSE, Vec2::new(MARGIN, size.y - MARGIN * 0.6));
            introduction(&mut column, report, 4);
            column.gap();
            match &report.frame.caption.outline {
                Some(outline) => plan::tree(&mut column, outline),
                None => figures_and_controls(&mut column, report, live),
            }
        }
        Arrangement::Bands => bands::draw(hud, layout, report, live),
        Arrangement::Below => {
            let middle = Vec2::new(size.x * 0.5, Layout::BELOW_HEIGHT);
            introduction(
                &mut Column::new(hud, &DENSE, middle - Vec2::X * (COLUMN - MARGIN)),
                report,
                4,
            );
            let mut right = Column::new(hud, &DENSE, middle + Vec2::X * MARGIN * 0.5);
            right.gap();
            figures_and_controls(&mut right, report, live);
        }
    }
}

/// What a plan has left no room for in the columns.
fn annex(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&Live>) {
    let Some(outline) = &report.frame.caption.outline else { return };
    let [left, right] = layout.annex_columns();
    match layout.arrangement {
        Arrangement::Bands => return,
        Arrangement::Flanking => {
            figures(&mut Column::new(hud, &DENSE, left), report, live);
            return controls(&mut Column::new(hud, &DENSE, right), report, ANNEX_CONTROLS);
        }
        Arrangement::Beside => {
            figures_and_controls(&mut Column::new(hud, &DENSE, left), report, live)
        }
        Arrangement::Below => plan::tree(&mut Column::new(hud, &DENSE, left), outline),
    }
    plan::notes(&mut Column::new(hud, &DENSE, right), outline);
}

fn figures_and_controls(column: &mut Column, report: &Report, live: Option<&Live>) {
    figures(column, report, live);
    column.gap();
    controls(column, report, MAIN_CONTROLS);
}

fn introduction(column: &mut Column, Report { frame, status, .. }: &Report, about_rows: usize) {
    column.title(&frame.caption.title);
    column.paragraph(&frame.caption.about, about_rows);
    if status.has_menu {
        column.gap();
        column.menu(SCENES[0].menu, games_menu(), &frame.caption.chosen);
    }
}

fn games_menu() -> impl Iterator<Item = &'static MenuEntry> {
    SCENES[1..].iter().flat_map(|scene| scene.menu)
}

fn figures(column: &mut Column, report: &Report, live: Option<&Live>) {
    let choice = report.status.choice;
    column.figure(choice.kind, choice.name);
    if let Some(next) = choice.next {
        column.hint(&format!("O: {next}"));
    }
    run_figures(report, live).iter().for_each(|(name, value)| column.figure(name, value));
}

fn run_figures(
    Report { frame, status, .. }: &Report,
    live: Option<&Live>,
) -> Vec<(&'static str, String)> {
    let mut figures = frame.caption.figures.clone();
    figures.extend([("Seed", status.seed.to_string()), ("Tick", grouped(status.tick))]);
    if let Some(live) = live {
        let ticks = if status.pace.is_running() { live.ticks_per_second } else { Some(0.0) };
        figures.push(("Frames a second", rate(live.frames_per_second)));
        figures.push(("Ticks a second", rate(ticks)));
    }
    figures
}

/// The scene's own, and at most `shared` of the others.
fn controls(column: &mut Column, Report { status, .. }: &Report, shared: usize) {
    for &(keys, does) in status.controls.iter().chain(controls::shared(status).take(shared)) {
        column.control(keys, does);
    }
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
