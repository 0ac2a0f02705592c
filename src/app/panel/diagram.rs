//! A machine of two states: the live one filled, and the way that it last went lit.

use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::style::{self, BODY, GOLD, INK, QUIET_INK, SMALL};
use crate::frame::Machine;

const HEIGHT: f32 = 78.0;
const STATE: egui::Vec2 = vec2(72.0, 44.0);

pub fn show(ui: &mut Ui, machine: &Machine) {
    let (area, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let reach = (area.rect.width() - STATE.x) * 0.5 - 2.0;
    for (index, way) in [(0, 1.0), (1, -1.0)] {
        let (name, colour) = machine.states[index];
        let (colour, is_live) = (style::colour(colour), machine.live == index);
        let state = Rect::from_center_size(area.rect.center() - vec2(reach * way, 0.0), STATE);
        let (fill, ink) = if is_live { (colour, Color32::BLACK) } else { (style::WELL, INK) };
        painter.rect(state, 12.0, fill, Stroke::new(2.0, colour), StrokeKind::Inside);
        painter.text(
            state.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(BODY + 1.5),
            ink,
        );

        let Some(cause) = machine.exits[index] else { continue };
        let was_last = machine.has_switched && !is_live;
        let stroke = if was_last { Stroke::new(2.5, GOLD) } else { Stroke::new(1.5, QUIET_INK) };
        let middle = area.rect.center() - vec2(0.0, 9.0 * way);
        let half = vec2((reach - STATE.x * 0.5 - 4.0) * way, 0.0);
        let tip = middle + half;
        for from in [middle - half, tip - vec2(9.0 * way, 5.0), tip - vec2(9.0 * way, -5.0)] {
            painter.line_segment([from, tip], stroke);
        }
        let at = middle - vec2(0.0, 15.0 * way);
        painter.text(
            at,
            Align2::CENTER_CENTER,
            cause,
            FontId::proportional(SMALL + 0.5),
            stroke.color,
        );
    }
}
