//! The help: how what is on works, the eight keys that matter, and then the rest by their use.

use egui::{Context, Grid, RichText, ScrollArea, Ui};

use super::style::{self, GOLD, MUTED_TEXT, SKY, SMALL, TEXT};
use crate::app::host::IS_PAGE;
use crate::lab::sim::{Report, Status};

/// Which windows have a key.
#[derive(Clone, Copy)]
enum Has {
    Any,
    Menu,
    Seed,
    /// Not those of a comparison or of tracks.
    Lab,
    /// The same, and not a page.
    DesktopLab,
    Desktop,
}

type Row = (&'static str, &'static str, Has);

const FIRST: [Row; 8] = [
    ("1 to 0", "choose a behaviour or a game", Has::Menu),
    ("W A S D", "move the target, or Pacman", Has::Lab),
    ("Click", "see why an agent acts", Has::Lab),
    ("Y", "put the original beside ours", Has::Lab),
    ("Space", "pause", Has::Any),
    ("R", "start again", Has::Any),
    ("Tab", "examples, lessons and files", Has::Lab),
    ("P", "the panel, with every parameter", Has::Any),
];

const GROUPS: [(&str, &[Row]); 3] = [
    (
        "Time",
        &[
            ("− and =", "slower, faster", Has::Any),
            (", and .", "a tick back, or on", Has::Any),
            ("Shift , or .", "5 s back, or on", Has::Any),
            ("J, K", "last, next decision", Has::Lab),
            ("I", "pause at each", Has::Lab),
            ("B", "both futures", Has::Lab),
        ],
    ),
    (
        "View",
        &[
            ("Wheel", "zoom", Has::Any),
            ("Drag", "pan", Has::Any),
            ("Z", "the whole stage", Has::Any),
            ("F", "follow the agent", Has::Lab),
            ("V", "overlays", Has::Any),
            ("M", "full screen", Has::Any),
        ],
    ),
    (
        "Runs",
        &[
            ("Ctrl S", "save", Has::DesktopLab),
            ("C", "save a picture", Has::Any),
            ("Shift C", "begin, end a GIF", Has::Lab),
            ("Ctrl Z", "undo", Has::Lab),
            ("N", "a new seed", Has::Seed),
            ("Esc", "close, then quit", Has::Desktop),
        ],
    ),
];

/// Says whether it stays open.
pub fn show(context: &Context, Report { frame, status, .. }: &Report) -> bool {
    let caption = &frame.caption;
    let own = Vec::from_iter(status.controls.iter().map(|&(keys, does)| (keys, does, Has::Any)));
    let groups = Vec::from_iter(
        GROUPS.into_iter().chain((!own.is_empty()).then_some(("This scene", &own[..]))),
    );
    style::dialog(context, "Help", 880.0, |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            ui.columns(2, |columns| {
                columns
                    .iter_mut()
                    .zip(FIRST.chunks(4))
                    .for_each(|(ui, rows)| keys(ui, rows, status, (19.0, TEXT)));
            });
            ui.separator();
            ui.colored_label(SKY, &caption.title);
            ui.label(if caption.help.is_empty() { &caption.about } else { caption.help });
            ui.separator();
            ui.columns(groups.len(), |columns| {
                for (ui, (heading, rows)) in columns.iter_mut().zip(groups) {
                    ui.colored_label(SKY, heading);
                    keys(ui, rows, status, (SMALL, MUTED_TEXT));
                }
            });
        });
    })
}

fn keys(ui: &mut Ui, rows: &[Row], status: &Status, (size, ink): (f32, egui::Color32)) {
    let works = |has| match has {
        Has::Any => true,
        Has::Menu => status.has_menu,
        Has::Seed => status.seed.is_some(),
        Has::Lab => status.has_lab,
        Has::DesktopLab => status.has_lab && !IS_PAGE,
        Has::Desktop => !IS_PAGE,
    };
    Grid::new(rows[0].0).min_col_width(size * 4.6).min_row_height(size * 1.3).show(ui, |ui| {
        for &(keys, does, _) in rows.iter().filter(|&&(.., has)| works(has)) {
            ui.label(RichText::new(keys).size(size).color(GOLD));
            ui.label(RichText::new(does).size(size).color(ink));
            ui.end_row();
        }
    });
}
