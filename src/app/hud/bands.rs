//! The smallest layout of the text: one line above the scene and a few under it.

use glam::Vec2;

use super::WindowState;
use super::column::key_cap;
use super::layout::Layout;
use super::lists::{games_menu, run_figures};
use crate::frame::palette::{GOLD, MUTED_TEXT, TEXT};
use crate::frame::{Align, Frame, Text};
use crate::render::{size_to_fit, text_width};
use crate::scenes::SCENES;
use crate::sim::Report;

const MARGIN: f32 = 14.0;
const SIZE: f32 = 13.5;
const ROW: f32 = 20.5;
const GUTTER: f32 = 16.0;
/// The figures stand in this many columns, so that none moves as another grows.
const FIGURES_ACROSS: usize = 3;

pub fn draw(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&WindowState>) {
    let width = layout.size.x - 2.0 * MARGIN;
    heading(hud, Vec2::new(MARGIN, layout.size.y - Layout::TOP_BAND * 0.62), width, report);
    let row = |index: usize| Vec2::new(MARGIN, Layout::BOTTOM_BAND - ROW * (index as f32 + 0.4));

    let entries = Vec::from_iter(SCENES[0].menu.iter().chain(games_menu()));
    for (index, entries) in entries.chunks(entries.len().div_ceil(2)).enumerate() {
        let mut pen = row(index);
        for entry in entries {
            pen.x +=
                key_cap(hud, entry, &report.frame.caption.chosen, pen, 17.0, SIZE - 1.5) + GUTTER;
        }
    }

    let pitch = (width + GUTTER) / FIGURES_ACROSS as f32;
    for (index, (name, value)) in run_figures(report, live).iter().enumerate() {
        let left =
            row(2 + index / FIGURES_ACROSS) + Vec2::X * pitch * (index % FIGURES_ACROSS) as f32;
        let indent = text_width(name, SIZE, Text::REGULAR) + 7.0;
        let size = size_to_fit(value, SIZE, 0.55, pitch - GUTTER - indent);
        let value = Text { weight: 0.55, ..Text::new(value, left + Vec2::X * indent, size, TEXT) };
        hud.top.texts.extend([Text::new(*name, left, SIZE, MUTED_TEXT), value]);
    }

    controls(hud, row(4), width, report);
}

fn heading(hud: &mut Frame, left: Vec2, width: f32, Report { frame, status, .. }: &Report) {
    let choice = status.choice;
    let hint = choice.next.map(|next| (format!("O: {next}"), GOLD));
    let mut right = left + Vec2::X * width;
    for (text, colour) in
        hint.into_iter().chain([(format!("{}: {}", choice.kind, choice.name), MUTED_TEXT)])
    {
        let taken = text_width(&text, SIZE, Text::REGULAR) + GUTTER;
        hud.top.texts.push(Text { align: Align::Right, ..Text::new(text, right, SIZE, colour) });
        right.x -= taken;
    }
    let size = size_to_fit(&frame.caption.title, 22.0, 1.0, right.x - left.x);
    hud.top.texts.push(Text { weight: 1.0, ..Text::new(&frame.caption.title, left, size, TEXT) });
}

fn controls(hud: &mut Frame, mut pen: Vec2, width: f32, Report { status, .. }: &Report) {
    let listed = || status.controls.iter().chain([&("H", "help")]);
    let line = String::from_iter(listed().map(|(keys, does)| format!("{keys} {does}    ")));
    let size = size_to_fit(line.trim_end(), SIZE, 0.55, width);
    for (keys, does) in listed() {
        for (text, gap, weight, colour) in
            [(keys, " ", 0.55, TEXT), (does, "    ", Text::REGULAR, MUTED_TEXT)]
        {
            hud.top.texts.push(Text { weight, ..Text::new(*text, pen, size, colour) });
            pen.x += text_width(&format!("{text}{gap}"), size, weight);
        }
    }
}
