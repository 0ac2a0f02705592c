//! `steerlab route`, and flow among polygons and doors.

use glam::Vec2;
use serde_json::Value;

use crate::support::Folder;
use crate::support::trace::vehicle;

/// A wall down the middle, with a gap of one tile.
pub const SPLIT: &str = "...#...\n...#...\n.......\n...#...\n";

pub fn routes(folder: &Folder, arguments: &str) -> Vec<Value> {
    let report: Value =
        serde_json::from_str(&folder.stdout(&format!("route {arguments} --json"))).unwrap();
    assert!(["build_seconds", "query_seconds"].iter().all(|it| report[it].as_f64().unwrap() > 0.0));
    report["routes"].as_array().unwrap().clone()
}

#[test]
fn every_query_of_the_yard_is_within_two_percent() {
    let folder = Folder::with_data("scenarios/yard.toml");
    folder.write("yard.csv", include_str!("../data/scenarios/yard.csv"));
    let (found, table) =
        (routes(&folder, "yard.toml --queries yard.csv --out out.csv"), folder.table("yard.csv"));
    let written = folder.table("out.csv").column::<f64>("length");
    assert_eq!((found.len(), written.len()), (table.column::<f32>("radius").len(), found.len()));
    for ((route, shortest), length) in
        found.iter().zip(table.column::<String>("shortest")).zip(written)
    {
        assert_eq!(
            (route["reached"] == true, route["length"].as_f64()),
            (shortest != "none", Some(length)),
            "{route}"
        );
        assert!(
            shortest.parse::<f64>().ok().is_none_or(|it| (0.998..1.02).contains(&(length / it))),
            "{shortest} {route}"
        );
    }
}

#[test]
fn queries_are_read_as_people_save_them_and_a_miss_is_explained() {
    let folder = Folder::new();
    folder.write("a.map", SPLIT);
    let clean = "from_x,from_y,to_x,to_y\n0.5,0.5,6.5,0.5\n";
    for (name, text) in [
        ("q.csv", clean),
        ("q.csv", "\u{feff}Name;To X;To Y;From X;From Y;Radius\r\na;6,5;0,5;0,5;0,5;\r\n\r\n"),
        ("q.txt", "# ends\n0.5 0.5\t6.5 0.5"),
        ("a.map.scen", "version 1\n0\tmy a.map\t7\t4\t0\t0\t6\t0\t7.66\n"),
    ] {
        folder.write(name, text);
        let found = routes(&folder, &format!("a.map --queries {name}"));
        assert_eq!(
            found[0]["points"].to_string(),
            "[[0.5,0.5],[3.0,2.0],[4.0,2.0],[6.5,0.5]]",
            "{text}"
        );
    }
    folder.write("q.csv", "1,1,6,1,0.6\n1,1,3.4,0.5\n");
    let said = folder.stdout("route a.map --queries q.csv");
    assert!(
        said.contains("the goal is out of reach")
            && said.contains(
                "does not fit at the goal, so it goes from [1.000, 1.000] to [3.000, 0.500]"
            ),
        "{said}"
    );

    for (text, words) in [
        ("from_x,from_y,to_x\n1,1,2\n", "the columns must be"),
        ("from_x,from_y,to_x,to_y,radious\n1,1,2,2,1\n", "must be called `radius`"),
        ("from_x,from_y,to_x,to_y,radius\n1,1,2,2,-1\n", "line 2: radius must be"),
        ("from_x,from_y,to_x,to_y\n1,nan,2,2\n", "from_y must be"),
        ("from_x,from_y,to_x,to_y\n", "no queries"),
        ("version 1\n0 b.map 9 9 0 0 6 0 7\n", "for a map of 9 by 9"),
    ] {
        folder.write("q.csv", text);
        folder.assert_refused("route a.map --queries q.csv", &[words]);
    }
    folder.assert_refused("route hunt --queries q.csv", &["no level"]);
    folder.assert_refused("route a.map --queries q.csv --out a.map", &["already reads"]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_picture_has_the_map_the_right_way_up_and_its_routes() {
    let folder = Folder::new();
    folder.write("a.map", "##..\n##..\n....\n....\n");
    folder.write("q.csv", "3.5,0.5,3.5,3.5\n");
    folder.stdout("route a.map --queries q.csv --png a.png");
    let picture = crate::support::picture::Picture::read(&folder.path("a.png"));
    let [solid, route] =
        [[0x2b, 0x36, 0x50], [0xff, 0xc8, 0x57]].map(|it| picture.middle_of(it).unwrap());
    assert!(solid.x < 500.0 && solid.y < 250.0 && route.x > 850.0, "{solid} {route}");
}

#[test]
fn flow_finds_every_door_whatever_the_size_of_the_world_or_the_number_of_goals() {
    let trace = Folder::with_data("scenarios/door_in_large_world.toml")
        .trace("door_in_large_world.toml --every 600");
    assert!(trace.last().iter().all(|it| it.position.distance(Vec2::new(300.0, 200.0)) < 1.0));

    let folder = Folder::with_data("scenarios/many_rooms.toml");
    let (trace, text) =
        (folder.trace("many_rooms.toml --every 1500"), folder.read("many_rooms.toml"));
    let rows = text
        .lines()
        .filter_map(|it| it.split(',').map(|it| it.parse().ok()).collect::<Option<Vec<f32>>>());
    let arrived = rows
        .zip(trace.last())
        .filter(|(row, it)| it.position.distance(Vec2::new(row[4], row[5])) < 1.0);
    assert_eq!(arrived.count(), 40);
}

#[test]
fn a_shut_door_is_said_to_cut_vehicles_off_and_an_event_opens_it() {
    let folder = Folder::new();
    folder.write(
        "door.toml",
        "scene = 'steering'\n[params]\nbehaviour = 'flow'\ncount = 1\nstart.centre = [-300, 0]\nstart.spread = 9\ntarget = [300, 0]\n\
         polygons = [[[0, 800], [0, 230], [40, 230], [40, 800]], [[0, -800], [40, -800], [40, 200], [0, 200]]]\n\
         doors = [[20, 200, 20, 230]]\n[[events]]\ntick = 300\nset.open_doors = [1]",
    );
    assert!(
        folder.stderr("run door.toml --ticks 299").contains("1 vehicle cannot reach the target")
    );
    assert_eq!(folder.stderr("run door.toml --ticks 900"), "");
    let trace = folder.trace("door.toml --ticks 900 --every 300");
    assert!(
        trace.at(300)[0].position.distance(Vec2::X * -10.0) < 0.1
            && trace.last()[0].position.distance(Vec2::X * 300.0) < 0.1
    );
    folder.assert_refused("run door.toml --set open_doors=[2]", &["door 2", "has 1"]);
    folder.assert_refused("run --set polygons=[[[0,0],[1,1]]]", &["at least 3 corners", "item 1"]);
}

#[test]
fn under_any_behaviour_none_is_in_a_polygon_even_if_it_starts_there() {
    let folder = Folder::new();
    let is_inside = |it: Vec2| {
        (it.abs().max_element() < 309.9 && it.abs().min_element() < 100.0)
            || it.abs().max_element() < 100.0
    };
    let start = Vec::from_iter((0..40_u8).map(|it| {
        vehicle((Vec2::from_angle(it.into()) * f32::from(it) * 15.0).into(), [200.0, 90.0])
    }));
    let cross = "polygons=[[[-300,-100],[300,-100],[300,100],[-300,100]],[[-100,-300],[-100,300],[100,300],[100,-300]]]";
    for behaviour in [
        "seek",
        "arrive",
        "flock",
        "wander+avoid",
        "leader",
        "hide+avoid",
        "formation",
        "flow+orca",
        "seek+orca",
    ] {
        let trace = folder.trace_from(
            &start,
            &format!("steering --set {cross} --set behaviour={behaviour} --ticks 400"),
        );
        assert!(
            trace.since(1).into_iter().flatten().all(|it| !is_inside(it.position)),
            "{behaviour}"
        );
    }
}
