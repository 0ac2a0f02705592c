//! The programs in examples/ that a preset is the same as.

#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/door.rs"]
mod door;
#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/hawks.rs"]
mod hawks;

use std::collections::BTreeMap;

use crate::support::Folder;

#[test]
fn on_the_library_alone_they_give_the_scenes_positions_bit_for_bit() {
    for (preset, sim) in [("hawks", hawks::sky()), ("door", door::room())] {
        let (folder, mut sim) = (Folder::new(), sim.unwrap());
        folder.stdout(&format!("run --preset {preset} --ticks 900 --every 900 --trace trace.csv"));
        let trace = folder.read("trace.csv");
        let rows = trace.lines().filter(|row| row.starts_with("900,"));
        let position =
            |row: &str| [2, 3].map(|it| row.split(',').nth(it).unwrap().parse::<f32>().unwrap());

        (0..900).for_each(|_| drop(sim.step(1.0 / 60.0).unwrap()));
        let ours = BTreeMap::from_iter(sim.agents().map(|(id, it)| (id, it.position.to_array())));
        assert!(ours.len() >= 90 && ours.into_values().eq(rows.map(position)), "{preset}");
    }
}
