//! Chooses which column holds what.

use super::Scope;
use super::header::{Header, MOTION, has_motion, is_called};
use super::options::{Choice, ColumnChoices, TrackOptions};
use super::parts::{self, Motion, TREX_CENTRE};
use super::synonyms::{CORNER, ColumnName, DEGREES, Role};
use crate::text::names;
use crate::text::table::Column;

/// The other columns that a trace or a start of ours may have, folded.
const OWN_EXTRAS: [&str; 5] = ["tick", "id", "goalx", "goaly", "group"];

pub struct Columns {
    pub frame: Option<Column>,
    pub time: Option<Column>,
    pub date: Option<Column>,
    /// In a table that has neither frames nor times.
    pub row_is_frame: bool,
    pub id: Option<Column>,
    /// One in a long table, and one for each agent in a wide one.
    pub motions: Vec<Motion>,
    pub geometry: Geometry,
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

/// What x and y are.
pub enum Geometry {
    Points,
    /// The first corner of a box, which has this width and height, or this other corner.
    BoxSize([Column; 2]),
    BoxCorner([Column; 2]),
    /// Longitude and latitude.
    Degrees,
}

impl Columns {
    pub fn choose(header: &Header, options: &TrackOptions, scope: Scope) -> Result<Self, String> {
        let (names, choices) = (&header.names, &options.columns);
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
        let mut date = chooser.find(Role::Date);
        if frame.is_none() && time.is_none() && !choices.drops(Role::Time) {
            time = date.take();
        }
        let mut id = chooser.find(Role::Id);
        let has_trex_centre = names.iter().any(|it| it.words.concat() == format!("x{TREX_CENTRE}"));
        let centre = Some(TREX_CENTRE).filter(|_| has_trex_centre && !choices.gives(Role::X));
        let part = choices.part.as_deref().or(centre);
        let position = chooser.pair(Role::X, Role::Y)?;
        let drops_velocity = choices.drops(Role::Vx) || choices.drops(Role::Vy);
        // A bare velocity goes with a bare position.
        let is_of_other = position.is_some() && part.is_some() && !choices.gives(Role::Vx);
        let velocity =
            if drops_velocity || is_of_other { None } else { chooser.pair(Role::Vx, Role::Vy)? };
        let (mut motions, geometry) = match position.filter(|_| part.is_none()) {
            Some(mut position) => {
                if names[position[0].index].mentions(DEGREES[1])
                    && names[position[1].index].mentions(DEGREES[0])
                {
                    position.reverse();
                }
                let geometry = chooser.geometry(&position[0], choices)?;
                let motion =
                    Motion { agent: None, position, velocity: None, z: None, likelihood: None };
                (vec![motion], geometry)
            }
            None => (parts::motions(header, part, id.is_some())?, Geometry::Points),
        };
        motions.iter_mut().filter(|_| drops_velocity).for_each(|motion| motion.velocity = None);

        let (mut heading, mut speed, mut missing) = (None, None, None);
        if let [Motion { agent: None, velocity: own, z, likelihood, .. }] = &mut motions[..] {
            *own = own.take().or(velocity);
            if own.is_none() {
                (heading, speed) = (chooser.find(Role::Heading), chooser.find(Role::Speed));
            }
            missing = chooser.find(Role::Missing);
            *likelihood = likelihood.take().or_else(|| chooser.find(Role::Likelihood));
            if matches!(geometry, Geometry::Points | Geometry::Degrees) {
                let is_size = names.iter().any(|it| it.has_role(Role::Width));
                let height = chooser.find(Role::Height).filter(|_| !is_size);
                *z = z.take().or_else(|| chooser.find(Role::Z)).or(height);
            }
            if id.is_none() && !is_own && (frame.is_some() || time.is_some()) {
                id = chooser.likely_id();
            }
        }
        for motion in &mut motions {
            motion.z.take_if(|_| choices.drops(Role::Z));
            motion.likelihood.take_if(|_| choices.drops(Role::Likelihood));
        }
        if options.time_format.is_some() && time.is_none() {
            return Err(
                "--time-format needs a column of times; name it with --columns time=NAME".into()
            );
        } else if options.min_likelihood.is_some() && motions[0].likelihood.is_none() {
            return Err(
                "--min-likelihood needs a column of them; name it with --columns likelihood=NAME"
                    .into(),
            );
        }

        // A rate says that time passes, except in a start of ours.
        let is_one_frame = choices.drops(Role::Frame) || (is_own && scope == Scope::FirstFrame);
        let is_one_agent = options.fps.is_some() && id.is_none() && !is_one_frame;
        let row_is_frame =
            frame.is_none() && time.is_none() && (is_one_agent || motions[0].agent.is_some());
        let twins = chooser.twins;
        Ok(Self {
            frame,
            time,
            date,
            row_is_frame,
            id,
            motions,
            geometry,
            heading,
            speed,
            missing,
            twins,
            is_own,
            is_plain,
        })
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
        if is_replaced || (self.is_own && matches!(role, Role::Time | Role::Date | Role::Missing)) {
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

    fn geometry(&mut self, x: &Column, choices: &ColumnChoices) -> Result<Geometry, String> {
        let is = |key| [self.header.names[x.index].key(), choices.x_key].contains(&key);
        let is_corner = is(CORNER[0]) || choices.gives(Role::Width) || choices.gives(Role::Right);
        if choices.x_key == DEGREES[0] || self.header.names[x.index].mentions(DEGREES[0]) {
            return Ok(Geometry::Degrees);
        }
        let size = self.find(Role::Width).zip(self.find(Role::Height));
        let corner = is_corner.then(|| self.find(Role::Right).zip(self.find(Role::Bottom)));
        match (size, corner.flatten()) {
            (_, Some(corner)) => Ok(Geometry::BoxCorner(corner.into())),
            (Some(size), _) if is_corner => Ok(Geometry::BoxSize(size.into())),
            (Some((width, height)), _) if !self.is_own && !choices.gives(Role::X) => Err(format!(
                "with a width and a height, `{}` may be the corner of a box or its centre; give --columns width={},height={} for a corner, or --columns width=none for a centre",
                x.name,
                width.index + 1,
                height.index + 1
            )),
            _ if is_corner && !choices.drops(Role::Width) => Err(format!(
                "`{}` is the corner of a box, whose size is not known; name it with --columns width=NAME,height=NAME, or give --columns width=none to follow the corner",
                x.name
            )),
            _ => Ok(Geometry::Points),
        }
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
