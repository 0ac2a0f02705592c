//! The column that puts each agent in one of a scene's groups.

use super::Tracks;
use crate::model::params::Parameters;
use crate::text::input::InputError;
use crate::text::names;
use crate::text::table::{Column, TableReader};

pub const GROUP: &str = "group";

pub struct GroupColumn<'a> {
    column: Column,
    names: Vec<&'a str>,
    folded: Vec<String>,
}

impl<'a> GroupColumn<'a> {
    /// `None` unless both the file and the scene have groups.
    pub fn find(tracks: &Tracks, scene: &'a dyn Parameters) -> Result<Option<Self>, InputError> {
        let names = scene.groups();
        let column = if names.is_empty() { None } else { tracks.column(GROUP)? };
        let folded = names.iter().map(|name| names::fold(name)).collect();
        Ok(column.map(|column| Self { column, names, folded }))
    }

    /// The index of this row's group among the scene's.
    pub fn read(&self, row: &TableReader) -> Result<u8, InputError> {
        let typed = row.text(&self.column);
        if typed.is_empty() {
            return Err(row.error("this vehicle's group is blank"));
        }
        let wanted = names::fold(typed);
        let index = self.folded.iter().position(|name| *name == wanted).map(|index| index as u8);
        index.ok_or_else(|| row.error(names::unknown(GROUP, typed, &self.names)))
    }
}
