//! The simulation thread: input goes in through a channel, and reports come out through a triple
//! buffer. Neither side ever waits for the other, so a slow tick cannot freeze the window.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use triple_buffer::triple_buffer;

use super::report::Report;
use super::session::Session;
use super::subject::{Input, Subject};

/// What the thread tells its owner, who may be asleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    NewReport,
    Crashed,
}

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
                let publisher = Publisher { outbox, notify, refill_after: Instant::now() };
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
    publisher.publish(&session);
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
                publisher.publish(&session);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if session.tick_if_due(Instant::now()) && publisher.is_worthwhile(session.due()) {
            publisher.publish(&session);
        }
    }
}

struct Publisher<N: Fn(Notice)> {
    outbox: triple_buffer::Input<Option<Report>>,
    notify: N,
    refill_after: Instant,
}

impl<N: Fn(Notice)> Publisher<N> {
    /// A report that nobody has taken is replaced only after this many times what it cost to fill.
    const PATIENCE: u32 = 20;
    const LEAST_WAIT: Duration = Duration::from_millis(4);

    /// A small scene stays fresh whenever the window looks, and a large one wastes little on
    /// frames that are never seen. A tick is passed over only if another will soon replace it.
    fn is_worthwhile(&self, next_tick: Option<Instant>) -> bool {
        self.outbox.consumed()
            || next_tick.is_none_or(|due| due.max(Instant::now()) >= self.refill_after)
    }

    fn publish(&mut self, session: &Session<impl Subject>) {
        let began = Instant::now();
        session.report(self.outbox.input_buffer_mut());
        let replaced_unread = self.outbox.publish();
        self.refill_after = began + (began.elapsed() * Self::PATIENCE).max(Self::LEAST_WAIT);
        if !replaced_unread {
            (self.notify)(Notice::NewReport);
        }
    }
}

impl<N: Fn(Notice)> Drop for Publisher<N> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.notify)(Notice::Crashed);
        }
    }
}
