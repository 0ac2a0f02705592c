//! The program in a page: its event loop, and what the scripts in assets/web can ask of it.

mod event_loop;
mod jobs;
mod lab;
mod text;
mod touch;

/// Makes a panic an error that the page can show.
pub fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
