//! A value that can be typed over.
//!
//! It opens on a double click, so that no single click anywhere takes the keys from the scene.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Key, RichText, TextEdit, Ui};

use crate::app::ui::style::{GOLD, INSET, TEXT};

/// The one field that is open, if any is.
#[derive(Default)]
pub struct TextFields(Option<Open>);

struct Open {
    key: &'static str,
    text: String,
    is_new: bool,
    was_drawn: bool,
}

impl TextFields {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Closes a field that is no longer drawn, which would otherwise keep the keyboard.
    pub fn end_frame(&mut self) {
        self.0.take_if(|open| !std::mem::take(&mut open.was_drawn));
    }

    /// Shows `text`, and returns what has been typed in its place once that is finished.
    pub fn field(
        &mut self,
        ui: &mut Ui,
        key: &'static str,
        text: &str,
        stands_out: bool,
    ) -> Option<String> {
        let Some(open) = self.0.as_mut().filter(|open| open.key == key) else {
            let shown = RichText::new(text).color(if stands_out { GOLD } else { TEXT });
            let button = ui.add(Button::new(shown).fill(INSET).truncate());
            if button.on_hover_text("Double-click to type a value").double_clicked() {
                self.0 = Some(Open { key, text: text.into(), is_new: true, was_drawn: true });
            }
            return None;
        };
        open.was_drawn = true;
        let id = Id::new(("field", key));
        let mut edit = TextEdit::singleline(&mut open.text).id(id).desired_width(110.0).show(ui);
        if std::mem::take(&mut open.is_new) {
            let everything = CCursorRange::two(CCursor::new(0), CCursor::new(text.len()));
            edit.state.cursor.set_char_range(Some(everything));
            edit.state.store(ui.ctx(), id);
            edit.response.request_focus();
        }
        let closed = self.0.take_if(|_| !ui.memory(|memory| memory.has_focus(id)))?;
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        Some(closed.text).filter(|typed| !is_cancelled && typed != text)
    }
}
