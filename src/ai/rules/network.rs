//! Rules that are a task network.

use super::condition::{Condition, Effect};
use super::mistake::{Mistake, Place};
use super::names;
use super::phrases::{MAX_LIST, Phrases};
use super::table::{Item, MAX_NODE_NAME, MAX_NODES, MAX_RULES, Rule, Table};
use super::value::Value;

/// Simple tasks take no room in a diagram, so there may be more tasks than states.
const MAX_TASKS: usize = 2 * MAX_NODES;

/// Tasks and methods.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TaskNetwork {
    /// The index of a compound task.
    pub goal: usize,
    /// Those that are declared, and then one for each action that a method names as a subtask.
    pub tasks: Vec<Task>,
    /// How many are declared.
    pub declared: usize,
    /// In order of priority.
    pub methods: Vec<Method>,
}

/// One task of a [`TaskNetwork`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// For one that is not declared, the text of its action.
    pub name: String,
    /// If it has any, it is done as soon as they all hold.
    pub until: Vec<Condition>,
    /// `None` for a compound task.
    pub simple: Option<SimpleTask>,
    /// Where it was written.
    pub place: Place,
}

/// What a simple task has.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimpleTask {
    /// Indexes among the rules' actions. They are done together, and the last says when it is over.
    pub actions: Vec<usize>,
    /// Its preconditions, which must hold for as long as it runs.
    pub needs: Vec<Condition>,
    /// What a plan expects of it.
    pub effects: Vec<Effect>,
}

/// It leads to the indexes of its subtasks.
pub type Method = Rule<Vec<usize>>;

impl TaskNetwork {
    pub(super) const KEYS: [&str; 3] = ["tasks", "methods", "goal"];

    pub(super) fn read(whole: &Table, phrases: &mut Phrases) -> Result<Self, Mistake> {
        let mut network = Self { goal: 0, tasks: Vec::new(), declared: 0, methods: Vec::new() };
        for item in whole.list("tasks", MAX_TASKS)? {
            network.tasks.push(network.read_task(&item, phrases)?);
            network.declared += 1;
        }
        let first = network.tasks.iter().position(|it| it.simple.is_none());
        let first = first.ok_or_else(|| {
            whole.place.mistake("a task network needs `tasks`, and one with no `do` as its goal")
        })?;
        network.goal = whole.get("goal").map_or(Ok(first), |it| network.compound(&it))?;
        for item in whole.list("methods", MAX_RULES)? {
            let table = item.table("method", &["name", "task", "when", "do", "on"])?;
            let task = network.compound(&table.required("task")?)?;
            table.required("do")?;
            let subtasks =
                table.list("do", MAX_LIST)?.into_iter().map(|it| network.subtask(&it, phrases));
            let subtasks = subtasks.collect::<Result<_, _>>()?;
            let name = format!("m{}", network.methods.len() + 1);
            network.methods.push(table.rule(
                (Some(task), subtasks, name),
                &network.methods,
                phrases,
            )?);
        }
        let is_bare = |&(index, it): &(usize, &Task)| {
            it.simple.is_none() && network.methods_of(index).next().is_none()
        };
        match network.tasks.iter().enumerate().find(is_bare) {
            Some((_, Task { name, place, .. })) => Err(place.mistake(format!(
                "the task `{name}` has no method; add one with task = \"{name}\""
            ))),
            None => Ok(network),
        }
    }

    /// Those of a compound task, on or off.
    pub fn methods_of(&self, task: usize) -> impl Iterator<Item = &Method> {
        self.methods.iter().filter(move |it| it.from == Some(task))
    }

    pub(super) fn declared_names(&self) -> Vec<&str> {
        self.tasks[..self.declared].iter().map(|it| &it.name[..]).collect()
    }

    fn read_task(&self, item: &Item, phrases: &mut Phrases) -> Result<Task, Mistake> {
        let table = item.table("task", &["name", "do", "needs", "until", "effects"])?;
        let name = table.name(MAX_NODE_NAME, &self.declared_names())?;
        let mut conditions =
            |key| table.phrases(key, |text, place| phrases.conditions(text, place));
        let (needs, until) = (conditions("needs")?, conditions("until")?);
        let effects = table.phrases("effects", |text, place| phrases.effects(text, place))?;
        let actions = table.phrases("do", |text, place| phrases.actions(text, place))?;
        if table.get("do").is_none() && needs.len() + effects.len() > 0 {
            return Err(item
                .place
                .mistake("only a simple task has `needs` or `effects`; give it `do`"));
        }
        let simple = table.get("do").map(|_| SimpleTask { actions, needs, effects });
        Ok(Task { name, until, simple, place: item.place.clone() })
    }

    fn compound(&self, item: &Item) -> Result<usize, Mistake> {
        let task = item.index("task", &self.declared_names())?;
        let problem =
            || format!("`{}` has `do`, so it is simple, and has no methods", self.tasks[task].name);
        self.tasks[task].simple.as_ref().map_or(Ok(task), |_| Err(item.place.mistake(problem())))
    }

    fn subtask(&mut self, item: &Item, phrases: &mut Phrases) -> Result<usize, Mistake> {
        let text = item.text()?;
        if let Some(declared) = names::position(text, self.declared_names()) {
            return Ok(declared);
        }
        let actions = phrases.actions(text, &item.place)?;
        let name = Vec::from_iter(phrases.action_texts(&actions)).join(" and ");
        let simple = Some(SimpleTask { actions, needs: Vec::new(), effects: Vec::new() });
        self.tasks.push(Task { name, until: Vec::new(), simple, place: item.place.clone() });
        Ok(self.tasks.len() - 1)
    }

    pub(super) fn entries(&self, phrases: &Phrases) -> Vec<(&'static str, Option<Value>)> {
        let name = |task: usize| Value::text(&self.tasks[task].name);
        let conditions = |all: &[Condition]| {
            Value::texts(all.iter().map(|it| phrases.condition_text(it)))?.unless_empty()
        };
        let task = |Task { name, until, simple, .. }: &Task| {
            let effects = simple
                .iter()
                .flat_map(|it| &it.effects)
                .map(|it| it.text(&phrases.queries[it.query()]));
            Value::table([
                ("name", Value::text(name)),
                ("needs", simple.as_ref().and_then(|it| conditions(&it.needs))),
                (
                    "do",
                    simple.as_ref().and_then(|it| Value::texts(phrases.action_texts(&it.actions))),
                ),
                (
                    "until",
                    match &until[..] {
                        [only] => Value::text(phrases.condition_text(only)),
                        all => conditions(all),
                    },
                ),
                ("effects", Value::texts(effects).and_then(Value::unless_empty)),
            ])
        };
        let method = |it: &Method| {
            let subtasks = Value::texts(it.to.iter().map(|&it| &self.tasks[it].name));
            it.to_value([("task", it.from.and_then(name)), ("do", subtasks)], phrases)
        };
        vec![
            ("goal", name(self.goal)),
            ("tasks", Some(Value::List(self.tasks[..self.declared].iter().map(task).collect()))),
            ("methods", Some(Value::List(self.methods.iter().map(method).collect()))),
        ]
    }

    /// The declared tasks that nothing reaches.
    pub(super) fn warnings(&self) -> Vec<Mistake> {
        let (mut reached, mut next) = (vec![self.goal], 0);
        while let Some(&task) = reached.get(next) {
            for subtask in self.methods_of(task).filter(|it| it.is_on).flat_map(|it| &it.to) {
                reached.extend(Some(subtask).filter(|it| !reached.contains(it)));
            }
            next += 1;
        }
        let unreached = (0..self.declared).filter(|it| !reached.contains(it)).map(|index| {
            let (Task { name, place, .. }, goal) =
                (&self.tasks[index], &self.tasks[self.goal].name);
            place.mistake(format!(
                "nothing reaches the task `{name}`: no method that is on leads to it from `{goal}`"
            ))
        });
        unreached.collect()
    }
}
