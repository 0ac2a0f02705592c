//! Copies of a run at some of its ticks, within a budget of memory.
//!
//! When they are taken depends on how fast the machine is. That affects how long a rewind
//! takes, and never its result.

use web_time::{Duration, Instant};

use super::run::{Run, Snapshot};

pub const BUDGET: usize = 256 << 20;
/// For the levels from before edits. One is kept however large it is.
const OLD_LEVELS_BUDGET: usize = 2 << 20;
/// There is room for this many whatever their size. A lone one would always be the latest.
const MIN_SNAPSHOTS: usize = 2;
/// Enough for any length of run, since they thin out with distance.
const MAX_SNAPSHOTS: usize = 256;
/// The least time spent in ticks between two snapshots.
const MIN_WORK: Duration = Duration::from_millis(2);
/// That time is also at least this many times what a snapshot takes.
const WORK_PER_COPY: u32 = 32;

pub struct Snapshots {
    budget: usize,
    /// In the order of their ticks.
    kept: Vec<Snapshot>,
    /// How much more stepping time makes the next snapshot due.
    wait: Duration,
}

impl Snapshots {
    pub fn within(budget: usize) -> Self {
        Self { budget, kept: Vec::new(), wait: MIN_WORK }
    }

    /// Steps `run`, with all of its new tick's events, and keeps a copy if one is due.
    pub fn step(&mut self, run: &mut Run) {
        let began = Instant::now();
        run.step();
        run.apply_due_events();
        self.wait = self.wait.saturating_sub(began.elapsed());
        if self.wait.is_zero() {
            let began = Instant::now();
            self.keep(run);
            self.wait = MIN_WORK.max(began.elapsed() * WORK_PER_COPY);
        }
    }

    pub fn keep(&mut self, run: &Run) {
        let bytes = Snapshot::bytes_for(run.scene());
        let room = self.budget.max(MIN_SNAPSHOTS * bytes) - bytes;
        if self.latest(run.tick()).is_some_and(|latest| latest.tick() == run.tick()) {
            return;
        }
        self.limit_old_levels(run);
        let mut spare = None;
        while self.bytes() > room || self.kept.len() >= MAX_SNAPSHOTS {
            spare = Some(self.kept.remove(self.least_useful(0..self.kept.len(), run.tick())));
        }
        // One of another size would keep its own capacity, which the budget does not count.
        let spare = spare.filter(|spare| spare.bytes() <= bytes);
        self.kept.insert(self.count_before(run.tick()), run.snapshot(spare));
    }

    /// A snapshot from before an edit keeps that whole level in memory, so only a few may.
    fn limit_old_levels(&mut self, run: &Run) {
        let current = run.scene().level().map(|level| level.address);
        let old = |it: &Snapshot| it.level().filter(|level| Some(level.address) != current);
        loop {
            let mut levels = Vec::from_iter(self.kept.iter().filter_map(old));
            levels.dedup_by_key(|level| level.address);
            if levels.len() <= 1
                || levels.iter().map(|it| it.bytes).sum::<usize>() <= OLD_LEVELS_BUDGET
            {
                return;
            }
            let of_old = (0..self.kept.len()).filter(|&index| old(&self.kept[index]).is_some());
            self.kept.remove(self.least_useful(of_old, run.tick()));
        }
    }

    /// The latest snapshot that is not after `tick`.
    pub fn latest(&self, tick: u64) -> Option<&Snapshot> {
        self.kept[..self.kept.partition_point(|kept| kept.tick() <= tick)].last()
    }

    /// A copy of `run` on `tick`, or on the latest tick before it that has a snapshot.
    pub fn copy_before(&self, run: &Run, tick: u64) -> Run {
        let mut copy = run.copy_at(self.latest(tick));
        copy.apply_due_events();
        copy
    }

    /// Drops everything from `tick` on.
    pub fn discard_from(&mut self, tick: u64) {
        self.kept.truncate(self.count_before(tick));
    }

    fn bytes(&self) -> usize {
        self.kept.iter().map(Snapshot::bytes).sum()
    }

    fn count_before(&self, tick: u64) -> usize {
        self.kept.partition_point(|kept| kept.tick() < tick)
    }

    /// The index of the snapshot that would leave the smallest gap for its distance from `current`.
    /// Dropping that one keeps short rewinds quick, and long ones a small share of the run's time.
    fn least_useful(&self, among: impl Iterator<Item = usize>, current: u64) -> usize {
        let tick = |index: usize| self.kept.get(index).map(Snapshot::tick);
        let loss = |index: usize| {
            let own = self.kept[index].tick();
            let before = index.checked_sub(1).and_then(tick).unwrap_or(0);
            let after = tick(index + 1).unwrap_or(own.max(current));
            (after - before) as f64 / (own.abs_diff(current) as f64 + 1.0)
        };
        among.min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use steerlab::SimdLevel;

    use super::*;
    use crate::lab::scenario::Scenario;
    use crate::scenes::pacman;

    #[test]
    fn they_keep_to_the_budget_and_are_closest_together_near_the_present() {
        let scenario = Scenario::from_preset(&pacman::INFO, &pacman::INFO.presets[0]);
        let mut run = Run::new(&scenario, SimdLevel::default());
        let one = Snapshot::bytes_for(run.scene());
        let [mut two, mut forty] = [one - 1, 40 * one].map(Snapshots::within);
        while run.tick() < 5000 {
            run.step();
            two.keep(&run);
            forty.keep(&run);
        }
        assert_eq!((two.bytes(), forty.bytes()), (2 * one, 40 * one));
        assert!(two.latest(4990).is_some_and(|it| it.tick() > 4000), "a short rewind is quick");
        for goal in 0..5000 {
            let replayed = goal - forty.latest(goal).map_or(0, Snapshot::tick);
            assert!(replayed <= (5000 - goal) / 2, "{replayed} ticks to reach {goal}");
        }
    }

    #[test]
    fn once_the_budget_is_full_a_snapshot_takes_no_new_memory_for_its_agents() {
        let run = &mut Run::new(
            &Scenario::parse(
                "scene = 'steering'
params = { count = 50000, behaviour = 'seek' }",
            )
            .unwrap(),
            SimdLevel::default(),
        );
        let mut snapshots = Snapshots::within(3 * Snapshot::bytes_for(run.scene()));
        let taken = [(); 8].map(|()| {
            run.step();
            allocation_counter::measure(|| snapshots.keep(run)).bytes_total
        });
        assert!(
            taken[0] > 1_000_000 && taken[3..].iter().all(|&bytes| bytes < 20_000),
            "{taken:?}"
        );
        assert_eq!(run.copy_at(snapshots.latest(8)).scene().checksum(), run.scene().checksum());
    }
}
