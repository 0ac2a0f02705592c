//! Steering traces, and measures of them that owe nothing to the program's own.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec2;

use super::mean;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vehicle {
    pub position: Vec2,
    pub velocity: Vec2,
}

pub fn vehicle(position: [f32; 2], velocity: [f32; 2]) -> Vehicle {
    Vehicle { position: position.into(), velocity: velocity.into() }
}

/// The vehicles of each tick, by id.
pub struct Trace(pub BTreeMap<u64, Vec<Vehicle>>);

impl Trace {
    /// Also checks the header, the order of the ids, and that every number is finite.
    pub fn read(path: &Path) -> Self {
        let mut reader = csv::Reader::from_path(path).unwrap();
        let header = Vec::from_iter(reader.headers().unwrap()).join(",");
        assert_eq!(header.trim_end_matches(",group"), "tick,id,x,y,vx,vy");
        let mut ticks = BTreeMap::<u64, Vec<Vehicle>>::new();
        for row in reader.deserialize() {
            let (tick, id, position, velocity): (u64, usize, [f32; 2], [f32; 2]) = row.unwrap();
            assert!(
                position.iter().chain(&velocity).all(|n| n.is_finite()),
                "tick {tick}, id {id}"
            );
            let vehicles = ticks.entry(tick).or_default();
            assert_eq!(id, vehicles.len());
            vehicles.push(vehicle(position, velocity));
        }
        Self(ticks)
    }

    pub fn at(&self, tick: u64) -> &[Vehicle] {
        &self.0[&tick]
    }

    pub fn last(&self) -> &[Vehicle] {
        self.0.values().next_back().unwrap()
    }

    /// Every recorded tick from this one on. There must be one.
    pub fn since(&self, tick: u64) -> Vec<&[Vehicle]> {
        let ticks: Vec<_> = self.0.range(tick..).map(|(_, vehicles)| vehicles.as_slice()).collect();
        assert!(!ticks.is_empty());
        ticks
    }

    pub fn path(&self, id: usize) -> Vec<Vehicle> {
        self.0.values().map(|vehicles| vehicles[id]).collect()
    }
}

pub fn start_file(vehicles: &[Vehicle]) -> String {
    let row = |v: &Vehicle| {
        format!("{},{},{},{}\n", v.position.x, v.position.y, v.velocity.x, v.velocity.y)
    };
    vehicles.iter().map(row).fold("x,y,vx,vy\n".to_owned(), |file, row| file + &row)
}

pub fn mean_speed(vehicles: &[Vehicle]) -> f32 {
    mean(vehicles.iter().map(|v| v.velocity.length()))
}

pub fn polarisation(vehicles: &[Vehicle]) -> f32 {
    vehicles.iter().map(|v| v.velocity.normalize_or_zero()).sum::<Vec2>().length()
        / vehicles.len() as f32
}

/// Each vehicle with the one nearest to it, in a world that does not wrap.
pub fn nearest_pairs(vehicles: &[Vehicle]) -> impl Iterator<Item = (Vehicle, Vehicle)> {
    vehicles.iter().enumerate().map(|(id, &me)| {
        let others = vehicles[..id].iter().chain(&vehicles[id + 1..]);
        let distance = |other: &&Vehicle| other.position.distance_squared(me.position);
        (me, *others.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap())
    })
}

pub fn nearest_neighbour(vehicles: &[Vehicle]) -> f32 {
    mean(nearest_pairs(vehicles).map(|(a, b)| a.position.distance(b.position)))
}

/// Checks that the vehicles stand in the order of their ids, about `gap` apart, and that under a
/// tenth of the joints turn through more than a right angle.
#[track_caller]
pub fn assert_line(vehicles: &[Vehicle], gap: f32, case: &str) {
    let links: Vec<Vec2> =
        vehicles.windows(2).map(|pair| pair[1].position - pair[0].position).collect();
    let near_gap = links.iter().filter(|link| (link.length() / gap - 1.0).abs() < 0.2).count();
    assert!(
        near_gap * 10 >= links.len() * 9,
        "{case}: {near_gap} of {} gaps are near {gap}",
        links.len()
    );
    let folded = links.windows(2).filter(|joint| joint[0].dot(joint[1]) < 0.0).count();
    assert!(folded * 10 < links.len() - 1, "{case}: {folded} joints are folded back");
}

/// How nearly the vehicles fly the same way as their nearest neighbours, from −1 to 1.
pub fn local_order(vehicles: &[Vehicle]) -> f32 {
    mean(
        nearest_pairs(vehicles)
            .map(|(a, b)| a.velocity.normalize_or_zero().dot(b.velocity.normalize_or_zero())),
    )
}
