//! Lets all who want the same field share the work of solving it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use glam::Vec2;

use super::{FlowField, FlowSolver};
use crate::Error;
use crate::route::NavMesh;

/// The fields that anyone holds. Clones of a simulation share it, since it changes no result.
#[derive(Clone, Debug, Default)]
pub struct FieldCache(Arc<Mutex<Vec<Weak<SharedField>>>>);

#[derive(Debug)]
pub struct SharedField {
    mesh: Arc<NavMesh>,
    targets: Vec<Vec2>,
    solver: Mutex<Option<FlowSolver>>,
    /// With the work that it took.
    solved: OnceLock<(FlowField, usize)>,
}

impl FieldCache {
    pub fn get(&self, mesh: Arc<NavMesh>, targets: &[Vec2]) -> Result<Arc<SharedField>, Error> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |it: &Arc<SharedField>| Arc::ptr_eq(&it.mesh, &mesh) && it.targets == targets;
        if let Some(found) = all.iter().rev().filter_map(Weak::upgrade).find(is_same) {
            return Ok(found);
        }
        let solver = Mutex::new(Some(FlowSolver::new(mesh.clone(), 0.0, targets)?));
        let field = Arc::new(SharedField {
            mesh,
            targets: targets.into(),
            solver,
            solved: OnceLock::new(),
        });
        all.retain(|it| it.strong_count() > 0);
        all.push(Arc::downgrade(&field));
        Ok(field)
    }
}

impl SharedField {
    /// Whether it takes less than `work` in all. The answer is the same whoever has done that work.
    pub fn is_solved_within(&self, work: usize) -> bool {
        let mut solver = self.solver.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(done) = solver.take_if(|it| it.advance(work.saturating_sub(it.work()))) {
            let work = done.work();
            self.solved.get_or_init(|| (done.finish(), work));
        }
        self.solved.get().is_some_and(|it| it.1 < work)
    }

    #[inline]
    pub fn field(&self) -> Option<&FlowField> {
        self.solved.get().map(|it| &it.0)
    }
}
