//! The words round the grid.

use super::draw::{PREY_OUTLINE, hunter_colour};
use super::hunter::State;
use super::{DIGIT, Hunt, TICKS_A_SECOND};
use crate::frame::palette::{GOLD, INK};
use crate::frame::{Announcement, Caption, Reading};
use crate::numbers::{counted, grouped};

const ABOUT: &str = "A machine of two states. The hunter patrols at random until it sees a prey, and pursues that one to its death.";
const HELP: &str = "The hunter is a finite state machine: all that it does follows from the one state that it is in. \
    On patrol it walks or turns at random, until a prey stands in the cells straight ahead; it then pursues that prey, \
    and no other, until it is caught. The prey have no states: each step they toss a weighted coin to flee or to stray.";

pub fn caption(hunt: &Hunt) -> Caption {
    let left = hunt.board.living().len() as u32;
    let state = match hunt.hunter.state {
        State::Patrol => "Patrol",
        State::Pursue { .. } => "Pursue",
    };
    Caption {
        title: "Hunt".into(),
        about: ABOUT.into(),
        help: HELP,
        chosen: vec![DIGIT],
        figures: vec![
            ("Grid", format!("{0} × {0}", grouped(hunt.params.size))),
            ("Prey at the start", grouped(hunt.prey_at_start)),
        ],
        scoreboard: vec![
            // Lighter than the hunter itself, whose red is too dark for lettering.
            Reading::new("State", state, hunter_colour(hunt.hunter.state).mixed(INK, 0.15)),
            Reading::new("Prey left", grouped(left), PREY_OUTLINE),
            Reading::new("Steps", grouped(hunt.steps), INK),
        ],
        announcement: announcement(hunt),
        tip: Some("A hunt takes thousands of steps. Hold = to speed it up."),
        ..Caption::default()
    }
}

fn announcement(hunt: &Hunt) -> Option<Announcement> {
    if hunt.wait > 0 {
        return Some(Announcement::Countdown(hunt.wait.div_ceil(TICKS_A_SECOND)));
    }
    hunt.is_done().then(|| Announcement::Ending {
        headline: "All caught",
        detail: format!("in {}", counted(hunt.steps, "step")),
        colour: GOLD,
    })
}
