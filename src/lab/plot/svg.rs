//! Draws a figure as SVG, with plotters.

use std::io;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Chart, Curve, Figure, Point, Style};
use crate::text::names;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Axes<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;

/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
const INK: RGBColor = RGBColor(40, 44, 52);
const RULE: RGBColor = RGBColor(228, 231, 236);
/// In pixels, as are the rest.
const ONLY_PANEL: (u32, u32) = (800, 480);
const PANEL: (u32, u32) = (440, 300);
const MARGIN: i32 = 16;
const LINE: i32 = 22;
/// About the width of a letter of a label.
const LETTER: i32 = 7;
const COLOUR_BAR: u32 = 80;
const MAX_LABEL_CHARS: usize = 16;

impl Figure {
    pub fn to_svg(&self) -> io::Result<String> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(io::Error::other)?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let count = self.panels.len();
        let across = if count > 4 { 3 } else { count.min(2) };
        let (down, panel) = (count.div_ceil(across), if count == 1 { ONLY_PANEL } else { PANEL });
        let width = panel.0 * across as u32;
        let legend = self.legend(width as i32);
        let head = legend.last().map_or(MARGIN + 2 * LINE, |(.., (_, y))| y + LINE / 2);
        let root = SVGBackend::with_string(svg, (width, head as u32 + panel.1 * down as u32))
            .into_drawing_area();
        root.fill(&WHITE)?;
        let room = |letter: i32| ((width as i32 - 2 * MARGIN) / letter) as usize;
        root.draw_text(&label(&self.title, room(9)), &font(21), (MARGIN, MARGIN + LINE / 4))?;
        root.draw_text(&label(&self.note, room(6)), &font(16), (MARGIN, MARGIN + LINE * 5 / 4))?;
        for (curve, colour, (x, y)) in legend {
            let style =
                if curve.style == Style::Rings { colour.stroke_width(1) } else { colour.filled() };
            root.draw(&Circle::new((x + 4, y), 4, style))?;
            root.draw_text(&label(&curve.name, 60), &font(16), (x + 14, y))?;
        }
        let areas = root.margin(head, 0, 0, 0).split_evenly((down, across));
        for (panel, area) in self.panels.iter().zip(areas) {
            let area = area.margin(12, 6, 6, MARGIN);
            match &panel.chart {
                Chart::Curves { axis, curves } => draw_curves(&area, &panel.title, axis, curves)?,
                Chart::HeatMap { across, up, values } => {
                    draw_heat_map(&area, &panel.title, [across, up], values)?
                }
            }
        }
        root.present()
    }

    /// Each curve with its colour and its place, in rows under the note.
    fn legend(&self, width: i32) -> Vec<(&Curve, RGBColor, (i32, i32))> {
        let curves = self.panels.iter().filter_map(|panel| match &panel.chart {
            Chart::Curves { curves, .. } => Some(curves),
            Chart::HeatMap { .. } => None,
        });
        let mut next = (MARGIN, MARGIN + LINE * 9 / 4);
        let place = |(Curve { name, .. }, colour): (&Curve, &RGBColor)| {
            let length = name.chars().count().min(60) as i32 * LETTER + 40;
            let at = if next.0 + length > width { (MARGIN, next.1 + LINE) } else { next };
            next = (at.0 + length, at.1);
            (*colour, at)
        };
        let curves = curves.max_by_key(|curves| curves.len()).map_or(&[][..], |it| it);
        let places = curves.iter().zip(COLOURS.iter().cycle()).map(place);
        curves.iter().zip(places).map(|(curve, (colour, at))| (curve, colour, at)).collect()
    }
}

fn draw_curves(area: &Area, title: &str, axis: &Axis, curves: &[Curve]) -> Drawn {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let heights = points().flat_map(|it| it.band.into_iter().flatten().chain([it.y]));
    let Range { start, end } = span(heights.chain([0.0]));
    // No measure is negative, though an interval may be.
    let ys = start.max(0.0)..end * 1.05;
    let xs = places(axis).unwrap_or_else(|| span(points().map(|it| it.x)));
    let up = Axis { title: String::new(), names: Vec::new() };
    let mut axes = draw_axes(area, title, [axis, &up], [xs, ys])?;
    for (Curve { style, points, .. }, colour) in curves.iter().zip(COLOURS.iter().cycle()) {
        let edge = |side: usize| {
            points.iter().map(move |it| (it.x, it.band.map_or(it.y, |band| band[side])))
        };
        let centres = || points.iter().map(|&Point { x, y, .. }| (x, y));
        if matches!(style, Style::Line | Style::LineAndDots) {
            let band = Polygon::new(Vec::from_iter(edge(0).chain(edge(1).rev())), colour.mix(0.2));
            axes.draw_series(points.iter().any(|it| it.band.is_some()).then_some(band))?;
            axes.draw_series([PathElement::new(
                Vec::from_iter(centres()),
                colour.stroke_width(2),
            )])?;
        } else {
            let bars = edge(0).zip(edge(1)).filter(|(low, high)| low != high);
            axes.draw_series(
                bars.map(|(low, high)| PathElement::new(vec![low, high], colour.stroke_width(2))),
            )?;
        }
        let (radius, mark) =
            if *style == Style::Rings { (5, colour.stroke_width(1)) } else { (3, colour.filled()) };
        if *style != Style::Line || points.len() == 1 {
            axes.draw_series(centres().map(|centre| Circle::new(centre, radius, mark)))?;
        }
    }
    Ok(())
}

fn draw_heat_map(area: &Area, title: &str, [across, up]: [&Axis; 2], values: &[f64]) -> Drawn {
    let (map, bar) = area.split_horizontally(area.dim_in_pixel().0 - COLOUR_BAR);
    let range = span(values.iter().copied());
    let colour =
        |value: f64| ViridisRGB::get_color_normalized(value, range.start, range.end).filled();
    let mut axes = draw_axes(
        &map,
        title,
        [across, up],
        [across, up].map(|it| places(it).unwrap_or(0.0..1.0)),
    )?;
    let cell = |(index, &value): (usize, &f64)| {
        let (x, y) = ((index / up.names.len()) as f64, (index % up.names.len()) as f64);
        Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], colour(value))
    };
    axes.draw_series(values.iter().enumerate().map(cell))?;

    let bar = bar.margin(26, 44, 2, 10);
    let mut scale =
        ChartBuilder::on(&bar).y_label_area_size(54).build_cartesian_2d(0.0..1.0, range.clone())?;
    scale
        .configure_mesh()
        .disable_mesh()
        .set_all_tick_mark_size(4)
        .y_labels(6)
        .y_label_formatter(&number)
        .label_style(font(15))
        .axis_style(INK)
        .draw()?;
    let level = |step: u8| range.start + (range.end - range.start) * f64::from(step) / 64.0;
    let slice =
        |step| Rectangle::new([(0.0, level(step)), (1.0, level(step + 1))], colour(level(step)));
    scale.draw_series((0..64).map(slice)).map(drop)
}

fn draw_axes<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    [across, up]: [&Axis; 2],
    [xs, ys]: [Range<f64>; 2],
) -> Drawn<Axes<'a, 'b>> {
    let letters = |axis: &Axis| {
        axis.names.iter().map(|it| it.chars().count().min(MAX_LABEL_CHARS) as i32).max()
    };
    let left = letters(up).map_or(58, |letters| 40 + letters * LETTER);
    let room = area.dim_in_pixel().0 as i32 - left;
    let mut builder = ChartBuilder::on(area);
    builder.caption(title, ("sans-serif", 19, &INK)).x_label_area_size(44).y_label_area_size(left);
    let mut axes = builder.build_cartesian_2d(xs, ys)?;
    let text = |axis: &Axis, at: f64| match &axis.names[..] {
        [] => number(&at),
        names => {
            let name = names.get(at.round() as usize).filter(|_| (at - at.round()).abs() < 1e-6);
            name.map_or_else(String::new, |name| label(name, MAX_LABEL_CHARS))
        }
    };
    // No more than there are names, or some would fall between them.
    let marks = |axis: &Axis, fitting: i32| match axis.names.len() {
        0 => fitting as usize,
        names => (fitting.max(3) as usize).min(names + 1),
    };
    axes.configure_mesh()
        .x_labels(marks(across, letters(across).map_or(8, |it| room / (it * LETTER + 10))))
        .y_labels(marks(up, if up.names.is_empty() { 6 } else { 12 }))
        .x_label_formatter(&|&at| text(across, at))
        .y_label_formatter(&|&at| text(up, at))
        .x_desc(label(&across.title, 50))
        .y_desc(label(&up.title, 36))
        .max_light_lines(0)
        .bold_line_style(RULE)
        .axis_style(INK)
        .label_style(font(15))
        .axis_desc_style(font(16))
        .draw()?;
    Ok(axes)
}

/// The range of an axis that has names.
fn places(axis: &Axis) -> Option<Range<f64>> {
    (!axis.names.is_empty()).then(|| -0.5..axis.names.len() as f64 - 0.5)
}

/// Never empty, nor so narrow that its labels would be alike.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    if high - low > high.abs() * 1e-6 + 1e-12 {
        low..high
    } else {
        low..low + (low.abs() * 0.1).max(1.0)
    }
}

fn number(&value: &f64) -> String {
    match value.abs() {
        ..1e-14 => "0".into(),
        1e-4..1e7 => (value as f32).to_string(),
        _ => format!("{:e}", value as f32),
    }
}

/// plotters escapes markup, but XML has no place for these two, or for the controls that `cut` drops.
fn label(text: &str, most: usize) -> String {
    names::cut(text, most).replace(['\u{fffe}', '\u{ffff}'], " ")
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center))
}
