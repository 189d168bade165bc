//! Appending lines to a cell. The script does the same in SQL, and the two must agree.

use alpha_replica::read::Value;

/// What is trimmed from the end of the old text before lines are added.
pub(crate) const TRAILING_SPACE: [u8; 4] = [b'\t', b'\n', b'\r', b' '];

/// Whether `cell` has `lines` as a run of whole lines, ignoring carriage returns.
pub(crate) fn contains(cell: &Value, lines: &Value) -> bool {
    position(&cell.bytes(), &lines.bytes()).is_some()
}

/// `cell` with `lines` at its end, unless it has them already.
pub(crate) fn append(cell: &Value, lines: &Value) -> Value {
    if contains(cell, lines) {
        return cell.clone();
    }
    let mut text = trimmed(cell.bytes().into_owned());
    if !text.is_empty() {
        text.push(b'\n');
    }
    text.extend_from_slice(&lines.bytes());
    Value::text_from_bytes(text)
}

/// The lines whose appending turns `before` into `after`, if there are any.
pub(crate) fn added(before: &Value, after: &Value) -> Option<Value> {
    let (old, new) = (trimmed(before.bytes().into_owned()), after.bytes());
    let rest = new.strip_prefix(&old[..])?;
    let lines = if old.is_empty() { rest } else { rest.strip_prefix(b"\n")? };
    Some(Value::text_from_bytes(lines.into())).filter(|lines| append(before, lines).same_as(after))
}

/// `cell` without the first run of `lines`.
pub(crate) fn remove(cell: &Value, lines: &Value) -> Value {
    let (text, lines) = (cell.bytes(), lines.bytes());
    let Some(first) = position(&text, &lines) else { return cell.clone() };
    let mut kept: Vec<_> = split(&text).collect();
    kept.drain(first..first + split(&lines).count());
    Value::text_from_bytes(trimmed(kept.join(&b'\n')))
}

/// The index of the line at which `lines` starts.
fn position(text: &[u8], lines: &[u8]) -> Option<usize> {
    let framed = |text: &[u8]| -> Vec<u8> {
        b"\n".iter().chain(text).chain(b"\n").copied().filter(|&byte| byte != b'\r').collect()
    };
    let text = framed(text);
    let start = memchr::memmem::find(&text, &framed(lines))?;
    Some(split(&text[..start]).count() - 1)
}

fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

fn trimmed(mut text: Vec<u8>) -> Vec<u8> {
    while text.pop_if(|byte| TRAILING_SPACE.contains(byte)).is_some() {}
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_added_unless_they_are_there_whole() {
        for (cell, lines, expected) in [
            ("", "new", "new"),
            (" \n", "new", "new"),
            ("old \r\n", "new", "old\nnew"),
            ("not closed", "closed", "not closed\nclosed"),
            ("a\r\nb\r\nc", "a\nb", "a\r\nb\r\nc"),
            ("a\nb\nc", "c", "a\nb\nc"),
            ("a\nb", "b\nc", "a\nb\nb\nc"),
        ] {
            assert_eq!(append(&cell.into(), &lines.into()), expected.into());
        }
    }

    #[test]
    fn removing_lines_keeps_the_others() {
        for (cell, lines, expected) in [
            ("a\r\nb\r\nc", "b", "a\r\nc"),
            ("a\nb\nc", "b\nc", "a"),
            ("a", "a", ""),
            ("a", "b", "a"),
        ] {
            assert_eq!(remove(&cell.into(), &lines.into()), expected.into());
        }
    }
}
