//! Numbers, written for people.

/// With commas between the thousands.
pub fn grouped(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

/// A non-negative number, to two or three significant figures.
pub fn rounded(size: f32) -> String {
    match size {
        ..0.005 => "0".into(),
        ..0.995 => format!("{size:.2}"),
        ..9.95 => format!("{size:.1}"),
        _ => grouped(size.round() as u64),
    }
}

/// Such as "1 step" or "2,000 steps".
pub fn counted(count: impl Into<u64>, thing: &str) -> String {
    match count.into() {
        1 => format!("1 {thing}"),
        count => format!("{} {thing}s", grouped(count)),
    }
}
