//! The event loop: it opens the window, hands it events, and wakes it when a frame is due.

use std::error::Error;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};

use rayon::ThreadPool;
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowAttributes, WindowId};

use super::unsaved;
use crate::app::file_watch::FileWatch;
use crate::app::viewer::{Next, Viewer};
use crate::gl::render::{GlWindow, check_window_libraries};
use crate::lab::scenario::Scenario;
use crate::lab::sim::{Drawings, Notification, Playable, SimulationThread};
use crate::model::frame::Theme;

const SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);
const MIN_SIZE: LogicalSize<f64> = LogicalSize::new(320.0, 240.0);
/// A window that would be larger than its screen takes this share of it.
const SCREEN_SHARE: f64 = 0.9;
const OFFER_TIME: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Options<'a> {
    pub theme: Theme,
    pub recorder: Option<Recorder<'a>>,
    pub starts_on_gpu: bool,
    pub watch: Option<FileWatch>,
    /// Those of a window that has an editor.
    pub drawings: Option<Drawings>,
}

/// Shows what `build` makes until the user quits.
pub fn open<S: Playable>(
    build: impl FnOnce() -> S + Send + 'static,
    pool: ThreadPool,
    Options { theme, recorder, starts_on_gpu, watch, drawings }: Options,
    listen_for_interrupt: fn() -> io::Result<Arc<AtomicBool>>,
) -> Result<(), Box<dyn Error>> {
    check_window_libraries()?;
    let interrupted = recorder.is_some().then(listen_for_interrupt).transpose()?;
    // winit's own message is a path into its source.
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        "the display cannot be reached: check DISPLAY or WAYLAND_DISPLAY. \
         `steerlab run steering --png picture.png` needs none"
    })?;
    let proxy = event_loop.create_proxy();
    // Sending fails only after the loop has ended, and that can be ignored.
    let simulation =
        SimulationThread::spawn(build, pool, move |notice| _ = proxy.send_event(notice))?;

    let mut app = App {
        waiting: Some(simulation),
        viewer: None,
        theme,
        recorder,
        starts_on_gpu,
        watch,
        drawings,
        listen_for_interrupt,
        interrupted,
        failure: None,
    };
    let ended = event_loop.run_app(&mut app);
    app.close();
    app.failure.map_or(Ok(()), Err)?;
    Ok(ended.map_err(|_| "the connection to the display was lost")?)
}

struct App<'a> {
    /// Held until the window exists.
    waiting: Option<SimulationThread>,
    viewer: Option<Viewer>,
    theme: Theme,
    recorder: Option<Recorder<'a>>,
    starts_on_gpu: bool,
    watch: Option<FileWatch>,
    drawings: Option<Drawings>,
    listen_for_interrupt: fn() -> io::Result<Arc<AtomicBool>>,
    /// Set by Ctrl-C, once there is anything to save. Until then that ends the program, and an idle
    /// window need not wake to look.
    interrupted: Option<Arc<AtomicBool>>,
    failure: Option<Box<dyn Error>>,
}

impl App<'_> {
    /// Closes the window, and then saves all that is still to be saved.
    fn close(&mut self) {
        let has_edited = self.viewer.as_ref().is_some_and(Viewer::has_edited);
        // The GPU ends last, since a save may have to read from it.
        let Some((mut simulation, saves, _gpu)) = self.viewer.take().map(Viewer::close) else {
            return;
        };
        // First, since only this wait checks for Ctrl-C. Once the run has come, all earlier edits have
        // been made and all earlier saves are ready.
        let is_wanted = has_edited || self.recorder.is_some();
        let interrupted = self.interrupted.clone().unwrap_or_default();
        let run = is_wanted.then(|| wait_for_run(&simulation.record(), &interrupted));
        match run.transpose().map(Option::flatten) {
            Ok(run) => {
                run.zip(self.recorder.take()).into_iter().for_each(|(run, record)| record(run));
                saves.finish();
            }
            Err(error) => self.failure = Some(error.into()),
        }
        self.drawings.iter().flat_map(Drawings::unsaved).for_each(|scene| unsaved::keep(&scene));
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: impl Into<Box<dyn Error>>) {
        self.failure = Some(error.into());
        event_loop.exit();
    }
}

impl ApplicationHandler<Notification> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(simulation) = self.waiting.take() {
            match GlWindow::open(event_loop, attributes(event_loop)) {
                Ok(window) => {
                    let (watch, drawings) = (self.watch.take(), self.drawings.clone());
                    let viewer = Viewer::new(
                        window,
                        simulation,
                        watch,
                        drawings.unwrap_or_default(),
                        self.theme,
                    );
                    let viewer = self.viewer.insert(viewer);
                    if let Some(offer) = self.drawings.as_ref().and_then(|_| unsaved::offer()) {
                        viewer.messages().show_for(offer, OFFER_TIME);
                    }
                    if self.starts_on_gpu {
                        viewer.toggle_device();
                    }
                }
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, notice: Notification) {
        match (notice, &mut self.viewer) {
            (Notification::Crashed, _) => {
                self.fail(event_loop, "the simulation crashed, which is a bug in steerlab")
            }
            (Notification::NewReport, Some(viewer)) => viewer.invalidate(),
            (Notification::NewReport, None) => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(viewer) = self.viewer.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match viewer.handle(event) {
            Ok(Next::Continue) => {}
            Ok(Next::Quit) => event_loop.exit(),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let mut wake = self.viewer.as_mut().and_then(Viewer::schedule);
        if self.interrupted.is_none() && self.viewer.as_ref().is_some_and(Viewer::has_edited) {
            self.interrupted = Some((self.listen_for_interrupt)().unwrap_or_default());
        }
        if let Some(interrupted) = &self.interrupted {
            wake = wake.into_iter().chain([Instant::now() + POLL]).min();
            if interrupted.load(Ordering::Relaxed) {
                event_loop.exit();
            }
        }
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// Wayland crashes unless GL is gone before the event loop is, and on macOS Cmd-Q ends the
    /// process straight after this. But when an X server dies it is not called, so `open` closes too.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer.iter_mut().for_each(Viewer::finish_gif);
        self.close();
    }
}

fn attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let room =
        screen.map_or(1.0, |screen| (screen.width / SIZE.width).min(screen.height / SIZE.height));
    let scale = if room > 0.0 && room < 1.0 { room * SCREEN_SHARE } else { 1.0 };
    Window::default_attributes()
        .with_title("steerlab")
        .with_inner_size(LogicalSize::new(SIZE.width * scale, SIZE.height * scale))
        .with_min_inner_size(MIN_SIZE)
}

/// How soon a window that has anything to save notices Ctrl-C.
const POLL: Duration = Duration::from_millis(200);

/// For `--record`: is given the run as the window closes.
pub type Recorder<'a> = &'a mut dyn FnMut(Scenario);

/// A tick can take minutes, so a further Ctrl-C gives up.
fn wait_for_run(
    run: &Receiver<Scenario>,
    interrupted: &AtomicBool,
) -> Result<Option<Scenario>, &'static str> {
    interrupted.store(false, Ordering::Relaxed);
    while !interrupted.load(Ordering::Relaxed) {
        match run.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {}
            answer => return Ok(answer.ok()),
        }
    }
    Err("interrupted before the last tick was done, so the run was not recorded")
}
