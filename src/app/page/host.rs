//! What a browser gives a window. It takes the place of `app/host.rs`, which says what each item is.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, TryRecvError};

use wasm_bindgen::prelude::wasm_bindgen;
use web_time::{Duration, Instant};

pub const IS_PAGE: bool = true;

pub const SAVES_IN: &str = "as a download";

/// How long background work may take of one frame.
const TURN: Duration = Duration::from_millis(12);

#[wasm_bindgen(raw_module = "./download.js")]
extern "C" {
    /// Returns the name that it was given.
    fn download(extension: &str, bytes: Vec<u8>) -> String;
}

pub fn save(
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| download(extension, bytes))
}

pub fn poll<T>(answer: &Receiver<T>) -> Result<T, TryRecvError> {
    answer.try_recv()
}

/// With no thread, it works only while it is asked for an item.
pub struct Background<T>(Box<dyn Iterator<Item = Option<T>>>);

impl<T> Background<T> {
    pub fn start(_: &str, steps: impl Iterator<Item = Option<T>> + 'static) -> io::Result<Self> {
        Ok(Self(Box::new(steps.fuse())))
    }

    pub fn try_recv(&mut self) -> Result<T, TryRecvError> {
        let began = Instant::now();
        let step = self.0.find(|it| it.is_some() || began.elapsed() > TURN);
        step.ok_or(TryRecvError::Disconnected)?.ok_or(TryRecvError::Empty)
    }

    pub fn recv(&mut self) -> Option<T> {
        self.0.find_map(|it| it)
    }
}
