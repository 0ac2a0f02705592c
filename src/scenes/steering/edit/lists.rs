//! The differences between a list before an edit and after it.

use std::ops::Range;
use std::sync::Arc;

use crate::model::params::{Change, Field, Parameters, Value};
use crate::scenes::steering::params::SteeringParams;

/// The edits of the list `key` that turn `before` into `after`, in the order in which to make them.
pub fn list_edits<'a, T: Field + PartialEq>(
    params: &'a SteeringParams,
    key: &'static str,
    before: &'a [T],
    after: &'a [T],
) -> impl Iterator<Item = Result<Change, String>> {
    let declaration = params.declaration(key).expect("the scene has such a list");
    splices(before, after).into_iter().rev().map(move |(replaced, items)| {
        let items = Value::Array(items.iter().map(|it| it.write(&declaration.allowed)).collect());
        Ok(declaration.change(None, &items)?.replacing(replaced))
    })
}

/// Each stretch of `before` that differs, with what is in its place. They are few if items were only taken
/// out, or else only changed and added to the end.
pub fn splices<'a, T: PartialEq>(before: &[T], after: &'a [T]) -> Vec<(Range<usize>, &'a [T])> {
    let (mut found, mut rest) = (Vec::<(Range<usize>, &[T])>::new(), after);
    for (index, item) in before.iter().enumerate() {
        if rest.first() == Some(item) {
            rest = &rest[1..];
        } else if after.len() >= before.len() {
            found.push((index..index + 1, &rest[..1]));
            rest = &rest[1..];
        } else if let Some((run, _)) = found.last_mut().filter(|(run, _)| run.end == index) {
            run.end += 1;
        } else {
            found.push((index..index + 1, &[]));
        }
    }
    found.extend((!rest.is_empty()).then_some((before.len()..before.len(), rest)));
    found
}

/// Those of `all` that `other` lacks. The two are in the same order, and if they are of one length
/// they are matched place by place.
pub fn differing<'a, T: PartialEq>(all: &'a [T], other: &'a [T]) -> impl Iterator<Item = &'a T> {
    let (are_matched, mut rest) = (all.len() == other.len(), other.iter().peekable());
    all.iter().filter(move |&item| rest.next_if(|&it| are_matched || it == item) != Some(item))
}

pub fn push<T: Clone>(list: &mut Arc<[T]>, more: impl IntoIterator<Item = T>) {
    *list = list.iter().cloned().chain(more).collect();
}

pub fn retain<T: Clone>(list: &mut Arc<[T]>, keeps: impl Fn(usize, &T) -> bool) {
    *list = list
        .iter()
        .enumerate()
        .filter(|&(place, it)| keeps(place, it))
        .map(|(_, it)| it.clone())
        .collect();
}
