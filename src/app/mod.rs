//! The window, and pictures that look like it.

mod action;
mod camera;
mod compose;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod editor;
mod figure;
mod file_watch;
mod files;
mod gif_export;
mod gif_writer;
#[cfg_attr(target_family = "wasm", path = "page/host.rs")]
mod host;
mod keys;
mod messages;
#[cfg(any(test, target_family = "wasm"))]
mod overdraw;
mod pacing;
#[cfg(target_family = "wasm")]
mod page;
mod picture;
mod slow_work;
mod ui;
mod viewer;
mod visibility;

#[cfg(not(target_family = "wasm"))]
pub use desktop::{OffscreenRenderer, Options, open};
pub use file_watch::FileWatch;
pub use gif_writer::{GifWriter, frame_stride};
#[cfg(target_family = "wasm")]
pub use page::throw_panics;
pub use picture::write_png;
