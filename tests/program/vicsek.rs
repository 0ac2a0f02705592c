//! Vicsek's model, and the preset that mills.

use glam::Vec2;

use crate::support::trace::vehicle;
use crate::support::{Folder, mean};

/// The expected order is that of a separately written model.
#[test]
fn order_falls_with_noise_as_in_another_implementation() {
    let trials =
        "--preset vicsek --vary vicsek.noise=1:5:1 --runs 2 --ticks 800 --average-from 300";
    let order = Folder::new().trials(trials).column::<f32>("polarisation");
    assert_eq!(order.len(), 10);
    for (runs, expected) in order.chunks(2).zip([0.95, 0.82, 0.62, 0.36, 0.13]) {
        assert!((mean(runs.iter().copied()) - expected).abs() < 0.07, "{order:?}");
    }
}

#[test]
fn a_vehicle_takes_the_mean_heading_within_the_radius_at_once_and_across_the_seam() {
    let start = [
        vehicle([240.0, 0.0], [9.0, 0.0]),
        vehicle([-240.0, 0.0], [0.0, 100.0]),
        vehicle([130.0, 0.0], [0.0, -1.0]),
    ];
    let trace = Folder::new().trace_from(&start, "--preset vicsek --set vicsek.noise=0 --ticks 1");
    let expected = [Vec2::ONE.normalize(), Vec2::ONE.normalize(), Vec2::NEG_Y];
    for (vehicle, heading) in trace.at(1).iter().zip(expected) {
        assert!(vehicle.velocity.abs_diff_eq(heading * 180.0, 1e-3), "{vehicle:?}");
    }
}

#[test]
fn the_mill_forms_by_itself_within_twenty_seconds() {
    let runs = Folder::new().trials("--preset mill --runs 4 --ticks 1200");
    assert!(runs.column::<f32>("milling").iter().all(|&it| it > 0.9));
    assert!(runs.column::<f32>("polarisation").iter().all(|&it| it < 0.35));
}
