//! Chooses which column holds what.

use super::header::{Header, MOTION, has_motion, is_called};
use super::options::{Choice, ColumnChoices};
use super::parts::{self, Motion};
use super::synonyms::{ColumnName, Role};
use crate::names;
use crate::table::Column;

/// The other columns that a trace or a start of ours may have, folded.
const OWN_EXTRAS: [&str; 5] = ["tick", "id", "goalx", "goaly", "group"];

pub struct Columns {
    pub frame: Option<Column>,
    pub time: Option<Column>,
    pub id: Option<Column>,
    /// One in a long table, and one for each agent in a wide one.
    pub motions: Vec<Motion>,
    pub heading: Option<Column>,
    pub speed: Option<Column>,
    pub missing: Option<Column>,
    /// Columns with an equal claim to a role. That is no fault while they agree.
    pub twins: Vec<(Role, [Column; 2])>,
    /// Whether it has the columns of a trace of ours. Its ticks are then ours, and no other column
    /// displaces `tick` or `id`, or gives the time.
    pub is_own: bool,
    /// That, and no others.
    pub is_plain: bool,
}

impl Columns {
    pub fn choose(header: &Header, choices: &ColumnChoices) -> Result<Self, String> {
        let names = &header.names;
        let is_stamp = |it: &ColumnName| it.has_role(Role::Frame) || it.has_role(Role::Time);
        let is_own = choices.is_empty()
            && has_motion(names)
            && (has_tick(names) || !names.iter().any(is_stamp));
        let is_plain = is_own
            && names
                .iter()
                .all(|it| MOTION.contains(&&it.exact[..]) || OWN_EXTRAS.contains(&&it.exact[..]));
        let mut chooser = Chooser::new(header, choices, is_own)?;

        let (mut frame, mut time) = (chooser.find(Role::Frame), chooser.find(Role::Time));
        // `--columns` need not know the difference.
        if frame.as_ref().is_some_and(|it| names[it.index].has_role(Role::Time)) {
            time = frame.take();
        }
        let mut id = chooser.find(Role::Id);
        let position = chooser.pair(Role::X, Role::Y)?;
        let drops_velocity =
            [Role::Vx, Role::Vy].iter().any(|&it| choices.get(it) == Some(&Choice::None));
        let velocity = if drops_velocity { None } else { chooser.pair(Role::Vx, Role::Vy)? };
        let mut motions = match position.filter(|_| choices.part.is_none()) {
            Some(position) => vec![Motion { agent: None, position, velocity: None }],
            None => parts::motions(header, choices.part.as_deref(), id.is_some())?,
        };
        motions.iter_mut().filter(|_| drops_velocity).for_each(|motion| motion.velocity = None);

        let (mut heading, mut speed, mut missing) = (None, None, None);
        if let [Motion { agent: None, velocity: own, .. }] = &mut motions[..] {
            *own = own.take().or(velocity);
            if own.is_none() {
                (heading, speed) = (chooser.find(Role::Heading), chooser.find(Role::Speed));
            }
            missing = chooser.find(Role::Missing);
            if id.is_none() && !is_own && (frame.is_some() || time.is_some()) {
                id = chooser.likely_id();
            }
        }
        let twins = chooser.twins;
        Ok(Self { frame, time, id, motions, heading, speed, missing, twins, is_own, is_plain })
    }

    pub fn is_wide(&self) -> bool {
        self.motions[0].agent.is_some()
    }

    pub fn has_velocity(&self) -> bool {
        self.motions.iter().any(|motion| motion.velocity.is_some())
    }
}

struct Chooser<'a> {
    header: &'a Header,
    /// The column that the user gave each role, if any.
    given: Vec<(Role, Option<usize>)>,
    is_own: bool,
    twins: Vec<(Role, [Column; 2])>,
}

impl<'a> Chooser<'a> {
    fn new(header: &'a Header, choices: &ColumnChoices, is_own: bool) -> Result<Self, String> {
        let mut given: Vec<(Role, Option<usize>)> = Vec::new();
        for (role, choice) in &choices.roles {
            let index =
                resolve(header, choice).map_err(|it| format!("--columns {}: {it}", role.key()))?;
            if let Some((other, _)) = given.iter().find(|it| index.is_some() && it.1 == index) {
                return Err(format!(
                    "--columns gives {} and {} the same column",
                    other.key(),
                    role.key()
                ));
            }
            given.push((*role, index));
        }
        Ok(Self { header, given, is_own, twins: Vec::new() })
    }

    fn given(&self, role: Role) -> Option<Option<usize>> {
        self.given.iter().find(|(own, _)| *own == role).map(|(_, index)| *index)
    }

    /// Those that the user has not given a role.
    fn free(&self) -> impl Iterator<Item = (usize, &'a ColumnName)> {
        let is_free = |(index, _): &(usize, _)| !self.given.iter().any(|it| it.1 == Some(*index));
        self.header.names.iter().enumerate().filter(is_free)
    }

    fn find(&mut self, role: Role) -> Option<Column> {
        if let Some(index) = self.given(role) {
            return index.map(|index| self.header.at(index));
        }
        let is_replaced = role == Role::Frame && self.given(Role::Time).flatten().is_some();
        if is_replaced || (self.is_own && matches!(role, Role::Time | Role::Missing)) {
            return None;
        }
        let mut claims = Vec::from_iter(self.free().filter(|(_, name)| name.has_role(role)));
        let is_exact = |name: &ColumnName| name.exact == role.key();
        // A start of ours with no ticks goes by its rows, whatever else it says of each vehicle.
        let needs_exact = role == Role::Id && !has_tick(&self.header.names);
        if self.is_own && (needs_exact || claims.iter().any(|(_, name)| is_exact(name))) {
            claims.retain(|(_, name)| is_exact(name));
        } else if claims.iter().any(|(_, name)| name.exact.starts_with("tra")) {
            // A tracker that has tracks or trajectories numbers its detections with `id`.
            claims.retain(|(_, name)| name.exact != "id");
        }
        let best = claims.iter().filter_map(|(_, name)| name.role).map(|(_, rank)| rank).min()?;
        claims.retain(|(_, name)| name.role == Some((role, best)));
        self.first_of(role, claims.iter().map(|(index, _)| *index))
    }

    /// For want of any name in the table of synonyms.
    fn likely_id(&mut self) -> Option<Column> {
        if self.given(Role::Id).is_some() {
            return None;
        }
        let with_last_word = |words: &[&str]| {
            let ends = |name: &ColumnName| {
                name.role.is_none() && name.words.last().is_some_and(|it| words.contains(&&it[..]))
            };
            Vec::from_iter(self.free().filter(|(_, name)| ends(name)).map(|(index, _)| index))
        };
        let (ids, names) = (with_last_word(&["id"]), with_last_word(&["name", "label"]));
        self.first_of(Role::Id, if ids.is_empty() { names } else { ids })
    }

    fn first_of(&mut self, role: Role, places: impl IntoIterator<Item = usize>) -> Option<Column> {
        let mut columns = places.into_iter().map(|index| self.header.at(index));
        let first = columns.next()?;
        self.twins.extend(columns.map(|other| (role, [first.clone(), other])));
        Some(first)
    }

    fn pair(&mut self, x: Role, y: Role) -> Result<Option<[Column; 2]>, String> {
        let lacks = |role: Role| {
            format!("the header lacks {0}; name it with --columns {0}=NAME", role.key())
        };
        match (self.find(x), self.find(y)) {
            (Some(x), Some(y)) => Ok(Some([x, y])),
            (None, None) => Ok(None),
            (None, _) => Err(lacks(x)),
            (_, None) => Err(lacks(y)),
        }
    }
}

fn has_tick(names: &[ColumnName]) -> bool {
    names.iter().any(|name| name.exact == "tick")
}

fn resolve(Header { names, .. }: &Header, choice: &Choice) -> Result<Option<usize>, String> {
    match choice {
        Choice::None => Ok(None),
        Choice::Index(index) if *index < names.len() => Ok(Some(*index)),
        Choice::Index(index) => {
            Err(format!("there is no column {}, only {}", index + 1, names.len()))
        }
        Choice::Name(typed) => {
            let exact = names.iter().position(|name| name.exact == names::fold(typed));
            let found = exact.or_else(|| names.iter().position(|name| is_called(name, typed)));
            let all = Vec::from_iter(names.iter().map(|name| &name.text[..]));
            found.map(Some).ok_or_else(|| names::unknown("column", typed, &all))
        }
    }
}
