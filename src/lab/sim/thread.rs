//! The simulation thread: input goes in through a channel, and reports come out through a triple
//! buffer. Neither side ever waits for the other, so a slow tick cannot freeze the window.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use rayon::ThreadPool;
use triple_buffer::triple_buffer;
use web_time::{Duration, Instant};

use super::playable::{Command, Input, Playable};
use super::publisher::{Notification, Publisher};
use super::report::Report;
use super::session::Session;
use super::timeline::SLOW_TICK;
use crate::lab::scenario::Scenario;

/// How long idle work runs before input is checked and its progress is shown.
const IDLE_WORK_TIME: Duration = Duration::from_millis(30);

/// A wait on a channel may overrun by this much. Windows counts it in steps of 15.6 ms.
const COARSE_TIMER: Duration = Duration::from_millis(17);

pub(super) enum Request {
    Input(Input),
    Record(Sender<Scenario>),
    Visible(bool),
}

/// Dropping this ends the thread after its current tick, and does not wait for that.
pub struct SimulationThread {
    requests: Sender<Request>,
    inputs_sent: u64,
    is_visible: bool,
    reports: triple_buffer::Output<Option<Report>>,
}

impl SimulationThread {
    /// `build` is called on the new thread, since a large scene takes a while to set up.
    pub fn spawn<S: Playable>(
        build: impl FnOnce() -> S + Send + 'static,
        pool: ThreadPool,
        notify: impl Fn(Notification) + Send + 'static,
    ) -> io::Result<Self> {
        let (simulation, inbox, publisher) = Self::channels(notify);
        thread::Builder::new().name("simulation".into()).spawn(move || {
            // Inside the pool, a parallel loop starts at once instead of being handed over.
            pool.install(move || serve(Session::new(build(), Instant::now()), &inbox, publisher));
        })?;
        Ok(simulation)
    }

    /// The window's ends of them, and then the simulation's.
    pub(super) fn channels<N: Fn(Notification)>(
        notify: N,
    ) -> (Self, Receiver<Request>, Publisher<N>) {
        let ((requests, inbox), (outbox, reports)) = (mpsc::channel(), triple_buffer(&None));
        let simulation = Self { requests, inputs_sent: 0, is_visible: true, reports };
        (simulation, inbox, Publisher::new(outbox, notify))
    }

    pub fn send(&mut self, input: Input) {
        self.inputs_sent += 1;
        if matches!(input, Input::Command(Command::Undo)) {
            self.stop_slow_tick();
        }
        // Sending fails only after a crash, which has been reported already.
        let _ = self.requests.send(Request::Input(input));
    }

    /// While the window is hidden, no ticks are due.
    pub fn set_visible(&mut self, is_visible: bool) {
        if std::mem::replace(&mut self.is_visible, is_visible) != is_visible {
            let _ = self.requests.send(Request::Visible(is_visible));
        }
    }

    /// A report is up to date if its `inputs` equals this.
    pub fn inputs_sent(&self) -> u64 {
        self.inputs_sent
    }

    /// Asks for the run so far, which comes after the present tick and before the next report.
    /// Nothing is sent for a comparison, which cannot be saved.
    pub fn record(&mut self) -> Receiver<Scenario> {
        self.stop_slow_tick();
        let (reply, answer) = mpsc::channel();
        let _ = self.requests.send(Request::Record(reply));
        answer
    }

    /// Call it before sending a request that withdraws this. A quick tick is left to finish, or a
    /// step that was asked for just before would be lost.
    fn stop_slow_tick(&mut self) {
        if let Some(lab) = self.latest().and_then(|report| report.lab.as_ref()) {
            lab.monitor.stop_after(Some(SLOW_TICK));
        }
    }

    /// The newest report, once there is one.
    pub fn latest(&mut self) -> Option<&Report> {
        self.reports.read().as_ref()
    }
}

fn serve(
    mut session: Session<impl Playable>,
    inbox: &Receiver<Request>,
    mut publisher: Publisher<impl Fn(Notification)>,
) {
    publisher.offer(&session, Instant::now());
    // A saved run has yet to go to its tick.
    let mut has_idle_work = true;
    loop {
        let waited = match session.due() {
            Some(due) => wait_until(due, inbox),
            None if has_idle_work => inbox.recv_timeout(Duration::ZERO),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        let has_input = waited.is_ok();
        match waited {
            Ok(first) => {
                for request in std::iter::once(first).chain(inbox.try_iter()) {
                    deliver(request, &mut session);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        // Before the report, so that a short seek is never shown half done.
        has_idle_work = session.work_while_idle(IDLE_WORK_TIME);
        if has_input || has_idle_work {
            publisher.offer(&session, Instant::now());
        }
        if session.tick_if_due(Instant::now()) {
            publisher.offer(&session, Instant::now());
            has_idle_work = true;
        }
    }
}

/// Returns early for a request, except in the last stretch. That is slept, since a sleep has a
/// fine timer on every system. Input takes effect only on a tick anyway.
fn wait_until(due: Instant, inbox: &Receiver<Request>) -> Result<Request, RecvTimeoutError> {
    let left = || due.saturating_duration_since(Instant::now());
    match inbox.recv_timeout(left().saturating_sub(COARSE_TIMER)) {
        Err(RecvTimeoutError::Timeout) => thread::sleep(left()),
        received => return received,
    }
    inbox.recv_timeout(Duration::ZERO)
}

pub(super) fn deliver(request: Request, session: &mut Session<impl Playable>) {
    match request {
        Request::Input(input) => session.handle(input, Instant::now()),
        Request::Visible(is_visible) => session.set_visible(is_visible),
        // The receiver may have been dropped.
        Request::Record(reply) => session.recording().into_iter().for_each(|it| _ = reply.send(it)),
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;
    use steerlab::SimdLevel;

    use super::*;
    use crate::lab::sim::{Play, Status};
    use crate::model::frame::{Frame, Overlays};

    /// Its first tick panics, in one of many jobs.
    struct Faulty(Play);

    impl Playable for Faulty {
        fn step(&mut self) {
            (0..100).into_par_iter().for_each(|job| assert_ne!(job, 77, "on purpose"));
        }

        fn is_finished(&self) -> bool {
            false
        }

        fn draw(&self, _: &mut Frame, _: Overlays) {}

        fn status(&self) -> Status {
            self.0.status()
        }
    }

    #[test]
    fn a_panic_in_setting_up_or_in_a_tick_is_announced_and_leaves_nobody_waiting() {
        for text in ["scene = 'hunt'", "no scenario"] {
            let build = || Faulty(Play::new(Scenario::parse(text).unwrap(), SimdLevel::default()));
            let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
            let (sender, notices) = mpsc::channel();
            let mut simulation =
                SimulationThread::spawn(build, pool, move |it| _ = sender.send(it)).unwrap();
            assert_eq!(notices.iter().last(), Some(Notification::Crashed));
            assert!(simulation.record().recv().is_err());
        }
    }
}
