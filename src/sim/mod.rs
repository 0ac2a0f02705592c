//! Running a scenario: tick by tick ([`Run`]), and in real time on a thread ([`Simulation`]).

mod clock;
mod held_keys;
mod play;
mod publisher;
mod report;
mod run;
mod session;
mod subject;
mod tally;
mod thread;

pub use clock::Speed;
pub use play::{Play, fresh_seed};
pub use publisher::Notice;
pub use report::{Choice, Pace, Report, Status};
pub use run::Run;
pub use subject::{Command, Input, Reaction, Subject};
pub use tally::Tally;
pub use thread::Simulation;
