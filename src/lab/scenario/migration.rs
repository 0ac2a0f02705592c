//! Opening a file of format 1. Format 2 has other defaults, and lacks five keys.

use super::Scenario;
use crate::model::event::Event;
use crate::model::params::{Change, GROUPS};
use crate::text::names;

pub const OLD_DEFAULTS: &str = include_str!("../../../assets/format-1.toml");
const RETIRED: [&str; 5] =
    ["banks", "target_even_speed", "flee.along_walls", "huddle.radius", "huddle.seconds"];

/// Whether it is a key that format 1 had, of the scene or of a group, and that is now dropped.
pub fn is_retired(key: &str) -> bool {
    let own = match key.splitn(3, '.').collect::<Vec<_>>()[..] {
        [first, _, own] if names::fold(first) == GROUPS => own,
        _ => key,
    };
    names::position(own, RETIRED).is_some()
}

/// Gives a scenario that is fresh from its preset the values that it had then. Those are the changes of
/// the tables `default` and of its own preset, in [`OLD_DEFAULTS`].
pub fn restore_old_defaults(scenario: &mut Scenario, [mut changes, own]: [Vec<Change>; 2]) {
    let (defaults, preset) = ((scenario.scene.defaults)(), &scenario.params);
    changes.retain(|it| preset.get(it.declaration()) == defaults.get(it.declaration()));
    changes.iter().chain(&own).for_each(|change| scenario.params.apply(change));
}

/// Format 1 let an event set a key that every group overrides, which did nothing. Returns whether
/// there was any.
pub fn drop_unused_events(scenario: &mut Scenario) -> bool {
    let (mut params, count) = (scenario.params.clone(), scenario.events.len());
    scenario.events.retain(|timed| {
        params.apply_event(&timed.event);
        !matches!(&timed.event, Event::Set(change) if params.check_used(&change.key()).is_err())
    });
    scenario.events.len() < count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::SCENES;

    fn value(scenario: &Scenario, key: &str) -> String {
        scenario.params.setting(key).unwrap().as_typed()
    }

    #[test]
    fn retired_keys_are_dropped_from_parameters_groups_and_events_but_refused_in_format_2() {
        let body = "scene = 'steering'\n[params]\nbanks = true\nhuddle = { radius = 2, seconds = 1 }\n\
                    [params.groups.a]\ncount = 3\nflee.along_walls = true\n\
                    [[events]]\ntick = 5\nset = { target_even_speed = true, groups.a.banks = false, min_speed = 7 }";
        for heading in ["format = 1\n", ""] {
            let scenario = Scenario::parse(&format!("{heading}{body}")).unwrap();
            assert_eq!((scenario.params.group_settings().len(), scenario.events.len()), (1, 1));
            assert!(format!("{:?}", scenario.remarks()).contains("`banks`"));
        }
        let refusal = Scenario::parse(&format!("format = 2\n{body}")).err().unwrap().to_string();
        assert!(refusal.contains("no parameter `banks`"), "{refusal}");
    }

    #[test]
    fn only_a_saved_run_gets_the_old_defaults_and_its_own_values_win() {
        let rules = |heading: &str, preset: &str| {
            let text = format!(
                "{heading}\nscene = 'steering'\npreset = '{preset}'\nparams.leader.gap = 5"
            );
            let scenario = Scenario::parse(&text).unwrap();
            ["arrive.rule", "max_force", "leader.gap"].map(|key| value(&scenario, key)).join(" ")
        };
        let saved = "format = 1\nticks = 1\nchecksum = '0'";
        assert_eq!(rules(saved, "default"), "radius 300 5");
        assert_eq!(rules(saved, "showcase"), "braking 1200 5");
        assert_eq!(rules("format = 1", "default"), "auto auto 5");
        assert_eq!(rules(&saved.replace("format = 1", "format = 2"), "default"), "auto auto 5");
    }

    #[test]
    fn a_saved_run_of_any_preset_is_left_with_no_automatic_number() {
        for scene in SCENES {
            for preset in scene.presets {
                let mut scenario = Scenario::from_preset(scene, preset);
                let changes = crate::lab::scenario::file::old_defaults(&scenario);
                restore_old_defaults(&mut scenario, changes);
                for declaration in scenario.params.declarations() {
                    let key = declaration.key;
                    assert!(value(&scenario, key) != "auto" || key == "containment.box", "{key}");
                }
            }
        }
    }

    #[test]
    fn a_value_that_no_group_used_still_opens_and_can_be_saved_again() {
        let text = "format = 1\nscene = 'steering'\npreset = 'hawks'\nparams.count = 9\n\
                    [[events]]\ntick = 5\nset.max_speed = 7";
        let scenario = Scenario::parse(text).unwrap();
        assert!(scenario.events.is_empty() && scenario.warnings.len() == 2);
        assert!(Scenario::parse(&scenario.to_string()).unwrap().warnings.is_empty());
    }
}
