//! Ticks a tree for one agent.

use super::tree::{Node, Tree};
use crate::htn::Progress::{self, Done, Failed, Running};

/// Another child of a utility selector takes over only if it scores this many times as much as the
/// one that is running.
pub const MARGIN: f64 = 1.25;
/// And only once that one has run for this long, unless its score has fallen to 0.
pub const COMMITMENT_SECONDS: f64 = 0.5;

/// What a tree controls. `seconds` is how long the node has been running, or for an `If`, its parent.
pub trait Actor {
    /// A question about the agent or its world.
    type Condition;
    /// Something that the agent can work on in a tick.
    type Action;

    /// Whether `condition` is true now.
    fn holds(&self, condition: &Self::Condition, seconds: f64) -> bool;

    /// What a [`Node::Score`] is worth now. By default, 1 if it holds.
    fn score(&self, condition: &Self::Condition, seconds: f64) -> f64 {
        f64::from(self.holds(condition, seconds))
    }

    /// Works on an action for one tick. `seconds` is 0 as it starts.
    fn act(&mut self, action: &Self::Action, seconds: f64) -> Progress;

    /// Called once an action has ended or been interrupted. One that interrupts it has already acted.
    /// By default it does nothing.
    fn stop(&mut self, _action: &Self::Action) {}
}

/// One agent's place in a [`Tree`]. The default has not yet begun.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runner {
    /// By node.
    slots: Vec<Slot>,
    /// The seconds of all its ticks so far.
    clock: f64,
    last_action: Option<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Slot {
    /// When it came into its phase.
    since: f64,
    /// The child that is running.
    child: u16,
    /// Of repeats or retries. For a parallel, whether it has started its children.
    count: u16,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Phase {
    #[default]
    Idle,
    Running,
    Cooling,
}

impl Runner {
    /// Runs one tick of `dt` seconds. A tree that has ended starts again in the next. Give it the same
    /// tree each time.
    pub fn tick<A: Actor>(
        &mut self,
        tree: &Tree<A::Condition, A::Action>,
        actor: &mut A,
        dt: f64,
    ) -> Progress {
        if self.slots.len() != tree.entries.len() {
            self.slots = vec![Slot::default(); tree.entries.len()];
        }
        self.last_action = None;
        let progress = Tick { runner: self, tree, actor }.run(0, 0.0);
        self.pass_time(dt);
        progress
    }

    /// How long the node with this index will have been running at the next tick, if it is.
    pub fn seconds(&self, node: usize) -> Option<f64> {
        self.slots.get(node).filter(|it| it.phase == Phase::Running).map(|it| self.clock - it.since)
    }

    /// The index of the first action that is running, or else of the last one in the last tick.
    pub fn action<C, A>(&self, tree: &Tree<C, A>) -> Option<usize> {
        let mut nodes = self.slots.iter().zip(&tree.entries);
        let running =
            nodes.position(|(slot, it)| slot.phase == Phase::Running && it.node.is_leaf());
        running.or(self.last_action.map(usize::from))
    }

    pub(crate) fn pass_time(&mut self, dt: f64) {
        self.clock += dt;
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }
}

struct Tick<'a, A: Actor> {
    runner: &'a mut Runner,
    tree: &'a Tree<A::Condition, A::Action>,
    actor: &'a mut A,
}

impl<A: Actor> Tick<'_, A> {
    fn run(&mut self, at: usize, parent_seconds: f64) -> Progress {
        let (node, now) = (&self.tree.entries[at].node, self.runner.clock);
        let slot = &mut self.runner.slots[at];
        match (node, slot.phase) {
            (Node::If(it), _) => {
                return if self.actor.holds(it, parent_seconds) { Done } else { Failed };
            }
            (&Node::Cooldown(wait), Phase::Cooling) if now - slot.since < wait => return Failed,
            (_, Phase::Running) => {}
            _ => *slot = Slot { since: now, child: 0, count: 0, phase: Phase::Running },
        }
        let seconds = now - slot.since;
        let progress = match *node {
            Node::Do(ref action) => {
                self.runner.last_action = Some(at as u16);
                self.actor.act(action, seconds)
            }
            Node::Selector => self.select(at, seconds),
            Node::MemorySelector => self.in_turn(at, seconds, Failed),
            Node::Parallel => self.together(at, seconds, |it| it == Failed),
            Node::Race => self.together(at, seconds, |it| it != Running),
            Node::Utility => self.select_by_score(at, seconds),
            Node::While(ref it) if !self.actor.holds(it, seconds) => Failed,
            Node::Until(ref it) if self.actor.holds(it, seconds) => Done,
            Node::For(limit) if seconds >= limit => Done,
            Node::Timeout(limit) if seconds >= limit => Failed,
            _ => match (node, self.in_turn(at, seconds, Done)) {
                (Node::Invert, Done) => Failed,
                (Node::Invert | Node::Succeed, Failed) => Done,
                (&Node::Repeat(times), last @ Done) | (&Node::Retry(times), last @ Failed) => {
                    let slot = &mut self.runner.slots[at];
                    (slot.child, slot.count) = (0, slot.count.saturating_add(1));
                    if times.is_none_or(|it| slot.count < it) { Running } else { last }
                }
                (_, progress) => progress,
            },
        };
        if progress != Running {
            self.stop(at);
            if progress == Failed {
                self.runner.slots[at].phase = Phase::Idle;
            }
        }
        progress
    }

    /// Goes on from the child that is running, for as long as they end in `goes_on`.
    fn in_turn(&mut self, at: usize, seconds: f64, goes_on: Progress) -> Progress {
        let mut child = usize::from(self.runner.slots[at].child).max(at + 1);
        while child < self.end(at) {
            let progress = self.run(child, seconds);
            if progress != goes_on {
                self.runner.slots[at].child = child as u16;
                return progress;
            }
            child = self.end(child);
        }
        goes_on
    }

    fn select(&mut self, at: usize, seconds: f64) -> Progress {
        self.tree
            .children(at)
            .find_map(|child| self.try_child(at, child, seconds))
            .unwrap_or(Failed)
    }

    /// Unless `child` fails, it takes the place of the one that was running.
    #[inline]
    fn try_child(&mut self, at: usize, child: usize, seconds: f64) -> Option<Progress> {
        let progress = Some(self.run(child, seconds)).filter(|&it| it != Failed)?;
        let old = usize::from(std::mem::replace(&mut self.runner.slots[at].child, child as u16));
        if old != child && (at + 1..self.end(at)).contains(&old) {
            self.stop(old);
        }
        Some(progress)
    }

    fn select_by_score(&mut self, at: usize, seconds: f64) -> Progress {
        let mut has_failed = 0_u64;
        loop {
            let mut best = (0.0, None);
            for (nth, child) in self.tree.children(at).enumerate() {
                let score = if has_failed >> nth & 1 == 0 { self.score(child) } else { 0.0 };
                best = if score > best.0 { (score, Some((nth, child))) } else { best };
            }
            let Some((nth, child)) = best.1 else { return Failed };
            match self.try_child(at, child, seconds) {
                Some(progress) => return progress,
                None => has_failed |= 1 << nth,
            }
        }
    }

    /// With the favour that is shown to one that is running. A child with no score has 1.
    fn score(&self, child: usize) -> f64 {
        let seconds = self.runner.seconds(child);
        let score = match &self.tree.entries[child].node {
            Node::Score(it) => self.actor.score(it, seconds.unwrap_or(0.0)),
            _ => 1.0,
        };
        score
            * seconds.map_or(1.0, |it| if it < COMMITMENT_SECONDS { f64::INFINITY } else { MARGIN })
    }

    fn together(&mut self, at: usize, seconds: f64, ends: fn(Progress) -> bool) -> Progress {
        let (is_first, mut all) =
            (std::mem::replace(&mut self.runner.slots[at].count, 1) == 0, Done);
        for child in self.tree.children(at) {
            if is_first || self.runner.slots[child].phase == Phase::Running {
                match self.run(child, seconds) {
                    progress if ends(progress) => return progress,
                    Running => all = Running,
                    _ => {}
                }
            }
        }
        all
    }

    /// Stops a node, and all that is running under it.
    fn stop(&mut self, at: usize) {
        let (mut index, end) = (at, self.end(at));
        while index < end {
            let (slot, entry) = (&mut self.runner.slots[index], &self.tree.entries[index]);
            if slot.phase != Phase::Running {
                index = entry.end.into();
                continue;
            }
            slot.phase = Phase::Idle;
            match &entry.node {
                Node::Do(action) => self.actor.stop(action),
                Node::Cooldown(_) => (slot.phase, slot.since) = (Phase::Cooling, self.runner.clock),
                _ => {}
            }
            index += 1;
        }
    }

    #[inline]
    fn end(&self, at: usize) -> usize {
        self.tree.entries[at].end.into()
    }
}
