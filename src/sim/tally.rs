//! How the levels of a game have ended.

use crate::frame::Reading;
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

    /// With one more level, if that has ended.
    pub fn plus(&self, outcome: Option<&str>) -> Self {
        let counts = self.counts.iter().zip(self.scene.outcomes);
        let counts = counts.map(|(count, &name)| count + u64::from(outcome == Some(name)));
        Self { scene: self.scene, counts: counts.collect() }
    }

    /// Only a game of levels has one.
    pub fn reading(&self) -> Option<Reading> {
        self.scene.tally.map(|reading| reading(&self.counts))
    }
}
