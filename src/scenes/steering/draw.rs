//! The scene itself: the floor, the vehicles and the target.

use glam::Vec2;
use rayon::prelude::*;

use super::Steering;
use super::behaviour::Behaviour;
use super::params::Edge;
use crate::frame::{Boid, Frame, Image, Length, Line, Place, Rect, Shape, Sprite, Stroke, palette};

/// The floor is ruled into this many squares each way, which shows motion and zoom.
const SQUARES: u8 = 8;

pub fn draw(scene: &Steering, frame: &mut Frame) {
    floor(scene, frame);
    frame.boid_length = scene.params.vehicle_length;
    (scene.vehicles.par_iter().with_min_len(4096))
        .map(|v| Boid { position: v.position, velocity: v.velocity, heading: v.heading })
        .collect_into_vec(&mut frame.boids);

    let fled = scene.params.behaviour.has(Behaviour::Flee);
    let sprite = if fled { Sprite::TargetFierce } else { Sprite::Target };
    let target = Image::new(sprite, target_place(scene), 44.0);
    frame.top.images.push(Image { measure: Length::Points, ..target });
}

pub fn target_place(scene: &Steering) -> Place {
    Place::moving(scene.target.position, scene.target.velocity)
}

fn floor(scene: &Steering, frame: &mut Frame) {
    let size = scene.space.size;
    frame.stage = Rect::around(Vec2::ZERO, size);
    let border = match scene.params.edge {
        Edge::Bounce => Stroke::solid(palette::EDGE, 2.0),
        Edge::Wrap | Edge::Open => Stroke::dashed(palette::EDGE, 1.5),
    };
    frame.floor.shapes.push(Shape::rectangle(Vec2::ZERO, size).painted(palette::FLOOR, border));

    let stroke = Stroke::solid(palette::EDGE.faded(0.22), 1.0);
    for rule in 1..SQUARES {
        let along = f32::from(rule) / f32::from(SQUARES) - 0.5;
        for [from, to] in [[(along, -0.5), (along, 0.5)], [(-0.5, along), (0.5, along)]] {
            let [from, to] = [from, to].map(|end| Place::from(Vec2::from(end) * size));
            frame.floor.lines.push(Line { from, to, stroke });
        }
    }
}
