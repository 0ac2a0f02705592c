//! Writing files: whole or not at all, and never over an input.

use crate::support::{Folder, assert_fails};

/// A run that would never end, so a test that passes has failed before it.
const ENDLESS: &str = "run steering --ticks 1000000000000";

#[test]
fn every_thins_a_trace_from_tick_zero() {
    let trace = Folder::new().trace("steering --set count=3 --ticks 25 --every 10");
    assert_eq!(trace.0.keys().copied().collect::<Vec<_>>(), [0, 10, 20]);
}

#[test]
fn an_output_that_cannot_be_written_fails_at_once_and_harms_no_other() {
    let folder = Folder::new();
    folder.write("kept.csv", "precious");
    let output = folder
        .command(&format!("{ENDLESS} --trace kept.csv --png no/such/folder.png"))
        .output()
        .unwrap();
    assert_fails(&output, 1, &["cannot write no/such/folder.png"]);
    assert_eq!(folder.read("kept.csv"), "precious");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs OpenGL"]
fn an_output_that_fails_at_the_very_end_harms_no_other() {
    let folder = Folder::new();
    folder.write("kept.csv", "precious");
    let output = folder.command("run hunt --ticks 1 --trace kept.csv --png /dev/full").output();
    assert_fails(&output.unwrap(), 1, &["cannot write /dev/full"]);
    assert_eq!(folder.read("kept.csv"), "precious");
}

#[test]
fn no_output_may_be_an_input_or_another_output() {
    let folder = Folder::new();
    folder.write("start.csv", "x,y,vx,vy\n1,2,3,4\n");
    folder.write("s.toml", "scene = 'steering'");
    folder.assert_refused(
        "run steering --start start.csv --trace ./start.csv",
        &["--trace", "start.csv"],
    );
    folder.assert_refused("run s.toml --png s.toml", &["--png", "s.toml"]);
    folder.assert_refused("run steering --trace out --png ./out", &["--png", "out"]);
    assert_eq!(folder.read("start.csv"), "x,y,vx,vy\n1,2,3,4\n");
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_the_run_quietly() {
    use std::io::Read;
    use std::process::Stdio;

    let folder = Folder::new();
    let mut command = folder.command(&format!("{ENDLESS} --trace /dev/stdout"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut header = [0; 7];
    child.stdout.take().unwrap().read_exact(&mut header).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(&header, b"tick,id");
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(unix)]
fn a_table_on_standard_output_has_no_report_in_it() {
    let folder = Folder::new();
    for (command, header) in
        [("run pacman --ticks 1 --trace", "tick,"), ("trials pacman --runs 2 --out", "seed,")]
    {
        let file = std::fs::File::create(folder.path("redirected.csv")).unwrap();
        let output = folder.command(&format!("{command} /dev/stdout")).stdout(file).output();
        let table = folder.read("redirected.csv");
        assert!(table.starts_with(header) && table.lines().count() == 3, "{table}");
        assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains("score"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_printed_replaces_no_file() {
    let folder = Folder::new();
    for command in ["run --ticks 1 --trace", "trials pacman --runs 2 --out"] {
        folder.write("kept.csv", "precious");
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(&format!("{command} kept.csv")).stdout(full).output();
        assert_fails(&output.unwrap(), 1, &["cannot write the output"]);
        assert_eq!(folder.read("kept.csv"), "precious");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn trials_whose_table_cannot_be_written_still_give_their_summary() {
    let output = Folder::new().command("trials hunt --runs 3 --out /dev/full").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("3 runs"));
    assert_fails(
        &std::process::Output { stdout: Vec::new(), ..output },
        1,
        &["cannot write /dev/full"],
    );
}
