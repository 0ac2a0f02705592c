//! Rules that are a behaviour tree, which is written as an outline.

use super::condition::{Factor, Product, number};
use super::mistake::{Mistake, Place};
use super::names;
use super::phrases::{Phrases, check_start, tidied};
use super::table::{MAX_NODE_NAME, checked_name};
use crate::Error;
use crate::bt::{MAX_CHILDREN, MAX_DEPTH, Node, Runner, Tree};

/// A panel has no room for more.
const MAX_LINES: usize = 200;
const TAB: usize = 4;

/// How each node but an action is written, and what it does.
pub const NODE_WORDS: [(&str, &str); 17] = [
    (
        "sequence",
        "Runs each child in turn, until one fails. It goes on from the one that is running.",
    ),
    (
        "selector",
        "Runs the first child that does not fail. It tries them from the top in every step, so an earlier one interrupts a later.",
    ),
    ("memory_selector", "The same, but it goes on from the one that is running."),
    ("parallel", "Runs them all together, until all are done or one fails."),
    ("race", "Runs them all together, and ends as the first to end does."),
    ("utility", "Runs the child with the highest score above 0 that does not fail."),
    ("score PRODUCT", "A child of `utility`."),
    ("if CONDITION", "Has no children. It is done if that holds, and otherwise fails."),
    ("while CONDITION", "Fails as soon as that does not hold."),
    ("until CONDITION", "Is done as soon as that holds."),
    ("for SECONDS", "Is done after so long."),
    ("timeout SECONDS", "Fails after so long."),
    ("cooldown SECONDS", "Fails for so long after its children were done or interrupted."),
    ("repeat [TIMES]", "Runs its children again and again, until they fail."),
    ("retry [TIMES]", "The same, until they are done."),
    ("invert", "Swaps done and failed."),
    ("succeed", "Is done even if they fail."),
];

/// A tree, and the text that it was read from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BehaviourTree {
    /// A leaf has indexes among the rules' actions. They are done together, and the last says when it
    /// is over.
    pub tree: Tree<Product, Vec<usize>>,
    /// By node, any name that it was given, and the rest of its line.
    pub lines: Vec<(Option<String>, String)>,
    /// By node, the one that says what an agent is doing while it runs: the nearest at or above it that
    /// has a name, or else itself.
    pub(super) activities: Vec<usize>,
    /// With its comments.
    pub(super) text: String,
}

impl BehaviourTree {
    pub(super) fn read(text: &str, whole: &Place, phrases: &mut Phrases) -> Result<Self, Mistake> {
        let (mut outline, mut lines, mut places) = (Vec::new(), Vec::new(), Vec::new());
        // The indent of each node that the next may be a child of, and whether it is a utility selector.
        let mut open = Vec::<(usize, bool)>::new();
        for (number, line) in text.lines().enumerate() {
            let place = Place { line: Some(number), ..whole.clone() };
            let (indent, content) = split_indent(line.split('#').next().unwrap_or(line));
            if content.is_empty() {
                continue;
            } else if lines.len() == MAX_LINES {
                return Err(place.mistake(format!("a tree may have at most {MAX_LINES} nodes")));
            }
            let depth = open.iter().take_while(|it| it.0 < indent).count();
            if depth == 0 && !lines.is_empty() {
                return Err(place.mistake(
                    "a tree has one root; indent this under a `sequence` or a `selector`",
                ));
            } else if open.get(depth).is_some_and(|it| it.0 != indent) {
                return Err(
                    place.mistake("this is not level with any line above it; mend its indent")
                );
            }
            let (name, rest) = split_name(&content).map_err(|it| place.mistake(it))?;
            check_start(rest, &place)?;
            let node = read_node(rest, &place, phrases)?;
            open.truncate(depth);
            if open.last().is_some_and(|it| it.1) != matches!(node, Node::Score(_)) {
                return Err(
                    place.mistake("each child of a `utility`, and nothing else, is a `score`")
                );
            }
            open.push((indent, node == Node::Utility));
            outline.push((depth, node));
            lines.push((name, rest.to_owned()));
            places.push(place);
        }
        let tree = Tree::new(outline.iter().cloned()).map_err(|error| match error {
            Error::BadTree(at) if at < places.len() => match at.checked_sub(1) {
                Some(above) if outline[above].1.is_leaf() && outline[above].0 < outline[at].0 => {
                    places[above].mistake(cannot_have_children(&lines[above].1, &outline[above].1))
                }
                _ if !outline[at].1.is_leaf()
                    && outline.get(at + 1).is_none_or(|it| it.0 <= outline[at].0) =>
                {
                    places[at].mistake(format!(
                        "`{}` needs lines that are indented under it",
                        lines[at].1
                    ))
                }
                _ => places[at].mistake(format!(
                    "a node may have at most {MAX_CHILDREN} children, and {MAX_DEPTH} ancestors"
                )),
            },
            _ => whole.mistake("the tree is empty"),
        })?;
        let text = Vec::from_iter(text.lines().map(str::trim_end)).join("\n");
        let named =
            |node: usize| tree.ancestry(node).find(|&it| lines[it].0.is_some()).unwrap_or(node);
        let activities = (0..lines.len()).map(named).collect();
        Ok(Self { tree, lines, activities, text: format!("{}\n", text.trim_matches('\n')) })
    }

    /// The action that says most of what an agent is doing. Of several that run, one that has a name
    /// comes first.
    #[inline]
    pub(super) fn leaf(&self, runner: &Runner) -> Option<usize> {
        let first = runner.action(&self.tree).filter(|&it| it < self.lines.len())?;
        let runs = |it: usize| {
            runner.seconds(it).is_some() && self.tree.node(it).is_some_and(Node::is_leaf)
        };
        (first..self.lines.len())
            .find(|&it| (it == first || runs(it)) && self.has_name(it))
            .or(Some(first))
    }

    /// Whether it or a node above it has one.
    #[inline]
    pub(super) fn has_name(&self, node: usize) -> bool {
        self.lines[self.activities[node]].0.is_some()
    }

    /// Why a leaf runs: the lines above it that ask something, from the root down.
    pub(super) fn reason(&self, leaf: usize) -> String {
        let asks = |&it: &usize| {
            matches!(self.tree.node(it), Some(Node::While(_) | Node::Score(_) | Node::If(_)))
        };
        let mut nodes = Vec::from_iter(self.tree.ancestry(leaf).flat_map(|node| {
            let is_choice =
                matches!(self.tree.node(node), Some(Node::Selector | Node::MemorySelector));
            let checks = self.tree.children(node).filter(move |&it| {
                it < leaf && !is_choice && matches!(self.tree.node(it), Some(Node::If(_)))
            });
            checks.chain([node])
        }));
        nodes.sort_unstable();
        let lines = Vec::from_iter(nodes.into_iter().filter(asks).map(|it| &self.lines[it].1[..]));
        let has_earlier =
            |&it: &usize| self.tree.children(it).nth(1).is_some_and(|second| second <= leaf);
        match self.tree.ancestry(leaf).find(has_earlier).and_then(|it| self.tree.node(it)) {
            _ if !lines.is_empty() => lines.join(", "),
            Some(Node::Selector | Node::MemorySelector) => "nothing above it applies".into(),
            Some(_) => "it comes next".into(),
            None => "it comes first".into(),
        }
    }
}

/// A bullet is part of the indent.
fn split_indent(line: &str) -> (usize, String) {
    let content = line.trim_start();
    let width = |width: usize, it| if it == '\t' { width + TAB - width % TAB } else { width + 1 };
    let indent = line[..line.len() - content.len()].chars().fold(0, width);
    let content =
        ["- ", "* ", "• "].iter().find_map(|it| content.strip_prefix(it)).unwrap_or(content);
    (indent, tidied(content.trim_end().trim_end_matches(':')))
}

fn split_name(content: &str) -> Result<(Option<String>, &str), String> {
    match content.split_once(':') {
        Some((name, rest)) => Ok((Some(checked_name(name, MAX_NODE_NAME, &[])?), rest.trim())),
        None => Ok((None, content)),
    }
}

fn read_node(
    text: &str,
    place: &Place,
    phrases: &mut Phrases,
) -> Result<Node<Product, Vec<usize>>, Mistake> {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    let wrong = |needs: &str| place.mistake(format!("`{}` needs {needs}", names::shorten(word)));
    let seconds = || {
        let seconds = number(rest.trim_end_matches(char::is_alphabetic)).filter(|&it| it >= 0.0);
        let unit = names::position(
            rest.trim_start_matches(|it: char| !it.is_alphabetic()),
            ["", "s", "second", "seconds"],
        );
        unit.and(seconds).ok_or_else(|| wrong("a number of seconds"))
    };
    let times = || match rest.trim_end_matches(" times").parse() {
        Ok(times @ 1..) => Ok(Some(times)),
        _ if rest.is_empty() => Ok(None),
        _ => Err(wrong(&format!("nothing after it, or a whole number from 1 to {}", u16::MAX))),
    };
    let mut test = || match rest {
        "" => Err(wrong("a condition")),
        _ => Ok(Product(phrases.conditions(rest, place)?.into_iter().map(Factor::Test).collect())),
    };
    let alone = |node| {
        if rest.is_empty() {
            Ok(node)
        } else {
            Err(wrong("nothing after it; indent its children on the lines below"))
        }
    };
    match &names::fold(word)[..] {
        _ if names::fold(text) == "memoryselector" => Ok(Node::MemorySelector),
        "sequence" => alone(Node::Sequence),
        "selector" => alone(Node::Selector),
        "parallel" => alone(Node::Parallel),
        "race" => alone(Node::Race),
        "utility" => alone(Node::Utility),
        "invert" => alone(Node::Invert),
        "succeed" => alone(Node::Succeed),
        "if" => test().map(Node::If),
        "while" => test().map(Node::While),
        "until" => test().map(Node::Until),
        "for" => seconds().map(Node::For),
        "timeout" => seconds().map(Node::Timeout),
        "cooldown" => seconds().map(Node::Cooldown),
        "repeat" => times().map(Node::Repeat),
        "retry" => times().map(Node::Retry),
        "score" => phrases.score(rest, place).map(Node::Score),
        _ => phrases.actions(text, place).map(Node::Do),
    }
}

fn cannot_have_children(line: &str, node: &Node<Product, Vec<usize>>) -> String {
    if matches!(node, Node::If(_)) {
        return "`if` has no children; put it first in a `sequence`, or use `while`".into();
    }
    let first_word = |text: &str| text.split(' ').next().unwrap_or(text).to_owned();
    let words = NODE_WORDS.map(|it| first_word(it.0));
    let problem = names::unknown("node", &first_word(line), &words.each_ref().map(String::as_str));
    format!("an action has no children, and {problem}")
}
