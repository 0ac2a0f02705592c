//! Running a scenario: tick by tick ([`Run`]), and in real time on a thread ([`Simulation`]).

mod clock;
mod held_keys;
mod lab;
mod play;
mod plots;
mod publisher;
mod report;
mod run;
mod selection;
mod session;
mod setups;
mod snapshots;
mod study;
mod subject;
mod tally;
mod thread;
mod timeline;

pub use clock::Speed;
pub use lab::{Lab, Message, News};
pub use play::{Play, fresh_seed};
pub use plots::Plot;
pub use publisher::Notice;
pub use report::{Choice, Pace, Report, Status};
pub use run::Run;
pub use subject::{Command, Input, Reaction, Subject, Travel};
pub use tally::Tally;
pub use thread::Simulation;
