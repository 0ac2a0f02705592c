//! All that there is to open: every preset, and every lesson.

use super::Scenario;
use super::lessons::LESSONS;
use crate::scenes::{Preset, SCENES, SceneInfo};

#[derive(Clone, Copy)]
pub struct Example {
    pub topic: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Preset(&'static SceneInfo, &'static Preset),
    Lesson(usize),
}

impl Example {
    /// Topic by topic. A scene begins with what its key opens.
    pub fn all() -> Vec<Self> {
        let presets = SCENES.iter().flat_map(|&scene| {
            let others = scene.presets.iter().filter(|it| it.name != scene.opening().name);
            [scene.opening()].into_iter().chain(others).map(move |it| Self::of(scene, it))
        });
        let lessons = LESSONS.iter().enumerate().map(|(index, it)| Self {
            topic: "Lessons",
            title: it.title,
            about: it.about,
            source: Source::Lesson(index),
        });
        let mut all = Vec::from_iter(lessons.chain(presets));
        let topics = Vec::from_iter(all.iter().map(|it| it.topic));
        all.sort_by_key(|example| topics.iter().position(|&it| it == example.topic));
        all
    }

    fn of(scene: &'static SceneInfo, preset: &'static Preset) -> Self {
        let &Preset { topic, title, about, .. } = preset;
        Self { topic, title, about, source: Source::Preset(scene, preset) }
    }

    /// A lesson has a seed of its own, and any other takes this one.
    pub fn scenario(&self, seed: Option<u64>) -> Scenario {
        match self.source {
            Source::Preset(scene, preset) => {
                Scenario { seed, ..Scenario::for_window(scene, preset) }
            }
            Source::Lesson(index) => Scenario::lesson(index).expect("it is from that table"),
        }
    }

    /// The arguments of `steerlab` that open it.
    pub fn arguments(&self) -> String {
        match self.source {
            Source::Preset(scene, preset) => format!("{} --preset {}", scene.name, preset.name),
            Source::Lesson(index) => LESSONS[index].name().into(),
        }
    }
}
