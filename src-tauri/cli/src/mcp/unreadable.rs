//! The answer to a request that is not JSON, as when it holds `NaN`, `1e999` or half an emoji.

use rmcp::ErrorData;
use rmcp::model::{RequestId, ServerJsonRpcMessage};
use serde::Deserialize;
use serde_json::Value;

const HINT: &str = r"Send it again without NaN, Infinity, a number as large as 1e999, or half of a surrogate pair such as \ud83d";

/// `None` for a line that is JSON, or that has no ID to answer to.
pub(super) fn refusal(line: &[u8]) -> Option<ServerJsonRpcMessage> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let fault = serde_json::from_slice::<Value>(line).err()?;
    let message =
        format!("The request is not valid JSON, so nothing was done: {fault}\n\nhint: {HINT}");
    Some(ServerJsonRpcMessage::error(ErrorData::parse_error(message, None), Some(id_in(line)?)))
}

/// The outermost object's `id`, which some clients put after the part that no parser gets past.
fn id_in(line: &[u8]) -> Option<RequestId> {
    let (mut depth, mut is_in_text, mut bytes) = (0_usize, false, line.iter().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (byte, is_in_text) {
            (b'\\', true) => _ = bytes.next(),
            (b'"', true) => is_in_text = false,
            (b'"', false) => {
                let after_key = line[at..].strip_prefix(br#""id""#).filter(|_| depth == 1);
                if let Some([b':', value @ ..]) = after_key.map(<[u8]>::trim_ascii_start) {
                    return RequestId::deserialize(&mut serde_json::Deserializer::from_slice(
                        value,
                    ))
                    .ok();
                }
                is_in_text = true;
            }
            (b'{' | b'[', false) => depth += 1,
            (b'}' | b']', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_requests_own_id_is_answered_to() {
        for (line, expected) in [
            (r#"{"id": 1, "params": NaN}"#, json!(1)),
            (r#"{"params": {"id": 2, "a": ["\"}]\ud83d"]}, "b": "id", "id" : "x"}"#, json!("x")),
            (r#"{"params": {"id": 2, "a": 1e999}}"#, Value::Null),
            (r#"{"id": 1, "params": {}}"#, Value::Null),
            ("}} not JSON", Value::Null),
        ] {
            assert_eq!(json!(refusal(line.as_bytes()))["id"], expected, "{line}");
        }
    }
}
