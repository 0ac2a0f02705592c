//! `steerlab bench`. Its figures are checked against each other, never against a clock.

use serde_json::Value;

use crate::support::Folder;

const COUNTS: [u64; 5] = [240, 1000, 10_000, 100_000, 1_000_000];

fn number(value: &Value) -> f64 {
    value.as_f64().filter(|&number| number > 0.0).unwrap_or_else(|| panic!("{value}"))
}

#[test]
#[ignore = "needs OpenGL"]
fn the_json_has_every_figure_and_they_agree() {
    let folder = Folder::new();
    let output = folder.with_compute("bench --seconds 1 --threads 3 --json").output().unwrap();
    assert!(output.status.success());
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(found["threads"] == 3 && found["ticks"] == 20 && found["simd"].is_string());

    let flocks = found["flocks"].as_array().unwrap();
    let cases = [1, 3].into_iter().flat_map(|threads| COUNTS.map(|count| (threads, count)));
    assert_eq!(flocks.len(), cases.clone().count());
    for (flock, (threads, count)) in flocks.iter().zip(cases) {
        assert!(flock["threads"] == threads && flock["agents"] == count, "{flock}");
        let steps = number(&flock["agent_steps_per_second"]) * number(&flock["ms_per_tick"]) / 1e3;
        assert!((steps / count as f64 - 1.0).abs() < 1e-9, "{flock}");
        assert_eq!(flock["all_pairs_ms_per_tick"].is_number(), count <= 10_000);
    }
    let speed_up = number(&flocks[3]["ms_per_tick"]) / number(&flocks[8]["ms_per_tick"]);
    assert!((number(&found["speed_up"]) - speed_up).abs() < 1e-9);
    assert!(number(&found["rounds"]) >= 3.0);
    assert!(number(&found["speed_up_range"][0]) <= number(&found["speed_up_range"][1]));
    assert!((0.0..=1.0).contains(&found["serial_share"].as_f64().unwrap()));
    assert!(found["largest_at_60_ticks"].is_u64());
    for name in
        ["seek", "arrive", "containment", "wander", "leader", "flee", "crowd", "obstacles_1000"]
    {
        number(&found["other_work"][1]["times_flock"][name]);
    }
    let others = &found["other_work"][1];
    let orca = number(&others["times_flock"]["orca"]) * number(&flocks[8]["ms_per_tick"]);
    assert!((number(&others["orca_ms_per_tick"]) / orca - 1.0).abs() < 1e-9);

    let [cpu, gpu] = &found["devices"].as_array().unwrap()[..] else { panic!("{found}") };
    assert!(cpu["device"] == "cpu" && cpu["largest_at_60_ticks"] == found["largest_at_60_ticks"]);
    let renderer = gpu["device"].as_str().unwrap().strip_prefix("gpu: ").unwrap();
    assert!(found["gpu_error"].is_null() && found["drawing"]["renderer"] == renderer);
    assert!(gpu["is_software"] == true || !renderer.contains("llvmpipe"));
    for device in [cpu, gpu] {
        assert!(
            device["flocks"][0]["agents"] == 10_000
                && device["largest_settled_at_60_ticks"].is_u64()
        );
        number(&device["flocks"][0]["ms_per_tick"]);
        number(&device["flocks"][0]["settled_ms_per_tick"]);
    }

    assert!(
        found["drawing_error"].is_null()
            && found["drawing"]["renderer"].as_str().unwrap().len() > 3
    );
    for (index, count) in COUNTS.into_iter().enumerate() {
        let frame = &found["drawing"]["frames"][index];
        assert_eq!(frame["agents"], count);
        for part in ["fill_ms", "upload_ms", "draw_ms"] {
            number(&frame[part]);
        }
    }
}
