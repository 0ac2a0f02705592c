//! Notices when the scenario file that a window opened has changed, and reads it again.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use web_time::{Duration, Instant};

use crate::lab::scenario::{Presentation, Request, Scenario};
use crate::lab::sim::{Input, Reloaded};
use crate::text::input::InputError;

const INTERVAL: Duration = Duration::from_millis(200);

/// When the file was changed, and its length. `None` while an editor has taken it away.
type Stamp = Option<(SystemTime, u64)>;

pub struct FileWatch {
    request: Request,
    /// As it was last read without a fault.
    scenario: Scenario,
    /// As it was last read, and last seen.
    stamps: [Stamp; 2],
    next: Instant,
}

impl FileWatch {
    /// `scenario` is what `request` has just given. `None` if that names no file.
    pub fn new(request: Request, scenario: &Scenario) -> Option<Self> {
        request.names_a_file().then(|| Self {
            stamps: [stamp(&request); 2],
            request,
            scenario: scenario.clone(),
            next: Instant::now(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.request.what
    }

    pub fn next_poll(&self) -> Instant {
        self.next
    }

    /// What to send the simulation, or what is wrong with the file, if it has changed. `seed` is
    /// the run's, which a file with none of its own keeps.
    pub fn poll(&mut self, now: Instant, seed: Option<u64>) -> Option<Result<Input, InputError>> {
        if now < self.next {
            return None;
        }
        self.next = now + INTERVAL;
        let ([read, seen], stamp) = (self.stamps, stamp(&self.request));
        self.stamps[1] = stamp;
        // Only once it has stood still, since an editor may be halfway through writing it.
        if stamp != seen || stamp == read || stamp.is_none() {
            return None;
        }
        self.stamps[0] = stamp;
        let loaded = check_is_file(&self.request.what).and_then(|()| Scenario::load(&self.request));
        Some(
            loaded.map(|new| reload(std::mem::replace(&mut self.scenario, new.clone()), new, seed)),
        )
    }
}

/// What to send the simulation when a scenario's text has changed. A run with only new rules goes on.
pub fn reload(old: Scenario, new: Scenario, seed: Option<u64>) -> Input {
    let (has_new_rules, is_same_run) =
        (old.params.rules() != new.params.rules(), setup(&old) == setup(&new));
    let (scenario, old_presentation) =
        (Scenario { seed: new.seed.or(seed), ..new }, old.presentation);
    if is_same_run {
        Input::Reload(Reloaded { scenario, old_presentation, has_new_rules }.into())
    } else {
        Input::Open(scenario.into())
    }
}

/// Reading a named pipe or a device may never end, and the window would freeze.
pub fn check_is_file(path: &Path) -> Result<(), InputError> {
    let metadata = fs::metadata(path).map_err(|it| InputError::unreadable(path.display(), it))?;
    let problem = "it is a pipe, a device or a folder, and not an ordinary file";
    if metadata.is_file() { Ok(()) } else { Err(InputError::at(path.display(), problem)) }
}

fn stamp(request: &Request) -> Stamp {
    let metadata = fs::metadata(&request.what).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// All of it that a run cannot change to as it goes, as text to be compared.
fn setup(scenario: &Scenario) -> String {
    let mut plain = Scenario { presentation: Presentation::default(), ..scenario.clone() };
    if let Some(rules) = (scenario.scene.defaults)().rules() {
        plain.params.set_rules(rules.clone());
    }
    plain.to_string()
}
