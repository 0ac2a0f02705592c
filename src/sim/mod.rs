//! Running a scenario: tick by tick ([`Run`]), and in real time on a thread ([`Simulation`]).

mod clock;
mod held_keys;
mod report;
mod run;
mod session;
mod tally;
mod thread;

pub use clock::Speed;
pub use report::{Pace, Report, Status};
pub use run::Run;
pub use session::{Command, Input};
pub use tally::Tally;
pub use thread::{Notice, Simulation};
