//! Presets show what their titles say.

use glam::Vec2;

use crate::support::Folder;
use crate::support::trace::nearest_pairs;

#[test]
fn the_pursuer_keeps_catching_the_hare_and_the_seeker_does_not() {
    let trace = Folder::new().rows("--preset pursue --seed 7 --ticks 3600");
    let places =
        Vec::from_iter(trace.rows.iter().map(|row| Vec2::new(row.number("x"), row.number("y"))));
    let catches = |id: usize| {
        let is_near = Vec::from_iter(places.chunks(3).map(|all| all[id].distance(all[2]) < 30.0));
        is_near.windows(2).filter(|pair| pair == &[false, true]).count()
    };
    assert!(catches(0) >= 8 && catches(1) <= 1, "{} and {}", catches(0), catches(1));
}

#[test]
fn no_two_bodyguards_have_one_place_and_each_is_between_the_target_and_the_threat() {
    let arguments = "--set behaviour=interpose --set count=9 --set target=[-300,0] --set interpose.point=[300,0]";
    let trace = Folder::new().trace(&format!("{arguments} --every 600"));
    assert!(
        nearest_pairs(trace.last())
            .into_iter()
            .all(|(a, b)| a.position.distance(b.position) > 25.0)
    );
    assert!(trace.last().iter().all(|it| it.position.abs().cmplt(Vec2::new(300.0, 1.0)).all()));
}

#[test]
fn the_mill_is_turning_within_four_seconds() {
    let runs = Folder::new().trials("--preset mill --runs 10 --ticks 240");
    assert!(runs.rows.iter().all(|run| run.number::<f32>("milling") > 0.4));
}
