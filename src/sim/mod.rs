//! Running a scenario: tick by tick ([`Run`]), and in real time on a thread ([`Simulation`]).

mod clock;
mod run;
mod session;
mod thread;

pub use clock::Speed;
pub use run::Run;
pub use session::{Command, Input, Report};
pub use thread::{Notice, Simulation};
