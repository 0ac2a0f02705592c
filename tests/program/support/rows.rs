//! Any CSV file, read by column name.

use std::collections::HashMap;
use std::fmt::Debug;
use std::path::Path;
use std::str::FromStr;

#[derive(Debug, PartialEq)]
pub struct Row(HashMap<String, String>);

impl Row {
    #[track_caller]
    pub fn text(&self, column: &str) -> &str {
        self.0.get(column).unwrap_or_else(|| panic!("no `{column}` in {self:?}"))
    }

    #[track_caller]
    pub fn number<T: FromStr<Err: Debug>>(&self, column: &str) -> T {
        self.text(column).parse().unwrap()
    }
}

pub struct Rows {
    pub header: String,
    pub rows: Vec<Row>,
}

impl Rows {
    /// Fails on a row that is longer or shorter than the header.
    pub fn read(path: &Path) -> Self {
        let mut reader = csv::Reader::from_path(path).unwrap();
        let header = Vec::from_iter(reader.headers().unwrap()).join(",");
        Self { header, rows: reader.deserialize().map(|row| Row(row.unwrap())).collect() }
    }

    pub fn column<T: FromStr<Err: Debug>>(&self, name: &str) -> Vec<T> {
        self.rows.iter().map(|row| row.number(name)).collect()
    }
}
