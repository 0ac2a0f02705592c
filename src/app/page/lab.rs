//! What the page's scripts can ask of the running program. Any text has been through
//! [`rehearse`](super::jobs::rehearse) first.

use std::cell::RefCell;
use std::rc::Rc;

use steerlab::SimdLevel;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use web_sys::HtmlCanvasElement;
use web_sys::js_sys::Function;
use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::platform::web::EventLoopExtWebSys;

use super::event_loop::{Page, Running};
use super::text::parse;
use super::touch::Fingers;
use crate::app::action::Action;
use crate::app::file_watch::reload;
use crate::lab::scenario::{Detail, LESSONS, Scenario};
use crate::lab::sim::{Drawings, Input, Notification, Play, SimulationThread, Stepper};
use crate::scenes::SCENES;

#[wasm_bindgen]
pub struct Lab {
    running: Rc<RefCell<Running>>,
    proxy: EventLoopProxy<Notification>,
}

#[wasm_bindgen]
impl Lab {
    /// `on_ready` is called once it draws in `canvas`, or with the error that prevents that.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, on_ready: Function) -> Result<Self, JsError> {
        let event_loop = EventLoop::with_user_event().build()?;
        let (proxy, drawings) = (event_loop.create_proxy(), Drawings::default());
        let scenario = Scenario::for_window(SCENES[0], SCENES[0].opening());
        let play = Play::new(scenario, SimdLevel::default()).noting_edits_in(drawings.clone());
        let (stepper, simulation) =
            Stepper::new(play, Box::new(move |it| _ = proxy.send_event(it)));
        let running = Rc::new(RefCell::new(Running { stepper, drawings, viewer: None }));
        let lab = Self { running: running.clone(), proxy: event_loop.create_proxy() };
        let waiting = Some((simulation, on_ready));
        event_loop.spawn_app(Page { running, waiting, canvas, fingers: Fingers::default() });
        Ok(lab)
    }

    pub fn open(&self, text: &str) -> Result<(), JsError> {
        self.perform(Action::Send(Input::Open(parse(text)?.into())));
        Ok(())
    }

    /// Opens a built-in lesson, and says whether there is one of that name.
    pub fn open_lesson(&self, name: &str) -> bool {
        let lesson = LESSONS.iter().position(|it| it.name() == name).and_then(Scenario::lesson);
        lesson.map(|it| self.perform(Action::Send(Input::Open(it.into())))).is_some()
    }

    /// Takes a change of the text. If that was no longer the text of the run, a new run begins.
    pub fn edit(&self, old: &str, new: &str) -> Result<(), JsError> {
        let (old, new, run) = (parse(old)?, parse(new)?, self.recording()?);
        self.perform(Action::Send(match old.preset.name == run.preset.name {
            true => reload(old, new, run.seed),
            false => Input::Open(new.into()),
        }));
        Ok(())
    }

    /// The run so far, as a file that reopens on this tick.
    pub fn run_text(&self) -> Result<String, JsError> {
        Ok(self.record(Stepper::recording_with_future)?.to_file(Detail::Bare)?)
    }

    /// The scene as it now is, as a file to edit.
    pub fn scene_text(&self) -> Result<String, JsError> {
        let text = self.recording()?.with_events_applied().to_file(Detail::WithHelp)?;
        // Its first line gives commands.
        Ok(text.split_once('\n').unwrap_or_default().1.into())
    }

    /// The built-in lesson that is on. It goes by the title, which a link or a reload keeps.
    pub fn lesson(&self) -> Result<Option<String>, JsError> {
        let title = self.recording()?.presentation.title;
        Ok(LESSONS.iter().find(|it| title.as_deref() == Some(it.title)).map(|it| it.name().into()))
    }

    /// Each is the text of a file.
    pub fn unsaved_drawings(&self) -> Vec<String> {
        let drawings = self.running.borrow().drawings.unsaved();
        drawings.iter().flat_map(|it| it.to_file(Detail::Bare)).collect()
    }

    /// It goes up with each input, so the page can tell whether there is anything new to keep.
    pub fn inputs(&self) -> f64 {
        self.ask(|it| Some(it.inputs_sent() as f64)).unwrap_or_default()
    }

    /// Whether it is on its way to a tick, as when a saved run has just been opened.
    pub fn is_seeking(&self) -> bool {
        self.ask(|it| it.latest()?.lab.as_ref()?.pending_seek).is_some()
    }

    pub fn title(&self) -> Option<String> {
        self.ask(|it| Some(it.latest()?.frame.caption.title.clone()))
    }

    pub fn save_run(&self) {
        self.perform(Action::SaveRun);
    }

    pub fn save_picture(&self) {
        self.perform(Action::SavePicture);
    }
}

impl Lab {
    fn ask<T>(&self, question: impl FnOnce(&mut SimulationThread) -> Option<T>) -> Option<T> {
        question(self.running.borrow_mut().viewer.as_mut()?.simulation())
    }

    fn perform(&self, action: Action) {
        self.running.borrow_mut().viewer.as_mut().map(|viewer| viewer.perform(action));
        self.wake();
    }

    fn recording(&self) -> Result<Scenario, JsError> {
        self.record(Stepper::recording)
    }

    fn record(&self, take: fn(&mut Stepper) -> Option<Scenario>) -> Result<Scenario, JsError> {
        let recording = take(&mut self.running.borrow_mut().stepper);
        self.wake();
        recording.ok_or_else(|| JsError::new("there is no run"))
    }

    fn wake(&self) {
        _ = self.proxy.send_event(Notification::NewReport);
    }
}
