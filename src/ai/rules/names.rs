//! Matching the names that people type against the ones we know.

/// Letter case, separators and American spellings make no difference.
pub fn fold(name: &str) -> String {
    let mut folded = name.trim().to_lowercase();
    folded.retain(|letter| !" -_".contains(letter));
    for (american, ours) in [("behavior", "behaviour"), ("color", "colour"), ("center", "centre")] {
        // `replace` always copies, and every key of every event of a file comes here many times.
        if folded.contains(american) {
            folded = folded.replace(american, ours);
        }
    }
    folded
}

/// The position of `typed` among `known`.
pub fn position<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    let typed = fold(typed);
    known.into_iter().position(|name| fold(name) == typed)
}

/// The item called `typed`. The error says that there is no such `kind`, and what there is.
pub fn find<'a, T>(
    kind: &str,
    typed: &str,
    items: &'a [T],
    name: impl Fn(&T) -> &str,
) -> Result<&'a T, String> {
    let names: Vec<&str> = items.iter().map(name).collect();
    let found = position(typed, names.iter().copied());
    found.map(|index| &items[index]).ok_or_else(|| unknown(kind, typed, &names))
}

/// Says that there is no such `kind`, and what there is.
pub fn unknown(kind: &str, typed: &str, known: &[&str]) -> String {
    let hint = suggestion(typed, known.iter().copied());
    format!(
        "there is no {kind} `{}`{hint}; allowed: {}",
        shorten(typed),
        cut(&known.join(", "), 300)
    )
}

/// " (did you mean `x`?)" if some known name is close to `typed`, else nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = fold(&shorten(typed));
    let likeness = |name: &str| {
        let last_part = name.rsplit('.').next().unwrap_or(name);
        let like = |name| {
            let name = fold(name);
            let is_short_for = typed.len() >= 3 && name.starts_with(&typed);
            let floor = if is_short_for { 0.7 } else { 0.0 };
            strsim::normalized_damerau_levenshtein(&typed, &name).max(floor)
        };
        like(name).max(like(last_part) * 0.9)
    };
    (known.into_iter().map(|name| (likeness(name), name)))
        .filter(|&(likeness, _)| likeness >= 0.6)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map_or_else(String::new, |(_, name)| format!(" (did you mean `{name}`?)"))
}

/// With a capital as its first letter.
pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// A user's text, cut to fit in a one-line message.
pub fn shorten(text: &str) -> String {
    cut(text, 60)
}

/// At most `most` characters of `text`, on one line.
pub fn cut(text: &str, most: usize) -> String {
    let shown = text.chars().take(most).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(most).map(|_| '…')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_is_forgiven() {
        assert_eq!(position(" Max Speed", ["count", "max_speed"]), Some(1));
        assert_eq!(position("MaxSpeed", ["max_speed"]), Some(0));
        assert_eq!(position("behavior", ["behaviour"]), Some(0));
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        let known = ["count", "flock.radius"];
        assert!(suggestion("cuont", known).contains("`count`"));
        assert!(suggestion("radius", known).contains("`flock.radius`"));
        assert!(suggestion("rush", ["default", "rush-hour"]).contains("`rush-hour`"));
        assert_eq!(suggestion("gravity", known), "");
    }
}
