//! The routes in words, as a table, and as JSON.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde_json::json;
use steerlab::route::{End, Query, Route};

use super::Answers;
use super::queries::COLUMNS;
use crate::model::params::Field;
use crate::text::numbers::{counted, grouped};
use crate::text::table::TableWriter;

/// More than this are only counted.
const MAX_LISTED: usize = 20;

/// Why a route does not join the two points, or nothing if it does.
fn note(route: &Route) -> String {
    let of = |name: &str, end: End| match end {
        End::Exact => None,
        End::Blocked => Some(format!("the body does not fit at the {name}")),
        End::OutOfReach => Some(format!("the {name} is out of reach")),
    };
    Vec::from_iter(of("start", route.start).into_iter().chain(of("goal", route.goal)))
        .join(", and ")
}

impl Answers {
    /// A route at a time, since a tree of all of them could be huge.
    pub fn json(&self) -> impl Display {
        // The shortest decimal, so that 0.9 is not written as 0.8999999761581421.
        let number = |it: f32| it.quantity();
        fmt::from_fn(move |f| {
            let [build, query] = [self.building, self.searching].map(|it| json!(it.as_secs_f64()));
            write!(f, "{{\"build_seconds\":{build},\"query_seconds\":{query},\"routes\":[")?;
            for (index, route) in self.routes.iter().enumerate() {
                let points =
                    Vec::from_iter(route.points.iter().map(|it| it.to_array().map(number)));
                let route = json!({ "reached": route.is_reached(), "length": number(route.length), "points": points, "note": note(route) });
                write!(f, "{}\n{route}", if index > 0 { "," } else { "" })?;
            }
            writeln!(f, "]}}")
        })
    }

    /// A row for each query. Its points are in the well-known text that map tools read.
    pub fn write_table<W: Write>(&self, out: W) -> io::Result<W> {
        let mut table = TableWriter::new(
            out,
            COLUMNS.into_iter().chain(["reached", "length", "note", "points"]),
        )?;
        for (Query { from, to, radius }, route) in self.queries.iter().zip(&self.routes) {
            let points = Vec::from_iter(route.points.iter().map(|it| format!("{} {}", it.x, it.y)))
                .join(", ");
            let (is_reached, note, line) =
                (route.is_reached(), note(route), format!("LINESTRING ({points})"));
            table.row([
                &from.x as &dyn Display,
                &from.y,
                &to.x,
                &to.y,
                radius,
                &is_reached,
                &route.length,
                &note,
                &line,
            ])?;
        }
        table.finish()
    }

    pub(super) fn tally(&self) -> String {
        match (counted(self.routes.len() as u64, "route"), self.routes.len() - self.reached()) {
            (routes, 0) => format!("{routes}, all reached"),
            (routes, missed) => format!(
                "{routes}, and {} not reached: those go as near as they can",
                grouped(missed as u64)
            ),
        }
    }
}

impl Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let listed =
            self.queries.iter().zip(&self.routes).filter(|_| self.routes.len() <= MAX_LISTED);
        for (Query { from, to, radius }, route) in listed {
            let bends = counted(route.points.len().saturating_sub(2) as u64, "bend");
            write!(f, "{from} to {to}, radius {radius}: length {}, {bends}", route.length)?;
            match route.points.last().filter(|_| !route.is_reached()) {
                Some(end) => writeln!(
                    f,
                    "; {}, so it goes from {:.3} to {end:.3}",
                    note(route),
                    route.points[0]
                )?,
                None => writeln!(f)?,
            }
        }
        writeln!(f, "{}", self.tally())?;
        writeln!(
            f,
            "Ready in {:.1?}, and then {:.1?} for the queries",
            self.building, self.searching
        )?;
        if self.routes.len() > MAX_LISTED {
            writeln!(f, "--out, --json and --png give each route")?;
        }
        Ok(())
    }
}
