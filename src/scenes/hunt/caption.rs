//! The words, the diagram and the scoreboard round the grid.

use steerlab::rules::Form;

use super::draw::{PREY_OUTLINE, hunter_colour};
use super::rules::HunterRules;
use super::{DIGIT, Hunt, TICKS_PER_SECOND, inspect};
use crate::model::frame::palette::{GOLD, TEXT};
use crate::model::frame::{Announcement, Caption, ScoreItem};
use crate::text::names;
use crate::text::numbers::{counted, grouped};

const ABOUT: &str = "A machine of two states. The hunter patrols at random until it sees a prey, and pursues that one to its death.";
const HELP: &str = "The hunter is a finite state machine: all that it does follows from the one state that it is in. \
    On patrol it walks or turns at random, until a prey stands in the cells straight ahead; it then pursues that prey, \
    and no other, until it is caught. The prey have no states: each step they toss a weighted coin to flee or to stray.";

pub fn caption(hunt: &Hunt) -> Caption {
    let left = hunt.board.living().len() as u32;
    let rules = &hunt.params.rules;
    let is_usual = rules.source() == HunterRules::default().source();
    let about = || match rules.rules().form() {
        Form::Machine(machine) => {
            let states = Vec::from_iter(machine.states.iter().map(|it| &it.name[..]));
            format!(
                "A machine of {}: {}.",
                counted(states.len() as u64, "state"),
                states.join(", ")
            )
        }
        Form::Tree(_) => "The hunter follows a behaviour tree.".into(),
        Form::Network(_) => "The hunter follows a task network.".into(),
    };
    let mut caption = Caption {
        title: "Hunt".into(),
        about: if is_usual { ABOUT.into() } else { names::cut(&about(), ABOUT.len()) },
        help: if is_usual { HELP } else { rules.summary() },
        chosen: vec![DIGIT],
        figures: vec![("Grid", format!("{0} × {0}", grouped(hunt.params.size)))],
        scoreboard: vec![
            // Lighter than the hunter itself, whose red is too dark for lettering.
            ScoreItem::new(
                "State",
                hunt.activity_name(),
                hunter_colour(hunt.hunter.state()).mixed(TEXT, 0.15),
            ),
            ScoreItem::new("Prey left", grouped(left), PREY_OUTLINE),
            ScoreItem::new("Steps", grouped(hunt.steps), TEXT),
        ],
        announcement: announcement(hunt),
        tip: Some("The hunter sees the lit cells. Hold = to speed it up."),
        ..Caption::default()
    };
    inspect::with_live_rules(hunt, |it| it.show(&mut caption));
    caption
}

fn announcement(hunt: &Hunt) -> Option<Announcement> {
    if hunt.wait > 0 {
        return Some(Announcement::Countdown(hunt.wait.div_ceil(TICKS_PER_SECOND)));
    }
    hunt.is_done().then(|| Announcement::Ending {
        headline: "All caught",
        detail: format!("in {}", counted(hunt.steps, "step")),
        colour: GOLD,
        height: 0.5,
    })
}
