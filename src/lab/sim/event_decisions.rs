//! The decisions that a run's events stand for.

use crate::model::event::{Event, TimedEvent};
use crate::model::rules::{Owner, RuleChange, rule_word};
use crate::scenes::{BEHAVIOUR, Decision, DecisionKind, SceneConfig};

/// Whether it may count as a decision.
pub fn is_decision(event: &Event) -> bool {
    match event {
        Event::Hold(_) => false,
        Event::Set(change) => change.declaration().key == BEHAVIOUR,
        Event::Rules(_) => true,
    }
}

/// The changes of behaviour and of rules on `tick`. `past` has every event up to its last.
pub fn of_events(
    first_params: &(dyn SceneConfig + 'static),
    past: &[TimedEvent],
    tick: u64,
) -> Vec<Decision> {
    if !past.iter().rev().take_while(|it| it.tick == tick).any(|it| is_decision(&it.event)) {
        return Vec::new();
    }
    let mut params = dyn_clone::clone_box(first_params);
    let decisions = past.iter().filter(|it| is_decision(&it.event)).filter_map(|timed| {
        let decision = (timed.tick == tick).then(|| describe(&timed.event, &*params));
        params.apply_event(&timed.event);
        decision?
    });
    decisions.collect()
}

/// `None` if it changes nothing.
fn describe(event: &Event, before: &dyn SceneConfig) -> Option<Decision> {
    let (agent, what, reason) = match event {
        Event::Hold(_) => return None,
        Event::Set(change) => {
            let old = before.setting(&change.key()).or_else(|| before.setting(BEHAVIOUR))?;
            let [old, new] = [&old, change].map(|it| it.as_typed());
            let what = (old != new).then(|| format!("{old} to {new}"))?;
            (change.group().unwrap_or("all"), what, format!("an event sets {change}"))
        }
        Event::Rules(change) => {
            let old = before.rules().filter(|&old| old.changed(change) != *old)?;
            let (owner, what) = match change {
                RuleChange::Edit(edit, name) => {
                    let (_, owner, _) = old.rule_names().find(|it| it.0 == *name)?;
                    (
                        owner,
                        format!("{} '{name}' is {}", rule_word(old.of(owner)?), edit.past_tense()),
                    )
                }
                RuleChange::Replace(new) => {
                    let is_new = |it: &&Owner| it.rules.as_ref() != old.of(&it.name);
                    let owners = Vec::from_iter(new.owners.iter().filter(is_new));
                    (if let [only] = owners[..] { &only.name } else { "all" }, "new rules".into())
                }
            };
            (owner, what, "an event changes the rules".into())
        }
    };
    Some(Decision::new(agent, DecisionKind::Change, what, reason))
}
