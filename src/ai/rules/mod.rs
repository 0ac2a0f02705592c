//! An agent's rules, as a file gives them: a state machine, a behaviour tree or a task network.
//!
//! [`Rules`] are text, and with the feature `serde` they load from the same table as in a scenario
//! file. A [`Simulation`](crate::Simulation::set_rules) runs them in its own words. For other words,
//! give a [`Vocabulary`] to a [`Decider`], and implement [`Actor`].
//!
//! ```
//! use steerlab::rules::{Actor, Decider, Progress, QueryKind, Rules, Vocabulary, names};
//!
//! struct Words;
//!
//! impl Vocabulary for Words {
//!     type Query = ();
//!     type Action = f64;
//!
//!     fn query(&mut self, text: &str) -> Result<((), QueryKind), String> {
//!         names::find("condition", text, &["heat"], |it| it).map(|_| ((), QueryKind::Number))
//!     }
//!
//!     fn action(&mut self, text: &str) -> Result<f64, String> {
//!         names::find("action", text, &[("burn", 5.0), ("cool", -1.0)], |it| it.0).map(|it| it.1)
//!     }
//! }
//!
//! struct Stove(f64);
//!
//! impl Actor<(), f64> for Stove {
//!     fn value(&self, (): &(), _: f64) -> f64 {
//!         self.0
//!     }
//!
//!     fn act(&mut self, change: &f64, _: f64) -> Progress {
//!         self.0 += change;
//!         Progress::Running
//!     }
//! }
//!
//! let rules = Rules::tree("
//!     selector
//!         while heat < 8
//!             burn
//!         cool
//! ")?;
//! let decider = Decider::new(rules, &mut Words)?;
//! let (mut stove, mut runner) = (Stove(0.0), decider.start());
//! (0..4).for_each(|_| _ = decider.step(&mut runner, &mut stove, 1.0));
//! assert_eq!(stove.0, 8.0);
//! # Ok::<(), steerlab::rules::Mistake>(())
//! ```

mod condition;
mod decider;
mod machine;
mod mistake;
pub mod names;
mod network;
mod outline;
mod phrases;
mod planning;
mod runner;
mod table;
mod turn;
mod value;
mod whole;

pub(crate) use condition::number;
pub use condition::{Condition, Effect, Factor, Product};
pub use decider::{Decider, Vocabulary};
pub use machine::{State, StateMachine, Transition};
pub use mistake::{Mistake, Place};
pub use network::{Method, SimpleTask, Task, TaskNetwork};
pub use outline::{BehaviourTree, NODE_WORDS};
pub use phrases::QueryKind;
pub use planning::PlanStep;
pub use runner::{Change, Runner};
pub use table::Rule;
pub use turn::Actor;
pub use value::Value;
pub use whole::{Form, Rules};

#[doc(no_inline)]
pub use crate::htn::Progress;
