//! What a column's name says that it holds.

use crate::names;
use crate::table::{heading, parse_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Frame,
    Time,
    Id,
    X,
    Y,
    Vx,
    Vy,
    Heading,
    Speed,
    /// True in a row that the tracker has disowned.
    Missing,
}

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
    (Role::Time, "timestamp", &["timestamp"]),
    (Role::Id, "id", &["trackfixed"]),
    (Role::Id, "track", &[
        "id", "track", "trackid", "trackno", "tracknumber", "trajectory", "trajectoryid", "identity", "who",
        "agent", "agentid", "boid", "boidid", "particle", "particleid", "individual", "individualid",
        "animal", "animalid", "bird", "birdid", "fish", "fishid", "vehicle", "vehicleid", "object",
        "objectid", "ped", "pedid", "pedestrian", "pedestrianid", "person", "personid", "persid",
    ]),
    (Role::X, "x", &["x"]),
    (Role::X, "position_x", &["positionx", "xposition", "posx", "xpos", "px", "xcor", "xcoord", "xcoordinate", "locationx"]),
    (Role::Y, "y", &["y"]),
    (Role::Y, "position_y", &["positiony", "yposition", "posy", "ypos", "py", "ycor", "ycoord", "ycoordinate", "locationy"]),
    (Role::Vx, "vx", &["vx"]),
    (Role::Vx, "velocity_x", &["velocityx", "xvelocity", "velx", "xvel", "xv", "speedx", "xspeed"]),
    (Role::Vy, "vy", &["vy"]),
    (Role::Vy, "velocity_y", &["velocityy", "yvelocity", "vely", "yvel", "yv", "speedy", "yspeed"]),
    (Role::Heading, "heading", &["heading"]),
    (Role::Heading, "angle", &["angle", "theta", "orientation", "direction"]),
    (Role::Speed, "speed", &["speed"]),
    (Role::Speed, "v", &["v", "velocity"]),
    (Role::Missing, "missing", &["missing", "ignore", "lost"]),
];

/// These may end a name without any brackets, as in `x_px`.
const UNITS: &[&str] = &[
    "m", "cm", "mm", "um", "px", "pixel", "pixels", "mps", "s", "sec", "seconds", "ms", "deg",
    "degrees", "rad", "radians",
];

impl Role {
    /// As `--columns` and messages give it.
    pub fn key(self) -> &'static str {
        SYNONYMS.iter().find(|(role, ..)| *role == self).map_or("", |(_, key, _)| key)
    }
}

/// The role that this word names, and the place of its row in the table.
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
        if words.len() > 1 && UNITS.contains(&&words[words.len() - 1][..]) {
            unit = words.pop().unwrap_or_default();
        }
        Self { role: look_up(&words.concat()), text, exact, words, unit, part: None }
    }

    pub fn shown(&self) -> String {
        names::cut(&self.text, 40)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.role.is_some_and(|(own, _)| own == role)
    }

    /// For a name such as `x3` or `head_y`: the coordinate, and whose it is.
    pub fn qualified(&self) -> Option<(Role, String)> {
        let coordinate = |words: &[String]| {
            let (role, _) = look_up(&words.concat())?;
            matches!(role, Role::X | Role::Y | Role::Vx | Role::Vy).then_some(role)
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
