//! What the scene says in words about the behaviours that are on.

use steerlab::rules::Form;
use steerlab::simulation::State;

use super::Steering;
use super::behaviour::Description;
use super::behaviours::Behaviour;
use super::mix::Mixing;
use super::params::SteeringParams;
use super::population::Population;
use crate::model::frame::Caption;
use crate::model::frame::palette::TEXT;
use crate::scenes::{Scene, SceneConfig};
use crate::text::names;
use crate::text::numbers::grouped;

/// A longer title would be too small to read.
const MAX_TITLE: usize = 60;

const SUM: Description = Description {
    caption: "Each behaviour asks for a steer of its own. The vehicle adds them up, each with a weight.",
    help: "Each behaviour picks the velocity that it wants, and steers by the difference from the \
           one that the vehicle has, up to a cap. Those steers are weighted and added, so two that \
           disagree give a compromise and neither gets its way. Click a vehicle to see each of them \
           as an arrow.",
};
const PRIORITY: Description = Description {
    caption: "By priority: the first behaviour that has a steer gets its way, and the rest are cut off.",
    help: "The behaviours are asked in the order of the title. The first that wants any steer acts \
           alone, so nothing can cancel it. Click a vehicle to see which one that is, and what the \
           others asked for.",
};
const BUDGET: Description = Description {
    caption: "By budget: each behaviour in turn takes the force that it asks for, until none is left.",
    help: "The behaviours share max_force, in the order of the title. Each takes its weighted \
           steer, or what is left, so the urgent come first and the rest fill in. Click a vehicle \
           to see who got how much.",
};

const RULES: Description = Description {
    caption: "Each vehicle senses, decides by its group’s rules, and then steers.",
    help: "A vehicle sees what is in its cone, unless a solid is in the way, and hears what moves \
           nearby. It remembers where and when. Its rules ask about those, and choose the behaviours \
           that steer it. Click a vehicle to see its rules, with what each condition now comes to.",
};

/// The population and the behaviour that the picture is about: the first that has no number key,
/// and avoid only for want of another. `None` for a single crowd with only keyed behaviours.
pub fn subject(scene: &Steering) -> Option<(usize, Behaviour)> {
    let all = scene.populations.iter().enumerate().filter(|it| !it.1.has_rules).flat_map(
        |(index, population)| population.params.behaviour.ranked().map(move |kind| (index, kind)),
    );
    let order = |it: Behaviour| (it.digit().is_some(), it == Behaviour::Avoid);
    let (index, kind) = all.min_by_key(|&(_, it)| order(it))?;
    (kind.digit().is_none() || scene.populations.len() > 1).then_some((index, kind))
}

pub fn caption(scene: &Steering) -> Caption {
    let (count, sampled, config) = (scene.count(), scene.sampled(), &scene.config);
    let title = |Population { kind, params, .. }: &Population| match scene
        .vehicles
        .simulation
        .rules(*kind)
        .map(|it| it.form())
    {
        Some(Form::Machine(_)) => "State Machine".into(),
        Some(Form::Tree(_)) => "Behaviour Tree".into(),
        Some(Form::Network(_)) => "Task Network".into(),
        None => params.behaviour.title(params.mixing),
    };
    let mut titles = Vec::from_iter(scene.populations.iter().map(title));
    let legend =
        config.groups.iter().zip(&scene.populations).enumerate().map(|(index, (group, it))| {
            let text = format!("{} ({})", group.name, grouped(it.len() as u64));
            (
                format!("{text}: {}", titles[index].to_lowercase()),
                config.colour_of(index).unwrap_or(TEXT),
            )
        });
    let legend = legend.collect();
    titles.dedup();

    let crowded = (sampled > 0).then(|| {
        let percent = (sampled * 100).div_ceil(count);
        format!("Crowded: {percent}% use only a sample of their neighbours")
    });
    let idle = scene.populations.iter().find_map(|population| {
        scene.with_view(population, |view| {
            let mut all = population
                .params
                .behaviours()
                .filter(|it| !population.has_rules || it.0 == Behaviour::Path);
            all.find_map(|(_, it)| it.warning(view))
        })
    });
    let arrived =
        scene.navigates().then(|| ("Arrived", grouped(scene.count_in(State::Arrived) as u64)));
    let Description { caption, help } = describe(scene);
    Caption {
        title: names::cut(&titles.join("; "), MAX_TITLE.max(titles[0].len())),
        about: caption.into(),
        help,
        chosen: config
            .keyed_mix()
            .iter()
            .filter_map(Behaviour::digit)
            .filter(|_| config.heeds_number_keys())
            .collect(),
        figures: [("Vehicles", grouped(count as u64))].into_iter().chain(arrived).collect(),
        legend,
        tip: Some(if scene.driven().is_some() {
            "W A S D takes over. Click a vehicle to see what it thinks."
        } else if scene.ruled().next().is_some() {
            "Click a vehicle to see what it thinks."
        } else if scene.navigates() && !config.params.doors.is_empty() {
            "Drag a box, and click to send. Click a door. Shift click builds."
        } else if scene.navigates() {
            "Drag a box, and click to send. Shift click drops a house."
        } else if !config.params.doors.is_empty() {
            "Click a door to open or shut it."
        } else if has_an_end(scene) {
            "R starts again. Click a vehicle to see why it turns."
        } else if scene.target_is(|_| true) {
            "W A S D, or a right click, moves the target."
        } else {
            "Click a vehicle to see why it turns."
        }),
        warning: crowded.or(idle.map(String::from)).or_else(|| scene.warning()),
        ..Caption::default()
    }
}

/// Whether all that there is to see will soon have happened.
fn has_an_end(scene: &Steering) -> bool {
    scene.populations.iter().any(|Population { kind, params, goal_count, .. }| {
        *goal_count > 0 || (params.target.is_some() && scene.vehicles.plan(*kind).is_in_crowd())
    })
}

fn describe(scene: &Steering) -> Description {
    if scene.ruled().next().is_some() {
        return RULES;
    }
    let subject = subject(scene);
    let params = &scene.populations[subject.map_or(0, |(index, _)| index)].params;
    let SteeringParams { behaviour: mix, mixing, .. } = *params;
    let kind = subject.map(|(_, kind)| kind).or(mix.sole());
    let behaviour = params.behaviours().find(|&(it, _)| Some(it) == kind);
    match mixing {
        Mixing::Priority if mix.iter().count() > 1 => PRIORITY,
        Mixing::Budget if mix.iter().count() > 1 => BUDGET,
        _ => behaviour.map_or(SUM, |(_, behaviour)| behaviour.describe()),
    }
}
