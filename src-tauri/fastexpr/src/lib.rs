//! Fast Expression, the language of trading signals: parsing, checking and identifying. No I/O.
//!
//! No grammar is published, and a false rejection loses a valid idea. So only what the platform is
//! known to refuse is an error, and all that is merely doubtful is a warning.

mod catalogue;
mod check;
mod finding;
mod identity;
mod lexer;
mod parser;
mod signature;
pub mod syntax;
mod template;

pub use catalogue::{Catalogue, FieldType, Fields, Operators};
pub use check::{check, parse};
pub use finding::{Finding, Severity, Span, Topic, nearest};
pub use identity::{IDENTITY_VERSION, canonical};
pub use parser::{MAX_BYTES, MAX_DEPTH};
pub use template::Template;

/// Whether the text is made of the language's tokens, in whatever order.
pub fn tokenises(text: &str) -> bool {
    text.len() <= MAX_BYTES && lexer::tokens(text).is_ok()
}
