//! Reads a `[rules]` table.

use steerlab::fsm::{Machine, StateId};
use toml::de::DeTable;

use super::vocabulary::Terms;
use super::{Condition, Fault, Form, Node, Rule, Rules, Step, Vocabulary, Word, intern};
use crate::model::document::{self, Document, Result, entry, items};
use crate::text::input::{Remark, Source};
use crate::text::names;

/// A diagram has no room for more.
const MAX_NODES: usize = 16;
const MAX_RULES: usize = 64;
/// Of conditions, actions or subtasks.
const MAX_LIST: usize = 8;
const MAX_NODE_NAME: usize = 24;
const MAX_RULE_NAME: usize = 60;

impl Rules {
    /// Those of a file that is part of the program. A test prints them, and reads them in full.
    pub fn built_in(text: &str, vocabulary: &'static Vocabulary) -> Self {
        let read = || {
            let document = Document::parse(Source::new("the built-in rules", text)).ok()?;
            let reader = Reader { document: &document, vocabulary };
            reader.parse(entry(&document.root, "rules")?).ok().map(|(rules, ..)| rules)
        };
        read().expect("the built-in rules are well formed")
    }

    /// Returns them with a warning for each part that can never be used.
    pub fn read(
        document: &Document,
        node: &document::Node,
        vocabulary: &'static Vocabulary,
    ) -> Result<(Self, Vec<Remark>)> {
        let (rules, nodes, lines) = Reader { document, vocabulary }.parse(node)?;
        let at_rule = |Fault { rule, problem }| document.error(lines[rule].span(), problem);
        rules.check().map_err(at_rule)?;

        let Terms { node: kind, rule: rule_kind, .. } = vocabulary.form.terms();
        let unreached = rules.unreachable().into_iter().map(|StateId(index)| {
            let (name, start) = (rules.nodes[index].name, rules.nodes[rules.start].name);
            let problem = format!(
                "nothing reaches the {kind} `{name}`: no {rule_kind} that is on leads to it from `{start}`"
            );
            document.error(nodes[index].span(), problem)
        });
        let warnings = unreached.chain(rules.shadowed().map(at_rule));
        let warnings = warnings.map(|it| Remark::Warning(it.to_string())).collect();
        Ok((rules, warnings))
    }

    fn unreachable(&self) -> Vec<StateId> {
        let mut graph = Machine::<(), ()>::new();
        self.nodes.iter().for_each(|_| _ = graph.add_state([]));
        for rule in self.rules.iter().filter(|rule| rule.is_on) {
            for next in rule.next_nodes() {
                graph.add_transition(StateId(rule.node), [], StateId(next));
            }
        }
        graph.unreachable_from(StateId(self.start))
    }

    /// The transitions that an earlier one always takes the place of. A method is never such, since
    /// the planner goes on to it from a dead end.
    fn shadowed(&self) -> impl Iterator<Item = Fault> {
        let is_machine = self.vocabulary.form == Form::StateMachine;
        self.rules.iter().enumerate().filter(move |_| is_machine).filter_map(|(index, rule)| {
            let earlier = self.rules[..index].iter().find(|it| {
                it.is_on
                    && it.node == rule.node
                    && it.conditions.iter().all(|one| rule.conditions.contains(one))
            })?;
            let (name, earlier) = (rule.name, earlier.name);
            let problem = format!(
                "`{name}` is never taken, since `{earlier}` comes first and holds whenever it does"
            );
            Some(Fault { rule: index, problem })
        })
    }
}

struct Reader<'d, 'a> {
    document: &'d Document<'a>,
    vocabulary: &'static Vocabulary,
}

type Nodes<'t, 'a> = &'t [document::Node<'a>];

impl Reader<'_, '_> {
    /// With the table of each node, and of each rule.
    fn parse<'t, 'a>(
        &self,
        whole: &'t document::Node<'a>,
    ) -> Result<(Rules, Nodes<'t, 'a>, Nodes<'t, 'a>)> {
        let terms = self.vocabulary.form.terms();
        let [nodes_key, rules_key] = [terms.node, terms.rule].map(|it| format!("{it}s"));
        let table = self.table("rules", whole, &[terms.start, &nodes_key, &rules_key])?;
        let nodes = self.list(table, &nodes_key, MAX_NODES)?;
        let lines = self.list(table, &rules_key, MAX_RULES)?;
        if nodes.is_empty() {
            let problem = format!(
                "these rules take the place of all the others, so they need [[rules.{nodes_key}]]; `steerlab params SCENE` prints some to start from"
            );
            return Err(self.document.error(whole.span(), problem));
        }

        let mut rules =
            Rules { vocabulary: self.vocabulary, start: 0, nodes: Vec::new(), rules: Vec::new() };
        for node in nodes {
            rules.nodes.push(self.node(node, &rules)?);
        }
        if let Some(start) = entry(table, terms.start) {
            rules.start = self.node_named(terms.start, start, &rules)?;
        }
        for line in lines {
            rules.rules.push(self.rule(line, &rules)?);
        }
        let is_task = self.vocabulary.form == Form::TaskNetwork;
        match (0..nodes.len()).find(|&it| is_task && rules.of_node(it).next().is_none()) {
            Some(bare) => {
                let name = rules.nodes[bare].name;
                let problem =
                    format!("the task `{name}` has no method; add one with task = \"{name}\"");
                Err(self.document.error(nodes[bare].span(), problem))
            }
            None => Ok((rules, nodes, lines)),
        }
    }

    fn node(&self, node: &document::Node, rules: &Rules) -> Result<Node> {
        let Vocabulary { form, actions, ends, .. } = *self.vocabulary;
        let kind = form.terms().node;
        let (own_key, simple_tasks) = match form {
            Form::StateMachine => ("do", &[][..]),
            Form::TaskNetwork => ("until", actions),
        };
        let table = self.table(kind, node, &["name", own_key])?;
        let taken = rules.nodes.iter().map(|it| it.name).chain(names_of(simple_tasks));
        let name = self.required(table, "name", kind, node)?;
        let action = |it| self.index("do", "action", it, &names_of(actions));
        let until = entry(table, "until").map(|it| self.index("until", "end", it, &names_of(ends)));
        Ok(Node {
            name: self.name(name, MAX_NODE_NAME, &Vec::from_iter(taken))?,
            actions: self.list(table, "do", MAX_LIST)?.iter().map(action).collect::<Result<_>>()?,
            until: until.transpose()?.unwrap_or(0),
        })
    }

    fn rule(&self, line: &document::Node, rules: &Rules) -> Result<Rule> {
        let Terms { rule: kind, from, to, .. } = self.vocabulary.form.terms();
        let table = self.table(kind, line, &["name", from, "when", to, "on"])?;
        let node = self.node_named(from, self.required(table, from, kind, line)?, rules)?;
        let (node_name, leads_to) = (rules.nodes[node].name, self.required(table, to, kind, line)?);
        let (steps, usual_name) = match self.vocabulary.form {
            Form::StateMachine => {
                let next = self.node_named(to, leads_to, rules)?;
                (vec![Step::Node(next)], format!("{node_name} to {}", rules.nodes[next].name))
            }
            Form::TaskNetwork => {
                let steps =
                    self.list(table, to, MAX_LIST)?.iter().map(|it| self.subtask(it, rules));
                (steps.collect::<Result<_>>()?, format!("m{}", rules.rules.len() + 1))
            }
        };
        let taken = Vec::from_iter(rules.rules.iter().map(|it| it.name));
        let name = match entry(table, "name") {
            Some(name) => self.name(name, MAX_RULE_NAME, &taken)?,
            None => {
                let numbered = (2..).map(|number| format!("{usual_name} ({number})"));
                let mut all = [usual_name.clone()].into_iter().chain(numbered);
                let free = all.find(|it| names::position(it, taken.iter().copied()).is_none());
                intern(&free.unwrap_or_default())
            }
        };
        let is_on = entry(table, "on").map(|it| self.document.truth("on", it)).transpose()?;
        Ok(Rule {
            name,
            node,
            conditions: self.conditions(table)?,
            steps,
            is_on: is_on != Some(false),
        })
    }

    fn conditions(&self, table: &DeTable) -> Result<Vec<Condition>> {
        let mut conditions = Vec::new();
        for item in self.list(table, "when", MAX_LIST)? {
            let error = |problem: String| self.document.error(item.span(), problem);
            for part in self.document.text("when", item)?.split(" and ") {
                if conditions.len() == MAX_LIST {
                    return Err(error(format!("`when` may have at most {MAX_LIST} conditions")));
                }
                conditions.push(Condition::parse(part, self.vocabulary.conditions).map_err(error)?);
            }
        }
        Ok(conditions)
    }

    fn subtask(&self, item: &document::Node, rules: &Rules) -> Result<Step> {
        let known = rules.nodes.iter().map(|it| it.name).chain(names_of(self.vocabulary.actions));
        let index = self.index("do", "task", item, &Vec::from_iter(known))?;
        Ok(index.checked_sub(rules.nodes.len()).map_or(Step::Node(index), Step::Action))
    }

    fn node_named(&self, key: &str, item: &document::Node, rules: &Rules) -> Result<usize> {
        let known = Vec::from_iter(rules.nodes.iter().map(|it| it.name));
        self.index(key, self.vocabulary.form.terms().node, item, &known)
    }

    fn index(&self, key: &str, kind: &str, item: &document::Node, known: &[&str]) -> Result<usize> {
        let typed = self.document.text(key, item)?;
        names::position(typed, known.iter().copied())
            .ok_or_else(|| self.document.error(item.span(), names::unknown(kind, typed, known)))
    }

    /// It begins with no sign, so that a spreadsheet cannot take it for a formula.
    fn name(&self, item: &document::Node, most: usize, taken: &[&str]) -> Result<&'static str> {
        let name = self.document.text("name", item)?.trim();
        if !name.starts_with(char::is_alphanumeric) || names::cut(name, most) != name {
            let allowed =
                format!("one line of up to {most} letters, beginning with a letter or digit");
            return Err(self.document.not("name", &allowed, item));
        } else if names::position(name, taken.iter().copied()).is_some() {
            return Err(self
                .document
                .error(item.span(), format!("the name `{name}` is taken; choose another")));
        }
        Ok(intern(name))
    }

    fn table<'t, 'a>(
        &self,
        kind: &str,
        node: &'t document::Node<'a>,
        keys: &[&str],
    ) -> Result<&'t DeTable<'a>> {
        let not_table =
            || self.document.not(kind, &format!("a table of {}", keys.join(", ")), node);
        let table = node.get_ref().as_table().ok_or_else(not_table)?;
        self.document.only_keys(table, keys, "").map(|()| table)
    }

    fn list<'t, 'a>(
        &self,
        table: &'t DeTable<'a>,
        key: &str,
        most: usize,
    ) -> Result<Nodes<'t, 'a>> {
        let list = entry(table, key).map_or(&[][..], items);
        match list.get(most) {
            Some(extra) => Err(self
                .document
                .error(extra.span(), format!("`{key}` may have at most {most} items"))),
            None => Ok(list),
        }
    }

    fn required<'t, 'a>(
        &self,
        table: &'t DeTable<'a>,
        key: &str,
        kind: &str,
        whole: &document::Node,
    ) -> Result<&'t document::Node<'a>> {
        entry(table, key)
            .ok_or_else(|| self.document.error(whole.span(), format!("this {kind} needs `{key}`")))
    }
}

fn names_of(words: &[Word]) -> Vec<&'static str> {
    words.iter().map(|word| word.name).collect()
}
