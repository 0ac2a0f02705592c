//! Estimates how much drawing a frame is. A GPU that is given too much freezes a page.

use glam::Vec2;

use crate::model::frame::{Frame, Layer, Unit};

/// A frame that covers its stage more often than this is not drawn in a page.
pub const MAX_OVERDRAW: f32 = 100.0;
/// A line is about this share of the stage's height wide.
const LINE_WIDTH: f32 = 0.005;
/// A dart's triangle, as a share of the square of its length.
const DART_AREA: f32 = 0.32;

/// About how many times its stage is covered.
pub fn overdraw(frame: &Frame) -> f32 {
    let stage = frame.stage.size();
    let share = |area: f32| (area / stage.element_product()).min(1.0);
    let strip = |[from, to]: [Vec2; 2], width: f32| share((from.distance(to) + width) * width);
    let line = |ends| strip(ends, stage.y * LINE_WIDTH);
    let triangle = |[a, b, c]: [Vec2; 3]| share((b - a).perp_dot(c - a).abs() * 0.5);

    let mut total = 0.0;
    for group in frame.boid_groups() {
        total += group.boids.len() as f32 * share(group.length * group.length * DART_AREA);
        total += sum(&frame.tails[group.tails], |it| strip(it.ends, group.tail_width));
    }
    for Layer { shapes, bands, lines, .. } in [&frame.floor, &frame.scenery, &frame.top] {
        total += sum(shapes, |it| match it.measure {
            Unit::World => share(it.size.element_product()),
            Unit::Points => 0.0,
        });
        total += sum(bands, |it| strip([it.from.position, it.to.position], it.radius * 2.0));
        total += sum(lines, |it| line([it.from.position, it.to.position]));
    }
    if let Some(polygons) = &frame.polygons {
        total += sum(&polygons.geometry.triangles, |&it| triangle(it));
    }
    total
}

fn sum<T>(items: &[T], share: impl Fn(&T) -> f32) -> f32 {
    items.iter().map(share).sum()
}

#[cfg(test)]
mod tests {
    use steerlab::SimdLevel;

    use super::*;
    use crate::lab::scenario::{Example, Scenario};
    use crate::lab::sim::{Report, Run};

    fn of(scenario: Scenario) -> f32 {
        overdraw(&Report::of(&scenario, &Run::new(&scenario, SimdLevel::default())).frame)
    }

    #[test]
    fn every_example_is_far_below_the_limit_and_heaps_of_large_things_are_above_it() {
        for example in Example::all() {
            let found = of(example.scenario(Some(1)));
            assert!(found < MAX_OVERDRAW / 10.0, "{}: {found}", example.title);
        }
        let heap = |key: &str, item: &str| format!("{key} = [{}]", [item; 1000].join(","));
        for params in [
            "count = 1000, vehicle_length = 5000".into(),
            heap("obstacles", "[0, 0, 600]"),
            heap("polygons", "[[-700, -700], [700, -700], [0, 700]]"),
        ] {
            let text = format!("scene = 'steering'\nparams = {{ {params} }}");
            assert!(of(Scenario::parse(&text).unwrap()) > MAX_OVERDRAW, "{params:.40}");
        }
    }
}
