//! One agent's rules as it runs them, for the window: a diagram or an outline, with what each
//! condition and score now comes to.

use steerlab::bt::{self, Node};
use steerlab::rules::{
    self, BehaviourTree, Condition, Factor, Form, PlanStep, Product, Rules, Runner, TaskNetwork,
};

use crate::model::frame::palette::{CORAL, GOLD, LILAC, MINT, MUTED_TEXT, SKY};
use crate::model::frame::{
    Caption, Colour, OutlineOf, PlanOutline, PlanRow, StateMachine, TaskStatus, Transition,
};
use crate::text::numbers::rounded;

const COLOURS: [Colour; 7] =
    [SKY, CORAL, GOLD, MINT, LILAC, Colour::hex(0xffa14f), Colour::hex(0xff85c8)];

pub struct LiveRules<'a> {
    pub rules: &'a Rules,
    pub activity: Option<usize>,
    pub last_change: Option<rules::Change>,
    /// Of its state or task.
    pub seconds: f64,
    pub tree: Option<&'a bt::Runner>,
    pub plan: Vec<PlanStep>,
    /// Of a query, in what has lasted for so many seconds.
    pub value: &'a dyn Fn(usize, f64) -> f64,
    pub colour: &'a dyn Fn(usize) -> Colour,
}

/// For any state, node or task.
pub fn activity_colour(index: usize) -> Colour {
    COLOURS[index % COLOURS.len()]
}

impl<'a> LiveRules<'a> {
    pub fn new(
        rules: &'a Rules,
        runner: &'a Runner,
        plan: Vec<PlanStep>,
        value: &'a dyn Fn(usize, f64) -> f64,
    ) -> Self {
        let (activity, last_change, seconds) =
            (runner.activity(), runner.last_change(), runner.seconds());
        Self {
            rules,
            activity,
            last_change,
            seconds,
            tree: runner.in_tree(),
            plan,
            value,
            colour: &activity_colour,
        }
    }

    pub fn show(&self, caption: &mut Caption) {
        (caption.machine, caption.outline) = match self.rules.form() {
            Form::Machine(it) => (Some(self.machine(it)), None),
            Form::Tree(it) => (None, Some(self.outline(OutlineOf::Tree, self.nodes(it)))),
            Form::Network(it) => (None, Some(self.outline(OutlineOf::Plan, self.tasks(it)))),
        };
    }

    /// What it is doing, and why.
    pub fn summary(&self) -> String {
        let name = self.rules.name(self.activity);
        match self.last_change {
            Some(change) => format!("{} ({}).", change.text(self.rules), change.reason(self.rules)),
            None if self.activity.is_none() => "It has nothing to do yet.".into(),
            None => format!("{name}, as it began."),
        }
    }

    fn machine(&self, machine: &rules::StateMachine) -> StateMachine {
        let (any, live) = (machine.states.len(), self.activity.unwrap_or(machine.start));
        let transitions = machine.transitions.iter().enumerate().map(|(index, it)| {
            let is_tried = it.is_on && it.from.map_or(it.to != live, |from| from == live);
            let with_values =
                || Vec::from_iter(it.when.iter().map(|it| self.with_value(it))).join(" and ");
            Transition {
                from: it.from.unwrap_or(any),
                to: it.to,
                name: it.name.clone(),
                when: if is_tried && !it.when.is_empty() {
                    with_values()
                } else {
                    self.rules.text_of(&it.when)
                },
                is_on: it.is_on,
                is_tried,
                was_last: self.last_change.is_some_and(|it| it.by == Some(index)),
            }
        });
        let states = machine
            .states
            .iter()
            .enumerate()
            .map(|(index, it)| (it.name.clone(), (self.colour)(index)));
        let has_any = machine.transitions.iter().any(|it| it.from.is_none());
        let states = states.chain(has_any.then(|| ("any state".into(), MUTED_TEXT.faded(0.5))));
        StateMachine { states: states.collect(), transitions: transitions.collect(), live }
    }

    fn outline(&self, of: OutlineOf, tree: Vec<PlanRow>) -> PlanOutline {
        PlanOutline { of, tree, reason: self.summary(), ..PlanOutline::default() }
    }

    fn nodes(&self, BehaviourTree { tree, lines, .. }: &BehaviourTree) -> Vec<PlanRow> {
        let seconds = |node: usize| self.tree.and_then(|it| it.seconds(node));
        let latest = self.tree.and_then(|it| it.action(tree));
        let rows =
            tree.outline().zip(lines).enumerate().map(|(index, ((depth, node), (name, line)))| {
                let own = seconds(index).unwrap_or(0.0);
                let note = match node {
                    Node::Score(it) => format!("{:.2}", it.value(|query| (self.value)(query, own))),
                    Node::While(it) | Node::Until(it) => self.values(it, own),
                    Node::If(it) => self
                        .values(it, tree.ancestry(index).nth(1).and_then(seconds).unwrap_or(0.0)),
                    Node::For(_) | Node::Timeout(_) if own > 0.0 => format!("{own:.1}"),
                    _ => String::new(),
                };
                let is_on_path =
                    latest.is_some_and(|leaf| tree.ancestry(leaf).any(|it| it == index));
                let status = match (seconds(index).is_some() || is_on_path, node.is_leaf()) {
                    (true, true) => TaskStatus::Running,
                    (true, false) => TaskStatus::UnderWay,
                    _ => TaskStatus::Untried,
                };
                PlanRow {
                    depth: depth as u8,
                    method: name.clone().unwrap_or_default().into(),
                    name: line.clone(),
                    note,
                    status,
                }
            });
        rows.collect()
    }

    fn tasks(&self, network: &TaskNetwork) -> Vec<PlanRow> {
        let (mut rows, mut has_begun) = (Vec::new(), false);
        for PlanStep { depth, task, method, rejected, is_under_way, .. } in &self.plan {
            let (Some(task), depth) = (network.tasks.get(*task), *depth as u8) else { continue };
            let status = match (is_under_way, method) {
                (true, None) => TaskStatus::Running,
                (true, Some(_)) => TaskStatus::UnderWay,
                _ => TaskStatus::Untried,
            };
            has_begun |= status == TaskStatus::Running;
            let note = match status {
                TaskStatus::Running => Vec::from_iter(
                    task.until.iter().map(|it| format!("until {}", self.with_value(it))),
                )
                .join(", "),
                TaskStatus::Untried if !has_begun => "done".into(),
                _ => String::new(),
            };
            rows.push(PlanRow { depth, method: "".into(), name: task.name.clone(), note, status });
            let passed_over = rejected.iter().filter(|_| *is_under_way).map(|(name, unmet)| {
                (
                    name,
                    unmet.map_or("dead end".into(), |it| self.with_value(&it)),
                    TaskStatus::Rejected,
                )
            });
            let chosen =
                method.iter().filter(|_| *is_under_way).map(|it| (it, "chosen".into(), status));
            rows.extend(passed_over.chain(chosen).map(|(name, note, status)| PlanRow {
                depth: depth + 1,
                method: name.clone().into(),
                name: String::new(),
                note,
                status,
            }));
        }
        if rows.is_empty() {
            let name = network.tasks[network.goal].name.clone();
            rows.push(PlanRow {
                depth: 0,
                method: "".into(),
                name,
                note: "no plan".into(),
                status: TaskStatus::Rejected,
            });
        }
        rows
    }

    fn with_value(&self, condition: &Condition) -> String {
        format!("{} ({})", self.rules.text_of(&[*condition]), self.reading(condition, self.seconds))
    }

    fn values(&self, Product(factors): &Product, seconds: f64) -> String {
        let tests = factors.iter().filter_map(|it| {
            if let Factor::Test(it) = it { Some(self.reading(it, seconds)) } else { None }
        });
        Vec::from_iter(tests).join(", ")
    }

    /// Whether it holds, or else the number that it compares.
    fn reading(&self, condition: &Condition, seconds: f64) -> String {
        match (self.value)(condition.query, seconds) {
            value if condition.number.is_none() => {
                if condition.holds(value) { "yes" } else { "no" }.into()
            }
            value => number_text(value),
        }
    }
}

pub fn number_text(value: f64) -> String {
    match value.abs() {
        1e9.. => if value > 0.0 { "endless" } else { "far below 0" }.into(),
        ..100.0 if value.fract() != 0.0 => format!("{value:.1}"),
        _ => format!("{}{}", if value < 0.0 { "−" } else { "" }, rounded(value.abs() as f32)),
    }
}
