//! What each part of the panel is handed: the run to show, and the means to change it.

use super::field::TextFields;
use crate::app::action::Action;
use crate::app::ui::state::WindowState;
use crate::lab::sim::{Command, Input, PanelData};
use crate::model::params::{Declaration, Value};

pub struct PanelContext<'a> {
    pub lab: &'a PanelData,
    pub view_state: WindowState<'a>,
    pub typing: &'a mut TextFields,
    /// A slider's value that the run does not have yet. Without it the slider would spring back.
    pub draft: &'a mut Option<(&'static str, Value)>,
    /// The group whose own values are shown, in place of the scene's.
    pub group: &'a mut Option<String>,
    pub actions: &'a mut Vec<Action>,
}

impl PanelContext<'_> {
    pub fn value(&self, declaration: &Declaration) -> Value {
        match &self.draft {
            Some((key, value)) if *key == declaration.key => value.clone(),
            _ => self.run_value(declaration),
        }
    }

    /// The value that the run has.
    pub fn run_value(&self, declaration: &Declaration) -> Value {
        let setting = self.lab.params.setting(&declaration.key_in(self.group.as_deref()));
        setting.expect("only a group that the run has is shown").value().clone()
    }

    pub fn tune(&mut self, declaration: &Declaration, value: Value) {
        self.actions
            .push(Action::Send(Input::Tune(declaration.key_in(self.group.as_deref()), value)));
    }

    pub fn warn(&mut self, text: &'static str) {
        self.actions.push(Action::Warn(text));
    }

    pub fn command(&mut self, command: Command) {
        self.actions.push(Action::command(command));
    }
}
