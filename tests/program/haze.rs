//! Boids too small to draw one by one.

use glam::Vec2;

use crate::support::Folder;
use crate::support::picture::{FLOOR, Picture, Rgb};
use crate::support::trace::{start_file, vehicle};

const VIEW: &str = "--ticks 0 --size 640x400 --set vehicle_length=1 --set target=[0,-780]";

fn chroma(colour: Rgb) -> u8 {
    colour.iter().max().unwrap() - colour.iter().min().unwrap()
}

/// The pixels within ten of a point of the default world.
fn patch(picture: &Picture, point: (f32, f32)) -> Vec<Rgb> {
    let stage = Folder::new().picture(&format!("steering --set count=0 {VIEW}")).stage().unwrap();
    let centre = stage.pixel(point, 1600.0);
    (0..400)
        .map(|index| {
            picture.at(centre + Vec2::new((index % 20) as f32, (index / 20) as f32) - 10.0)
        })
        .collect()
}

#[test]
#[ignore = "needs OpenGL"]
fn a_flock_is_one_vivid_colour_and_disorder_is_a_grey_mist() {
    // The top left flies left, the top right flies right, and the bottom left flies every way.
    let lattice = (0..400 * 400)
        .map(|index| Vec2::new((index % 400) as f32, (index / 400) as f32) * 4.0 - 798.0);
    let start: Vec<_> = (lattice.zip(0..))
        .filter(|(at, _)| at.x < 0.0 || at.y > 0.0)
        .map(|(at, index)| {
            let way = if at.y > 0.0 {
                Vec2::X * at.x.signum()
            } else {
                Vec2::from_angle(index as f32 * 2.4)
            };
            vehicle(at.into(), (way * 100.0).into())
        })
        .collect();
    let folder = Folder::new();
    folder.write("start.csv", start_file(&start));
    let picture = folder.picture(&format!("steering --start start.csv {VIEW}"));

    let [left, right, mist, empty] =
        [(-300.0, 300.0), (300.0, 300.0), (-300.0, -300.0), (300.0, -300.0)]
            .map(|point| patch(&picture, point));
    assert!(left.iter().all(|&colour| chroma(colour) > 60 && colour[1] > colour[0]), "{left:?}");
    assert!(right.iter().all(|&colour| chroma(colour) > 40 && colour[0] > colour[1]), "{right:?}");
    assert!(
        mist.iter().all(|&colour| chroma(colour) < 25 && colour[0] > FLOOR[0] + 20),
        "{mist:?}"
    );
    assert!(empty.iter().all(|&colour| colour == FLOOR), "{empty:?}");
}
