//! Lists each text in a window, and where it is. That is how a test or a script finds a control by its name.

use std::path::Path;
use std::{fs, io};

use egui::Shape;
use egui::epaint::ClippedShape;

/// It may name the file.
pub const VARIABLE: &str = "STEERLAB_TEXTS";

/// A row for each that can be seen, with tabs between its left, top, width and height in pixels, and itself.
pub fn write(path: &Path, shapes: &[ClippedShape], point: f32) -> io::Result<()> {
    let rows = all(shapes).filter(|(_, area, clip)| clip.contains(area.center())).map(
        |(text, area, _)| {
            let (at, size) = (area.min * point, area.size() * point);
            format!("{:.0}\t{:.0}\t{:.0}\t{:.0}\t{text}\n", at.x, at.y, size.x, size.y)
        },
    );
    // So that nobody reads half of it.
    let draft = path.with_added_extension("new");
    fs::write(&draft, String::from_iter(rows)).and_then(|()| fs::rename(draft, path))
}

/// Each text that is drawn, with its area and the area that it is cut to.
pub fn all(shapes: &[ClippedShape]) -> impl Iterator<Item = (&str, egui::Rect, egui::Rect)> {
    shapes.iter().filter_map(|ClippedShape { shape, clip_rect }| match shape {
        Shape::Text(text) if !text.galley.text().is_empty() => {
            Some((text.galley.text(), text.visual_bounding_rect(), *clip_rect))
        }
        _ => None,
    })
}
