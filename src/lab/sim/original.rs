//! Our scene and the original program's, set up to be watched side by side.

use std::sync::Arc;

use steerlab::SimdLevel;

use super::run::Run;
use crate::lab::scenario::Scenario;
use crate::model::event::{Event, TimedEvent};
use crate::scenes::steering::Steering;
use crate::scenes::{ORIGINAL, Original, Placement, SceneConfig, Start, by_id};

/// Vehicles whose size and speed are both off the usual by more than this factor are in other units.
const MAX_SCALE: f64 = 4.0;

/// Whether `scenario` is one of ours that the original has an answer to.
pub fn can_pair(Scenario { scene, preset, params, lesson, .. }: &Scenario) -> bool {
    let is_plain = [scene.presets[0].name, scene.opening().name].contains(&preset.name);
    let is_other_agent = scene.is_game() && !preset.is_basic;
    (is_plain || is_other_agent)
        && params.groups().is_empty()
        && lesson.is_none()
        && !is_in_other_units(&**params, &*(scene.defaults)())
}

/// The original's world and start are in its own units, so such vehicles would be lost in them.
fn is_in_other_units(params: &dyn SceneConfig, usual: &dyn SceneConfig) -> bool {
    ["vehicle_radius", "max_speed"].into_iter().all(|key| {
        let both = params.quantity(key).zip(usual.quantity(key));
        both.is_some_and(|(a, b)| a.max(b) > MAX_SCALE * a.min(b))
    })
}

/// `ours` and the original, on stages of one shape and from one start.
pub fn pair(ours: &Scenario, simd: SimdLevel) -> Option<[Scenario; 2]> {
    let (scene, original) = (ours.scene, ours.scene.original.as_ref().filter(|_| can_pair(ours))?);
    let (mut ours, mut theirs) =
        (ours.clone(), Scenario::from_preset(scene, scene.preset(ORIGINAL).ok()?));
    ours.discard_saved_run();
    copy(original.from_theirs.iter().copied(), &*theirs.params, &mut *ours.params);
    copy(original.from_ours.iter().copied(), &*ours.params, &mut *theirs.params);
    (theirs.seed, theirs.events) = (ours.seed, shared_events(original, &ours.events));
    if let Some(start) = vehicles_of(&theirs, simd) {
        // Its parameters alone, without the quirk that would make the two targets part.
        let quirky = std::mem::replace(&mut theirs.params, (scene.defaults)());
        copy(quirky.declarations().iter().map(|it| it.key), &*quirky, &mut *theirs.params);
        // Ours would start out of the original's sight.
        let start = ours.start.clone().unwrap_or(start);
        for scenario in [&mut ours, &mut theirs] {
            scenario.set_counts(&start).ok()?;
            scenario.start = Some(start.clone());
        }
    }
    Some([ours, theirs])
}

fn copy<'a>(keys: impl Iterator<Item = &'a str>, from: &dyn SceneConfig, to: &mut dyn SceneConfig) {
    keys.filter_map(|key| from.setting(key)).for_each(|change| to.apply(&change));
}

/// Those of our events that the original gets too.
pub fn shared_events(original: &Original, ours: &[TimedEvent]) -> Vec<TimedEvent> {
    let is_shared = |timed: &&TimedEvent| match &timed.event {
        Event::Hold(_) => true,
        Event::Set(change) => {
            original.from_theirs.iter().chain(original.from_ours).any(|&key| key == change.key())
        }
        Event::Rules(_) => false,
    };
    ours.iter().filter(is_shared).cloned().collect()
}

/// `None` for a game.
fn vehicles_of(scenario: &Scenario, simd: SimdLevel) -> Option<Arc<Start>> {
    let mut run = Run::new(scenario, simd);
    let agents = by_id(run.scene_as::<Steering>()?.vehicles().agents());
    let vehicles = agents.map(|it| Placement { position: it.position, velocity: it.velocity });
    Some(Start { vehicles: vehicles.collect(), ..Start::default() }.into())
}
