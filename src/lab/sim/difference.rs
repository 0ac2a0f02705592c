//! Finds the first tick on which two runs differ.

use super::run::Run;
use crate::scenes::Scene;

/// Whether they have the same checksum and outcome, and look alike.
pub fn agree(a: &dyn Scene, b: &dyn Scene) -> bool {
    a.checksum() == b.checksum() && a.outcome() == b.outcome() && !a.visibly_differs(b)
}

/// A search that is done a tick at a time, on copies of the runs.
pub enum Difference {
    /// They are the same before `tick`, which neither copy has passed.
    Searching {
        copies: Box<[Run; 2]>,
        tick: u64,
    },
    At(u64),
}

impl Difference {
    /// Does a tick's work, looking no further than `last`. Says whether there was any.
    pub fn search(&mut self, last: u64) -> bool {
        let Self::Searching { copies, tick } = self else { return false };
        if *tick > last
            || copies.iter().all(|it| it.tick() + 1 == *tick && it.scene().is_finished())
        {
            return false;
        }
        for copy in copies.iter_mut().filter(|copy| copy.tick() < *tick) {
            copy.step();
            copy.apply_due_events();
        }
        if copies.iter().any(|copy| copy.tick() < *tick) {
            return true;
        }
        if agree(copies[0].scene(), copies[1].scene()) {
            *tick += 1;
        } else {
            *self = Self::At(*tick);
        }
        true
    }

    pub fn found(&self) -> Option<u64> {
        if let Self::At(tick) = *self { Some(tick) } else { None }
    }

    /// They are the same on every tick before this.
    pub fn same_before(&self) -> u64 {
        match *self {
            Self::Searching { tick, .. } | Self::At(tick) => tick,
        }
    }
}
