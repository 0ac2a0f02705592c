//! What a column's name says that it holds.

use super::time::TimeUnit;
use crate::text::names;
use crate::text::table::{heading, parse_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Frame,
    Time,
    /// It goes with a time of day.
    Date,
    Id,
    X,
    Y,
    Z,
    Vx,
    Vy,
    /// These four complete a box, whose first corner is x and y.
    Width,
    Height,
    Right,
    Bottom,
    Heading,
    Speed,
    /// True in a row that the tracker has disowned.
    Missing,
    Likelihood,
}

/// In the order of [`Role`].
pub const ROLE_KEYS: [&str; 17] = [
    "tick",
    "time",
    "date",
    "id",
    "x",
    "y",
    "z",
    "vx",
    "vy",
    "width",
    "height",
    "right",
    "bottom",
    "heading",
    "speed",
    "missing",
    "likelihood",
];
/// The columns that each agent of a wide table, or each body part, may have.
pub const OF_MOTION: [Role; 6] = [Role::X, Role::Y, Role::Vx, Role::Vy, Role::Z, Role::Likelihood];
/// The keys of the rows whose x and y are not those of an agent on a plane.
pub const CORNER: [&str; 2] = ["left", "top"];
pub const DEGREES: [&str; 2] = ["lon", "lat"];

/// Each role, its key in `--columns`, and its names without their spaces, signs and units. Of two
/// rows for one role, the first wins.
#[rustfmt::skip]
pub const SYNONYMS: &[(Role, &str, &[&str])] = &[
    (Role::Frame, "tick", &["tick"]),
    (Role::Frame, "frame", &[
        "frame", "frames", "framenumber", "framenum", "frameno", "framenr", "frameid", "frameidx",
        "frameindex", "fr",
    ]),
    (Role::Frame, "step", &["step", "steps", "timestep", "ticks", "iteration", "iter"]),
    (Role::Time, "time", &["time", "t", "seconds", "second", "secs", "sec", "positiont", "elapsed", "simtime"]),
    (Role::Time, "timestamp", &[
        "timestamp", "datetime", "utc", "timeutc", "utctime", "timestamputc", "datetimeutc", "gpstime",
        "ms", "millis", "milliseconds", "microseconds", "minutes", "hours", "days",
    ]),
    (Role::Date, "date", &["date", "utcdate", "dateutc"]),
    (Role::Id, "id", &["trackfixed", "individuallocalidentifier"]),
    (Role::Id, "track", &[
        "id", "track", "trackid", "trackno", "tracknumber", "trajectory", "trajectoryid", "identity", "who",
        "agent", "agentid", "boid", "boidid", "particle", "particleid", "individual", "individualid",
        "animal", "animalid", "bird", "birdid", "fish", "fishid", "vehicle", "vehicleid", "object",
        "objectid", "ped", "pedid", "pedestrian", "pedestrianid", "person", "personid", "persid",
    ]),
    // MOT has an x and a y too, which are all −1.
    (Role::X, "left", &["bbleft", "bboxleft", "boxleft", "bboxx", "bbx"]),
    (Role::Y, "top", &["bbtop", "bboxtop", "boxtop", "bboxy", "bby"]),
    (Role::X, "x", &["x"]),
    (Role::X, "position_x", &["positionx", "xposition", "posx", "xpos", "px", "xcor", "xcoord", "xcoordinate", "locationx", "easting", "utmeasting"]),
    (Role::Y, "y", &["y"]),
    (Role::Y, "position_y", &["positiony", "yposition", "posy", "ypos", "py", "ycor", "ycoord", "ycoordinate", "locationy", "northing", "utmnorthing"]),
    (Role::X, "left", &["left", "xmin", "xtl"]),
    (Role::Y, "top", &["top", "ymin", "ytl"]),
    (Role::X, "lon", &["lon", "long", "lng", "longitude", "locationlong"]),
    (Role::Y, "lat", &["lat", "latitude", "locationlat"]),
    (Role::Z, "z", &["z"]),
    (Role::Z, "position_z", &["positionz", "zposition", "posz", "zpos", "pz", "zcor", "zcoord", "zcoordinate", "locationz"]),
    (Role::Z, "altitude", &["altitude", "alt", "elevation", "ele", "depth", "heightabovemsl", "heightaboveellipsoid"]),
    (Role::Width, "width", &["width", "w", "bbwidth", "bboxwidth", "boxwidth", "bbw", "bboxw"]),
    (Role::Height, "height", &["height", "h", "bbheight", "bboxheight", "boxheight", "bbh", "bboxh"]),
    (Role::Right, "right", &["right", "xmax", "xbr", "bbright", "bboxright"]),
    (Role::Bottom, "bottom", &["bottom", "ymax", "ybr", "bbbottom", "bboxbottom"]),
    (Role::Vx, "vx", &["vx"]),
    (Role::Vx, "velocity_x", &["velocityx", "xvelocity", "velx", "xvel", "xv", "speedx", "xspeed"]),
    (Role::Vy, "vy", &["vy"]),
    (Role::Vy, "velocity_y", &["velocityy", "yvelocity", "vely", "yvel", "yv", "speedy", "yspeed"]),
    (Role::Heading, "heading", &["heading"]),
    (Role::Heading, "angle", &["angle", "theta", "orientation", "direction"]),
    (Role::Speed, "speed", &["speed"]),
    (Role::Speed, "v", &["v", "velocity"]),
    (Role::Missing, "missing", &["missing", "ignore", "lost"]),
    (Role::Likelihood, "likelihood", &["likelihood"]),
];

/// These may end a name without any brackets, as in `x_px`.
const UNITS: &[&str] = &[
    "m", "cm", "mm", "um", "px", "pixel", "pixels", "mps", "s", "deg", "degrees", "rad", "radians",
];

impl Role {
    /// As `--columns` and messages give it.
    pub fn key(self) -> &'static str {
        ROLE_KEYS[self as usize]
    }
}

/// The role that this word names, and the index of its row in the table.
fn look_up(word: &str) -> Option<(Role, usize)> {
    let row = SYNONYMS.iter().position(|(.., names)| names.contains(&word))?;
    Some((SYNONYMS[row].0, row))
}

/// A cell of a header.
#[derive(Clone, Default)]
pub struct ColumnName {
    /// As the file has it.
    pub text: String,
    /// The whole of it, folded.
    pub exact: String,
    /// Its runs of letters and of digits, in lower case, without its unit.
    pub words: Vec<String>,
    /// In lower case, or empty.
    pub unit: String,
    /// With its rank, of which the lowest wins.
    pub role: Option<(Role, usize)>,
    /// If rows above it say so: its coordinate, and of which animal's which body part.
    pub part: Option<(Role, String, String)>,
}

impl ColumnName {
    pub fn new(cell: &str) -> Self {
        let text = cell.trim_start_matches(['#', '%', '/', ' ']).to_owned();
        let exact = heading(cell);
        if parse_number(cell).is_some() {
            return Self { text, exact, ..Self::default() };
        }
        let lower = text.to_lowercase();
        let (name, unit) = lower.split_once(['(', '[', '/']).unwrap_or((&lower, ""));
        let (mut words, mut unit) = (words(name), bare_unit(unit));
        if let [name @ .., last] = &words[..] {
            let is_time =
                |name: &[String]| look_up(&name.concat()).is_some_and(|it| it.0 == Role::Time);
            let is_time_unit = TimeUnit::named(last).is_some();
            if !name.is_empty() && (UNITS.contains(&&last[..]) || (is_time_unit && is_time(name))) {
                unit = words.pop().unwrap_or_default();
            } else if is_time_unit && unit.is_empty() && is_time(&words) {
                unit = last.clone();
            }
        }
        Self { role: look_up(&words.concat()), text, exact, words, unit, part: None }
    }

    pub fn shown(&self) -> String {
        names::cut(&self.text, 40)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.role.is_some_and(|(own, _)| own == role)
    }

    /// The key of its row in the table.
    pub fn key(&self) -> &'static str {
        self.role.map_or("", |(_, row)| SYNONYMS[row].1)
    }

    /// Whether any of its words is in a row with this key, as that of `gps_lon` is in `lon`.
    pub fn mentions(&self, key: &str) -> bool {
        let is_in_row = |word: &str| look_up(word).is_some_and(|(_, row)| SYNONYMS[row].1 == key);
        self.key() == key || (self.role.is_none() && self.words.iter().any(|it| is_in_row(it)))
    }

    /// For a name such as `x3` or `head_y`: the coordinate, and whose it is.
    pub fn qualified(&self) -> Option<(Role, String)> {
        let coordinate = |words: &[String]| {
            let (role, row) = look_up(&words.concat())?;
            let is_other = [CORNER, DEGREES].as_flattened().contains(&SYNONYMS[row].1);
            (OF_MOTION.contains(&role) && !is_other).then_some(role)
        };
        let count = if self.role.is_some() { 0 } else { self.words.len() };
        // The longest first, or the `v_x` of `v_x_3` would be taken for something's `x`.
        (1..count.min(3)).rev().find_map(|length| {
            let ((first, after), (before, last)) =
                (self.words.split_at(length), self.words.split_at(count - length));
            let leading = coordinate(first).map(|role| (role, after.concat()));
            leading.or_else(|| coordinate(last).map(|role| (role, before.concat())))
        })
    }
}

pub fn bare_unit(cell: &str) -> String {
    cell.trim_matches(['(', ')', '[', ']', ' ']).to_lowercase()
}

pub fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.to_lowercase().chars());
    let kind = |letter: &char| (letter.is_alphanumeric(), letter.is_ascii_digit());
    let runs = letters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_signs_and_letter_case_do_not_hide_a_name() {
        for (cell, role, unit) in [
            ("POSITION_X", Role::X, ""),
            ("x/m", Role::X, "m"),
            ("VX (cm/s)", Role::Vx, "cm/s"),
            ("pos.y [px]", Role::Y, "px"),
            ("time_ms", Role::Time, "ms"),
            ("# Frame", Role::Frame, ""),
        ] {
            let name = ColumnName::new(cell);
            assert!(name.has_role(role) && name.unit == unit, "{cell}");
        }
    }

    #[test]
    fn a_coordinate_may_come_before_or_after_its_owner() {
        let owner = |cell| ColumnName::new(cell).qualified();
        assert_eq!(owner("x12"), Some((Role::X, "12".into())));
        assert_eq!(owner("v_y_3"), Some((Role::Vy, "3".into())));
        assert_eq!(owner("Fish 2 pos x (cm)"), Some((Role::X, "fish2".into())));
        assert!(
            ["index", "velocity_x", "ax1", "quality"].into_iter().all(|it| owner(it).is_none())
        );
    }
}
