//! Our steering and the C++ program's, set up to be watched side by side.

use std::sync::Arc;

use steerlab::SimdLevel;

use super::run::Run;
use crate::lab::scenario::Scenario;
use crate::model::event::{Event, TimedEvent};
use crate::scenes::steering::{INFO, Steering};
use crate::scenes::{BEHAVIOUR, ORIGINAL, Placement, SHOWCASE, Start, by_id};

/// Whether `scenario` is one of ours that the original has an answer to.
pub fn can_pair(scenario: &Scenario) -> bool {
    let is_plain = [INFO.presets[0].name, SHOWCASE].contains(&scenario.preset.name);
    scenario.scene.name == INFO.name && is_plain && scenario.params.groups().is_empty()
}

/// `ours` and the original, with our behaviour. Both start from the vehicles that were given, or
/// else from the original's, since ours would be out of its sight.
pub fn pair(ours: &Scenario, simd: SimdLevel) -> Option<[Scenario; 2]> {
    let mut theirs = Scenario::from_preset(&INFO, INFO.preset(ORIGINAL).ok()?);
    theirs.seed = ours.seed;
    let start = ours.start.clone().or_else(|| start_of(&theirs, simd))?;
    let mut ours = ours.clone();
    ours.discard_saved_run();
    theirs.params.apply(&ours.params.setting(BEHAVIOUR)?);
    theirs.events = shared_events(&ours.events);
    let mut both = [ours, theirs];
    for scenario in &mut both {
        scenario.set_counts(&start).ok()?;
        scenario.start = Some(start.clone());
    }
    Some(both)
}

/// Those of our events that the original gets too: the keys, the behaviour and the target.
pub fn shared_events(ours: &[TimedEvent]) -> Vec<TimedEvent> {
    let is_shared = |timed: &&TimedEvent| match &timed.event {
        Event::Set(change) => [BEHAVIOUR, "target"].contains(&&change.key()[..]),
        _ => true,
    };
    ours.iter().filter(is_shared).cloned().collect()
}

fn start_of(scenario: &Scenario, simd: SimdLevel) -> Option<Arc<Start>> {
    let mut run = Run::new(scenario, simd);
    let agents = by_id(run.scene_as::<Steering>()?.vehicles().agents());
    let vehicles = agents.map(|it| Placement { position: it.position, velocity: it.velocity });
    Some(Start { vehicles: vehicles.collect(), ..Start::default() }.into())
}
