//! The window's side of editing: the tool in hand, and the stroke that it is making.

use glam::Vec2;

use super::action::Action;
use crate::lab::sim::{Input, PanelKind, Report};
use crate::model::frame::Layer;
use crate::scenes::{Edit, Editable, Tool, ToolSettings};

/// The mouse may slip by this share of its reach during a click.
const CLICK_SLIP: f32 = 0.4;
/// A longer stroke only moves its last point.
const MAX_POINTS: usize = 5000;

/// Where the mouse is in the world, and how far it may miss something by.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub at: Vec2,
    pub reach: f32,
}

pub struct Editor {
    is_open: bool,
    settings: ToolSettings,
    stroke: Option<Edit>,
    /// Those of a polygon that is not yet closed.
    corners: Vec<Vec2>,
}

impl Default for Editor {
    fn default() -> Self {
        let settings = ToolSettings { snaps: true, ..ToolSettings::default() };
        Self { is_open: false, settings, stroke: None, corners: Vec::new() }
    }
}

/// The scene that a report shows, if that can be edited.
pub fn editable(report: &Report) -> Option<&dyn Editable> {
    report.lab.as_ref().filter(|lab| lab.kind == PanelKind::Run)?.params.editable()
}

impl Editor {
    /// `None` while it is closed.
    pub fn settings(&self) -> Option<ToolSettings> {
        self.is_open.then_some(self.settings)
    }

    /// `None` closes it.
    pub fn choose(&mut self, settings: Option<ToolSettings>) {
        if self.settings().map(|it| it.tool) != settings.map(|it| it.tool) {
            self.cancel();
        }
        (self.is_open, self.settings) = (settings.is_some(), settings.unwrap_or(self.settings));
    }

    pub fn toggle(&mut self) {
        self.choose((!self.is_open).then_some(ToolSettings {
            tool: Tool::ALL[0],
            group: 0,
            ..self.settings
        }));
    }

    pub fn next_tool(&mut self) {
        let tool = Tool::ALL[(self.settings.tool as usize + 1) % Tool::ALL.len()];
        self.choose(self.settings().map(|it| ToolSettings { tool, ..it }));
    }

    /// Whether a polygon has been begun.
    pub fn has_corners(&self) -> bool {
        !self.corners.is_empty()
    }

    pub fn is_dragging(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn press(&mut self, pointer: Pointer) {
        self.stroke = self.settings().map(|it| click(it, pointer));
    }

    pub fn move_to(&mut self, Pointer { at, .. }: Pointer) {
        let Some(Edit { points, reach, .. }) = &mut self.stroke else { return };
        if points.len() > 1 || points[0].distance(at) > *reach * CLICK_SLIP {
            points.truncate(MAX_POINTS - 1);
            points.push(at);
        }
    }

    /// An edit is made only now, so that it is one event and one undo.
    pub fn release(&mut self) -> Option<Action> {
        let mut edit = self.stroke.take()?;
        if edit.settings.tool == Tool::Polygon {
            // A drag is a side, from one corner to the next.
            let (first, last) = (edit.points[0], edit.points[edit.points.len() - 1]);
            edit.points = self
                .add_corner(first, edit.reach)
                .or_else(|| (first != last).then(|| self.add_corner(last, edit.reach))?)?;
        }
        Some(Action::Send(Input::Edit(edit)))
    }

    /// Gives the polygon, if this closes it: on its first corner, or by a double click on its last.
    fn add_corner(&mut self, at: Vec2, reach: f32) -> Option<Vec<Vec2>> {
        let is_on = |corner: Option<&Vec2>| corner.is_some_and(|it| it.distance(at) < reach * 1.5);
        if !is_on(self.corners.first()) && !is_on(self.corners.last()) {
            self.corners.push(at);
        } else if self.corners.len() > 2 {
            return Some(std::mem::take(&mut self.corners));
        }
        None
    }

    pub fn cancel(&mut self) {
        (self.stroke, self.corners) = (None, Vec::new());
    }

    /// Erases what is under the mouse, whichever tool is in hand.
    pub fn erase(&self, pointer: Pointer) -> Option<Input> {
        self.settings()
            .map(|it| Input::Edit(click(ToolSettings { tool: Tool::Erase, ..it }, pointer)))
    }

    /// What to draw over the scene, if it is open.
    pub fn marks(&self, scene: &dyn Editable, pointer: Pointer) -> Option<Layer> {
        let (hover, mut layer) = (click(self.settings()?, pointer), Layer::default());
        match self.stroke.as_ref().filter(|stroke| stroke.points.len() > 1) {
            _ if hover.settings.tool == Tool::Polygon => {
                let pressed = self.stroke.iter().map(|it| it.points[0]);
                let points =
                    self.corners.iter().copied().chain(pressed).chain([pointer.at]).collect();
                scene.draw_preview(&Edit { points, ..hover }, &mut layer);
            }
            Some(stroke) => scene.draw_preview(stroke, &mut layer),
            None => scene.draw_handles(&hover, &mut layer),
        }
        Some(layer)
    }
}

fn click(settings: ToolSettings, Pointer { at, reach }: Pointer) -> Edit {
    Edit { settings, points: vec![at], reach }
}
