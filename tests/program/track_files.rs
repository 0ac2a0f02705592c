//! The reader of tracks, on files as trackers and simulators write them.

use std::fs;
use std::path::Path;

use glam::Vec2;
use serde_json::Value;

use crate::support::Folder;
use crate::support::trace::vehicle;

/// Each file, and the options that it needs for want of a header or a frame rate.
const LAYOUTS: [(&str, &str); 15] = [
    ("boids-long.csv", ""),
    ("boids-step.csv", ""),
    ("deeplabcut.csv", "--fps 25"),
    ("eth-obsmat.txt", "--columns tick=1,id=2,x=3,y=5,vx=6,vy=8"),
    ("idtrackerai-gaps.csv", ""),
    ("idtrackerai.csv", ""),
    ("juelich-bare.txt", "--columns id=1,tick=2,x=3,y=4 --fps 16"),
    ("netlogo.csv", ""),
    ("pathfinder.csv", ""),
    ("petrack.txt", ""),
    ("single-file.csv", ""),
    ("trackmate.csv", ""),
    ("trackr.csv", "--fps 25"),
    ("trex.csv", ""),
    ("ucy.txt", "--columns tick=1,id=2,x=3,y=4 --fps 25"),
];

fn layout(name: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tracks").join(name))
        .unwrap()
}

#[test]
fn every_layout_gives_its_count_positions_and_speeds() {
    let folder = Folder::new();
    let pair = |value: &Value| Vec2::from([0, 1].map(|axis| value[axis].as_f64().unwrap() as f32));
    for (name, options) in LAYOUTS {
        folder.write("t", layout(name));
        let expected: Value =
            serde_json::from_str(&layout(Path::new(name).with_extension("json"))).unwrap();
        let start = folder.trace(&format!("--start t {options} --ticks 0 --set max_speed=1"));
        let (start, agents) = (start.at(0), expected["agents"].as_array().unwrap());
        assert_eq!(start.len(), agents.len(), "{name}");
        for (vehicle, agent) in start.iter().zip(agents) {
            let position = pair(&["x", "y"].map(|axis| agent[axis].clone()).into());
            let velocity = pair(agent.get("velocity_per_second").unwrap_or(&agent["direction"]));
            assert!(
                vehicle.position == position && vehicle.velocity.abs_diff_eq(velocity, 1e-4),
                "{name}: {vehicle:?}"
            );
        }

        let rows = folder.measured(&format!("t {options}")).rows;
        let speed = start.iter().map(|it| it.velocity.length()).sum::<f32>() / start.len() as f32;
        assert_eq!(rows.len(), expected["frames"], "{name}");
        assert_eq!(rows[0].number::<u64>("count"), expected["count"], "{name}");
        assert!((rows[0].number::<f32>("mean_speed") / speed - 1.0).abs() < 1e-5, "{name}");
        if let Some(first) = options.split(' ').find(|word| !word.is_empty()) {
            folder.assert_refused("measure t", &[first]);
        }
    }
}

#[test]
fn a_file_saved_another_way_gives_the_same_measures() {
    let folder = Folder::new();
    for name in ["boids-long.csv", "idtrackerai-gaps.csv", "single-file.csv"] {
        let text = layout(name);
        let (header, rows) = text.split_once('\n').unwrap();
        let backward = Vec::from_iter(rows.lines().rev()).join("\n");
        let saved = [
            text.replace(',', "\t"),
            text.replace(',', "   "),
            text.replace(',', ";").replace('.', ","),
            text.to_uppercase(),
            text.replace('\n', "\r\n\r\n"),
            format!("\u{feff}Exported today\n# {header}\n{backward}"),
        ];
        folder.write("t", &text);
        let expected = folder.stdout("measure t");
        for text in saved {
            folder.write("t", &text);
            assert_eq!(folder.stdout("measure t"), expected, "{text}");
        }
    }
}

#[test]
fn agents_may_come_go_and_have_gaps() {
    let folder = Folder::new();
    // `a` misses frame 1, `b` comes late, and `c` is seen once.
    folder.write("t", "frame,name,x,y\n0,a,0,0\n1,b,9,9\n2,a,4,0\n2,b,9,13\n2,c,50,50\n3,b,9,14\n");
    let measured = folder.measured("t --fps 10");
    assert_eq!(measured.column::<u32>("count"), [1, 1, 3, 1]);
    assert_eq!(measured.column::<f32>("mean_speed"), [20.0, 40.0, 30.0, 10.0]);
}

#[test]
fn a_start_is_one_frame_and_says_which_columns_it_took() {
    let folder = Folder::new();
    folder.write(
        "t",
        "frame,boid_id,x,y,vx,vy\n0,1,0,0,60,0\n0,0,500,0,0,60\n1,1,1,0,60,0\n1,0,500,1,0,60\n",
    );
    let expected = [vehicle([500.0, 0.0], [0.0, 60.0]), vehicle([0.0, 0.0], [60.0, 0.0])];
    assert_eq!(folder.trace("--start t --ticks 0").at(0), expected);
    let said = folder.stderr("run --start t");
    assert!(said.contains("tick=frame, id=boid_id, x=x") && !said.contains("warning"), "{said}");
}

#[test]
fn a_start_that_does_not_fit_the_world_names_a_size_that_does() {
    let folder = Folder::new();
    for (x, size) in [(2010, "4100"), (7, "14")] {
        folder.write("t", format!("x,y,vx,vy\n0,0,1,0\n{x},0,1,0"));
        let said = folder.stderr("run --start t");
        assert!(
            said.starts_with("warning") && said.contains(&format!("world.size={size}")),
            "{said}"
        );
        assert_eq!(folder.stderr(&format!("run --start t --set world.size={size}")), "");
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_the_option_that_settles_it() {
    let folder = Folder::new();
    for (text, cause, option) in [
        ("0 1 5 5\n1 1 6 5", "no header", "--columns tick=1,id=2,x=3,y=4"),
        ("t,fish,agent,x,y\n0,1,2,5,5\n1,1,1,6,5", "`fish` or `agent`", "--columns id=fish"),
        ("frame,id,x,y\n0,1,5,5\n1,1,6,5", "no frame rate", "--fps"),
        ("pic,id,x,y\n0,1,5,5\n1,1,6,5", "no column of frames", "--columns tick=NAME"),
        ("t,id,head_x,head_y,tail_x,tail_y\n0,1,5,5,4,5", "head, tail", "--columns part=NAME"),
    ] {
        folder.write("t", text);
        folder.assert_refused("measure t", &[cause, option]);
        folder.assert_refused("run --start t", &[cause, option]);
    }
    folder.assert_refused("measure t --columns x=haed_x,y=head_y", &["haed_x", "head_x"]);
    folder.write("t", "id,t,x,y\n1,0,5,5\n1,1,6,5\nTotal,1,11,10");
    folder.assert_refused("measure t", &["line 4", "summary"]);
    folder.assert_refused("run --fps 25", &["--start"]);
}

#[test]
fn a_trace_with_other_names_and_times_is_checked_against_our_rules() {
    let folder = Folder::new();
    let rules = "--set behaviour=seek --set target=[0,0]";
    let ticks = folder.trace(&format!("{rules} --set count=3 --ticks 30 --every 15")).0;
    let mut text = "Agent;Time (s);pos_x;pos_y;vel_x;vel_y\n".to_owned();
    for (tick, vehicles) in ticks {
        for (name, it) in ["a", "b", "c"].iter().zip(vehicles) {
            let ([x, y], [vx, vy]) = (it.position.to_array(), it.velocity.to_array());
            text += &format!("{name};{};{x};{y};{vx};{vy}\n", tick as f32 / 60.0);
        }
    }
    folder.write("t", text);
    assert!(folder.stdout(&format!("compare --against t {rules}")).contains("matches: 6 in all"));
    folder.write("t", layout("petrack.txt"));
    folder.assert_refused("compare --against t", &["line 6", "between our ticks", "--fps 60"]);
}
