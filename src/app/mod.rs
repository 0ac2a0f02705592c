//! The window, and pictures that look like it.

mod camera;
mod hud;
mod keys;
mod pacing;
mod picture;
mod viewer;
mod window;

pub use picture::{Photographer, write_png};
pub use window::open;
