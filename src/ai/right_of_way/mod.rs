//! Avoidance with a right of way, for bodies that are bound for somewhere and mean to stop there.
//!
//! Under plain [ORCA](crate::orca) both of two bodies do half of the avoiding. That is smooth in the
//! open, but in a door or a lane one of them has to do it all. So here:
//!
//! 1. Of any two bodies, one goes first, by their [claims](Claim). The other avoids it.
//! 2. A body [requests](Request) that those in its way make way. One that must then move into a third
//!    passes the request on, as in priority inheritance (Okumura and others, 2019).
//! 3. One that has the right of way and still gets nowhere gives that up for a while. One that cannot
//!    make way, since it is cornered, is given it so that it can back out.
//! 4. Whatever they intend, no body closes more than half of a gap in a step, so none overlap.
//!
//! Each reads only what the others published in the last step, so the order of work changes nothing.

mod claim;
mod cone;
mod encounter;
mod intent;
mod making_way;
mod motion;
mod negotiation;
mod negotiator;
mod patience;
mod planes;
mod requests;
mod solids;

pub use claim::{Reason, Request, Stance, Standing};
pub use motion::turn_toward;
pub use negotiation::Outcome;
pub use negotiator::{Errand, Negotiator};
