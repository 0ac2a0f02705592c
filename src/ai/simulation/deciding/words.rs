//! The words that a simulation's rules are written in, and what they mean.

use glam::Vec2;

use crate::rules::{QueryKind, Rules, Vocabulary, names, number};
use crate::simulation::KindId;

/// The most that `speed` may be, and the least.
const PACES: std::ops::RangeInclusive<f64> = 0.01..=10.0;
const MAX_COORDINATE: f64 = 1e9;
const PER_SECOND: &str = " per second";

/// How each action of a simulation's rules is written, and what it does.
pub const ACTIONS: [(&str, &str); 13] = [
    (
        "BEHAVIOUR [AIM]",
        "Steers by that behaviour, as in `pursue thief` or `wander`. Those of one step are blended. With no aim, it uses the target.",
    ),
    ("wait [SECONDS]", "Stands still. It is done after so long."),
    ("face AIM", "Turns on the spot. It is done once it faces that."),
    ("look_around", "Turns on the spot. It is done after a full circle."),
    ("catch GROUP", "Is done once it touches one of them, which is then put back where it began."),
    (
        "call GROUP [to AIM]",
        "Tells those in earshot a place, which is by default its own. A call carries three times as far as running.",
    ),
    ("forget MEMORY", "Drops a memory. A group stands for all that it has sensed of it."),
    ("speed SHARE", "From now on its top speed is this share of its group's."),
    ("set COUNTER NUMBER", "Gives a counter that value."),
    ("add COUNTER NUMBER", "Adds that to it."),
    ("add COUNTER NUMBER per second", "Goes on adding at that rate."),
    ("signal NAME", "Makes an event, for a game to act on."),
    ("drive", "Goes the way that the player pushes, which in the window is by W, A, S and D."),
];

/// The same of each condition that is true or false.
pub const FLAGS: [(&str, &str); 13] = [
    ("sees GROUP", "One of them is in its cone, with no solid between."),
    ("hears GROUP", "One of them moves within earshot. One that stands still is silent."),
    ("called", "Another has just called to it."),
    ("remembers MEMORY", "It has that memory. A group stands for any of it."),
    ("touches GROUP", "One of them is near enough to catch."),
    ("arrived", "It has come to where it was going."),
    ("blocked", "It navigates, and has got as near as it can."),
    ("done", "The last of its actions is done."),
    ("caught", "It has just caught one."),
    ("was_caught", "It has just been caught."),
    ("has_input", "The player is pushing."),
    ("chance SHARE", "A draw falls within that share. It is drawn afresh in each step."),
    ("chance SHARE per second", "The same, with that chance in a whole second."),
];

/// The same of each number.
pub const NUMBERS: [(&str, &str); 7] = [
    ("distance AIM", "How far off that is, in a straight line. It is endless if there is none."),
    ("count GROUP", "How many of them it sees."),
    ("seconds_in_state", "How long its state, its node or its task has lasted."),
    ("seconds_since MEMORY", "The age of that memory, which is endless if it has none."),
    ("seconds", "The time since rules began."),
    ("speed", "How fast it goes."),
    ("COUNTER", "The value of one of its `counters`."),
];

/// The same of each aim. The four that begin with `last_` are the memories.
pub const AIMS: [(&str, &str); 9] = [
    ("GROUP", "The nearest of them that it sees, or else the nearest, wherever that is."),
    ("last_seen GROUP", "Where it last saw one."),
    ("last_heard GROUP", "Where it last heard one."),
    ("last_sensed GROUP", "The later of those two."),
    ("last_call", "The place that it was last told."),
    ("X, Y", "That point."),
    ("home", "Where it began."),
    ("target", "Its goal, or else the target."),
    ("random", "A point in the open, which is drawn as the action starts."),
];

/// The library's behaviours. Those up to [`AIMED`] take an aim.
pub const BEHAVIOURS: [&str; 19] = [
    "navigate",
    "flow",
    "seek",
    "arrive",
    "pursue",
    "flee",
    "evade",
    "hide",
    "interpose",
    "leader",
    "formation",
    "path",
    "wander",
    "containment",
    "flock",
    "vicsek",
    "avoid",
    "queue",
    "orca",
];
const AIMED: usize = 11;

/// A behaviour, as an index among the library's and then the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BehaviourId(pub u16);

impl BehaviourId {
    pub const NAVIGATE: Self = Self(0);
    pub const FLOW: Self = Self(1);
    pub const SEEK: Self = Self(2);
    pub const ARRIVE: Self = Self(3);
    pub const PURSUE: Self = Self(4);
    pub const PATH: Self = Self(11);
    pub const AVOID: Self = Self(16);

    pub fn takes_aim(self) -> bool {
        usize::from(self.0) < AIMED
    }
}

/// What an agent can sense, and so remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cue {
    /// The sight of one of a kind.
    Seen(KindId),
    /// The sound of one.
    Heard(KindId),
    /// A call from another agent.
    Call,
}

/// The later of two memories, as indexes among the cues. They may be the same one.
pub type Memories = [usize; 2];

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// With the index of the cue of seeing one.
    Kind(KindId, usize),
    Memory(Memories),
    Point(Vec2),
    Home,
    Target,
    Random,
}

#[derive(Clone, Copy, Debug)]
pub enum Query {
    Senses(usize),
    Remembers(Memories),
    Touches(KindId),
    Arrived,
    Blocked,
    Done,
    Caught,
    WasCaught,
    HasInput,
    /// `key` tells its draws from those of other chances.
    Chance {
        share: f64,
        is_per_second: bool,
        key: u64,
    },
    Distance(Aim),
    Count(KindId),
    SecondsInState,
    SecondsSince(Memories),
    Seconds,
    Speed,
    Counter(usize),
}

/// With its index among the rules' actions.
#[derive(Clone, Copy, Debug)]
pub struct Action(pub usize, pub Verb);

#[derive(Clone, Copy, Debug)]
pub enum Verb {
    Steer(BehaviourId, Option<Aim>),
    Wait(f64),
    Face(Aim),
    LookAround,
    Catch(KindId),
    Call(KindId, Option<Aim>),
    Forget(Memories),
    Speed(f32),
    Set(usize, f64),
    Add(usize, f64),
    AddPerSecond(usize, f64),
    Signal,
    Drive,
}

/// It notes what the rules need to have sensed.
pub struct Words<'a> {
    rules: &'a Rules,
    kinds: &'a [(String, KindId)],
    own_behaviours: &'a [String],
    pub cues: Vec<Cue>,
    /// The kinds that they name.
    pub watched: Vec<KindId>,
    action_count: usize,
}

impl<'a> Words<'a> {
    pub fn new(
        rules: &'a Rules,
        kinds: &'a [(String, KindId)],
        own_behaviours: &'a [String],
    ) -> Self {
        Self {
            rules,
            kinds,
            own_behaviours,
            cues: Vec::new(),
            watched: Vec::new(),
            action_count: 0,
        }
    }

    fn kind(&mut self, text: &str) -> Result<KindId, String> {
        if text.is_empty() {
            let example = self.kinds.last().map_or("thief", |it| &it.0);
            return Err(format!("this needs the name of a group after it, such as `{example}`"));
        }
        let &(_, kind) = names::find("group", text, self.kinds, |it| &it.0)?;
        self.watched.extend(Some(kind).filter(|it| !self.watched.contains(it)));
        Ok(kind)
    }

    fn cue(&mut self, cue: Cue) -> usize {
        self.cues.iter().position(|&it| it == cue).unwrap_or_else(|| {
            self.cues.push(cue);
            self.cues.len() - 1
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
            (.., "target") => Ok(Aim::Target),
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
