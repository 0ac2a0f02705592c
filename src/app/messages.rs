//! The one message that a window shows at a time, and for how long.

use std::io::Write;

use web_time::{Duration, Instant};

use crate::lab::sim::{Message, PostedMessage};

const NOTE_TIME: Duration = Duration::from_secs(3);
const WARNING_TIME: Duration = Duration::from_secs(8);
/// A long message stays for this much a letter, up to so many.
const LETTER_TIME: Duration = Duration::from_millis(50);
const MAX_LETTERS: usize = 200;

#[derive(Default)]
pub struct Messages {
    shown: Option<(Message, Instant)>,
    /// The number of the last posted message that was shown.
    last_number: Option<u64>,
}

impl Messages {
    pub fn show(&mut self, message: Message) {
        let time = if message.is_warning { WARNING_TIME } else { NOTE_TIME };
        let to_read = LETTER_TIME * message.text.len().min(MAX_LETTERS) as u32;
        self.show_for(message, time.max(to_read));
    }

    pub fn show_for(&mut self, message: Message, time: Duration) {
        log(&message);
        self.shown = Some((message, Instant::now() + time));
    }

    pub fn observe(&mut self, PostedMessage { number, message }: &PostedMessage) {
        if self.last_number.replace(*number) != Some(*number) {
            self.show(message.clone());
        }
    }

    /// The current message, and when it expires.
    pub fn at(&self, now: Instant) -> Option<&(Message, Instant)> {
        self.shown.as_ref().filter(|&&(_, until)| now < until)
    }
}

/// A warning also goes to the terminal, where it stays.
pub fn log(message: &Message) {
    if message.is_warning {
        let _ = writeln!(std::io::stderr(), "warning: {}", message.text);
    }
}
