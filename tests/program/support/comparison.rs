//! What `steerlab compare` prints.

use std::process::Output;

#[derive(Debug)]
pub struct Row {
    pub what: String,
    pub theirs: String,
    pub ours: String,
    pub difference: f64,
    pub tolerance: f64,
    pub matches: bool,
}

pub struct Comparison {
    pub text: String,
    pub rows: Vec<Row>,
}

impl Comparison {
    /// Also checks that each verdict follows from its figures, and the exit code from the verdicts.
    #[track_caller]
    pub fn read(output: &Output) -> Self {
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        // A row's cells may take two lines.
        let lines =
            text.lines().filter(|line| line.starts_with("    ") && !line.ends_with("Verdict"));
        let cells = lines.flat_map(|line| line.split("  ")).map(str::trim);
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let rows = Vec::from_iter(cells.chunks(6).map(row));
        assert!(!rows.is_empty(), "{text}{}", String::from_utf8_lossy(&output.stderr));
        for row in &rows {
            // Printed to three figures, a difference just beyond its tolerance looks equal to it.
            let (size, allowed) = (row.difference.abs(), row.tolerance);
            assert!(if row.matches { size <= allowed } else { size >= allowed }, "{row:?}");
        }
        let comparison = Self { text, rows };
        assert_eq!(output.status.code(), Some(i32::from(!comparison.matches())));
        comparison
    }

    pub fn matches(&self) -> bool {
        self.rows.iter().all(|row| row.matches)
    }

    /// Those whose names begin so. There must be some.
    #[track_caller]
    pub fn named(&self, start: &str) -> Vec<&Row> {
        let rows = Vec::from_iter(self.rows.iter().filter(|row| row.what.starts_with(start)));
        assert!(!rows.is_empty(), "no `{start}` in:\n{}", self.text);
        rows
    }
}

fn row(cells: &[&str]) -> Row {
    let [what, theirs, ours, difference, tolerance, verdict] = cells[..] else {
        panic!("{cells:?}")
    };
    assert!(["matches", "DIFFERS"].contains(&verdict), "{cells:?}");
    Row {
        what: what.into(),
        theirs: theirs.into(),
        ours: ours.into(),
        difference: difference.parse().unwrap(),
        tolerance: tolerance.parse().unwrap(),
        matches: verdict == "matches",
    }
}
