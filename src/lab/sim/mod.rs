//! Running a scenario: tick by tick ([`Run`]), and in real time on a thread ([`SimulationThread`]).

mod clock;
mod decisions;
mod device;
mod diff;
mod difference;
mod drawings;
mod ending;
mod event_decisions;
mod feedback;
mod held_keys;
mod inspected_run;
mod original;
mod other_run;
mod play;
mod playable;
mod plots;
mod publisher;
mod report;
mod run;
mod scenarios;
mod selection;
mod session;
mod snapshots;
#[cfg(any(test, target_family = "wasm"))]
mod stepper;
mod stills;
mod summary;
mod tally;
mod thread;
mod timeline;
mod undo_points;

pub use clock::Speed;
pub use device::check_gpu;
pub use diff::Diff;
pub use drawings::Drawings;
pub use ending::Ending;
pub use feedback::Feedback;
pub use other_run::Showing;
pub use play::{Play, fresh_seed};
pub use playable::{Command, Direction, Input, InputEffect, Playable, Reloaded, SeekTarget};
pub use plots::Plot;
pub use publisher::Notification;
pub use report::{Message, PanelData, PanelKind, PostedMessage};
pub use report::{PlayState, Report, Status};
pub use run::Run;
pub use selection::SearchMove;
#[cfg(target_family = "wasm")]
pub use stepper::Stepper;
pub use stills::Stills;
pub use summary::Summary;
pub use tally::Tally;
pub use thread::SimulationThread;
