//! Values as people type them.

use toml::Value;

/// The word for a number that follows others.
pub const AUTO: &str = "auto";

/// A value as it would be typed after `--set KEY=`: with no quotes, spaces or needless `.0`.
pub fn as_typed(value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Float(number) => number.to_string(),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(as_typed)).join(","))
        }
        other => other.to_string(),
    }
}

/// Reads a value as typed on a command line: TOML if it parses, else a bare word.
pub fn parse_value(text: &str) -> Value {
    let text = text.trim();
    let number = || text.parse().map(Value::Float).ok();
    text.parse().ok().or_else(number).unwrap_or_else(|| text.into())
}

/// A number in any form that can only be meant as one: `3`, `3.0` or `"3"`.
pub fn number(value: &Value) -> Option<f64> {
    let unquoted = |value: &Value| value.as_float().or(value.as_integer().map(|n| n as f64));
    // Adding 0 turns −0 into 0, which would otherwise pass for a size and then flip a quotient.
    unquoted(value).or_else(|| unquoted(&parse_value(value.as_str()?))).map(|number| number + 0.0)
}

/// `true` or `false`, or one of the other ways in which people write them.
pub fn truth(value: &Value) -> Option<bool> {
    let written =
        value.as_str().map_or_else(|| value.to_string(), |word| word.trim().to_lowercase());
    match written.as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}
