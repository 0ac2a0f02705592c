//! Running a scenario: tick by tick ([`Run`]), and in real time on a thread ([`Simulation`]).

mod clock;
mod device;
mod inspected_run;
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
mod tally;
mod thread;
mod timeline;

pub use clock::Speed;
pub use device::check_gpu;
pub use play::{Play, fresh_seed};
pub use playable::{Command, Input, InputEffect, Playable, SeekTarget};
pub use plots::Plot;
pub use publisher::Notification;
pub use report::{Message, PanelData, PanelKind, PostedMessage};
pub use report::{PlayState, PresetChoice, Report, Status};
pub use run::Run;
pub use tally::Tally;
pub use thread::Simulation;
