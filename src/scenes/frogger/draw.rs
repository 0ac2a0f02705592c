//! The frog and the fly. The rules move the frog at once, so its hops and leaps are animated here.

use glam::Vec2;

use super::controller::MoveRecord;
use super::level::{Move, Outcome};
use super::params::{seconds, ticks};
use super::{Frogger, scenery};
use crate::model::frame::palette::{BLACK, GOLD, MINT, SKY};
use crate::model::frame::{Anchor, Colour, Frame, Image, Line, Overlays, Shape, Sprite, Stroke};

const TONGUE: Colour = Colour::hex(0xff6f9c);
const FROG_SIZE: f32 = 6.4;
const FLY_SIZE: f32 = 3.8;
/// How long each thing takes to draw, in ticks.
const HOP_TICKS: i32 = 7;
const TONGUE_TICKS: i32 = 20;
const LABEL_TICKS: i32 = 45;
/// The height of a hop, beside 1 for a leap.
const HOP_HEIGHT: f32 = 0.22;
/// How far up the picture the top of a leap is from its shadow.
const LEAP_RISE: f32 = 5.0;

pub fn draw(scene: &Frogger, frame: &mut Frame, overlays: Overlays) {
    frame.stage = scenery::stage();
    scenery::draw(&scene.level.traffic, &mut frame.floor);

    let pose = Pose::at(scene, scene.ticks);
    let [ground, body] = frog_places(scene);
    reach(scene, ground, frame);
    if overlays.are_shown() && scene.level.outcome.is_none() {
        route(scene, ground, frame);
        name_interruption(scene, ground, frame);
    }
    let shadow = Shape::rectangle(ground, Vec2::new(4.8, 4.2)).rounded(2.1);
    frame.top.shapes.push(shadow.filled(BLACK.faded(0.25 + 0.35 * pose.height)));
    tongue(scene, body, frame);

    let sprite = match scene.level.outcome {
        Some(Outcome::Hit) => Sprite::FrogFlattened,
        _ if pose.height > 0.0 => Sprite::FrogStretched,
        _ => Sprite::Frog,
    };
    let size = FROG_SIZE * (1.0 + 0.5 * pose.height);
    frame.top.images.push(Image::new(sprite, body, size).facing(pose.facing));

    let fly = &scene.level.fly;
    let place = Anchor::interpolated(fly.position - fly.last_step, fly.position, seconds(1));
    frame.top.shapes.push(Shape::circle(place, FLY_SIZE * 0.72).filled(GOLD.faded(0.2)));
    frame.top.images.push(Image::new(Sprite::Fly, place, FLY_SIZE).facing(fly.last_step));
}

/// Where its shadow is drawn, and its body.
pub fn frog_places(scene: &Frogger) -> [Anchor; 2] {
    let [earlier, now] = [scene.ticks - 1, scene.ticks].map(|tick| Pose::at(scene, tick));
    [(earlier.ground, now.ground), (earlier.body(), now.body())]
        .map(|(from, to)| Anchor::interpolated(from, to, seconds(1)))
}

struct Pose {
    ground: Vec2,
    /// From 0 to 1.
    height: f32,
    facing: Vec2,
}

impl Pose {
    fn at(scene: &Frogger, tick: i32) -> Self {
        let cell = scene.level.frog.cell.centre();
        let mut pose = Self { ground: cell, height: 0.0, facing: Vec2::Y };
        if scene.level.outcome == Some(Outcome::Hit) {
            return pose;
        }
        let arch = |share: f32| 4.0 * share * (1.0 - share);
        if let Some((hop, share)) = under_way(scene, tick, HOP_TICKS, |m| matches!(m, Move::Hop(_)))
        {
            // Most of the way is gone at once, since a car may be just behind it.
            pose.ground = cell.lerp(hop.from.centre(), (1.0 - share).powi(3));
            pose.height = HOP_HEIGHT * arch(share);
            pose.facing = cell - hop.from.centre();
        }
        let flight = ticks(scene.params.leap_time) + 1;
        if let Some((_, share)) = under_way(scene, tick, flight, |choice| choice == Move::Leap) {
            pose.height = pose.height.max(arch(share).sqrt());
        }
        pose
    }

    fn body(&self) -> Vec2 {
        self.ground + Vec2::Y * LEAP_RISE * self.height
    }
}

/// The latest move of a kind, if it is still being drawn at `tick`, and how much of that is done.
fn under_way(
    scene: &Frogger,
    tick: i32,
    length: i32,
    is_kind: impl Fn(Move) -> bool,
) -> Option<(&MoveRecord, f32)> {
    let record = scene.moves_within(length + 1).find(|record| is_kind(record.choice))?;
    let age = tick - record.tick;
    (age < length).then_some((record, age as f32 / length as f32))
}

fn reach(Frogger { level, params, .. }: &Frogger, frog: Anchor, frame: &mut Frame) {
    let strength = if level.frog.flies < params.belly { 1.0 } else { 0.35 };
    let rim = Stroke::dashed(MINT.faded(0.6 * strength), 1.5);
    let circle = Shape::circle(frog, params.reach);
    frame.floor.shapes.push(circle.painted(MINT.faded(0.06 * strength), rim));
}

/// The tongue appears at full length, and then pulls the fly in.
fn tongue(scene: &Frogger, frog: Anchor, frame: &mut Frame) {
    let meal = under_way(scene, scene.ticks, TONGUE_TICKS, |choice| choice == Move::Eat);
    let Some((meal, share)) = meal else { return };
    let tip = frog.plus((meal.fly - frog.position) * (1.0 - share * share));
    frame.top.lines.push(Line { from: frog, to: tip, stroke: Stroke::solid(TONGUE, 3.5) });
    frame.top.shapes.push(Shape::circle(tip, FLY_SIZE * 0.42).filled(TONGUE));
    frame.top.images.push(Image::new(Sprite::Fly, tip, FLY_SIZE).facing(meal.fly - frog.position));
}

/// The safe route that the frog has found, with a ring wherever it would leap.
fn route(scene: &Frogger, frog: Anchor, frame: &mut Frame) {
    let route = &scene.controller.route;
    let stops = Vec::from_iter(route.iter().skip(1).map(|cell| Anchor::from(cell.centre())));
    let stroke = Stroke::solid(SKY.faded(0.55), 2.0);
    for (&from, &to) in [frog].iter().chain(&stops).zip(&stops) {
        frame.floor.lines.push(Line { from, to, stroke });
        frame.floor.shapes.push(Shape::dot(to, 3.5, SKY));
    }
    for pair in route.windows(2).filter(|pair| pair[0] == pair[1]) {
        let ring = Shape::circle(pair[0].centre(), 2.6);
        frame.floor.shapes.push(ring.painted(Colour::CLEAR, Stroke::solid(SKY, 2.0)));
    }
}

fn name_interruption(scene: &Frogger, frog: Anchor, frame: &mut Frame) {
    let Some(record) = scene.moves_within(LABEL_TICKS).find(|record| record.is_interruption())
    else {
        return;
    };
    // Between two lanes, where it hides no car.
    let below = frog.plus(Vec2::NEG_Y * FROG_SIZE * 0.36);
    // Not the task's name, since the plan has gone on to another by now.
    let deed = match record.choice {
        Move::Eat => "ate the fly",
        Move::Leap => "leapt",
        _ => "dodged",
    };
    frame.label(deed, below, Vec2::NEG_Y, GOLD);
}
