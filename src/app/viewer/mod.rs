//! An open window: its parts, and putting the simulation's reports on the screen.

mod input;

use std::error::Error;
use std::io::{self, Write};

use glam::UVec2;
use web_time::Instant;
use winit::dpi::PhysicalSize;

pub use input::Next;

use super::camera::CameraController;
use super::compose::compose;
use super::editor::{self, Editor};
use super::figure::{FigureChoices, Style};
use super::file_watch::FileWatch;
use super::files::{self, PendingSaves};
use super::gif_export::GifExport;
use super::keys::Keyboard;
use super::messages::{self, Messages};
use super::pacing::{Pacer, Rates};
use super::picture::compose_still;
use super::slow_work::{self, SlowWork};
use super::ui::{WindowState, WindowUi};
use super::visibility::Visibility;
use crate::gl::compute::GpuThread;
use crate::gl::render::{GlWindow, Picture, RenderError};
use crate::lab::sim::{Drawings, Input, Message, SimulationThread};
use crate::model::frame::palette::TEXT;
use crate::model::frame::{Layer, Rect, Shape, Stroke, Theme};

pub struct Viewer {
    /// One is started when it is first wanted, and again after a driver's reset. Snapshots may
    /// still call on the earlier ones.
    gpus: Vec<GpuThread>,
    window: GlWindow,
    simulation: SimulationThread,
    keyboard: Keyboard,
    camera_controller: CameraController,
    editor: Editor,
    ui: WindowUi,
    figure: FigureChoices,
    messages: Messages,
    slow_work: SlowWork,
    saves: PendingSaves,
    has_edited: bool,
    gif: GifExport,
    watch: Option<FileWatch>,
    /// As last reported. Asking is a round trip to an X server, and winit panics if that has died.
    size: UVec2,
    title: String,
    pacer: Pacer,
    rates: Rates,
    /// When the picture on the screen is next out of date. It may be in the past.
    stale_at: Option<Instant>,
    visibility: Visibility,
}

impl Viewer {
    pub fn new(
        window: GlWindow,
        simulation: SimulationThread,
        watch: Option<FileWatch>,
        drawings: Drawings,
        theme: Theme,
    ) -> Self {
        watch.iter().for_each(|it| files::note_recent(it.path()));
        let mut viewer = Self {
            size: pixels(window.window().inner_size()),
            ui: WindowUi::new(window.window()),
            figure: FigureChoices { style: Style { theme, is_bare: false }, size: None },
            gpus: Vec::new(),
            window,
            simulation,
            keyboard: Keyboard::default(),
            camera_controller: CameraController::default(),
            editor: Editor::default(),
            messages: Messages::default(),
            slow_work: SlowWork::default(),
            saves: PendingSaves::new(drawings),
            has_edited: false,
            gif: GifExport::default(),
            watch,
            title: String::new(),
            pacer: Pacer::new(Instant::now()),
            rates: Rates::default(),
            stale_at: Some(Instant::now()),
            visibility: Visibility::default(),
        };
        viewer.follow_monitor();
        viewer
    }

    pub fn messages(&mut self) -> &mut Messages {
        &mut self.messages
    }

    #[cfg(target_family = "wasm")]
    pub fn simulation(&mut self) -> &mut SimulationThread {
        &mut self.simulation
    }

    /// Whether the editor has been used.
    pub fn has_edited(&self) -> bool {
        self.has_edited
    }

    /// Completes any GIF that is being saved, with the window out of sight.
    pub fn finish_gif(&mut self) {
        if self.gif.progress().is_some() {
            self.window.window().set_visible(false);
            let _ = writeln!(io::stderr(), "note: finishing the GIF");
            self.gif.finish(self.window.renderer()).iter().for_each(messages::log);
        }
    }

    /// Closes the window, and returns what is still needed afterwards.
    pub fn close(self) -> (SimulationThread, PendingSaves, Vec<GpuThread>) {
        if self.gif.progress().is_some() {
            messages::log(&Message::warning("The GIF was not finished, and is not saved".into()));
        }
        (self.simulation, self.saves, self.gpus)
    }

    pub fn toggle_device(&mut self) {
        let start = || self.window.compute_context().and_then(GpuThread::start);
        let thread = self.gpus.pop_if(|it| !it.gpu().was_reset()).map_or_else(start, Ok);
        let offered = thread.map(|thread| self.gpus.push_mut(thread).gpu().clone());
        self.simulation.send(Input::ToggleDevice(offered));
    }

    pub fn invalidate(&mut self) {
        self.stale_at = Some(Instant::now());
    }

    /// Asks for a frame if one is due, and says when to call again. A still picture costs nothing,
    /// and nor does a window that cannot be seen, whose run stands still.
    pub fn schedule(&mut self) -> Option<Instant> {
        let now = Instant::now();
        self.reload_if_changed(now);
        let wake = match self.stale_at.map(|stale| stale.max(self.pacer.next())) {
            Some(due) if due <= now => self.visibility.ask_for_frame(self.window.window(), now),
            later => later,
        };
        self.simulation.set_visible(!self.visibility.is_hidden(now));
        wake.into_iter().chain(self.watch.as_ref().map(FileWatch::next_poll)).min()
    }

    fn reload_if_changed(&mut self, now: Instant) {
        let Some(watch) = &mut self.watch else { return };
        match watch.poll(now, self.simulation.latest().and_then(|report| report.status.seed)) {
            Some(Ok(input)) => self.simulation.send(input),
            Some(Err(error)) => {
                self.messages.show(Message::warning(format!("Nothing is changed: {error}")))
            }
            None => return,
        }
        self.invalidate();
    }

    fn redraw(&mut self) -> Result<(), RenderError> {
        if self.window.renew_if_reset()? {
            self.ui.renew_textures(self.window.window());
            self.simulation.send(Input::DriverReset);
        }
        let (now, size, sent) = (Instant::now(), self.size, self.simulation.inputs_sent());
        self.pacer.frame_begins(now);
        self.stale_at = None;
        if let Some(outcome) =
            self.saves.poll().or_else(|| self.gif.advance(self.window.renderer()))
        {
            self.messages.show(outcome);
        }
        // Minimised, on Windows, the size is 0 × 0.
        let Some(report) = self.simulation.latest().filter(|_| size.min_element() > 0) else {
            return Ok(());
        };
        if let Some(posted) = report.lab.as_ref().and_then(|lab| lab.posted.as_ref()) {
            self.messages.observe(posted);
        }
        let title = format!("steerlab: {}", report.frame.caption.title);
        if title != self.title {
            self.window.window().set_title(&title);
            self.title = title;
        }

        let is_up_to_date = report.status.inputs == sent;
        let editable = editor::editable(report);
        if editable.is_none() {
            self.editor.choose(None);
        }
        let is_running = report.status.play_state.is_running();
        let rates = self.rates.frame(is_running.then_some(report.status.tick), now);
        let (message, until) =
            self.messages.at(now).map(|(message, until)| (message, *until)).unzip();
        let slow_work = self.slow_work.message(report, is_up_to_date, now);
        let progress_at = self.slow_work.is_waiting().then(|| now + slow_work::REFRESH);
        // Drawing a still picture over and over would only slow that work further.
        let moves_at =
            (is_running && slow_work.is_none() || self.gif.progress().is_some()).then_some(now);
        let slow_work = slow_work.or_else(|| self.gif.progress());
        let state = WindowState {
            report,
            is_up_to_date,
            is_following: self.camera_controller.is_following(),
            gif_start: self.gif.start,
            figure: self.figure,
            rates,
            message,
            slow_work: slow_work.as_deref(),
            tool: self.editor.settings(),
        };
        let (screen, actions) = self.ui.update(&self.window, size, state);
        self.stale_at =
            [moves_at, progress_at, until, self.ui.stale_at()].into_iter().flatten().min();

        let seconds_left = report.status.seconds_left(now);
        screen.aim(&mut self.camera_controller, report, seconds_left);
        let edit_marks = (editable.zip(self.camera_controller.pointer()))
            .and_then(|(scene, pointer)| self.editor.marks(scene, pointer))
            .or_else(|| self.camera_controller.drawn_box().map(box_marks));
        self.camera_controller.draws_boxes = report.frame.takes_orders && editable.is_some();
        let camera = &self.camera_controller.camera;
        self.window.present(&compose(
            &report.frame,
            screen,
            camera,
            seconds_left,
            edit_marks.as_ref(),
        ))?;

        if self.window.was_reset() {
            self.invalidate();
        }
        // No button quits.
        actions.into_iter().for_each(|action| _ = self.perform(action));
        Ok(())
    }

    fn picture(&mut self) -> Result<Picture, Box<dyn Error>> {
        let report = self.simulation.latest().ok_or("there is nothing to show yet")?;
        let (FigureChoices { style, size }, camera) =
            (self.figure, &mut self.camera_controller.clone());
        Ok(self.window.renderer().picture(&compose_still(
            report,
            size.unwrap_or(self.size),
            style,
            camera,
        ))?)
    }

    fn follow_monitor(&mut self) {
        self.pacer.set_refresh_rate(self.window.refresh_millihertz());
    }
}

fn box_marks(area: Rect) -> Layer {
    let shape = Shape::covering(area).painted(TEXT.faded(0.08), Stroke::solid(TEXT, 1.5));
    Layer { shapes: vec![shape], ..Layer::default() }
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
