//! Whether the window can be seen. No two systems say so in the same way.

use web_time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::window::Window;

/// How long a frame that was asked for may take to come, and how often X11 is asked.
const TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Visibility {
    /// macOS says this of a minimised window, and X11 of one that is covered.
    is_occluded: bool,
    /// Windows makes a minimised window 0 × 0.
    is_empty: bool,
    /// X11 takes the focus away, and has to be polled for the rest.
    is_minimised: bool,
    has_focus: bool,
    last_asked: Option<Instant>,
    /// Wayland only stops calling for frames.
    frame_overdue_at: Option<Instant>,
}

impl Visibility {
    pub fn observe(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(size) => self.is_empty = size.width.min(size.height) == 0,
            WindowEvent::Focused(has_focus) => self.has_focus = has_focus,
            WindowEvent::RedrawRequested => self.frame_overdue_at = None,
            _ => {}
        }
        // Any of these may mean that the window is restored. If it is not, the next poll finds that
        // out.
        if matches!(
            event,
            WindowEvent::RedrawRequested
                | WindowEvent::Focused(true)
                | WindowEvent::Occluded(false)
        ) {
            self.is_minimised = false;
        }
    }

    /// Call it when a frame is due. Returns when to look again, if that frame has not come.
    pub fn ask_for_frame(&mut self, window: &Window, now: Instant) -> Option<Instant> {
        if !self.has_focus && self.last_asked.is_none_or(|asked| now > asked + TIMEOUT) {
            (self.is_minimised, self.last_asked) = (window.is_minimized() == Some(true), Some(now));
        }
        if self.is_hidden(now) {
            return None;
        }
        window.request_redraw();
        Some(*self.frame_overdue_at.get_or_insert(now + TIMEOUT))
    }

    pub fn is_hidden(&self, now: Instant) -> bool {
        let is_overdue = self.frame_overdue_at.is_some_and(|overdue| now >= overdue);
        self.is_occluded || self.is_empty || self.is_minimised || is_overdue
    }
}
