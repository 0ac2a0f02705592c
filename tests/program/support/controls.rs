//! Finding a window's controls by their names. It lists each of its texts in a file.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use glam::Vec2;

use super::desktop::{Desktop, eventually};
use super::picture::{GOLD, Rgb};

pub const TEXTS: &str = "texts.tsv";
/// The part of a slider's rail that is to the left of its handle, and what is selected in a field.
const BLUE: Rgb = [0x3a, 0x7c, 0xb0];
/// The rest of a rail.
const GREY: Rgb = [0x2a, 0x34, 0x4d];

/// Its top left and its bottom right.
type Area = [Vec2; 2];

fn middle([min, max]: Area) -> Vec2 {
    (min + max) * 0.5
}

impl Desktop {
    /// The topmost is last.
    fn texts(&self) -> Vec<(String, Area)> {
        let row = |line: &str| {
            let mut cells = line.splitn(5, '\t');
            let mut pair =
                || Some(Vec2::new(cells.next()?.parse().ok()?, cells.next()?.parse().ok()?));
            let (at, size) = (pair()?, pair()?);
            Some((cells.next()?.into(), [at, at + size]))
        };
        fs::read_to_string(self.folder.path(TEXTS))
            .unwrap_or_default()
            .lines()
            .filter_map(row)
            .collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    #[track_caller]
    pub fn wait_for_words(&self, words: &str) {
        eventually(words, || self.shows(words).then_some(()));
    }

    /// Where the topmost text that is just this has come to rest.
    #[track_caller]
    pub fn find(&self, name: &str) -> Area {
        let look =
            || self.texts().into_iter().rfind(|(text, _)| text == name).map(|(_, area)| area);
        eventually(name, || {
            let before = look()?;
            sleep(Duration::from_millis(300));
            look().filter(|&now| now == before)
        })
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_at(middle(self.find(name)));
    }

    pub fn click_at(&self, at: Vec2) {
        self.xdotool(&format!(
            "mousemove {} {} sleep 0.3 click 1 sleep 0.3",
            at.x as u32, at.y as u32
        ));
    }

    /// Whether that button is chosen, which makes it or its text gold.
    #[track_caller]
    pub fn is_lit(&self, name: &str) -> bool {
        let [min, max] = self.find(name);
        self.screen().find_within([min - 2.0, max + 2.0], GOLD).len() > 15
    }

    /// Of the value that is next after this name, on its row.
    #[track_caller]
    pub fn value_of(&self, name: &str) -> Area {
        let label = middle(self.find(name));
        let is_value = |(text, area): &(String, Area)| {
            let offset = middle(*area) - label;
            offset.x > 0.0
                && offset.y.abs() < 8.0
                && text.starts_with(|it: char| it.is_ascii_digit() || it == 'a')
        };
        let values = self.texts().into_iter().filter(is_value).map(|(_, area)| area);
        values.min_by(|a, b| a[0].x.total_cmp(&b[0].x)).expect("it has no value")
    }

    /// Double-clicks that value, and presses `keys`, the last of which closes its field.
    #[track_caller]
    pub fn type_over(&self, name: &str, keys: &str) {
        let at = middle(self.value_of(name));
        let row = [at - Vec2::new(120.0, 4.0), at + Vec2::new(120.0, 4.0)];
        let is_open =
            || self.settled("the field", |picture| !picture.find_within(row, BLUE).is_empty());
        eventually("the field to open", || {
            self.xdotool(&format!(
                "mousemove {} {} click --repeat 2 --delay 1 1",
                at.x as u32, at.y as u32
            ));
            is_open().then_some(())
        });
        self.xdotool(&format!("key {keys}"));
        assert!(!is_open());
    }

    /// Drags the slider under this name, between two distances from its left end.
    #[track_caller]
    pub fn drag_slider(&self, name: &str, distances: [f32; 2]) {
        let [min, max] = self.find(name);
        let under = [Vec2::new(min.x - 2.0, max.y), Vec2::new(min.x + 12.0, max.y + 30.0)];
        let y = self
            .wait_for("its slider", |picture| {
                [BLUE, GREY].into_iter().find_map(|it| picture.middle_within(under, it))
            })
            .y as u32;
        let [from, to] = distances.map(|distance| (min.x + distance) as u32);
        // With pauses, since the window must see the mouse arrive before the button goes down.
        self.xdotool(&format!("mousemove {from} {y} sleep 0.3 mousedown 1 sleep 0.3 mousemove {to} {y} sleep 0.3 mouseup 1 sleep 0.3"));
    }
}
