//! Turns fingers into the mouse's events. One is its left button, and two pan and zoom.

use glam::DVec2;
use winit::event::{ElementState, MouseButton, Touch, TouchPhase, WindowEvent};

/// How far a finger may move before it is a drag, in CSS pixels.
const SLIP: f64 = 10.0;

#[derive(Default)]
pub struct Fingers {
    /// Each one's id and place. Any past the second is ignored.
    down: Vec<(u64, DVec2)>,
    gesture: Gesture,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    /// One finger that may yet be a tap, a drag or half of a pinch. Or none.
    #[default]
    Undecided,
    Dragging(MouseButton),
    /// One finger is left of two.
    Over,
}

impl Fingers {
    pub fn follow(&mut self, touch: Touch, scale_factor: f64) -> Vec<WindowEvent> {
        let Touch { device_id, phase, location, id, .. } = touch;
        let at = DVec2::new(location.x, location.y);
        let moved =
            |to: DVec2| WindowEvent::CursorMoved { device_id, position: (to.x, to.y).into() };
        let button = |button, state| WindowEvent::MouseInput { device_id, state, button };
        let [press, release] = [ElementState::Pressed, ElementState::Released];
        let release_held = match self.gesture {
            Gesture::Dragging(held) => vec![button(held, release)],
            _ => Vec::new(),
        };
        match (phase, self.down.iter().position(|it| it.0 == id)) {
            (TouchPhase::Started, None) if self.down.is_empty() => {
                (self.down, self.gesture) = (vec![(id, at)], Gesture::Undecided);
                vec![moved(at)]
            }
            (TouchPhase::Started, None) if self.down.len() == 1 => {
                self.down.push((id, at));
                self.gesture = Gesture::Dragging(MouseButton::Middle);
                let begin = vec![moved(self.middle()), button(MouseButton::Middle, press)];
                [release_held, begin].concat()
            }
            (TouchPhase::Moved, Some(index)) if self.down.len() == 2 => {
                let (other, before) = (self.down[1 - index].1, self.down[index].1);
                self.down[index].1 = at;
                let delta = (at.distance(other) / before.distance(other)).ln();
                vec![moved(self.middle()), WindowEvent::PinchGesture { device_id, delta, phase }]
            }
            (TouchPhase::Moved, Some(_)) => match self.gesture {
                Gesture::Undecided if self.down[0].1.distance(at) > SLIP * scale_factor => {
                    self.gesture = Gesture::Dragging(MouseButton::Left);
                    vec![button(MouseButton::Left, press), moved(at)]
                }
                Gesture::Dragging(_) => {
                    self.down[0].1 = at;
                    vec![moved(at)]
                }
                _ => Vec::new(),
            },
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                self.down.remove(index);
                let was = std::mem::replace(&mut self.gesture, Gesture::Over);
                let events = match was == Gesture::Undecided && phase == TouchPhase::Ended {
                    true => [press, release].map(|it| button(MouseButton::Left, it)).into(),
                    false => release_held,
                };
                [events, vec![WindowEvent::CursorLeft { device_id }]].concat()
            }
            _ => Vec::new(),
        }
    }

    fn middle(&self) -> DVec2 {
        self.down[0].1.midpoint(self.down[1].1)
    }
}
