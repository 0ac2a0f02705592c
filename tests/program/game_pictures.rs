//! The pixels of the hunt and of Pacman, drawn with no display.

use glam::Vec2;

use crate::support::Folder;
use crate::support::picture::{CORAL, GOLD, MINT, PACMAN, Picture, Rgb, bounds};
use crate::support::rows::{Row, Rows};

const PREY: [f32; 3] = [0.1, 0.45, 0.9];
const PATROL: [f32; 3] = [0.9, 0.45, 0.1];
const PURSUIT: [f32; 3] = [0.9, 0.2, 0.05];

fn is(colour: [f32; 3]) -> impl Fn(Rgb) -> bool {
    move |pixel| {
        pixel
            .iter()
            .zip(colour)
            .all(|(&ours, wanted)| (f32::from(ours) - wanted * 255.0).abs() <= 1.0)
    }
}

/// The picture at the last tick, and that tick's rows of the trace.
fn picture_and_rows(arguments: &str) -> (Picture, Vec<Row>) {
    let folder = Folder::new();
    let picture = folder.picture(&format!("{arguments} --trace t.csv"));
    let mut rows = Rows::read(&folder.path("t.csv")).rows;
    let last = rows[rows.len() - 1].text("tick").to_owned();
    rows.retain(|row| row.text("tick") == last);
    (picture, rows)
}

/// Where a point within a row's cell is drawn, on a grid of this size.
fn in_cell(picture: &Picture, size: f32, row: &Row, within: Vec2) -> Vec2 {
    let [min, max] =
        bounds(&picture.find_within([Vec2::X * 280.0, Vec2::INFINITY], [0; 3])).unwrap();
    let share = (Vec2::new(row.number("x"), row.number("y")) + within) / size;
    min + (max - min) * share.with_y(1.0 - share.y)
}

#[test]
#[ignore = "needs OpenGL"]
fn everybody_in_the_hunt_fills_the_right_cell_at_any_size() {
    for size in [4, 30, 75, 1024] {
        let (picture, rows) = picture_and_rows(&format!(
            "hunt --preset original --set size={size} --set prey=3 --set wait=0 --ticks 0"
        ));
        assert_eq!(rows.len(), 4);
        for row in &rows {
            let colour = if row.text("kind") == "prey" { PREY } else { PATROL };
            let middle = in_cell(&picture, size as f32, row, Vec2::splat(0.5));
            let mut own = picture.find(is(colour));
            own.retain(|pixel| {
                (*pixel - middle).abs().max_element() < (375.0 / size as f32).max(6.0)
            });
            let [min, max] = bounds(&own).unwrap_or_else(|| panic!("size {size}: {row:?}"));
            assert!(((min + max) * 0.5).distance(middle) < 2.0, "size {size}: {row:?}");
            assert!(
                (max - min).min_element() > (725.0 / size as f32 - 4.0).max(3.0),
                "size {size}"
            );
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_hunt_has_the_originals_outlines_a_red_pursuer_and_a_box_at_the_end() {
    let trace = Folder::new().rows("hunt --seed 3");
    let pursuing = trace.rows.iter().find(|row| row.text("state") == "pursue").unwrap();
    let (picture, rows) = picture_and_rows(&format!(
        "hunt --preset original --seed 3 --ticks {}",
        pursuing.text("tick")
    ));
    assert!(is(PURSUIT)(picture.at(in_cell(&picture, 30.0, &rows[0], Vec2::splat(0.14)))));
    // 31 lines each way, of about 730 pixels, shared between the two greys.
    for grey in [0.45, 0.55] {
        assert!(picture.find(is([grey; 3])).len() > 15_000, "{grey}");
    }
    for outline in [[0.2, 0.7, 1.0], [1.0, 0.7, 0.2]] {
        assert!(picture.find(is(outline)).len() > 70, "{outline:?}");
    }
    assert!(!picture.has_box(GOLD) && Folder::new().picture("hunt --seed 3").has_box(GOLD));
}

#[test]
#[ignore = "needs OpenGL"]
fn pacman_opens_his_mouth_toward_the_last_key_and_then_closes_it() {
    let folder = Folder::new();
    for (key, way) in [("w", Vec2::NEG_Y), ("a", Vec2::NEG_X), ("s", Vec2::Y), ("d", Vec2::X)] {
        folder.write("s.toml", format!("scene = 'pacman'\nevents = [{{ tick = 0, keys = '{key}' }}, {{ tick = 1, keys = '' }}]"));
        let [open, closed] = [4, 12]
            .map(|tick| folder.picture(&format!("s.toml --set orbs.count=0 --ticks {tick}")));
        let middle = closed.middle_of(PACMAN).unwrap();
        let yellow = |picture: &Picture, way: Vec2| {
            [-5.0, 5.0].map(|aside| picture.at(middle + way * 17.0 + way.perp() * aside)[0] > 200)
        };
        assert_eq!([yellow(&open, way), yellow(&open, -way)], [[false; 2], [true; 2]], "{key}");
        assert_eq!(yellow(&closed, way), [true; 2], "{key}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn pacmans_health_bar_shortens_and_each_ending_has_its_box() {
    let folder = Folder::new();
    let bar = |tick: u32| {
        let mut gold =
            folder.picture(&format!("pacman --ticks {tick}")).find(|pixel| pixel == GOLD);
        gold.retain(|pixel| pixel.x < 272.0 && (42.0..50.0).contains(&pixel.y));
        bounds(&gold).map_or(0.0, |[min, max]| max.x - min.x)
    };
    // The idle recording has half its health at tick 179.
    assert!((bar(179) / bar(0) - 0.5).abs() < 0.02 && bar(204) == 0.0);

    let boxes = |arguments| [MINT, CORAL].map(|colour| folder.picture(arguments).has_box(colour));
    assert_eq!(boxes("pacman --ticks 203"), [false, false]);
    assert_eq!(boxes("pacman"), [false, true]);
    assert_eq!(boxes("pacman --set autopilot=true"), [true, false]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_beaten_pacman_is_not_hidden_and_the_boundaries_are_drawn_only_on_request() {
    let folder = Folder::new();
    let count = |arguments: &str, colour: Rgb| {
        folder.picture(arguments).find(|pixel| pixel == colour).len()
    };
    // A saved run goes on after the end, as a window does. On both ticks his mouth is open.
    for preset in ["default", "showcase"] {
        folder.write(
            "s.toml",
            format!("scene = 'pacman'\npreset = '{preset}'\nticks = 320\nchecksum = '0'"),
        );
        assert!(count("s.toml", PACMAN) * 10 > count("s.toml --ticks 0", PACMAN) * 9, "{preset}");
    }
    const SKY: Rgb = [0x6c, 0xc4, 0xff];
    assert!(
        count("pacman --ticks 0 --bare", SKY) == 0
            && count("pacman --ticks 0 --bare --set boundary.drawn=true", SKY) > 0
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn no_orb_is_drawn_outside_pacmans_wall() {
    let picture = Folder::new().picture("pacman --set orbs.count=3000 --ticks 30 --bare");
    let [min, max] = bounds(&picture.find(|pixel| pixel == [0x3d, 0x63, 0xff])).unwrap();
    let orbs = picture.find(|[r, g, _]| r > 90 || g > 120);
    assert!(orbs.len() > 50_000 && orbs.iter().all(|&at| at.clamp(min, max) == at));
}
