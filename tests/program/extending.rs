//! Follows the new behaviour of docs/extending.md in a copy of the source, builds it and runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::Vec2;

use crate::support::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PAGE: &str = include_str!("../../docs/extending.md");
/// The copy has another name, so that it can share the built dependencies and replace nothing.
const NAME: &str = "steerlab-extended";

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for name in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

fn copy_of_the_source() -> PathBuf {
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(NAME);
    let _ = fs::remove_dir_all(&source);
    ["docs", "benches"].iter().for_each(|it| fs::create_dir_all(source.join(it)).unwrap());
    let names = "Cargo.toml Cargo.lock rustfmt.toml README.md docs/library.md build.rs src shaders assets examples benches/simulation.rs tests";
    names.split(' ').for_each(|name| copy(&Path::new(ROOT).join(name), &source.join(name)));
    let manifest = fs::read_to_string(source.join("Cargo.toml")).unwrap();
    let renamed = manifest.replace("name = \"steerlab\"", &format!("name = \"{NAME}\""));
    fs::write(source.join("Cargo.toml"), renamed + "\n[lib]\nname = \"steerlab\"\n").unwrap();
    source
}

/// Writes each `rust` block to the file last named before it, and applies each `diff` block to that
/// file. Returns the files, and the commands of the `sh` blocks.
fn follow_the_page(source: &Path) -> (Vec<&'static str>, Vec<String>) {
    let section = PAGE.split("\n## ").find(|section| section.starts_with("A behaviour")).unwrap();
    let (mut files, mut commands) = (Vec::new(), Vec::new());
    for [prose, block] in Vec::from_iter(section.split("\n```")).as_chunks().0 {
        files.extend(prose.split('`').filter(|span| span.starts_with("src/")));
        let path = source.join(files.last().unwrap());
        match block.split_once('\n').unwrap() {
            ("rust", code) => fs::write(path, format!("{code}\n")).unwrap(),
            ("diff", diff) => {
                let side = |marks: &[char]| {
                    String::from_iter(
                        diff.lines()
                            .filter_map(|line| Some(format!("{}\n", line.strip_prefix(marks)?))),
                    )
                };
                let text = fs::read_to_string(&path).unwrap();
                assert_eq!(text.matches(&side(&[' '])).count(), 1, "{diff}");
                fs::write(path, text.replace(&side(&[' ']), &side(&[' ', '+']))).unwrap();
            }
            (_, lines) => commands.extend(
                lines
                    .lines()
                    .filter_map(|line| Some(line.strip_prefix("steerlab ")?.replace('\'', ""))),
            ),
        }
    }
    (files, commands)
}

fn cargo(source: &Path, target: &Path, arguments: &str) {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(source).env("CARGO_TARGET_DIR", target);
    command.envs([("CARGO_NET_OFFLINE", "true"), ("CARGO_PROFILE_DEV_OPT_LEVEL", "0")]);
    command.env_remove("RUSTC_WORKSPACE_WRAPPER");
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !printed.contains("warning:"), "{arguments}: {printed}");
}

#[test]
#[ignore = "builds the program again"]
fn the_new_behaviour_takes_two_files_and_works_everywhere() {
    let (source, target) =
        (copy_of_the_source(), Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    let (files, commands) = follow_the_page(&source);
    assert_eq!((files.len(), commands.len()), (2, 3), "{files:?} {commands:?}");
    cargo(&source, target, "fmt --check");
    // With the example, cargo picks the same features for the dependencies as it did for this test.
    let features = if cfg!(feature = "serde") { " --features serde,mint" } else { "" };
    cargo(&source, target, &format!("build --bins --examples{features}"));

    let folder = Folder::running(target.join("debug").join(NAME));
    commands.iter().for_each(|command| _ = folder.stdout(command));
    folder.write(
        "orbit.toml",
        "scene = 'steering'\nticks = 1200\n\
         params = { count = 20, behaviour = 'orbit', orbit.centres = [], orbit.radius = 200, max_speed = 100 }\n\
         [[events]]\ntick = 10\nset.orbit.centres = [[-300, 100], [5000, 0]]",
    );
    let trace = folder.trace("orbit.toml --every 1200");
    for vehicle in trace.last() {
        let radius = vehicle.position.distance(Vec2::new(-300.0, 100.0));
        assert!((195.0..205.0).contains(&radius), "{radius}");
    }
    folder.write("printed.toml", folder.stdout("params orbit.toml"));
    assert_eq!(folder.checksum("printed.toml"), folder.checksum("orbit.toml"));
    folder.assert_refused("run --set orbit.centres=[[1,2],[3]]", &["[[x, y], …]", "item 2 is [3]"]);

    let other_behaviours =
        "steering --ticks 30 --set behaviour=seek+arrive+containment+wander+flock+leader+flee";
    assert_eq!(folder.checksum(other_behaviours), Folder::new().checksum(other_behaviours));
}
