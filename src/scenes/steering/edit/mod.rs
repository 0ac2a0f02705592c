//! Turns the use of a tool of the editor into changes of parameters.

mod groups;
mod lists;
mod marks;
mod parts;
mod snap;
#[cfg(test)]
mod tests;
mod tools;

use lists::list_edits;
use snap::Snap;

use super::behaviours::Behaviour;
use super::config::SteeringConfig;
use super::level::door_toggled;
use super::params::SteeringParams;
use crate::model::frame::Layer;
use crate::model::params::{Change, Parameters};
use crate::scenes::{Edit, Editable, SceneConfig, Tool};

pub const SWITCHES: [Behaviour; 2] = [Behaviour::Avoid, Behaviour::Path];

impl SteeringConfig {
    fn snap(&self, edit: &Edit) -> Snap<'_> {
        Snap::new(&self.params, self.space().area(), edit)
    }
}

impl Editable for SteeringConfig {
    fn edited(&self, edit: &Edit) -> Result<Vec<Change>, String> {
        if edit.settings.tool.is_for_group() {
            return groups::changes(self, edit, &self.snap(edit));
        } else if let (Tool::Door, &[at]) = (edit.settings.tool, &edit.points[..])
            && let Some(toggled) = door_toggled(&self.params, at, edit.reach)
        {
            return Ok(vec![toggled]);
        }
        let (before, after) = (&self.params, &tools::edited(&self.params, edit, &self.snap(edit)));
        let (old, path) = (&before.behaviours.path, &after.behaviours.path);
        let closing = (path.is_closed != old.is_closed)
            .then(|| before.change("path.closed", &path.is_closed.into()));
        // Before the doors, so that it never names one that has gone.
        let opening = (after.open_doors != before.open_doors)
            .then(|| before.change("open_doors", &after.open_doors.to_vec().into()));
        let changes = (opening.into_iter())
            .chain(list_edits(before, "obstacles", &before.obstacles, &after.obstacles))
            .chain(list_edits(before, "walls", &before.walls, &after.walls))
            .chain(list_edits(before, "polygons", &before.polygons, &after.polygons))
            .chain(list_edits(before, "doors", &before.doors, &after.doors))
            .chain(list_edits(before, "path.points", &old.points, &path.points));
        changes.chain(closing).collect()
    }

    fn has_drawing_of(&self, other: &dyn SceneConfig) -> bool {
        let drawing = |config: &Self| {
            let SteeringParams { obstacles, walls, polygons, doors, behaviours, .. } =
                config.params.clone();
            // The scene's own target moves in play.
            let goal = |index: usize, it: &SteeringParams| {
                it.target
                    .filter(|_| config.groups.get(index).is_some_and(|it| it.has_own("target")))
            };
            let groups = Vec::from_iter(
                config
                    .populations()
                    .iter()
                    .enumerate()
                    .map(|(index, it)| (groups::start_of(it), goal(index, it))),
            );
            (
                obstacles,
                walls,
                polygons,
                doors,
                behaviours.path.points,
                behaviours.path.is_closed,
                groups,
            )
        };
        Self::of(other).is_some_and(|other| drawing(other) == drawing(self))
    }

    fn draw_handles(&self, edit: &Edit, layer: &mut Layer) {
        marks::draw_handles(self, edit, &self.snap(edit), layer);
    }

    fn draw_preview(&self, edit: &Edit, layer: &mut Layer) {
        marks::draw_preview(self, edit, &self.snap(edit), layer);
    }

    fn switches(&self) -> Vec<(&'static str, bool)> {
        SWITCHES.iter().map(|&it| (it.info().title, self.keyed_mix().has(it))).collect()
    }
}
