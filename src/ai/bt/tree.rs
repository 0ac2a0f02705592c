//! The nodes of a behaviour tree, and how they are laid out.

use crate::Error;

/// Of one tree.
pub const MAX_NODES: usize = 10_000;
/// The most ancestors that a node may have.
pub const MAX_DEPTH: usize = 32;
/// Of one node.
pub const MAX_CHILDREN: usize = 64;

/// A node of a [`Tree`]. Each from `Score` on is a decorator, and runs its children as a sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Node<Condition, Action> {
    /// A leaf that does an action.
    Do(Action),
    /// A leaf that is done if the condition holds, and otherwise fails.
    If(Condition),
    /// Runs each child in turn, until one fails. It goes on from the one that is running.
    Sequence,
    /// Runs the first child that does not fail. It tries them from the top in every tick, so an
    /// earlier one interrupts a later.
    Selector,
    /// The same, but it goes on from the one that is running.
    MemorySelector,
    /// Runs all of its children together, until all are done or one fails.
    Parallel,
    /// Runs them together, and ends as the first of them to end does.
    Race,
    /// Runs the child with the highest [`Score`](Self::Score) above 0 that does not fail. So that it
    /// does not dither, the one that is running has a [`MARGIN`](super::MARGIN) and a
    /// [commitment](super::COMMITMENT_SECONDS).
    Utility,
    /// A child of a utility selector, with what the [actor scores](super::Actor::score) it by.
    Score(Condition),
    /// Fails as soon as the condition does not hold.
    While(Condition),
    /// Is done as soon as the condition holds.
    Until(Condition),
    /// Swaps done and failed.
    Invert,
    /// Is done even if its children fail.
    Succeed,
    /// Runs them so many times, or for ever, until they fail. It starts them once in a tick.
    Repeat(Option<u16>),
    /// The same, until they are done.
    Retry(Option<u16>),
    /// Is done after so many seconds.
    For(f64),
    /// Fails after so many seconds.
    Timeout(f64),
    /// Fails for so many seconds after its children were done or interrupted.
    Cooldown(f64),
}

impl<Condition, Action> Node<Condition, Action> {
    /// Whether it can have no children.
    pub fn is_leaf(&self) -> bool {
        matches!(self, Self::Do(_) | Self::If(_))
    }
}

/// A behaviour tree. Its nodes count from 0, and each comes straight before its descendants.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree<Condition, Action> {
    pub(super) entries: Vec<Entry<Condition, Action>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry<Condition, Action> {
    pub node: Node<Condition, Action>,
    /// The index after its last descendant.
    pub end: u16,
    depth: u8,
}

impl<Condition, Action> Tree<Condition, Action> {
    /// From the lines of an outline: each node with its depth, which is 0 only for the first.
    ///
    /// # Errors
    /// If a node has no parent or a leaf as one, if one that is no leaf has no children, or if the tree
    /// is empty or past a limit.
    pub fn new(
        outline: impl IntoIterator<Item = (usize, Node<Condition, Action>)>,
    ) -> Result<Self, Error> {
        // The ancestors of the next node, each with its count of children.
        let (mut entries, mut open) = (Vec::<Entry<_, _>>::new(), Vec::<(usize, usize)>::new());
        for (index, (depth, node)) in outline.into_iter().enumerate() {
            if depth > open.len().min(MAX_DEPTH)
                || (depth == 0) != (index == 0)
                || index == MAX_NODES
            {
                return Err(Error::BadTree(index));
            }
            open.truncate(depth);
            if let Some((parent, children)) = open.last_mut() {
                *children += 1;
                if entries[*parent].node.is_leaf() || *children > MAX_CHILDREN {
                    return Err(Error::BadTree(index));
                }
            }
            open.push((index, 0));
            entries.push(Entry { node, end: 0, depth: depth as u8 });
            open.iter().for_each(|&(it, _)| entries[it].end = index as u16 + 1);
        }
        let is_bare = |(index, it): (usize, &Entry<_, _>)| {
            !it.node.is_leaf() && usize::from(it.end) == index + 1
        };
        match entries.iter().enumerate().position(is_bare) {
            None if !entries.is_empty() => Ok(Self { entries }),
            bare => Err(Error::BadTree(bare.unwrap_or(0))),
        }
    }

    /// Every node, with its depth.
    pub fn outline(&self) -> impl ExactSizeIterator<Item = (usize, &Node<Condition, Action>)> {
        self.entries.iter().map(|it| (it.depth.into(), &it.node))
    }

    /// The node with this index.
    pub fn node(&self, index: usize) -> Option<&Node<Condition, Action>> {
        self.entries.get(index).map(|it| &it.node)
    }

    /// The indexes of a node's children.
    #[inline]
    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = |index: usize| self.entries.get(index).map_or(0, |it| usize::from(it.end));
        let (last, first) = (end(index), index.saturating_add(1));
        std::iter::successors(Some(first), move |&it| Some(end(it)))
            .take_while(move |&it| (first..last).contains(&it))
    }

    /// The index of a node, then of its parent, and so on up to the root.
    pub fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        let contains = move |&it: &usize| usize::from(self.entries[it].end) > index;
        (0..self.entries.len().min(index.saturating_add(1))).rev().filter(contains)
    }
}

#[cfg(feature = "serde")]
impl<C: serde::Serialize, A: serde::Serialize> serde::Serialize for Tree<C, A> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.outline())
    }
}

#[cfg(feature = "serde")]
impl<'de, C: serde::Deserialize<'de>, A: serde::Deserialize<'de>> serde::Deserialize<'de>
    for Tree<C, A>
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
