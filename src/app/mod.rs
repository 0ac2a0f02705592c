//! The window, and pictures that look like it.

mod action;
mod camera;
mod diagram;
mod editor;
mod file_watch;
mod files;
mod gif_export;
mod gif_writer;
mod hud;
mod keys;
mod messages;
mod pacing;
mod panel;
mod picture;
mod slow_work;
mod unsaved;
mod viewer;
mod visibility;
mod window;

pub use file_watch::FileWatch;
pub use gif_writer::{GifWriter, frame_stride};
pub use picture::{OffscreenRenderer, write_png};
pub use window::{Options, open};
