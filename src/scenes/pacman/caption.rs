//! The words and the health bars round the arena.

use super::game::{Fighter, Outcome, Phase};
use super::{DIGIT, Pacman};
use crate::frame::palette::{CORAL, GOLD, INK, MINT, SKY};
use crate::frame::{Announcement, Caption, Gauge, Reading};
use crate::numbers::grouped;

const HELP: &str = "The ghost has no plan and no inertia: on each tick it takes one step straight toward Pacman, \
    which is seek. Once he has the cross the same step is reversed, which is flee, and all that lets him corner it is \
    its smaller boundary. The orbs behind them are a flock, and take no part.";

pub fn caption(Pacman { game, params, .. }: &Pacman) -> Caption {
    let about = match game.phase {
        Phase::Chased => format!(
            "The ghost seeks Pacman. Keep clear of it until the score is {} and the cross appears.",
            grouped(params.cross_score)
        ),
        Phase::CrossShown => {
            "The cross is out. Take it, and Pacman is healed and the ghost turns tail.".into()
        }
        Phase::Chasing => {
            "Now the ghost flees. Corner it, and stay on it until its health is gone.".into()
        }
    };
    let health = |name, fighter: Fighter, full: u32, colour| {
        Reading::new(name, grouped(fighter.health), colour)
            .with(Gauge::Bar(fighter.health as f32 / full as f32))
    };
    let ending = |outcome| {
        let (headline, colour) = match outcome {
            Outcome::Win => ("You Win!", MINT),
            Outcome::Lose => ("You Lose!", CORAL),
        };
        Announcement::Ending { headline, detail: format!("Score: {}", grouped(game.score)), colour }
    };
    Caption {
        title: "Pacman".into(),
        about,
        help: HELP,
        chosen: vec![DIGIT],
        figures: vec![("Orbs", grouped(params.orb_count))],
        scoreboard: vec![
            health("Pacman", game.player, params.player_health, GOLD),
            Reading::new("Score", grouped(game.score), INK),
            health(
                "Ghost",
                game.ghost,
                params.ghost_health,
                if game.ghost_flees() { SKY } else { CORAL },
            ),
        ],
        announcement: game.outcome().map(ending),
        tip: Some(if params.autopilot {
            "The autopilot is playing. Shift 9 gives you the keys."
        } else {
            "Shift 9, or autopilot = true, lets the computer play."
        }),
        ..Caption::default()
    }
}
