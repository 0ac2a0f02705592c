//! The courses in tests/data, as scenario files.

use glam::Vec2;
use serde_json::Value;

use super::Folder;
use super::trace::{Trace, Vehicle, vehicle};

pub struct Course(pub Value);

pub fn numbers(list: &Value) -> Vec<f32> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap() as f32).collect()
}

impl Course {
    pub fn named(name: &str) -> Self {
        let all: Value = serde_json::from_str(include_str!("../../data/courses.json")).unwrap();
        Self(all[name].clone())
    }

    pub fn number(&self, key: &str) -> f32 {
        self.0[key].as_f64().unwrap() as f32
    }

    /// It is empty if the course has no such list.
    pub fn rows(&self, key: &str) -> Vec<Vec<f32>> {
        self.0[key].as_array().into_iter().flatten().map(numbers).collect()
    }

    pub fn target(&self) -> Vec2 {
        Vec2::from_slice(&numbers(&self.0["target"]))
    }

    /// Runs it with only its stated speed, force and radius. `more` is the end of the file.
    pub fn run(&self, ticks: u64, more: &str) -> Trace {
        let keys = [
            ("max_speed", "max_speed"),
            ("max_force", "max_accel"),
            ("vehicle_radius", "radius"),
            ("obstacles", "circles"),
            ("walls", "walls"),
            ("target", "target"),
            ("path.points", "path"),
            ("path.closed", "closed"),
        ];
        let line = |(ours, theirs)| Some(format!("{ours} = {}\n", self.0.get(theirs)?));
        let params = String::from_iter(keys.into_iter().filter_map(line));
        let folder = Folder::new();
        folder.write(
            "course.toml",
            format!("scene = 'steering'\n[params]\nworld.solid = false\n{params}{more}"),
        );
        let starts =
            self.rows("starts").into_iter().map(|it| vehicle([it[0], it[1]], [it[2], it[3]]));
        folder.trace_from(&Vec::from_iter(starts), &format!("course.toml --ticks {ticks}"))
    }

    /// The first tick on which a vehicle is within reach of the target.
    pub fn arrival(&self, path: &[Vehicle]) -> Option<usize> {
        path.iter().position(|it| it.position.distance(self.target()) <= self.number("reach"))
    }

    /// Whether a body touches anything on this path, even between two ticks.
    pub fn is_touched(&self, path: &[Vehicle]) -> bool {
        let (circles, walls, radius) =
            (self.rows("circles"), self.rows("walls"), self.number("radius"));
        path.array_windows().any(|[from, to]| {
            let step = [from.position, to.position];
            let hits_circle = |it: &Vec<f32>| distance(Vec2::from_slice(it), step) < it[2] + radius;
            let hits_wall = |it: &Vec<f32>| {
                distance(to.position, [Vec2::from_slice(it), Vec2::from_slice(&it[2..])]) < radius
            };
            circles.iter().any(hits_circle) || walls.iter().any(hits_wall)
        })
    }
}

/// From a point to a segment.
pub fn distance(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
