//! Tells the user how a table was read.

use super::columns::{Columns, Geometry};
use super::parts::Motion;
use super::rows::{Identity, TrackTable};
use super::synonyms::Role;

impl TrackTable<'_> {
    /// Which columns are taken.
    pub fn describe(&self) -> String {
        let Columns { frame, time, date, id, motions, heading, speed, missing, .. } = &self.columns;
        let Motion { position: [x, y], velocity, .. } = &motions[0];
        let [vx, vy] = [0, 1].map(|axis| velocity.as_ref().map(|it| &it[axis]));
        let taken = [
            (Role::Frame, frame.as_ref()),
            (Role::Time, time.as_ref()),
            (Role::Date, date.as_ref().filter(|_| self.has_dates)),
            (Role::Id, id.as_ref()),
            (Role::X, Some(x)),
            (Role::Y, Some(y)),
            (Role::Vx, vx),
            (Role::Vy, vy),
            (Role::Heading, heading.as_ref()),
            (Role::Speed, speed.as_ref()),
            (Role::Missing, missing.as_ref()),
        ];
        let taken =
            taken.iter().filter_map(|(role, it)| Some(format!("{}={}", role.key(), (*it)?.name)));
        let agents = match self.identity {
            Identity::Named if motions.len() > 1 => {
                format!(", and likewise for {} more", motions.len() - 1)
            }
            _ if !self.has_frames() => "; there is no column of frames, so it is all one".into(),
            _ if self.identity == Identity::Named || self.columns.row_is_frame => String::new(),
            Identity::Runs => {
                "; with no ids, a new agent begins where the frames start again".into()
            }
            _ => "; with no ids, agents go by their order in each frame".into(),
        };
        let rows = if self.columns.row_is_frame { "; a row is a frame" } else { "" };
        let geometry = match self.columns.geometry {
            Geometry::Points => "",
            Geometry::BoxSize(_) | Geometry::BoxCorner(_) => "; the centre of each box is followed",
            Geometry::Degrees => "; degrees become metres on a local plane",
        };
        format!("took the columns {}{agents}{rows}{geometry}", Vec::from_iter(taken).join(", "))
    }
}
