//! Shows what the vehicles that have rules sense and do.

use glam::Vec2;
use steerlab::Agent;
use steerlab::rules::Form;
use steerlab::simulation::{AgentId, Cue, Thinking};

use super::Steering;
use super::marks::anchor_of;
use super::population::Population;
use crate::model::frame::palette::{CORAL, GOLD, LILAC, MUTED_TEXT, TEXT};
use crate::model::frame::{Anchor, Caption, Colour, Fact, Frame, Line, Patch, ScoreItem, Stroke};
use crate::scenes::live_rules::{LiveRules, activity_colour, number_text};
use crate::text::names;
use crate::text::numbers::grouped;

/// In a larger group, cones and labels would hide each other.
const MAX_MARKED: usize = 16;
/// Wider cones would tint the whole floor, so only the selected vehicle's is drawn.
const MAX_DRAWN_ANGLE: f32 = 180.0;
const MAX_LABEL: usize = 24;

impl Steering {
    pub(super) fn ruled(&self) -> impl Iterator<Item = &Population> {
        self.populations.iter().filter(|it| it.has_rules)
    }

    /// What each of a small group can see, and what it is doing.
    pub(super) fn draw_senses(&self, frame: &mut Frame) {
        let simulation = &self.vehicles.simulation;
        for population in self.ruled().filter(|it| it.len() <= MAX_MARKED) {
            let (length, mut labelled) =
                (population.params.vehicle_length.get(), Vec::<(Vec2, usize)>::new());
            for (id, agent) in simulation.agents_of(population.kind) {
                if population.params.senses.sight_angle <= MAX_DRAWN_ANGLE {
                    self.draw_sight(population, agent, frame);
                }
                let activity = simulation.runner(id).and_then(|it| it.activity());
                let Some((rules, index)) = simulation.rules(id.kind()).zip(activity) else {
                    continue;
                };
                // One label serves those that do the same side by side.
                if !labelled
                    .iter()
                    .any(|it| it.1 == index && it.0.distance(agent.position) < length * 2.0)
                {
                    labelled.push((agent.position, index));
                    let (above, name) = (label_place(population, agent), rules.name(activity));
                    frame.label(
                        &names::cut(name, MAX_LABEL),
                        above,
                        Vec2::Y,
                        self.colour_of_activity(id, index),
                    );
                }
            }
        }
    }

    /// The catches, the first counter of a vehicle that is driven, and the rules of the first vehicle that has any.
    pub(super) fn caption_rules(&self, caption: &mut Caption) {
        let simulation = &self.vehicles.simulation;
        let first = |it: &Population| simulation.id(it.kind, 0);
        let Some(id) = self.ruled().find_map(first) else { return };
        caption.scoreboard.push(ScoreItem::new("Catches", grouped(self.deeds.catches), CORAL));
        let counter = self.driven().and_then(first).and_then(|id| {
            let (name, _) = simulation.rules(id.kind())?.counters().first()?;
            Some(ScoreItem::new(
                names::capitalised(name),
                number_text(simulation.counter(id, name)?),
                GOLD,
            ))
        });
        caption.scoreboard.extend(counter);
        // For the vehicle whose rules are shown.
        caption.scoreboard.push(ScoreItem::new("", "", TEXT));
        simulation.thinking(id).into_iter().for_each(|it| _ = self.show_rules(id, &it, caption));
    }

    /// For the inspector: a sentence and some facts. It draws what the vehicle senses and remembers.
    pub(super) fn inspect_thinking(
        &self,
        id: AgentId,
        frame: &mut Frame,
    ) -> Option<(String, Vec<Fact>)> {
        let (simulation, population) =
            (&self.vehicles.simulation, &self.populations[id.kind().index()]);
        let (thinking, agent) = (simulation.thinking(id)?, simulation.agent(id)?);
        // The labels of its forces would cover it, and the caption says what it does.
        frame.remove_label(label_place(population, agent));
        self.draw_sight(population, agent, frame);
        if self.senses(population, |it| matches!(it, Cue::Heard(_))) {
            frame.named_ring(
                anchor_of(agent),
                population.params.kind().hearing().range,
                LILAC,
                "hears running",
            );
        }
        let mut facts = Vec::new();
        for (cue, memory, seconds) in thinking.memories() {
            let group = |kind: steerlab::simulation::KindId| &self.config.groups[kind.index()].name;
            let (name, colour) = match cue {
                Cue::Seen(kind) => (format!("saw {}", group(kind)), GOLD),
                Cue::Heard(kind) => (format!("heard {}", group(kind)), LILAC),
                _ => ("was called".into(), MUTED_TEXT),
            };
            let place = Anchor::from(memory.mover.position);
            frame.highlight(place, 8.0, colour);
            if seconds > 0.0 {
                let side = [Vec2::NEG_Y, Vec2::X, Vec2::NEG_X][facts.len() % 3];
                frame.label(&name, place, side, colour);
            }
            let when = if seconds > 0.0 { format!("{seconds:.1} s ago") } else { "now".into() };
            facts.push(Fact::new(names::capitalised(&name), when).tinted(colour));
        }
        facts.extend(thinking.counters().map(|(name, value)| Fact::new(name, number_text(value))));
        Some((self.show_rules(id, &thinking, &mut frame.caption), facts))
    }

    /// Returns a sentence on what it is doing.
    fn show_rules(&self, id: AgentId, thinking: &Thinking, caption: &mut Caption) -> String {
        let (rules, value) = (thinking.rules(), |query, seconds| thinking.value(query, seconds));
        let live = LiveRules::new(rules, thinking.runner(), thinking.plan(), &value);
        live.show(caption);
        if let Some(item) = caption.scoreboard.last_mut() {
            let colour = live.activity.map_or(MUTED_TEXT, |it| self.colour_of_activity(id, it));
            *item = ScoreItem::new(
                names::capitalised(&self.name_of(id)),
                rules.name(live.activity),
                colour,
            );
        }
        live.summary()
    }

    fn senses(&self, population: &Population, test: fn(&Cue) -> bool) -> bool {
        self.vehicles.simulation.uses(population.kind).is_some_and(|it| it.cues.iter().any(test))
    }

    /// Only states have colours of their own.
    fn colour_of_activity(&self, id: AgentId, index: usize) -> Colour {
        match self.vehicles.simulation.rules(id.kind()).map(|it| it.form()) {
            Some(Form::Machine(_)) => activity_colour(index),
            _ => self.config.colour_of(id.kind().index()).unwrap_or(TEXT).mixed(TEXT, 0.3),
        }
    }

    /// Unless its rules never look.
    fn draw_sight(&self, population: &Population, agent: &Agent, frame: &mut Frame) {
        let simulation = &self.vehicles.simulation;
        let sight = population.params.kind().sight();
        if !self.senses(population, |it| matches!(it, Cue::Seen(_))) {
            return;
        }
        let (eye, colour) =
            (anchor_of(agent), self.config.colour_of(population.kind.index()).unwrap_or(TEXT));
        let ends = sight.outline(agent, simulation.world());
        let anchor = |&end: &Vec2| {
            let is_free = end.distance(agent.position) > sight.range * 0.999;
            Anchor::moving(end, if is_free { agent.velocity } else { Vec2::ZERO })
        };
        let ends = Vec::from_iter(ends.iter().map(anchor));
        let colours = [colour.faded(0.13); 2];
        frame.floor.patches.extend(ends.array_windows().map(|&far| Patch {
            near: [eye; 2],
            far,
            colours,
        }));
        let rim = Vec::from_iter([eye].into_iter().filter(|_| sight.angle < 360.0).chain(ends));
        let stroke = Stroke::solid(colour.faded(0.35), 1.0);
        let sides = rim.iter().zip(rim.iter().cycle().skip(1));
        frame.floor.lines.extend(sides.map(|(&from, &to)| Line { from, to, stroke }));
    }
}

/// Where the name of its activity goes.
fn label_place(population: &Population, agent: &Agent) -> Anchor {
    anchor_of(agent).plus(Vec2::Y * population.params.vehicle_length.get() * 0.5)
}
