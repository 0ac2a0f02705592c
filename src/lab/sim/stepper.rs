//! Does the simulation thread's work in short turns, for a page, which has only one thread.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use web_time::{Duration, Instant};

use super::play::Play;
use super::playable::{Command, Input};
use super::publisher::{Notification, Publisher};
use super::session::Session;
use super::thread::{Request, SimulationThread, deliver};
use crate::lab::scenario::Scenario;

/// A turn begins no tick after this long.
const TURN: Duration = Duration::from_millis(10);
/// A longer tick would freeze the page.
const MAX_TICK: Duration = Duration::from_secs(1);
/// After a turn, the page is left alone for this share of the time that it took.
const REST: f32 = 0.25;

pub struct Stepper {
    session: Session<Play>,
    inbox: Receiver<Request>,
    /// Those that wait for a seek to end.
    waiting: VecDeque<Request>,
    publisher: Publisher<Box<dyn Fn(Notification)>>,
    has_idle_work: bool,
    rests_until: Instant,
}

impl Stepper {
    /// With the handle that a window would have on a thread.
    pub fn new(play: Play, notify: Box<dyn Fn(Notification)>) -> (Self, SimulationThread) {
        let (simulation, inbox, mut publisher) = SimulationThread::channels(notify);
        let (now, waiting) = (Instant::now(), VecDeque::new());
        let session = Session::new(play, now);
        publisher.offer(&session, now);
        let stepper =
            Self { session, inbox, waiting, publisher, has_idle_work: true, rests_until: now };
        (stepper, simulation)
    }

    /// Handles the input that has come, and does what is due. If a tick was too slow, it has been given
    /// up where its scene can do that, and this gives the tick that the run should be paused on.
    pub fn take_turn(&mut self) -> Option<u64> {
        let mut has_changed = self.handle_requests();
        self.limit_time();
        let began = Instant::now();
        if began >= self.rests_until {
            self.has_idle_work = self.session.work_while_idle(TURN);
            while began.elapsed() < TURN && self.session.tick_if_due(Instant::now()) {
                self.has_idle_work = true;
            }
            has_changed |= self.has_idle_work;
        }
        let spent = began.elapsed();
        if has_changed {
            self.publisher.offer(&self.session, Instant::now());
            self.rests_until = Instant::now() + spent.mul_f32(REST);
        }
        (spent >= MAX_TICK).then(|| self.session.playable().run().tick())
    }

    /// When it next needs a turn, unless input comes first.
    pub fn next_turn(&self) -> Option<Instant> {
        let is_busy = self.has_idle_work || !self.waiting.is_empty();
        self.session
            .due()
            .or(is_busy.then_some(self.rests_until))
            .map(|it| it.max(self.rests_until))
    }

    /// The run so far, with the input that has been sent.
    pub fn recording(&mut self) -> Option<Scenario> {
        if self.handle_requests() {
            self.publisher.offer(&self.session, Instant::now());
        }
        self.session.recording()
    }

    /// The same with the events that are still to come, so that a lesson goes on when it is reopened.
    pub fn recording_with_future(&mut self) -> Option<Scenario> {
        let recording = self.recording()?;
        Some(Scenario { events: self.session.playable().run().events().to_vec(), ..recording })
    }

    /// Each new run has a monitor of its own.
    fn limit_time(&self) {
        self.session.playable().run().monitor().limit_time(MAX_TICK);
    }

    /// Says whether there were any.
    fn handle_requests(&mut self) -> bool {
        self.waiting.extend(self.inbox.try_iter());
        let before = self.waiting.len();
        while let Some(request) =
            self.waiting.pop_front_if(|it| !self.session.is_seeking() || suits_a_seek(it))
        {
            self.limit_time();
            deliver(request, &mut self.session);
            self.has_idle_work = true;
        }
        self.waiting.len() < before
    }
}

/// Any other may first complete a pending seek, in one go, however long that is.
fn suits_a_seek(request: &Request) -> bool {
    use Command::{GoTo, Open, Plot, Restart, Seek, Select, TogglePause};
    match request {
        Request::Input(Input::Command(command)) => matches!(
            command,
            Seek(_) | GoTo(_) | TogglePause | Restart | Open(_) | Plot(_) | Select(_)
        ),
        Request::Input(input) => matches!(input, Input::Open(_)),
        Request::Record(_) | Request::Visible(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use steerlab::SimdLevel;

    use super::*;
    use crate::lab::sim::SeekTarget;

    fn saved_at(tick: u64) -> (Stepper, SimulationThread) {
        let text = format!("scene = 'steering'\nticks = {tick}\nchecksum = '0'");
        let play = Play::new(Scenario::parse(&text).unwrap(), SimdLevel::default());
        Stepper::new(play, Box::new(|_| {}))
    }

    #[test]
    fn a_saved_run_is_reached_in_turns_and_then_none_is_needed() {
        let (mut stepper, mut simulation) = saved_at(500);
        while stepper.next_turn().is_some() {
            stepper.take_turn();
        }
        assert_eq!(simulation.latest().unwrap().status.tick, 500);
        assert_eq!(stepper.recording_with_future().unwrap().ticks, Some(500));
    }

    #[test]
    fn a_seek_that_would_take_years_holds_up_no_turn() {
        let (mut stepper, mut simulation) = saved_at(1 << 50);
        for command in [Command::Seek(SeekTarget::To(1 << 49)), Command::TogglePause, Command::Step]
        {
            simulation.send(Input::Command(command));
            stepper.take_turn();
        }
        let report = simulation.latest().unwrap();
        assert!(report.lab.as_ref().unwrap().pending_seek.is_some());
        assert_eq!((report.status.inputs, stepper.waiting.len()), (2, 1));
    }

    #[test]
    fn a_tick_past_the_time_limit_is_given_up_in_a_step_and_in_a_seek() {
        let (mut stepper, mut simulation) = saved_at(500);
        stepper.session.playable().run().monitor().limit_time(Duration::ZERO);
        let before = stepper.recording().unwrap().checksum;
        for command in [Command::Step, Command::Seek(SeekTarget::To(400))] {
            simulation.send(Input::Command(command));
            while simulation.latest().unwrap().status.inputs < simulation.inputs_sent()
                || stepper.session.is_seeking()
            {
                stepper.take_turn();
            }
            let run = stepper.recording().unwrap();
            assert_eq!((run.ticks, run.checksum), (Some(0), before));
        }
    }
}
