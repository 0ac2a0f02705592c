//! `--gif`

use std::fs::{self, File};
use std::path::Path;

use crate::support::picture::{Picture, Rgb};
use crate::support::{Folder, assert_fails};

/// Each frame's time in hundredths of a second, and what is showing at the end.
fn play(path: &Path) -> (Vec<u16>, Picture) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut pixels: Vec<Rgb> = vec![[255, 0, 255]; width * usize::from(decoder.height())];
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        delays.push(frame.delay);
        for (pixel, &[r, g, b, opacity]) in pixels.iter_mut().zip(frame.buffer.as_chunks().0) {
            *pixel = if opacity > 0 { [r, g, b] } else { *pixel };
        }
    }
    (delays, Picture { width, pixels })
}

#[test]
#[ignore = "needs OpenGL"]
fn an_animation_keeps_to_the_scenes_own_time_in_frames_that_a_viewer_will_not_slow() {
    let folder = Folder::new();
    // The last frame stays as long as any other.
    for (arguments, frames, hundredths) in [
        ("steering --ticks 58", 30, 100),
        ("steering --ticks 57 --every 3", 20, 100),
        ("pacman --ticks 98", 50, 190),
        ("hunt --ticks 9", 10, 200),
        ("hunt --ticks 7 --every 5", 3, 240),
        ("frogger --ticks 0", 1, 3),
    ] {
        folder.stdout(&format!("run {arguments} --size 160x100 --gif a.gif"));
        let (delays, _) = play(&folder.path("a.gif"));
        assert_eq!((delays.len(), delays.iter().sum()), (frames, hundredths), "{arguments}");
        assert!(delays.iter().all(|&delay| delay >= 2));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn it_ends_on_the_runs_last_picture_with_no_smears_and_changes_no_result() {
    let folder = Folder::new();
    let arguments = "steering --ticks 61 --every 4 --size 640x400";
    let checksum = folder.checksum(&format!("{arguments} --gif a.gif --png a.png"));
    assert_eq!(checksum, folder.checksum(arguments));
    let (exact, shown) = (Picture::read(&folder.path("a.png")), play(&folder.path("a.gif")).1);
    let mut errors = Vec::from_iter(
        exact
            .pixels
            .iter()
            .zip(&shown.pixels)
            .map(|(a, b)| (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()),
    );
    errors.sort_unstable();
    let at = |share: f64| errors[(errors.len() as f64 * share) as usize];
    assert!(at(0.85) == 0 && at(0.999) < 40, "{} and {}", at(0.85), at(0.999));
}

#[test]
fn one_that_cannot_be_written_fails_before_the_run() {
    let folder = Folder::new();
    let output = folder.command("run steering --ticks 999999999 --gif no/a.gif").output().unwrap();
    assert_fails(&output, 1, &["cannot write no/a.gif"]);
    folder.assert_refused("run steering --gif a --png a", &["--gif", "choose another name"]);
}

#[test]
fn the_manuals_animations_are_small_and_their_scenarios_still_run_as_they_were_filmed() {
    let images = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/animations");
    let mut bytes = 0;
    for scene in ["steering", "hunt", "pacman", "frogger"] {
        let scenario = fs::read_to_string(images.join(format!("{scene}.toml"))).unwrap();
        let folder = Folder::new();
        folder.write("s.toml", &scenario);
        assert!(scenario.contains(&folder.checksum("s.toml")), "{scene}");
        bytes += fs::metadata(images.join(format!("{scene}.gif"))).unwrap().len();
    }
    assert!(bytes < 4_000_000, "{bytes}");
}
