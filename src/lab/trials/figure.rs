//! The trials as a figure: a curve for each result over one varied key, or a heat map over two.

use super::summary::{Row, Summary};
use crate::lab::plot::{Axis, Chart, Curve, Figure, Panel, PanelChoice, Point, Style};
use crate::model::params::{Change, number};

/// The sweep must have one key or two, and all of its runs.
pub fn figure(summary: &Summary, choice: &PanelChoice) -> Figure {
    let (plan, sweep) = (summary.plan, &summary.plan.sweep);
    let rows = Vec::from_iter((0..sweep.len()).map(|combination| summary.rows(combination)));
    let mean = if sweep.base().scene.is_game() { "mean or rate" } else { "mean" };
    let panel = |(place, name): (usize, &str)| {
        let rows = Vec::from_iter(rows.iter().map(|rows| &rows[place]));
        let chart = match sweep.axes() {
            [across, up] => Chart::HeatMap {
                across: listed(across),
                up: listed(up),
                values: rows.iter().map(|row| row.mean.value).collect(),
            },
            axes => curves(&axes[0], &rows, mean),
        };
        Panel { title: name.into(), chart }
    };
    let shown = if sweep.axes().len() == 1 {
        "Bands are 95% intervals."
    } else {
        &format!("Each cell is a {mean}.")
    };
    Figure::new(plan.describe(), shown, choice, plan.results().into_iter().enumerate().map(panel))
}

fn curves(values: &[Change], rows: &[&Row], name: &str) -> Chart {
    let numbers = values.iter().map(|it| number(it.value()).filter(|it| it.is_finite()));
    let (axis, places) = match numbers.collect::<Option<Vec<f64>>>() {
        Some(numbers) => (Axis { names: Vec::new(), ..listed(values) }, numbers),
        None => (listed(values), (0..values.len()).map(|place| place as f64).collect()),
    };
    let (mut means, mut medians) = (Vec::new(), Vec::new());
    for (x, Row { mean, median }) in places.into_iter().zip(rows) {
        means.push(Point { x, y: mean.value, band: mean.interval });
        medians.extend(median.map(|median| Point { x, y: median.value, band: None }));
    }
    means.sort_by(|a, b| a.x.total_cmp(&b.x));
    let style = if axis.names.is_empty() { Style::LineAndDots } else { Style::Dots };
    let mut curves = vec![Curve { name: name.into(), style, points: means }];
    curves.extend((!medians.is_empty()).then(|| Curve {
        name: "median".into(),
        style: Style::Rings,
        points: medians,
    }));
    Chart::Curves { axis, curves }
}

fn listed(values: &[Change]) -> Axis {
    let (key, unit) = (values[0].key(), values[0].declaration().unit);
    let title = if unit.is_empty() { key } else { format!("{key} ({unit})") };
    Axis { title, names: values.iter().map(Change::as_typed).collect() }
}
