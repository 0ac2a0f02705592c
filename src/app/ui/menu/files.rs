//! The page that opens a file: a recent one, an unsaved drawing, or any in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Button, Ui};

use crate::app::action::Action;
use crate::app::files;
use crate::app::ui::style::{CORAL, SKY, muted};
use crate::lab::maps;

/// Of one list. More would make each frame slow.
const MAX_ROWS: usize = 300;

/// It is read as it is opened, and not in every frame.
pub struct FilesPage {
    recent: Vec<PathBuf>,
    unsaved: Vec<PathBuf>,
    folder: PathBuf,
    /// Its scenarios and maps, and then its folders, or why it cannot be read.
    entries: Result<[Vec<PathBuf>; 2], String>,
}

impl FilesPage {
    pub fn read() -> Self {
        let folder = std::env::current_dir().unwrap_or_default();
        Self {
            recent: files::recent(),
            unsaved: files::unsaved_drawings(),
            entries: entries(&folder),
            folder,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let mut files = |ui: &mut Ui, paths: &[PathBuf], name: &dyn Fn(usize, &Path) -> String| {
            actions.extend(list(ui, paths, name).map(Action::Open));
        };
        if !self.unsaved.is_empty() {
            ui.colored_label(SKY, "Drawings that a window closed on, the newest first");
            files(ui, &self.unsaved, &|index, _| format!("Unsaved drawing {}", index + 1));
        }
        if !self.recent.is_empty() {
            ui.colored_label(SKY, "Recent");
            files(ui, &self.recent, &|_, path| {
                path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
            });
        }
        ui.colored_label(SKY, format!("In {}", self.folder.display()));
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let inner = match &self.entries {
            Ok([scenarios, folders]) => {
                if scenarios.is_empty() {
                    ui.label(muted(
                        "There is no scenario or map here. You can also drop one on the window.",
                    ));
                }
                files(ui, scenarios, &|_, path| name(path));
                list(ui, folders, &|_, path| name(path) + "/")
            }
            Err(problem) => {
                ui.colored_label(CORAL, problem);
                None
            }
        };
        let outer = self.folder.parent().filter(|_| ui.button("Up one folder").clicked());
        if let Some(folder) = inner.or(outer.map(PathBuf::from)) {
            (self.entries, self.folder) = (entries(&folder), folder);
        }
    }
}

/// Returns the one that was clicked.
fn list(ui: &mut Ui, paths: &[PathBuf], name: &dyn Fn(usize, &Path) -> String) -> Option<PathBuf> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for (index, path) in paths.iter().enumerate().take(MAX_ROWS) {
            if ui.add(Button::new(name(index, path))).clicked() {
                clicked = Some(path.clone());
            }
        }
        if let more @ 1.. = paths.len().saturating_sub(MAX_ROWS) {
            ui.label(muted(format!("and {more} more")));
        }
    });
    ui.add_space(10.0);
    clicked
}

fn entries(folder: &Path) -> Result<[Vec<PathBuf>; 2], String> {
    let all =
        fs::read_dir(folder).map_err(|error| format!("It cannot be read: {error}"))?.flatten();
    let mut paths = Vec::from_iter(
        all.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b".")).map(|it| it.path()),
    );
    paths.sort();
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|it| it.is_dir());
    files.retain(|path| {
        let has = |ending: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        has("toml") || maps::ENDINGS.into_iter().any(has)
    });
    Ok([files, folders])
}
