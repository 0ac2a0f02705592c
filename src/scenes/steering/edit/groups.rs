//! The tools that say where a group starts, and where it goes.

use glam::Vec2;

use super::snap::Snap;
use crate::model::frame::Rect;
use crate::model::params::{Change, Field, GROUPS, Parameters, Value};
use crate::scenes::steering::behaviours::Behaviour;
use crate::scenes::steering::config::SteeringConfig;
use crate::scenes::steering::params::SteeringParams;
use crate::scenes::steering::ranges::AMOUNT;
use crate::scenes::{BEHAVIOUR, COUNT, Edit, Tool};

const NEW_COUNT: u32 = 30;
/// A clicked start gives each vehicle a square of this many radii across.
const ROOM_RADII: f32 = 4.0;

/// The square that a group's vehicles start in, if they start in one.
pub fn start_of(params: &SteeringParams) -> Option<Rect> {
    let is_square = params.start_spread > 0.0 && params.start_circle == 0.0;
    is_square.then(|| Rect::around(params.start_centre, Vec2::splat(2.0 * params.start_spread)))
}

/// The parameters of the group that `edit` is for. A new one begins with the scene's.
fn params_for(config: &SteeringConfig, edit: &Edit) -> SteeringParams {
    let new = || SteeringParams { count: NEW_COUNT, ..config.params.clone() };
    config.populations().into_iter().nth(edit.settings.group).unwrap_or_else(new)
}

/// The square that `edit` would give it.
pub fn drawn_start(config: &SteeringConfig, edit: &Edit, snap: &Snap) -> Rect {
    let [from, to] =
        [edit.points[0], edit.points[edit.points.len() - 1]].map(|it| snap.point(it, None));
    if from != to {
        let side = (to - from).abs().max_element();
        return Rect::around(from + (to - from).signum() * side * 0.5, Vec2::splat(side));
    }
    let params = params_for(config, edit);
    let roomy = || {
        snap.round(Vec2::splat(
            ((params.count as f32).sqrt() * params.vehicle_radius * ROOM_RADII).max(edit.reach),
        ))
    };
    Rect::around(from, start_of(&params).map_or_else(roomy, |it| it.size()))
}

pub fn changes(config: &SteeringConfig, edit: &Edit, snap: &Snap) -> Result<Vec<Change>, String> {
    let (params, mut names) =
        (params_for(config, edit), Vec::from_iter(config.groups().into_iter().map(String::from)));
    let mut sets = Vec::<(String, Value)>::new();
    // The first new group makes a group of the vehicles that there are, too.
    let wanted = edit.settings.group.min(names.len().max(1));
    while wanted > 0 && names.len() <= wanted {
        let is_free = |name: &String| config.index_of(name).is_none() && !names.contains(name);
        let name =
            (names.len() + 1..).map(|it| format!("group-{it}")).find(is_free).unwrap_or_default();
        let is_first = names.is_empty();
        sets.push((
            format!("{GROUPS}.{name}.{COUNT}"),
            if is_first { config.params.count } else { NEW_COUNT }.into(),
        ));
        names.push(name);
    }
    let prefix = names.get(wanted).map_or_else(String::new, |name| format!("{GROUPS}.{name}."));
    let mut set = |key: &str, value: Value| sets.push((format!("{prefix}{key}"), value));
    if edit.settings.tool == Tool::Start {
        let square = drawn_start(config, edit, snap);
        set("start.centre", square.centre().write(&AMOUNT));
        set("start.spread", (square.size().x * 0.5).max(0.01).write(&AMOUNT));
        if params.start_circle > 0.0 {
            set("start.circle", 0.into());
        }
    } else {
        set("target", snap.point(edit.points[edit.points.len() - 1], None).write(&AMOUNT));
        if !params.behaviour.has(Behaviour::Navigate) {
            set(BEHAVIOUR, Behaviour::Navigate.word().into());
        }
    }
    sets.iter().map(|(key, value)| config.change(key, value)).collect()
}
