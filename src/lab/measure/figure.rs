//! The measures of some files as a figure: a panel for each measure, and a curve for each file.

use super::{Series, names};
use crate::lab::plot::{Axis, Chart, Curve, Figure, Panel, PanelChoice, Point, Style};

pub fn figure(files: &[Series], choice: &PanelChoice) -> Figure {
    // Files may differ in their frame rates, and in where their frames begin.
    let is_timed = files.iter().all(|file| file.knows_time);
    let curve = |file: &Series, measure: usize| {
        let points = file.bins.iter().filter(|_| file.has(measure)).map(|bin| Point {
            x: if is_timed { bin.seconds - file.bins[0].seconds } else { bin.tick as f64 },
            y: bin.mean(measure),
            band: bin.range(measure),
        });
        Curve { name: file.name.clone(), style: Style::Line, points: points.collect() }
    };
    let panel = |(measure, name): (usize, &str)| {
        let title = if is_timed { "seconds from the first frame" } else { "tick" }.into();
        let curves = files.iter().map(|file| curve(file, measure)).collect();
        Panel {
            title: name.into(),
            chart: Chart::Curves { axis: Axis { title, names: Vec::new() }, curves },
        }
    };
    let is_pooled = files.iter().any(|file| file.stride > 1);
    let note =
        if is_pooled { "Lines are means of a few frames, and bands their ranges." } else { "" };
    Figure::new(
        "Measures over time".into(),
        note,
        choice,
        names().into_iter().enumerate().filter(|it| files[0].has(it.0)).map(panel),
    )
}
