//! Running the program in a folder of its own, and reading what it writes.

pub mod comparison;
#[cfg(target_os = "linux")]
pub mod controls;
pub mod course;
#[cfg(target_os = "linux")]
pub mod desktop;
#[cfg(target_os = "linux")]
pub mod dropping;
pub mod picture;
pub mod rows;
pub mod trace;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use comparison::Comparison;
use picture::Picture;
use rows::Rows;
use trace::{Trace, Vehicle};

pub const BEHAVIOURS: [&str; 7] =
    ["seek", "arrive", "containment", "wander", "flock", "leader", "flee"];

/// A recording of one of the original programs.
pub fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/reference").join(name)
}

/// The path and the text of each file in this folder of the project.
pub fn files_in(folder: &str) -> Vec<(PathBuf, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// An empty folder to run in, which also shows that the program needs no files of its own.
pub struct Folder {
    folder: TempDir,
    program: PathBuf,
}

impl Folder {
    pub fn new() -> Self {
        Self::running(env!("CARGO_BIN_EXE_steerlab").into())
    }

    /// For another build of the program.
    pub fn running(program: PathBuf) -> Self {
        Self { folder: TempDir::new().unwrap(), program }
    }

    /// One that has this file of tests/data in it.
    pub fn with_data(name: &str) -> Self {
        let (folder, data) =
            (Self::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name));
        fs::copy(&data, folder.folder.path().join(data.file_name().unwrap())).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` is split at spaces. There is no display, and Mesa is held to OpenGL 3.3.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        command.env("XDG_STATE_HOME", self.path("state"));
        command.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
        command
    }

    /// The same, with all that the driver has. [`Self::command`] holds it to OpenGL 3.3.
    pub fn with_compute(&self, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        command.env_remove("MESA_GL_VERSION_OVERRIDE").env_remove("MESA_GLSL_VERSION_OVERRIDE");
        command
    }

    fn succeed(&self, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    /// What a command that must succeed prints.
    pub fn stdout(&self, arguments: &str) -> String {
        String::from_utf8(self.succeed(arguments).stdout).unwrap()
    }

    /// What it says on standard error.
    pub fn stderr(&self, arguments: &str) -> String {
        String::from_utf8(self.succeed(arguments).stderr).unwrap()
    }

    pub fn table(&self, name: &str) -> Rows {
        Rows::read(&self.path(name))
    }

    /// The table that `measure` writes with these arguments.
    pub fn measured(&self, arguments: &str) -> Rows {
        self.stdout(&format!("measure {arguments} --out measured.csv"));
        self.table("measured.csv")
    }

    /// `arguments` come after `run`, here and below.
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("run {arguments} --json"))).unwrap()
    }

    pub fn checksum(&self, arguments: &str) -> String {
        self.json(arguments)["checksum"].as_str().unwrap().to_owned()
    }

    pub fn trace(&self, arguments: &str) -> Trace {
        self.stdout(&format!("run {arguments} --trace trace.csv"));
        Trace::read(&self.path("trace.csv"))
    }

    /// The trace of any scene.
    pub fn rows(&self, arguments: &str) -> Rows {
        self.stdout(&format!("run {arguments} --trace trace.csv"));
        self.table("trace.csv")
    }

    pub fn trace_from(&self, start: &[Vehicle], arguments: &str) -> Trace {
        self.write("start.csv", trace::start_file(start));
        self.trace(&format!("{arguments} --start start.csv"))
    }

    pub fn picture(&self, arguments: &str) -> Picture {
        self.stdout(&format!("run {arguments} --png picture.png"));
        Picture::read(&self.path("picture.png"))
    }

    /// The table that `trials` writes with these arguments.
    pub fn trials(&self, arguments: &str) -> Rows {
        self.stdout(&format!("trials {arguments} --out trials.csv"));
        self.table("trials.csv")
    }

    /// `arguments` come after `compare`.
    pub fn compare(&self, arguments: &str) -> Comparison {
        Comparison::read(&self.command(&format!("compare {arguments}")).output().unwrap())
    }

    pub fn compared_picture(&self, arguments: &str) -> Picture {
        self.compare(&format!("{arguments} --png picture.png"));
        Picture::read(&self.path("picture.png"))
    }

    /// Checks that a command ends with exit code 2, and a message that has each of `words`.
    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, words: &[&str]) {
        assert_fails(&self.command(arguments).output().unwrap(), 2, words);
    }
}

#[track_caller]
pub fn assert_fails(output: &Output, code: i32, words: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "wanted {words:?}: {message}");
    assert_eq!(message.matches("error:").count(), 1, "{message}");
    assert!(!message.contains("panicked") && !message.contains(".rs"), "{message}");
    assert!(output.stdout.is_empty());
    for word in words {
        assert!(message.contains(word), "no `{word}` in: {message}");
    }
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    assert!(count > 0.0, "a mean of nothing");
    (sum / count) as f32
}
