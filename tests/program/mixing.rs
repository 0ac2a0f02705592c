//! Mixing by priority and by budget, against the steers of the same behaviours alone.

use glam::Vec2;

use crate::support::Folder;
use crate::support::trace::vehicle;

/// The acceleration of a vehicle at rest, 100 to the left of the target, below an upward path.
fn force(sets: &str) -> Vec2 {
    let scene = "steering --set target=[100,0] --set path.points=[[0,500]] --ticks 1";
    let sets = String::from_iter(sets.split(' ').map(|set| format!(" --set {set}")));
    let trace = Folder::new().trace_from(&[vehicle([0.0; 2], [0.0; 2])], &format!("{scene}{sets}"));
    (trace.last()[0].velocity * 60.0).round()
}

#[test]
fn under_priority_the_first_that_has_a_steer_acts_alone() {
    assert_eq!(force("mixing=priority behaviour=seek+flee"), Vec2::new(300.0, 0.0));
    assert_eq!(force("mixing=priority behaviour=flee+seek"), Vec2::new(-300.0, 0.0));
    assert_eq!(
        force("mixing=priority behaviour=flee+path+seek flee.panic_radius=50"),
        Vec2::new(0.0, 300.0)
    );
    assert_eq!(force("mixing=priority behaviour=flee+seek flee.weight=0"), Vec2::new(300.0, 0.0));
}

#[test]
fn under_a_budget_each_takes_its_weighted_steer_from_what_is_left() {
    assert_eq!(force("mixing=budget behaviour=seek+path seek.weight=0.4"), Vec2::new(120.0, 180.0));
    assert_eq!(force("mixing=budget behaviour=path+seek seek.weight=0.4"), Vec2::new(0.0, 300.0));
    assert_eq!(force("mixing=budget behaviour=flee+path"), Vec2::new(-300.0, 0.0));
}

#[test]
fn a_sum_takes_no_notice_of_the_order() {
    let checksum =
        |mix| Folder::new().checksum(&format!("steering --set behaviour={mix} --ticks 50"));
    assert_eq!(checksum("flee+wander+flock"), checksum("flock+flee+wander+flee"));
}
