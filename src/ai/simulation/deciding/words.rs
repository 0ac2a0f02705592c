//! Reads the words of a simulation's rules.

use glam::Vec2;

use super::manual::{ACTIONS, AIMS, FLAGS, NUMBERS};
use super::meanings::{Action, Aim, BEHAVIOURS, BehaviourId, Cue, Memories, Query, Uses, Verb};
use crate::rules::{QueryKind, Rules, Vocabulary, names, number};
use crate::simulation::KindId;

/// The most that `speed` may be, and the least.
const PACES: std::ops::RangeInclusive<f64> = 0.01..=10.0;
const MAX_COORDINATE: f64 = 1e9;
const PER_SECOND: &str = " per second";

/// It notes what the rules use.
pub struct Words<'a> {
    rules: &'a Rules,
    kinds: &'a [(String, KindId)],
    own_behaviours: &'a [String],
    pub uses: Uses,
    action_count: usize,
}

impl<'a> Words<'a> {
    pub fn new(
        rules: &'a Rules,
        kinds: &'a [(String, KindId)],
        own_behaviours: &'a [String],
    ) -> Self {
        Self { rules, kinds, own_behaviours, uses: Uses::default(), action_count: 0 }
    }

    fn kind(&mut self, text: &str) -> Result<KindId, String> {
        if text.is_empty() {
            let example = self.kinds.last().map_or("thief", |it| &it.0);
            return Err(format!("this needs the name of a group after it, such as `{example}`"));
        }
        let &(_, kind) = names::find("group", text, self.kinds, |it| &it.0)?;
        self.uses.kinds.extend(Some(kind).filter(|it| !self.uses.kinds.contains(it)));
        Ok(kind)
    }

    fn cue(&mut self, cue: Cue) -> usize {
        self.uses.cues.iter().position(|&it| it == cue).unwrap_or_else(|| {
            self.uses.cues.push(cue);
            self.uses.cues.len() - 1
        })
    }

    /// `None` if it begins with no word for one.
    fn last(&mut self, text: &str) -> Option<Result<Memories, String>> {
        let (word, rest) =
            first_word(text, ["last_seen", "last_heard", "last_sensed", "last_call"])?;
        Some(match word {
            "last_call" => nothing(word, rest).map(|()| [self.cue(Cue::Call); 2]),
            "last_seen" => self.kind(rest).map(|it| [self.cue(Cue::Seen(it)); 2]),
            "last_heard" => self.kind(rest).map(|it| [self.cue(Cue::Heard(it)); 2]),
            _ => self.kind(rest).map(|it| [Cue::Seen(it), Cue::Heard(it)].map(|it| self.cue(it))),
        })
    }

    fn memory(&mut self, text: &str) -> Result<Memories, String> {
        self.last(text).unwrap_or_else(|| {
            let kind = self
                .kind(text)
                .map_err(|it| self.unknown("memory", text, &AIMS[1..5]).unwrap_or(it))?;
            Ok([Cue::Seen(kind), Cue::Heard(kind)].map(|it| self.cue(it)))
        })
    }

    fn aim(&mut self, text: &str) -> Result<Aim, String> {
        if let Some(memories) = self.last(text) {
            return memories.map(Aim::Memory);
        }
        let parts = text.split([',', ' ', '[', ']', '(', ')']).filter(|it| !it.is_empty());
        let numbers =
            Vec::from_iter(parts.map(|it| number(it).filter(|it| it.abs() <= MAX_COORDINATE)));
        match (self.kind(text), &numbers[..], &names::fold(text)[..]) {
            (Ok(kind), ..) => Ok(Aim::Kind(kind, self.cue(Cue::Seen(kind)))),
            (_, &[Some(x), Some(y)], _) => Ok(Aim::Point(Vec2::new(x as f32, y as f32))),
            (_, [Some(_), ..], _) => Err("a point is two numbers, as in `100, -250`".into()),
            (.., "home") => Ok(Aim::Home),
            (.., "target") => {
                self.uses.target = true;
                Ok(Aim::Target)
            }
            (.., "random") => Ok(Aim::Random),
            (Err(problem), ..) => Err(self.unknown("aim", text, &AIMS).unwrap_or(problem)),
        }
    }

    fn counter(&self, text: &str) -> Result<usize, String> {
        let all = Vec::from_iter(self.rules.counters().iter().map(|it| &it.0[..]));
        names::position(text, all.iter().copied()).ok_or_else(|| {
            let (name, hint) = (names::shorten(text), names::suggestion(text, all.iter().copied()));
            format!("there is no counter `{name}`{hint}; declare one as in counters = {{ health = 100 }}")
        })
    }

    /// Such as `health to 5`, or `health -1`.
    fn counter_and_number(&self, word: &str, text: &str) -> Result<(usize, f64), String> {
        let (name, rest) = text.split_once([' ', '=']).unwrap_or((text, ""));
        let value = number(rest.trim_start_matches("to ").trim_start_matches('='));
        let value = value.ok_or_else(|| {
            format!("`{word}` needs a counter and a number, as in `{word} health 10`")
        })?;
        Ok((self.counter(name)?, value))
    }

    /// For a text whose first word is neither in `table` nor a group. `None` if there is no text.
    fn unknown(&self, kind: &str, text: &str, table: &[(&str, &str)]) -> Option<String> {
        let known = Vec::from_iter(heads(table).chain(self.kinds.iter().map(|it| &it.0[..])));
        text.split(' ')
            .next()
            .filter(|it| !it.is_empty())
            .map(|it| names::unknown(kind, it, &known))
    }

    fn steering(&mut self, text: &str) -> Result<Verb, String> {
        let own = self.own_behaviours.iter().map(|it| &it[..]);
        let all = Vec::from_iter(BEHAVIOURS.into_iter().chain(own));
        let Some((word, rest)) = first_word(text, all.iter().copied()) else {
            let known = Vec::from_iter(heads(&ACTIONS).chain(all));
            return Err(names::unknown("action", text.split(' ').next().unwrap_or(text), &known));
        };
        let id = BehaviourId(all.iter().position(|&it| it == word).unwrap_or(0) as u16);
        if !id.takes_aim() {
            nothing(word, rest)?;
        }
        let aim = Some(rest.trim_start_matches("to ").trim_start_matches("from "))
            .filter(|it| !it.is_empty());
        self.uses.behaviours.extend(BEHAVIOURS.get(usize::from(id.0)));
        self.uses.target |= id.takes_aim() && aim.is_none();
        // Left to itself, a behaviour shares out the room round a target.
        Ok(Verb::Steer(
            id,
            aim.map(|it| self.aim(it)).transpose()?.filter(|it| !matches!(it, Aim::Target)),
        ))
    }
}

impl Vocabulary for Words<'_> {
    type Query = Query;
    type Action = Action;

    fn query(&mut self, text: &str) -> Result<(Query, QueryKind), String> {
        let (counter, all) = (self.counter(text), heads(&FLAGS).chain(heads(&NUMBERS)));
        let Some((word, rest)) = first_word(text, all.clone()).filter(|_| counter.is_err()) else {
            let known = Vec::from_iter(self.rules.counters().iter().map(|it| &it.0[..]).chain(all));
            let unknown =
                |_| names::unknown("condition", text.split(' ').next().unwrap_or(text), &known);
            return counter.map(|it| (Query::Counter(it), QueryKind::Number)).map_err(unknown);
        };
        let alone = |query| nothing(word, rest).map(|()| query);
        let query = match word {
            "sees" => self.kind(rest).map(|it| Query::Senses(self.cue(Cue::Seen(it)))),
            "hears" => self.kind(rest).map(|it| Query::Senses(self.cue(Cue::Heard(it)))),
            "called" => alone(Query::Senses(self.cue(Cue::Call))),
            "remembers" => self.memory(rest).map(Query::Remembers),
            "touches" => self.kind(rest).map(Query::Touches),
            "arrived" => alone(Query::Arrived),
            "blocked" => alone(Query::Blocked),
            "done" => alone(Query::Done),
            "caught" => alone(Query::Caught),
            "was_caught" => alone(Query::WasCaught),
            "has_input" => alone(Query::HasInput),
            "chance" => chance(rest),
            "distance" => self.aim(rest.trim_start_matches("to ")).map(Query::Distance),
            "count" => self.kind(rest).map(Query::Count),
            "seconds_in_state" => alone(Query::SecondsInState),
            "seconds_since" => self.memory(rest).map(Query::SecondsSince),
            "seconds" => alone(Query::Seconds),
            _ => alone(Query::Speed),
        };
        self.uses.input |= word == "has_input";
        Ok((
            query?,
            if heads(&FLAGS).any(|it| it == word) { QueryKind::Flag } else { QueryKind::Number },
        ))
    }

    fn action(&mut self, text: &str) -> Result<Action, String> {
        let (word, rest) = first_word(text, heads(&ACTIONS)).unwrap_or(("", text));
        let verb = match word {
            "wait" if rest.is_empty() => Verb::Wait(f64::INFINITY),
            "wait" => {
                let seconds = number(rest.trim_end_matches("seconds").trim_end_matches('s'));
                Verb::Wait(
                    seconds
                        .filter(|&it| it >= 0.0)
                        .ok_or("`wait` needs nothing after it, or a number of seconds")?,
                )
            }
            "face" => Verb::Face(self.aim(rest)?),
            "look_around" => nothing(word, rest).map(|()| Verb::LookAround)?,
            "catch" => Verb::Catch(self.kind(rest)?),
            "call" => match rest.split_once(" to ") {
                Some((kind, aim)) => Verb::Call(self.kind(kind)?, Some(self.aim(aim)?)),
                None => Verb::Call(self.kind(rest)?, None),
            },
            "forget" => Verb::Forget(self.memory(rest)?),
            "speed" => {
                let (least, most) = PACES.into_inner();
                let problem =
                    || format!("`speed` needs a share of the top speed, from {least} to {most}");
                Verb::Speed(number(rest).filter(|it| PACES.contains(it)).ok_or_else(problem)? as f32)
            }
            "set" => self.counter_and_number(word, rest).map(|(it, value)| Verb::Set(it, value))?,
            "add" => match rest.strip_suffix(PER_SECOND) {
                Some(rest) => self
                    .counter_and_number(word, rest)
                    .map(|(it, rate)| Verb::AddPerSecond(it, rate))?,
                None => {
                    self.counter_and_number(word, rest).map(|(it, value)| Verb::Add(it, value))?
                }
            },
            "signal" if rest.is_empty() => return Err("`signal` needs a name after it".into()),
            "signal" => Verb::Signal,
            "drive" => nothing(word, rest).map(|()| Verb::Drive)?,
            _ => self.steering(text)?,
        };
        self.uses.input |= matches!(verb, Verb::Drive);
        self.action_count += 1;
        Ok(Action(self.action_count - 1, verb))
    }
}

/// The first word of each row of a table, but for those in capitals, which stand for others.
fn heads<'a>(table: &'a [(&'a str, &'a str)]) -> impl Iterator<Item = &'a str> + Clone {
    let words = table.iter().filter_map(|it| it.0.split(' ').next());
    let is_new = |(index, word): &(usize, &str)| {
        *index == 0 || !table[index - 1].0.starts_with(&format!("{word} "))
    };
    words
        .enumerate()
        .filter(move |it| is_new(it) && it.1.starts_with(char::is_lowercase))
        .map(|it| it.1)
}

/// The longest of `words` that `text` begins with, and the rest of it. A space may stand for a `_`.
fn first_word<'a, 'w>(
    text: &'a str,
    words: impl IntoIterator<Item = &'w str>,
) -> Option<(&'w str, &'a str)> {
    let words = Vec::from_iter(words);
    let ends = text.match_indices(' ').map(|it| it.0).chain([text.len()]);
    let mut found = ends.filter_map(|end| {
        Some((words[names::position(&text[..end], words.iter().copied())?], text[end..].trim()))
    });
    found.next_back()
}

fn nothing(word: &str, rest: &str) -> Result<(), String> {
    if rest.is_empty() {
        Ok(())
    } else {
        Err(format!("`{word}` takes nothing after it, and has `{}`", names::shorten(rest)))
    }
}

fn chance(text: &str) -> Result<Query, String> {
    let (share, is_per_second) =
        text.strip_suffix(PER_SECOND).map_or((text, false), |it| (it, true));
    let share = share.strip_suffix('%').map_or(number(share), |it| Some(number(it)? / 100.0));
    let share = share.filter(|it| (0.0..=1.0).contains(it)).ok_or(
        "`chance` needs a share from 0 to 1, as in `chance 0.2` or `chance 20% per second`",
    )?;
    Ok(Query::Chance {
        share,
        is_per_second,
        key: crate::random::hash([share.to_bits(), is_per_second.into()]),
    })
}
