//! The window's side of editing: the tool in hand, and the stroke that it is making.

use glam::Vec2;

use super::action::Action;
use crate::lab::sim::{Input, PanelKind, Report};
use crate::model::frame::Layer;
use crate::scenes::{Edit, Editable, Tool};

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

#[derive(Default)]
pub struct Editor {
    /// `None` while it is closed.
    tool: Option<Tool>,
    stroke: Option<Edit>,
}

/// The scene that a report shows, if that can be edited.
pub fn editable(report: &Report) -> Option<&dyn Editable> {
    report.lab.as_ref().filter(|lab| lab.kind == PanelKind::Run)?.params.editable()
}

impl Editor {
    pub fn tool(&self) -> Option<Tool> {
        self.tool
    }

    /// `None` closes it.
    pub fn choose(&mut self, tool: Option<Tool>) {
        (self.tool, self.stroke) = (tool, None);
    }

    pub fn toggle(&mut self) {
        self.choose(self.tool.is_none().then_some(Tool::ALL[0]));
    }

    pub fn next_tool(&mut self) {
        self.choose(self.tool.map(|tool| Tool::ALL[(tool as usize + 1) % Tool::ALL.len()]));
    }

    pub fn is_dragging(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn press(&mut self, pointer: Pointer) {
        self.stroke = self.tool.map(|tool| click(tool, pointer));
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
        self.stroke.take().map(|edit| Action::Send(Input::Edit(edit)))
    }

    pub fn cancel(&mut self) {
        self.stroke = None;
    }

    /// Erases what is under the mouse, whichever tool is in hand.
    pub fn erase(&self, pointer: Pointer) -> Option<Input> {
        self.tool.map(|_| Input::Edit(click(Tool::Erase, pointer)))
    }

    /// What to draw over the scene, if it is open.
    pub fn marks(&self, scene: &dyn Editable, pointer: Pointer) -> Option<Layer> {
        let (hover, mut layer) = (click(self.tool?, pointer), Layer::default());
        match self.stroke.as_ref().filter(|stroke| stroke.points.len() > 1) {
            Some(stroke) => scene.draw_preview(stroke, &mut layer),
            None => scene.draw_handles(&hover, &mut layer),
        }
        Some(layer)
    }
}

fn click(tool: Tool, Pointer { at, reach }: Pointer) -> Edit {
    Edit { tool, points: vec![at], reach }
}
