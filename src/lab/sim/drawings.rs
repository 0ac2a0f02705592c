//! What the user has drawn in the editor, and whether that has been saved.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::lab::scenario::Scenario;
use crate::scenes::SceneConfig;

/// The window has a clone, so that it can keep them even if the simulation has crashed.
#[derive(Clone, Default)]
pub struct Drawings(Arc<Mutex<Vec<Drawing>>>);

/// All the edits of one preset or file, through any restarts.
struct Drawing {
    /// As it was opened, or last saved.
    saved: Box<dyn SceneConfig>,
    now: Scenario,
}

#[derive(Clone, Copy)]
pub struct DrawingId(usize);

impl Drawings {
    /// Call it with a scene that is about to have its first edit.
    pub(super) fn begin(&self, scene: Scenario) -> DrawingId {
        let mut all = self.lock();
        all.push(Drawing { saved: scene.params.clone(), now: scene });
        DrawingId(all.len() - 1)
    }

    pub(super) fn update(&self, DrawingId(index): DrawingId, scene: Scenario) {
        self.lock()[index].now = scene;
    }

    /// Call it once a run or a scene that ends with these parameters is in a file.
    pub fn note_saved(&self, params: &(dyn SceneConfig + 'static)) {
        for drawing in self.lock().iter_mut().filter(|it| it.is_same_as(params)) {
            drawing.saved = dyn_clone::clone_box(params);
        }
    }

    /// As scenes, the newest last.
    pub fn unsaved(&self) -> Vec<Scenario> {
        let all = self.lock();
        all.iter().filter(|it| !it.is_same_as(&*it.saved)).map(|it| it.now.clone()).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Drawing>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drawing {
    fn is_same_as(&self, params: &dyn SceneConfig) -> bool {
        self.now.params.editable().is_some_and(|it| it.has_drawing_of(params))
    }
}
