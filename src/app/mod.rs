//! The window, and pictures that look like it.

mod action;
mod camera;
mod compose;
mod editor;
mod figure;
mod file_watch;
mod files;
mod gif_export;
mod gif_writer;
mod keys;
mod messages;
mod pacing;
mod picture;
mod slow_work;
mod ui;
mod unsaved;
mod viewer;
mod visibility;
mod window;

pub use file_watch::FileWatch;
pub use gif_writer::{GifWriter, frame_stride};
pub use picture::{OffscreenRenderer, write_png};
pub use window::{Options, open};
