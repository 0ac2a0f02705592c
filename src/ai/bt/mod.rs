//! A behaviour tree whose nodes are data.
//!
//! A [`Tree`] is an outline of [`Node`]s, and can be shared by any number of agents. Each agent has a
//! [`Runner`], which knows what is running. The game is the [`Actor`].
//!
//! ```
//! use steerlab::bt::{Actor, Node, Progress, Runner, Tree};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Action { Flee, Graze }
//! struct SeesFox;
//!
//! #[derive(Default)]
//! struct Hare { sees_fox: bool, did: Vec<Action>, stopped: Vec<Action> }
//!
//! impl Actor for Hare {
//!     type Condition = SeesFox;
//!     type Action = Action;
//!
//!     fn holds(&self, _: &SeesFox, _: f64) -> bool {
//!         self.sees_fox
//!     }
//!
//!     fn act(&mut self, &action: &Action, _: f64) -> Progress {
//!         self.did.push(action);
//!         Progress::Running
//!     }
//!
//!     fn stop(&mut self, &action: &Action) {
//!         self.stopped.push(action);
//!     }
//! }
//!
//! let tree = Tree::new([
//!     (0, Node::Selector),
//!     (1, Node::While(SeesFox)),
//!     (2, Node::Do(Action::Flee)),
//!     (1, Node::Do(Action::Graze)),
//! ])?;
//! let (mut hare, mut runner) = (Hare::default(), Runner::default());
//! for sees_fox in [false, true] {
//!     hare.sees_fox = sees_fox;
//!     runner.tick(&tree, &mut hare, 1.0 / 60.0);
//! }
//! assert_eq!((hare.did, hare.stopped), (vec![Action::Graze, Action::Flee], vec![Action::Graze]));
//! # Ok::<(), steerlab::Error>(())
//! ```

mod runner;
#[cfg(test)]
mod tests;
mod tree;

pub use runner::{Actor, COMMITMENT_SECONDS, MARGIN, Runner};
pub use tree::{MAX_CHILDREN, MAX_DEPTH, MAX_NODES, Node, Tree};

#[doc(no_inline)]
pub use crate::htn::Progress;
