//! The text round the scene: what goes in which column, in each arrangement.

use glam::Vec2;

use super::column::{Column, LARGE, MEDIUM, SMALL};
use super::layout::{Arrangement, COLUMN, Layout, MARGIN};
use super::lists::{self, games_menu, run_figures};
use super::{WindowState, bands, banners, game, plan};
use crate::frame::Frame;
use crate::scenes::SCENES;
use crate::sim::Report;

/// Where room is short, only so many of the controls that every scene has are listed.
const MAIN_CONTROLS: usize = 4;
const FOOTER_CONTROLS: usize = 6;

pub fn draw(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&WindowState>) {
    columns(hud, layout, report, live);
    footer(hud, layout, report, live);
    game::scoreboard(hud, layout, &report.frame.caption.scoreboard);
    if let (Some(tip), None) = (report.frame.caption.tip, banners::play_state(report, live)) {
        game::tip(hud, layout, tip);
    }
}

fn columns(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&WindowState>) {
    let Layout { size, viewport, .. } = *layout;
    match layout.arrangement {
        Arrangement::TwoColumns => {
            let mut left = Column::new(hud, &LARGE, Vec2::new(MARGIN, size.y - MARGIN));
            left.heading(report.status.topic);
            introduction(&mut left, report, 5);
            if !report.frame.boids.is_empty() {
                left.gap();
                left.compass();
            }
            let corner = Vec2::new(viewport.max.x + MARGIN * 0.5, size.y - MARGIN);
            if let Some(outline) = &report.frame.caption.outline {
                let mut right = Column::new(hud, &MEDIUM, corner);
                plan::tree(&mut right, outline);
                right.gap();
                return plan::notes(&mut right, outline);
            }
            let mut right = Column::new(hud, &LARGE, corner);
            right.heading("This run");
            figures(&mut right, report, live);
            right.gap();
            right.heading("Controls");
            controls(&mut right, report, usize::MAX);
        }
        Arrangement::OneColumn => {
            let mut column = Column::new(hud, &SMALL, Vec2::new(MARGIN, size.y - MARGIN * 0.6));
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
                &mut Column::new(hud, &SMALL, middle - Vec2::X * (COLUMN - MARGIN)),
                report,
                4,
            );
            let mut right = Column::new(hud, &SMALL, middle + Vec2::X * MARGIN * 0.5);
            right.gap();
            figures_and_controls(&mut right, report, live);
        }
    }
}

/// What a plan has displaced from the columns.
fn footer(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&WindowState>) {
    let Some(outline) = &report.frame.caption.outline else { return };
    let [left, right] = layout.footer_columns();
    match layout.arrangement {
        Arrangement::Bands => return,
        Arrangement::TwoColumns => {
            figures(&mut Column::new(hud, &SMALL, left), report, live);
            return controls(&mut Column::new(hud, &SMALL, right), report, FOOTER_CONTROLS);
        }
        Arrangement::OneColumn => {
            figures_and_controls(&mut Column::new(hud, &SMALL, left), report, live)
        }
        Arrangement::Below => plan::tree(&mut Column::new(hud, &SMALL, left), outline),
    }
    plan::notes(&mut Column::new(hud, &SMALL, right), outline);
}

fn figures_and_controls(column: &mut Column, report: &Report, live: Option<&WindowState>) {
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

fn figures(column: &mut Column, report: &Report, live: Option<&WindowState>) {
    let choice = report.status.choice;
    column.figure(choice.kind, choice.name);
    if let Some(next) = choice.next {
        column.hint(&format!("O: {next}"));
    }
    run_figures(report, live).iter().for_each(|(name, value)| column.figure(name, value));
}

/// The scene's own, and at most `shared` of the others.
fn controls(column: &mut Column, Report { status, .. }: &Report, shared: usize) {
    for &(keys, does) in status.controls.iter().chain(lists::shared(status).take(shared)) {
        column.control(keys, does);
    }
}
