//! Writes rules as a table of a scenario file, and their vocabulary as comments.

use std::fmt::{self, Write};

use toml::Value;

use super::{Form, Rules, Step, Vocabulary, Word};

impl Rules {
    /// `path` is the table's, such as `rules`.
    pub fn write(&self, f: &mut dyn Write, path: &str) -> fmt::Result {
        let Vocabulary { form, ends, .. } = *self.vocabulary;
        let terms = form.terms();
        let node_name = |index: usize| Value::from(self.nodes[index].name);
        writeln!(f, "[{path}]\n{} = {}\n", terms.start, node_name(self.start))?;
        for (index, node) in self.nodes.iter().enumerate() {
            writeln!(f, "[[{path}.{}s]]\nname = {}", terms.node, node_name(index))?;
            match form {
                Form::StateMachine => {
                    let actions = node.actions.iter().map(|&it| Step::Action(it));
                    writeln!(f, "do = {}\n", self.list(&Vec::from_iter(actions)))?;
                }
                Form::TaskNetwork => writeln!(f, "until = \"{}\"\n", ends[node.until].name)?,
            }
        }
        for rule in &self.rules {
            writeln!(f, "[[{path}.{}s]]\nname = {}", terms.rule, Value::from(rule.name))?;
            writeln!(f, "{} = {}", terms.from, node_name(rule.node))?;
            let when = Vec::from_iter(rule.conditions.iter().map(ToString::to_string));
            writeln!(f, "when = {}", Value::from(when))?;
            let steps = self.list(&rule.steps);
            writeln!(
                f,
                "{} = {}",
                terms.to,
                if form == Form::StateMachine { &steps[0] } else { &steps }
            )?;
            writeln!(f, "{}", if rule.is_on { "" } else { "on = false\n" })?;
        }
        Ok(())
    }

    fn list(&self, steps: &[Step]) -> Value {
        Vec::from_iter(steps.iter().map(|&step| self.step_name(step))).into()
    }
}

impl Vocabulary {
    /// How rules of this form are run.
    pub fn summary(&self) -> &'static str {
        match self.form {
            Form::StateMachine => {
                "A state machine. In each step the agent does all the actions of the state that it \
                 begins in. After each action, it takes the first transition from its present state \
                 whose conditions all hold."
            }
            Form::TaskNetwork => {
                "A task network. The planner breaks the goal down, by the first method of each task \
                 whose conditions all hold and that leads to a plan, until only simple tasks are left."
            }
        }
    }

    /// Its words, under their headings.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, Vec<&'static Word>)> {
        let conditions =
            |is_number| self.conditions.iter().filter(move |it| it.phrases.is_empty() == is_number);
        let actions = match self.form {
            Form::StateMachine => "Actions, for `do`",
            Form::TaskNetwork => "Simple tasks, for `do`",
        };
        let sections = [
            (actions, self.actions.iter().collect()),
            ("Conditions, for `when`. `not` may come first", conditions(false).collect()),
            (
                "Numbers, for `when`. Compare one with <, <=, ==, !=, >= or >",
                conditions(true).collect(),
            ),
            ("Ends, for `until`", Vec::from_iter(self.ends)),
        ];
        sections.into_iter().filter(|(_, words)| !words.is_empty())
    }
}
