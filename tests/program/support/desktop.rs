//! An X server of the test's own, and the real window on it.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Folder;
use super::controls::TEXTS;
use super::picture::Picture;

/// Generous, since it only decides how long a failing test takes.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Polls until `probe` gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(30));
    }
}

/// What all of a process's threads have had, in hundredths of a second.
pub fn processor_time(process_id: u32) -> u32 {
    let status = fs::read_to_string(format!("/proc/{process_id}/stat")).unwrap();
    status.split(' ').skip(13).take(2).map(|time| time.parse::<u32>().unwrap()).sum()
}

/// `INT` is Ctrl-C's.
pub fn send_signal(signal: &str, process_id: u32) {
    let kill = Command::new("sh").args(["-c", &format!("kill -{signal} {process_id}")]).status();
    assert!(kill.unwrap().success());
}

/// A child that does not outlive its test.
pub struct Process(Child);

impl Process {
    pub fn stop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

pub struct Desktop {
    pub server: Process,
    pub folder: Folder,
    pub display: String,
    /// One at a time: drawing in software takes every core.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// A 1280 × 800 screen with no window manager.
    pub fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Folder::new();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1280x800x24",
            "-fbdir",
        ]);
        let child = xvfb.arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(child.expect("Xvfb is needed; scripts/test installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self { server, folder, display: format!(":{}", number.trim()), _turn: turn }
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.on_display(self.folder.command(arguments))
    }

    pub fn on_display(&self, mut command: Command) -> Command {
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("STEERLAB_TEXTS", self.folder.path(TEXTS));
        command
    }

    pub fn open(&self, arguments: &str) -> Window {
        self.open_with(self.command(arguments))
    }

    pub fn unfold_panel(&self) {
        self.xdotool("key p");
        self.find("Full screen");
    }

    /// Returns once the window has drawn, and has the keyboard.
    pub fn open_with(&self, mut command: Command) -> Window {
        _ = fs::remove_file(self.folder.path(TEXTS));
        let process = Process(command.stderr(Stdio::piped()).spawn().unwrap());
        let id =
            eventually("the window", || self.try_xdotool("search --onlyvisible --name ^steerlab:"));
        self.xdotool(&format!("windowfocus --sync {id}"));
        self.wait_for("the first frame", |picture| {
            picture.pixels.iter().any(|&pixel| pixel != [0; 3]).then_some(())
        });
        Window { process, id }
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments} failed"))
    }

    fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        let output = output.expect("xdotool is needed; scripts/test installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Xvfb keeps its screen in a file, in XWD format.
    pub fn screen(&self) -> Picture {
        let xwd = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(xwd.as_chunks().0[index]) as usize;
        let (header, width, height, colours) = (field(0), field(4), field(5), field(19));
        let pixels = xwd[header + 12 * colours..].as_chunks().0[..width * height].iter();
        Picture { width, pixels: pixels.map(|&[b, g, r, _]| [r, g, b]).collect() }
    }

    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, probe: impl Fn(&Picture) -> Option<T>) -> T {
        eventually(what, || probe(&self.screen()))
    }

    /// What `probe` sees once it has seen the same for half a second.
    #[track_caller]
    pub fn settled<T: PartialEq>(&self, what: &str, probe: impl Fn(Picture) -> T) -> T {
        eventually(what, || {
            let before = probe(self.screen());
            sleep(Duration::from_millis(500));
            (before == probe(self.screen())).then_some(before)
        })
    }

    /// Presses F12, and reads the picture that it must save under this number.
    pub fn saved_picture(&self, number: u32) -> Picture {
        self.settled("the picture to stand still", |picture| picture);
        self.xdotool("key F12");
        let path = self.folder.path(&format!("steerlab-{number}.png"));
        eventually("the saved picture", || path.exists().then_some(()));
        Picture::read(&path)
    }
}

pub struct Window {
    process: Process,
    pub id: String,
}

impl Window {
    #[track_caller]
    pub fn wait_for_title(&self, desktop: &Desktop, title: &str) {
        eventually(title, || {
            (desktop.xdotool(&format!("getwindowname {}", self.id)) == title).then_some(())
        });
    }

    pub fn process_id(&self) -> u32 {
        self.process.0.id()
    }

    pub fn wait_for_exit(mut self) -> Output {
        let status = eventually("the program to end", || self.process.0.try_wait().unwrap());
        let mut stderr = Vec::new();
        self.process.0.stderr.take().unwrap().read_to_end(&mut stderr).unwrap();
        Output { status, stdout: Vec::new(), stderr }
    }

    pub fn is_open(&mut self) -> bool {
        self.process.0.try_wait().unwrap().is_none()
    }

    /// Presses Esc for the help, the editor, the panel and the window, and checks that the program ends
    /// well. Returns what it said.
    #[track_caller]
    pub fn quit(self, desktop: &Desktop) -> String {
        desktop.xdotool("key Escape Escape Escape Escape");
        let output = self.wait_for_exit();
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{said}");
        said
    }
}
