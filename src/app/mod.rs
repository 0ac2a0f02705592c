//! The window, and pictures that look like it.

mod action;
mod animation;
mod camera;
mod files;
mod hud;
mod keys;
mod lookout;
mod messages;
mod pacing;
mod panel;
mod picture;
mod rates;
mod recorder;
mod viewer;
mod visibility;
mod window;

pub use animation::{Animation, frame_stride};
pub use picture::{Photographer, write_png};
pub use recorder::Recorder;
pub use window::open;
