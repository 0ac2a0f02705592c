//! Running a scenario: tick by tick ([`Run`]), and in real time on a thread ([`Simulation`]).

mod clock;
mod decisions;
mod device;
mod difference;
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
mod stills;
mod tally;
mod thread;
mod timeline;

pub use clock::Speed;
pub use device::check_gpu;
pub use difference::agree;
pub use other_run::Showing;
pub use play::{Play, fresh_seed};
pub use playable::{Command, Direction, Input, InputEffect, Playable, Reloaded, SeekTarget};
pub use plots::Plot;
pub use publisher::Notification;
pub use report::{Message, PanelData, PanelKind, PostedMessage};
pub use report::{PlayState, PresetChoice, Report, Status};
pub use run::Run;
pub use stills::Stills;
pub use tally::Tally;
pub use thread::Simulation;
