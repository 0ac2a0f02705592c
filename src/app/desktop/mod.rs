//! What only a desktop has: its event loop, and pictures with no window.

mod offscreen;
mod unsaved;
mod window;

pub use offscreen::OffscreenRenderer;
pub use window::{Options, open};
