//! The fuzzer's way in to the record's entries.

use alpha_record::{Entry, EntryId, HomeId};

use super::Message;

/// Reads an entry, and gives the kind and body that this home would write for it. The error says
/// why the entry is skipped.
pub fn fuzz_entry(kind: &str, body: &str) -> Result<(String, String), String> {
    let (id, home) = (EntryId::random(), HomeId::random());
    let entry = Entry { id, home, kind: kind.into(), body: body.into() };
    Message::of(&entry).map(|message| message.kind_and_body())
}
