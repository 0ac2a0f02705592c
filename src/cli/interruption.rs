//! Ctrl-C, for the commands that have something to save first.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::failure::Failure;

/// A flag that Ctrl-C, or a request to end, sets in place of ending the program.
pub fn interruption() -> Result<Arc<AtomicBool>, Failure> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone())
            .map_err(|error| Failure::Failed(format!("cannot listen for Ctrl-C: {error}")))?;
    }
    Ok(flag)
}
