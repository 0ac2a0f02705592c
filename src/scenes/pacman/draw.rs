//! The arena, drawn with y up and its middle at the origin, and the caption.

use glam::Vec2;

use super::arena::{self, SPRITE, flipped};
use super::game::{Character, Game, Outcome, Phase};
use super::{DIGIT, Pacman, TICK_SECONDS, orbs};
use crate::frame::palette::{CORAL, EDGE, FLOOR, GOLD, MINT, MUTED_TEXT, SKY, TEXT};
use crate::frame::{
    Anchor, Announcement, Caption, Colour, Frame, Gauge, Image, Line, Overlays, Rect, ScoreItem,
    Shape, Sprite, Stroke,
};
use crate::numbers::grouped;

const WHITE: Colour = Colour::hex(0xffffff);
/// The mouth is open for this many ticks, and then closed for as many.
const MOUTH_TICKS: u64 = 8;
const NAME_GAP: f32 = 10.0;
const ARROW_LENGTH: f32 = 46.0;

pub fn draw(scene: &Pacman, frame: &mut Frame, overlays: Overlays) {
    let Pacman { game, before, .. } = scene;
    frame.stage = Rect::around(Vec2::ZERO, arena::SIZE);
    frame.floor.shapes.push(Shape::covering(frame.stage).painted(FLOOR, Stroke::solid(EDGE, 2.0)));
    if overlays.are_shown() {
        boundaries(scene, frame);
    }
    frame.floor.shapes.extend(scene.orbs.agents().iter().map(|orb| {
        let place = Anchor::moving(orb.position, orb.velocity / TICK_SECONDS as f32);
        Shape::circle(place, orbs::WIDTH * 0.5).filled(WHITE)
    }));

    if game.phase == Phase::CrossShown {
        let cross = middle(scene.cross());
        let glow = Shape::circle(cross, SPRITE * 0.72);
        frame.top.shapes.push(glow.painted(GOLD.faded(0.14), Stroke::solid(GOLD.faded(0.5), 1.5)));
        frame.top.images.push(Image::new(Sprite::Cross, cross, SPRITE));
    }

    let open = (scene.ticks / MOUTH_TICKS).is_multiple_of(2);
    let mouth = if open { Sprite::PacmanOpen } else { Sprite::PacmanClosed };
    let player = interpolated(before.player.place, game.player.place);
    let ghost = interpolated(before.ghost.place, game.ghost.place);
    let look = if game.ghost_flees() { Sprite::GhostFleeing } else { Sprite::Ghost };
    let mut pair = [
        Image::new(mouth, player, SPRITE).facing(game.facing.direction()),
        Image::new(look, ghost, SPRITE),
    ];
    // The chaser goes on top.
    if game.ghost_flees() {
        pair.reverse();
    }
    frame.top.images.extend(pair);

    if game.outcome().is_none() && game.in_touch(&scene.params) {
        let hurt = Shape::circle(if game.ghost_flees() { ghost } else { player }, SPRITE * 0.72);
        frame.top.shapes.push(hurt.painted(CORAL.faded(0.3), Stroke::solid(CORAL, 2.0)));
    }
    if overlays.are_shown() {
        heading(game, ghost, frame);
    }
}

/// Each is drawn round all that a sprite can cover, so that a sprite stops against its line.
fn boundaries(Pacman { params, .. }: &Pacman, frame: &mut Frame) {
    for (margin, colour, name, side) in [
        (params.margin, MUTED_TEXT, "boundary of Pacman and the chasing ghost", Vec2::Y),
        (params.flee_margin, SKY, "boundary of the fleeing ghost", Vec2::NEG_Y),
    ] {
        let area = frame.stage.grown(-margin);
        let stroke = Stroke::dashed(colour.faded(0.7), 1.5);
        frame.floor.shapes.push(Shape::covering(area).painted(Colour::CLEAR, stroke));
        // The name goes outside both, where the sprites never do, with a line to its boundary.
        let outermost = frame.stage.max.y - params.margin.min(params.flee_margin);
        let [from, to] = [area.max.y, outermost + NAME_GAP].map(|reach| Anchor::from(side * reach));
        frame.floor.lines.push(Line { from, to, stroke: Stroke { dash: 0.0, ..stroke } });
        frame.floor_label(name, to, side, colour);
    }
}

fn heading(game: &Game, ghost: Anchor, frame: &mut Frame) {
    let heading = flipped(game.ghost_heading());
    // On top of Pacman, it swings right round on every tick.
    if game.ghost.place.distance(game.player.place) < SPRITE * 0.25 {
        return;
    }
    let (name, colour) = if game.ghost_flees() { ("flee", SKY) } else { ("seek", CORAL) };
    let from = ghost.plus(heading * SPRITE * 0.62);
    frame.arrow(from, heading * ARROW_LENGTH, colour);
    // On the side away from Pacman, so that it cannot cover him.
    if game.ghost_flees() {
        frame.label(name, from.plus(heading * ARROW_LENGTH), heading, colour);
    } else {
        frame.label(name, ghost.plus(-heading * SPRITE * 0.56), -heading, colour);
    }
}

/// The middle of the sprite at a place in the arena.
pub fn middle(place: Vec2) -> Vec2 {
    flipped(place + (SPRITE - arena::SIZE) * 0.5)
}

/// Where to draw a sprite that went from one place in the arena to another in the last tick.
pub fn interpolated(from: Vec2, to: Vec2) -> Anchor {
    Anchor::interpolated(middle(from), middle(to), TICK_SECONDS as f32)
}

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
    let health = |name, character: Character, full: u32, colour| {
        ScoreItem::new(name, grouped(character.health), colour)
            .with(Gauge::Bar(character.health as f32 / full as f32))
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
            ScoreItem::new("Score", grouped(game.score), TEXT),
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
