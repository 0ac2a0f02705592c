//! The arena, drawn with y up and its middle at the origin, and the caption.

use glam::Vec2;
use steerlab::Agent;

use super::arena::{self, SPRITE, flipped};
use super::game::GhostMove;
use super::game::{Character, Game, Outcome, Phase};
use super::{DIGIT, Pacman, TICK_SECONDS, orbs};
use crate::model::frame::palette::{BACKDROP, CORAL, FLOOR, GOLD, MINT, MUTED_TEXT, SKY, TEXT};
use crate::model::frame::{
    Anchor, Announcement, Caption, Colour, Frame, Gauge, Image, Line, Overlays, Rect, ScoreItem,
    Shape, Sprite, Stroke, TailSegment,
};
use crate::text::numbers::grouped;

const WHITE: Colour = Colour::hex(0xffffff);
/// The mouth is open for this many ticks, and then closed for as many.
const MOUTH_TICKS: u64 = 8;
const WALL: Colour = Colour::hex(0x3d63ff);
/// From the furthest that a sprite reaches.
const WALL_GAP: f32 = 4.0;
const WALL_CORNER: f32 = 14.0;
/// An orb's tail is as long as it goes in this many ticks.
const TAIL_TICKS: f32 = 14.0;
const FADE_DISTANCE: f32 = 24.0;
const NAME_GAP: f32 = 10.0;
const ARROW_LENGTH: f32 = 46.0;

pub fn draw(scene: &Pacman, frame: &mut Frame, overlays: Overlays) {
    let game = &scene.game;
    frame.stage = Rect::around(Vec2::ZERO, arena::SIZE);
    frame.floor.shapes.push(Shape::covering(frame.stage).filled(BACKDROP));
    let inside = frame.stage.grown(-scene.params.margin + WALL_GAP);
    let wall = Shape::covering(inside).rounded(WALL_CORNER);
    frame.floor.shapes.extend([
        wall.painted(FLOOR, Stroke::solid(WALL.faded(0.2), 9.0)),
        wall.painted(Colour::CLEAR, Stroke::solid(WALL, 2.5)),
    ]);
    if overlays.are_shown() && scene.params.draws_boundaries {
        boundaries(scene, frame);
    }
    frame.tail_width = orbs::WIDTH * 0.6;
    scene.orbs.agents().iter().for_each(|it| orb(it, inside, frame));

    if game.phase == Phase::CrossShown {
        let cross = middle(scene.cross());
        let glow = Shape::circle(cross, SPRITE * 0.72);
        frame.top.shapes.push(glow.painted(GOLD.faded(0.14), Stroke::solid(GOLD.faded(0.5), 1.5)));
        frame.top.images.push(Image::new(Sprite::Cross, cross, SPRITE));
    }

    let open = (scene.ticks / MOUTH_TICKS).is_multiple_of(2);
    let mouth = if open { Sprite::PacmanOpen } else { Sprite::PacmanClosed };
    let [player, ghost] = anchors(scene);
    let facing = if scene.params.diagonals {
        player.velocity.normalize_or(game.facing.direction())
    } else {
        game.facing.direction()
    };
    let look = if game.has_cross() { Sprite::GhostFleeing } else { Sprite::Ghost };
    frame.top.images.extend([
        Image::new(look, ghost, SPRITE),
        Image::new(mouth, player, SPRITE).facing(facing),
    ]);

    if game.outcome().is_none() && game.in_touch(&scene.params) {
        let hurt = Shape::circle(if game.has_cross() { ghost } else { player }, SPRITE * 0.72);
        frame.top.shapes.push(hurt.painted(CORAL.faded(0.3), Stroke::solid(CORAL, 2.0)));
    }
    if overlays.are_shown() && game.outcome().is_none() {
        heading(game, ghost, frame);
    }
}

/// The orbs' space is larger than the wall, so each fades out as it comes to that.
fn orb(orb: &Agent, inside: Rect, frame: &mut Frame) {
    let opacity = |at: Vec2| {
        let depth = (at - inside.min).min(inside.max - at).min_element();
        ((depth - orbs::WIDTH * 0.5) / FADE_DISTANCE).clamp(0.0, 1.0)
    };
    let (place, head) = (orb_anchor(orb), opacity(orb.position));
    let ends = [0.3 * orbs::WIDTH * orb.heading, orb.velocity * TAIL_TICKS]
        .map(|back| orb.position - back);
    frame.floor.shapes.push(Shape::circle(place, orbs::WIDTH * 0.36).filled(WHITE.faded(head)));
    frame.tails.push(TailSegment {
        ends,
        velocities: [place.velocity; 2],
        strengths: [head.min(opacity(ends[1])), 0.0],
    });
}

/// Where Pacman and the ghost are drawn. After the end it would sit on him for good, so it is then
/// drawn to one side.
pub fn anchors(Pacman { game, before, .. }: &Pacman) -> [Anchor; 2] {
    let player = interpolated(before.player.place, game.player.place);
    let ghost = interpolated(before.ghost.place, game.ghost.place);
    if game.outcome().is_none() || ghost.position.distance(player.position) >= SPRITE {
        return [player, ghost];
    }
    // Toward the middle while it is right on him, and then more and more the way that it really is.
    let (real, inward) =
        (ghost.position - player.position, Vec2::NEG_X * player.position.x.signum());
    let trust = ((real.length() / SPRITE - 0.1) * 4.0).clamp(0.0, 1.0);
    [
        player,
        player.plus(inward.lerp(real.normalize_or_zero(), trust).normalize_or(inward) * SPRITE),
    ]
}

pub fn orb_anchor(orb: &Agent) -> Anchor {
    Anchor::moving(orb.position, orb.velocity / TICK_SECONDS as f32)
}

/// Each is drawn round all that a sprite can cover, so that a sprite stops against its line.
pub fn boundaries(Pacman { params, .. }: &Pacman, frame: &mut Frame) {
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
    let (name, colour) = match game.ghost_move {
        GhostMove::Flee => ("flee", SKY),
        GhostMove::Wait => ("wait", MUTED_TEXT),
        _ => ("seek", CORAL),
    };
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
        // In the half of the arena that he is not in.
        let height = if middle(game.player.place).y < 0.0 { 0.73 } else { 0.27 };
        Announcement::Ending {
            headline,
            detail: format!("Score: {}", grouped(game.score)),
            colour,
            height,
        }
    };
    let score =
        ScoreItem::new("Score", grouped(game.score), TEXT).with(Gauge::Note(match game.phase {
            Phase::Chased => format!("the cross appears at {}", grouped(params.cross_score)),
            Phase::CrossShown => "the cross is out".into(),
            Phase::Chasing => "the cross is taken".into(),
        }));
    Caption {
        title: "Pacman".into(),
        about,
        help: HELP,
        chosen: vec![DIGIT],
        figures: vec![("Orbs", grouped(params.orb_count))],
        scoreboard: vec![
            health("Pacman", game.player, params.player_health, GOLD),
            score,
            health(
                "Ghost",
                game.ghost,
                params.ghost_health,
                if game.has_cross() { SKY } else { CORAL },
            ),
        ],
        announcement: game.outcome().map(ending),
        tip: Some(if params.autopilot {
            "The computer is playing. Press W, A, S or D to take over."
        } else {
            "W A S D move Pacman. Shift 9 lets the computer play."
        }),
        ..Caption::default()
    }
}
