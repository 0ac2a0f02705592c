//! The simulation thread: input goes in through a channel, and reports come out through a triple
//! buffer. Neither side ever waits for the other, so a slow tick cannot freeze the window.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use rayon::ThreadPool;
use triple_buffer::triple_buffer;

use super::publisher::{Notice, Publisher};
use super::report::Report;
use super::session::Session;
use super::subject::{Input, Subject};

/// Dropping this ends the thread after its present tick. Nobody waits for that.
pub struct Simulation {
    inputs: Sender<Input>,
    reports: triple_buffer::Output<Option<Report>>,
}

impl Simulation {
    /// `build` is called on the new thread, since a large scene takes a while to set up.
    pub fn spawn<S: Subject>(
        build: impl FnOnce() -> S + Send + 'static,
        pool: ThreadPool,
        notify: impl Fn(Notice) + Send + 'static,
    ) -> io::Result<Self> {
        let (inputs, inbox) = mpsc::channel();
        let (outbox, reports) = triple_buffer(&None);
        thread::Builder::new().name("simulation".into()).spawn(move || {
            // Inside the pool, a parallel loop starts at once instead of being handed over.
            pool.install(move || {
                let publisher = Publisher::new(outbox, notify);
                serve(Session::new(build(), Instant::now()), &inbox, publisher);
            });
        })?;
        Ok(Self { inputs, reports })
    }

    pub fn send(&self, input: Input) {
        // If the thread is gone it has crashed, and has said so.
        let _ = self.inputs.send(input);
    }

    /// The newest report, once there is one.
    pub fn latest(&mut self) -> Option<&Report> {
        self.reports.read().as_ref()
    }
}

fn serve(
    mut session: Session<impl Subject>,
    inbox: &Receiver<Input>,
    mut publisher: Publisher<impl Fn(Notice)>,
) {
    publisher.offer(&session, Instant::now());
    loop {
        let waited = match session.due() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        match waited {
            Ok(first) => {
                for input in std::iter::once(first).chain(inbox.try_iter()) {
                    session.handle(input, Instant::now());
                }
                publisher.offer(&session, Instant::now());
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if session.tick_if_due(Instant::now()) {
            publisher.offer(&session, Instant::now());
        }
    }
}
