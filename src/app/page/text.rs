//! Reads the page's text as a file is read, so that a byte-order mark or a pasted space does no harm.

use wasm_bindgen::JsError;

use crate::lab::scenario::{Request, Scenario};
use crate::text::files;

const NAME: &str = "the page's text.toml";

pub fn parse(text: &str) -> Result<Scenario, JsError> {
    files::add(NAME, text.as_bytes());
    let loaded = Scenario::load(&Request { what: NAME.into(), ..Request::default() });
    loaded.map_err(|error| JsError::new(&without_name(&error.to_string())))
}

/// A message then begins with its line, if it has one.
pub fn without_name(message: &str) -> String {
    let message = message.replace(&format!(" in {NAME}"), "");
    message.replace(&format!("{NAME}, line"), "Line").replace(&format!("{NAME}: "), "")
}
