//! The queries and actions that some rules mention. Each is text until a vocabulary gives it a meaning.

use super::condition::{Condition, Effect, Factor, Product, number};
use super::mistake::{Mistake, Place};
use super::names;

/// Of conditions, actions, effects, factors or subtasks.
pub const MAX_LIST: usize = 8;
const MAX_PHRASE: usize = 120;

/// What a query gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryKind {
    /// 1 for true, or 0 for false.
    Flag,
    /// A number, which a condition has to compare.
    Number,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrases {
    /// No two are alike.
    pub queries: Vec<String>,
    pub mentions: Vec<Mention>,
    /// One for each time that an action is written.
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub query: usize,
    /// What the query must be, to make sense there.
    pub kind: Option<QueryKind>,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub text: String,
    /// Whether it is for entering or leaving a state, and so has only one step.
    pub is_momentary: bool,
    pub place: Place,
}

impl Phrases {
    /// Those of one text, which `and` joins.
    pub fn actions(&mut self, text: &str, place: &Place) -> Result<Vec<usize>, Mistake> {
        let parts = parts(text, " and ", place)?.into_iter();
        parts.as_slice().iter().try_for_each(|it| check_start(it, place))?;
        let first = self.actions.len();
        self.actions.extend(parts.map(|text| Action {
            text,
            is_momentary: false,
            place: place.clone(),
        }));
        Ok(Vec::from_iter(first..self.actions.len()))
    }

    /// The same.
    pub fn conditions(&mut self, text: &str, place: &Place) -> Result<Vec<Condition>, Mistake> {
        parts(text, " and ", place)?.iter().map(|it| self.condition(it, place)).collect()
    }

    /// The same.
    pub fn effects(&mut self, text: &str, place: &Place) -> Result<Vec<Effect>, Mistake> {
        parts(text, " and ", place)?.iter().map(|it| self.effect(it, place)).collect()
    }

    pub fn score(&mut self, text: &str, place: &Place) -> Result<Product, Mistake> {
        let factors = parts(&text.replace('×', "*"), "*", place)?;
        factors.iter().map(|it| self.factor(it, place)).collect::<Result<_, _>>().map(Product)
    }

    pub fn condition_text(&self, condition: &Condition) -> String {
        condition.text(&self.queries[condition.query])
    }

    pub fn action_texts(&self, actions: &[usize]) -> impl Iterator<Item = &str> {
        actions.iter().map(|&it| &self.actions[it].text[..])
    }

    fn condition(&mut self, text: &str, place: &Place) -> Result<Condition, Mistake> {
        let (query, mut condition) = Condition::parse(text).map_err(|it| place.mistake(it))?;
        check_start(query.trim(), place)?;
        let kind = condition.number.map_or(QueryKind::Flag, |_| QueryKind::Number);
        condition.query = self.query(query, Some(kind), place);
        Ok(condition)
    }

    fn effect(&mut self, text: &str, place: &Place) -> Result<Effect, Mistake> {
        let wrong = || {
            let text = names::shorten(text);
            place.mistake(format!(
                "an effect is like `sees thief`, `not sees thief`, `ammo = 6` or `ammo -= 1`, and not `{text}`"
            ))
        };
        let Some((left, right)) = text.split_once('=') else {
            let condition = Some(self.condition(text, place)?).filter(|it| it.number.is_none());
            return condition.map(|it| Effect::Become(it.query, !it.is_denial())).ok_or_else(wrong);
        };
        let number =
            number(right).filter(|_| !left.ends_with(['<', '>', '!'])).ok_or_else(wrong)?;
        let query = self.query(left.trim_end_matches(['+', '-']), Some(QueryKind::Number), place);
        Ok(match left.chars().last() {
            Some('+') => Effect::Add(query, number),
            Some('-') => Effect::Add(query, -number),
            _ => Effect::Set(query, number),
        })
    }

    fn factor(&mut self, text: &str, place: &Place) -> Result<Factor, Mistake> {
        if let Some(number) = number(text) {
            return Ok(Factor::Constant(number));
        }
        if let Some((query, range)) = text.rsplit_once(" from ") {
            let ends =
                range.split_once(" to ").and_then(|(from, to)| Some([number(from)?, number(to)?]));
            let problem =
                "`from` and `to` need two different numbers, as in `hunger from 20 to 80`";
            let ends =
                ends.filter(|[from, to]| from != to).ok_or_else(|| place.mistake(problem))?;
            return Ok(Factor::Ramp(self.query(query, Some(QueryKind::Number), place), ends));
        }
        match Condition::parse(text) {
            Ok((query, it)) if it == Condition::flag(0) => {
                Ok(Factor::Value(self.query(query, None, place)))
            }
            _ => self.condition(text, place).map(Factor::Test),
        }
    }

    fn query(&mut self, text: &str, kind: Option<QueryKind>, place: &Place) -> usize {
        let (text, lower) = (text.trim(), text.trim().to_lowercase());
        let query =
            self.queries.iter().position(|it| it.to_lowercase() == lower).unwrap_or_else(|| {
                self.queries.push(text.into());
                self.queries.len() - 1
            });
        self.mentions.push(Mention { query, kind, place: place.clone() });
        query
    }
}

/// It begins with no sign, so that a spreadsheet cannot take it for a formula.
pub fn check_start(text: &str, place: &Place) -> Result<(), Mistake> {
    let problem = || format!("this must begin with a word, and is `{}`", names::shorten(text));
    if text.starts_with(char::is_alphanumeric) { Ok(()) } else { Err(place.mistake(problem())) }
}

/// With one plain space between words.
pub fn tidied(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn parts(text: &str, joint: &str, place: &Place) -> Result<Vec<String>, Mistake> {
    let text = tidied(text).replace(" AND ", " and ").replace(" && ", " and ");
    let parts = Vec::from_iter(text.split(joint).take(MAX_LIST + 1).map(|it| it.trim().to_owned()));
    if parts.len() > MAX_LIST {
        return Err(place.mistake(format!("this may have at most {MAX_LIST} parts")));
    } else if parts.iter().any(|it| it.is_empty() || names::cut(it, MAX_PHRASE) != *it) {
        return Err(
            place.mistake(format!("each part of this needs from 1 to {MAX_PHRASE} letters"))
        );
    }
    Ok(parts)
}
