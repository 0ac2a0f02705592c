//! When the machine lacks something, the program says what, and what to do about it.

use std::process::{Command, Output};

use crate::support::desktop::Desktop;
use crate::support::{Folder, assert_fails};

/// Empty files of these names, first on the library path, stop the real ones from loading.
fn without(libraries: &[&str], folder: &Folder, mut command: Command) -> Output {
    libraries.iter().for_each(|library| folder.write(library, ""));
    command.env("LD_LIBRARY_PATH", folder.path("")).output().unwrap()
}

const EGL: [&str; 2] = ["libEGL.so.1", "libEGL.so"];

#[test]
fn no_display() {
    assert_fails(
        &Folder::new().command("").output().unwrap(),
        1,
        &["no display", "DISPLAY", "--png"],
    );
}

#[test]
fn no_library_for_the_window() {
    for (display, library, package) in [
        ("DISPLAY", "libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("WAYLAND_DISPLAY", "libwayland-egl.so.1", "libwayland-egl1"),
    ] {
        let folder = Folder::new();
        let mut command = folder.command("");
        command.env(display, folder.path("no-socket"));
        assert_fails(&without(&[library], &folder, command), 1, &[library, package]);
    }
}

#[test]
fn no_egl_and_no_display_stops_only_pictures() {
    let folder = Folder::new();
    assert_fails(
        &without(&EGL, &folder, folder.command("run steering --png p.png")),
        1,
        &["libEGL", "libegl1"],
    );
    assert!(!folder.path("p.png").exists());
    assert!(without(&EGL, &folder, folder.command("run steering")).status.success());
}

#[test]
fn without_opengl_the_benchmark_still_times_the_ticks() {
    let folder = Folder::new();
    let output = without(&EGL, &folder, folder.command("bench --seconds 1 --threads 1"));
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    for words in [
        "1,000,000",
        "all pairs",
        "largest at 60 ticks/s",
        "The GPU was not measured",
        "Drawing was not measured",
        "libegl1",
    ] {
        assert!(table.contains(words), "{words} is not in {table}");
    }
    assert!(!table.contains("Speed-up") && table.lines().all(|line| line.chars().count() <= 80));
}

#[test]
#[ignore = "needs a display"]
fn without_egl_a_picture_is_drawn_in_a_hidden_window() {
    let desktop = Desktop::start();
    let expected = desktop.folder.picture("steering");
    assert!(
        without(&EGL, &desktop.folder, desktop.command("run steering --png p.png"))
            .status
            .success()
    );
    assert!(
        crate::support::picture::Picture::read(&desktop.folder.path("p.png")).stage()
            == expected.stage()
    );
}

#[test]
#[ignore = "needs a display"]
fn only_opengl_2_1() {
    let desktop = Desktop::start();
    for arguments in ["", "run steering --png p.png"] {
        let output =
            desktop.command(arguments).env("MESA_GL_VERSION_OVERRIDE", "2.1").output().unwrap();
        assert_fails(&output, 1, &["OpenGL 3.3", "driver"]);
    }
}

#[test]
#[ignore = "needs a display"]
fn an_x_server_that_dies_or_is_dead() {
    let mut desktop = Desktop::start();
    let window = desktop.open("");
    // winit panics if the server dies while it is handling the focus.
    desktop.xdotool("key 1");
    window.wait_for_title(&desktop, "steerlab: Seek");
    desktop.server.stop();
    let output = window.wait_for_exit();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && !message.contains("panicked"), "{message}");
    assert_fails(&desktop.command("").output().unwrap(), 1, &["cannot be reached", "DISPLAY"]);
}
