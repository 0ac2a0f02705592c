//! The pixels of `--png`, drawn with no display.

use glam::Vec2;

use crate::support::Folder;
use crate::support::picture::{BACKDROP, FLOOR, GOLD, Picture, Rgb};
use crate::support::trace::{Vehicle, start_file, vehicle};

const SIDE: f32 = 1600.0;

fn picture_of(start: &[Vehicle], arguments: &str) -> Picture {
    let folder = Folder::new();
    folder.write("start.csv", start_file(start));
    folder.picture(&format!("steering --start start.csv {arguments}"))
}

fn bright(colour: Rgb) -> bool {
    colour.iter().any(|&channel| channel > 120)
}

#[test]
#[ignore = "needs OpenGL"]
fn the_world_is_square_and_whole_at_any_size() {
    for (width, height) in [(1280, 800), (800, 600), (500, 900), (2000, 500), (2560, 1600)] {
        let arguments = format!(
            "steering --set count=0 --set behaviour=seek --set target=[400,200] --ticks 0 --size {width}x{height}"
        );
        let picture = Folder::new().picture(&arguments);
        assert_eq!(picture.size(), (width, height));
        assert_eq!(picture.at(Vec2::ZERO), BACKDROP);
        let stage = picture.stage().unwrap();
        assert!((stage.size.x - stage.size.y).abs() <= 2.0, "{width} × {height}: {stage:?}");
        assert!(stage.size.x > 0.8 * width.min(height) as f32, "{width} × {height}: {stage:?}");
        assert!(
            picture.target().unwrap().distance(stage.pixel([400.0, 200.0], SIDE))
                < stage.size.x * 0.01
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn boids_point_along_their_headings_in_colours_of_their_own_with_smooth_edges() {
    let headings = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let start = headings.map(|heading| Vehicle {
        position: (heading + heading.perp()) * 300.0,
        velocity: heading * 100.0,
    });
    let picture =
        picture_of(&start, "--set behaviour=containment --set vehicle_length=200 --ticks 0");
    let stage = picture.stage().unwrap();
    let at = |v: &Vehicle, ahead: f32, left: f32| {
        picture
            .at(stage
                .pixel(v.position + v.velocity.normalize().rotate(Vec2::new(ahead, left)), SIDE))
    };
    for v in &start {
        assert!(bright(at(v, 80.0, 0.0)) && bright(at(v, -60.0, 40.0)), "the nose and a wing");
        assert!(
            !bright(at(v, 80.0, 40.0)) && !bright(at(v, -80.0, 0.0)),
            "beside the nose, and the notch"
        );
        let mut across_an_edge: Vec<Rgb> =
            (0..50).map(|step| at(v, step as f32 * 2.0, 18.0)).collect();
        across_an_edge.dedup();
        assert!(across_an_edge.len() > 3, "{across_an_edge:?}");
    }
    let [east, north, west, south] = start.map(|v| at(&v, 0.0, 10.0));
    assert!(east[0] > east[1] && west[1] > west[0] && north[0] > north[2] && south[2] > south[0]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_vehicle_that_has_arrived_is_drawn_facing_the_way_it_came() {
    let arguments =
        "--set behaviour=arrive --set target=[0,0] --set vehicle_length=500 --ticks 900";
    let picture = picture_of(&[vehicle([600.0, 0.0], [0.0; 2])], arguments);
    let stage = picture.stage().unwrap();
    assert!(bright(picture.at(stage.pixel([-220.0, 5.0], SIDE))));
    assert!(!bright(picture.at(stage.pixel([220.0, 5.0], SIDE))));
}

#[test]
#[ignore = "needs OpenGL"]
fn each_behaviour_draws_what_explains_it() {
    const SKY: Rgb = [0x6c, 0xc4, 0xff];
    const CORAL: Rgb = [0xff, 0x7a, 0x70];
    const MINT: Rgb = [0x62, 0xe0, 0xb0];
    let lone = Vec2::new(-500.0, -500.0);
    // A colour, and a circle that must run through much of it.
    let marks = [
        ("arrive", SKY, Vec2::ZERO, 58.8),
        ("flee", CORAL, Vec2::ZERO, 300.0),
        ("containment", MINT, Vec2::ZERO, 482.0),
        ("flock", SKY, lone, 115.0),
        ("wander", GOLD, lone + Vec2::X * 120.0, 45.0),
        ("leader", GOLD, lone, 23.0),
        ("seek", GOLD, lone + Vec2::ONE.normalize() * 200.0, 5.0),
    ];
    let pictures = marks.map(|(behaviour, ..)| {
        let arguments =
            format!("--set behaviour={behaviour} --set target=[0,0] --ticks 0 --size 2560x1600");
        picture_of(&[vehicle(lone.into(), [100.0, 0.0])], &arguments)
    });
    let stage = pictures[0].stage().unwrap();
    for (behaviour, colour, centre, radius) in marks {
        for (picture, (shown, ..)) in pictures.iter().zip(marks) {
            let circle = (0..360)
                .map(|degrees| centre + Vec2::from_angle((degrees as f32).to_radians()) * radius);
            let hits =
                circle.filter(|&point| picture.at(stage.pixel(point, SIDE)) == colour).count();
            assert_eq!(
                hits > 12,
                shown == behaviour,
                "the mark of {behaviour} under {shown}: {hits}"
            );
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_swarm_fills_the_stage_and_the_same_run_gives_the_same_pixels() {
    let [first, second] = [1, 2].map(|threads| {
        Folder::new().picture(&format!("steering --preset swarm --ticks 3 --threads {threads}"))
    });
    assert!(first == second);
    let empty = Folder::new().picture("steering --preset swarm --set count=0 --ticks 3");
    let floor = |picture: &Picture| picture.find(|colour| colour == FLOOR).len();
    assert!(floor(&first) * 3 < floor(&empty) * 2);
}
