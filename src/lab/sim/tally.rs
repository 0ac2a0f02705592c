//! How often a game has ended in each way.

use crate::model::frame::ScoreItem;
use crate::scenes::SceneInfo;

#[derive(Clone)]
pub struct Tally {
    scene: &'static SceneInfo,
    /// In the order of the scene's outcomes.
    counts: Vec<u64>,
}

impl Tally {
    pub fn new(scene: &'static SceneInfo) -> Self {
        Self { scene, counts: vec![0; scene.outcomes.len()] }
    }

    /// Counts one more game, if it has ended.
    pub fn add(&mut self, outcome: Option<&str>) {
        for (count, &name) in self.counts.iter_mut().zip(self.scene.outcomes) {
            *count += u64::from(outcome == Some(name));
        }
    }

    pub fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.scene.outcomes.iter().copied().zip(self.counts.iter().copied())
    }

    /// The scoreboard's entry for it. Only a game of levels has one.
    pub fn reading(&self) -> Option<ScoreItem> {
        self.scene.tally.map(|reading| reading(&self.counts))
    }
}
