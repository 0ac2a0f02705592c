//! The page that saves the run, a picture or a GIF.

use egui::Ui;
use glam::UVec2;

use crate::app::action::Action;
use crate::app::host::{IS_PAGE, SAVES_IN};
use crate::app::ui::state::WindowState;
use crate::app::ui::style::{SKY, chip, muted};
use crate::model::frame::Theme;

const SIZES: [UVec2; 3] = [UVec2::new(800, 600), UVec2::new(1280, 800), UVec2::new(1920, 1080)];

pub fn show(ui: &mut Ui, state: WindowState, actions: &mut Vec<Action>) {
    let mut button = |ui: &mut Ui, text: &str, hint: &str, action| {
        ui.horizontal_wrapped(|ui| {
            actions.extend(ui.button(text).clicked().then_some(action));
            ui.label(muted(hint));
        });
    };
    ui.colored_label(SKY, "The run");
    ui.label("The file has all that you have set, drawn and pressed. It opens on this moment. From there R plays it from the start, and N begins a new run of the scene as you left it.");
    ui.label(muted(format!("Each file is saved {SAVES_IN}.")));
    button(ui, "Save the run", if IS_PAGE { "" } else { "Ctrl S" }, Action::SaveRun);
    ui.add_space(16.0);

    ui.colored_label(SKY, "A figure");
    ui.label("It has the view that is on, and the reason of any agent that you have clicked.");
    let mut figure = state.figure;
    choose(
        ui,
        &mut figure.style.theme,
        [(Theme::Dark, "Dark".into()), (Theme::Light, "Light".into())],
    );
    choose(
        ui,
        &mut figure.style.is_bare,
        [(false, "With its caption".into()), (true, "Bare".into())],
    );
    let sizes = SIZES.map(|it| (Some(it), format!("{} × {}", it.x, it.y)));
    choose(ui, &mut figure.size, [(None, "Usual size".into())].into_iter().chain(sizes));
    ui.add_space(8.0);
    button(ui, "Save a picture", "C", Action::SavePicture);
    let (text, hint, action) = gif_button(state);
    button(ui, text, hint, action);
    actions.extend((figure != state.figure).then_some(Action::ChooseFigure(figure)));
}

fn choose<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    ui.horizontal_wrapped(|ui| {
        for (choice, name) in choices {
            if chip(ui, *chosen == choice, &name).clicked() {
                *chosen = choice;
            }
        }
    });
}

/// Its text, its hint and what it does.
pub fn gif_button(state: WindowState) -> (&'static str, &'static str, Action) {
    match state.gif_start {
        None => ("Begin a GIF", "At this tick: Shift C", Action::MarkGif),
        Some(start) if start < state.report.status.tick => {
            ("End the GIF", "Save it up to this tick: Shift C", Action::MarkGif)
        }
        Some(_) => ("Drop the GIF", "Go on to its last tick, or give it up", Action::CancelGif),
    }
}
