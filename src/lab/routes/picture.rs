//! Draws a level, and the routes through it.

use glam::Vec2;
use steerlab::world::Solid;

use super::{Answers, Ground};
use crate::lab::scenario::Scenario;
use crate::lab::sim::{Report, Status};
use crate::model::frame::palette::{CORAL, EDGE, FLOOR, GOLD, LILAC, MINT, SKY};
use crate::model::frame::{Band, Caption, Colour, Frame, Line, Rect, Shape, Stroke};
use crate::scenes::steering::{INFO, scenery};
use crate::text::numbers::grouped;

const COLOURS: [Colour; 4] = [GOLD, SKY, MINT, LILAC];
/// With more routes than this, lines are finer and bodies are not drawn.
const FEW: usize = 30;
/// More would only fill the picture. They are taken evenly from the list.
const MAX_DRAWN: usize = 1000;

pub fn picture(Ground { name, level, map_size }: &Ground, answers: &Answers) -> Report {
    let flip = Vec2::new(1.0, if map_size.is_some() { -1.0 } else { 1.0 });
    let (area, world, place) = (level.space().area(), level.world(), |it: Vec2| it * flip);
    let mut frame = Frame {
        stage: Rect::around(place(area.centre()), area.max - area.min),
        ..Frame::default()
    };
    frame.floor.shapes.push(Shape::covering(frame.stage).painted(FLOOR, Stroke::solid(EDGE, 2.0)));
    let polygons = frame
        .polygons
        .insert(scenery::painted(scenery::geometry(world.polygons(), place).into(), true));
    for &Solid { from, to, radius } in world.solids() {
        let solid = Solid { from: place(from), to: place(to), radius };
        scenery::draw_solid(&solid, polygons.fill, polygons.outline, &mut frame.scenery);
    }

    let count = answers.routes.len();
    let (width, stride) = (if count > FEW { 1.2 } else { 2.2 }, count.div_ceil(MAX_DRAWN));
    for ((query, route), &colour) in
        answers.queries.iter().zip(&answers.routes).step_by(stride).zip(COLOURS.iter().cycle())
    {
        let (colour, points) = (
            if route.is_reached() { colour } else { CORAL },
            Vec::from_iter(route.points.iter().map(|&it| place(it))),
        );
        let (stroke, first, last) =
            (Stroke::solid(colour, width), points[0], points[points.len() - 1]);
        for [from, to] in points.array_windows().map(|it| it.map(Into::into)) {
            let body = Band { from, to, radius: query.radius, colour: FLOOR.mixed(colour, 0.22) };
            frame.floor.bands.extend((count <= FEW && query.radius > 0.0).then_some(body));
            frame.scenery.lines.push(Line { from, to, stroke });
        }
        for (asked, found) in [(place(query.from), first), (place(query.to), last)]
            .into_iter()
            .filter(|_| !route.is_reached())
        {
            frame.scenery.lines.push(Line {
                from: found.into(),
                to: asked.into(),
                stroke: Stroke::dashed(colour, 1.2),
            });
        }
        frame
            .top
            .shapes
            .push(Shape::dot(place(query.from), width * 2.0, FLOOR).painted(FLOOR, stroke));
        frame.top.shapes.push(Shape::dot(place(query.to), width * 2.0, colour));
    }

    let sample = if stride > 1 {
        format!(" One in {} is drawn.", grouped(stride as u64))
    } else {
        String::new()
    };
    let about = format!("{}. Each goes from a ring to a dot.{sample}", answers.tally());
    frame.caption = Caption { title: name.clone(), about, is_timeless: true, ..Caption::default() };
    let status =
        Status { seed: None, ..Status::of(&Scenario::from_preset(&INFO, &INFO.presets[0]), 0) };
    Report { frame, status, lab: None }
}
