//! URIs that a client leaves partly unescaped, as Helix does with `[`.
//!
//! `lsp-types` refuses them, and a client may know a document only by its own spelling. So inside the server such a URI
//! is wrapped in a valid one, and each message has it unwrapped as it is written.

use std::borrow::Cow;

use lsp_types::Uri;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

/// How a wrapped URI starts in JSON.
const OPENING: &str = "\"pointee-loose:";
const SCHEME: &str = OPENING.split_at(1).1;

pub(crate) fn wrap(uri: &mut Value) {
    if let Some(text) = uri.as_str().filter(|text| text.parse::<Uri>().is_err() || text.starts_with(SCHEME)) {
        *uri = format!("{SCHEME}{}", utf8_percent_encode(text, NON_ALPHANUMERIC)).into();
    }
}

/// Wraps each member `uri`, at any depth.
pub(crate) fn wrap_all(value: &mut Value) {
    match value {
        Value::Array(elements) => elements.iter_mut().for_each(wrap_all),
        Value::Object(members) => {
            members.iter_mut().for_each(|(key, member)| if key == "uri" { wrap(member) } else { wrap_all(member) });
        }
        _ => {}
    }
}

/// The URI as the client spelled it.
pub(crate) fn unwrap(uri: &str) -> Cow<'_, str> {
    uri.strip_prefix(SCHEME).map_or(uri.into(), |escaped| percent_decode_str(escaped).decode_utf8_lossy())
}

pub(crate) fn unwrap_all(json: &str) -> Cow<'_, str> {
    if !json.contains(OPENING) {
        return json.into();
    }
    let mut parts = json.split(OPENING);
    let mut unwrapped = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        // After a backslash the quote is inside a string, which may be the user's text.
        match part.split_once('"').filter(|(escaped, _)| !unwrapped.ends_with('\\') && !escaped.contains('\\')) {
            Some((escaped, rest)) => {
                unwrapped.extend([&Value::from(percent_decode_str(escaped).decode_utf8_lossy()).to_string(), rest]);
            }
            None => unwrapped.extend([OPENING, part]),
        }
    }
    unwrapped.into()
}
