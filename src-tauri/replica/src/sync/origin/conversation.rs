//! The replica's side of the conversation with the stock `sqlite3_rsync`, over any stream.

use alpha_base::process::printable;

use super::offer::Offer;
use super::wire::{Break, Message, Stream, Wire};
use crate::sync::pages::Layout;
use crate::sync::receiver::Receiver;
use crate::sync::run::{Run, Stage};

const NEWEST_VERSION: u8 = 2;
const REPLICA_BEGIN: u8 = 0x61;
const REPLICA_END: u8 = 0x63;

/// What the origin's greeting settles.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub version: u8,
    pub layout: Layout,
}

impl<S: Stream> Wire<S> {
    pub(super) fn greet(&mut self, run: &Run) -> Result<Terms, Break> {
        if let Some(text) = self.leading_text()? {
            return Err(Break::Text(text));
        }
        let mut terms = self.terms(run)?;
        if terms.version > NEWEST_VERSION {
            self.send(vec![REPLICA_BEGIN, NEWEST_VERSION]);
            terms = self.terms(run)?;
        }
        if terms.version > NEWEST_VERSION {
            return Err(Break::Unexpected(format!("version {} of the protocol", terms.version)));
        }
        Ok(terms)
    }

    /// Offers the hashes that the receiver holds, and gives it the pages that come back.
    pub(super) fn receive(
        &mut self,
        Terms { version, layout }: Terms,
        to: &mut Receiver,
        run: &Run,
    ) -> Result<(), Break> {
        let lock_pages = u32::from(layout.pages >= layout.lock_page());
        let total = to.held().is_empty().then_some(layout.pages - lock_pages);
        let (mut offer, mut received) = (Offer::new(), 0);
        run.enter(if total.is_some() { Stage::Receiving } else { Stage::Comparing })?;
        self.send(offer.first_round(to.held(), layout.pages, version));
        let pages = loop {
            let comparing = received == 0;
            match self.next()? {
                Message::Detail { first, length } if comparing => offer.detail(first, length)?,
                Message::Ready if comparing => self.send(offer.next_round(to.held())?),
                Message::Page { number, content } if !offer.is_unanswered() => {
                    to.accept(number, content)?;
                    received += 1;
                    run.advance(Stage::Receiving, received, total)?;
                }
                Message::Commit { pages } if !offer.is_unanswered() => break pages,
                other => log_note_or_fail(other, run)?,
            }
        };
        if pages != layout.pages {
            return Err(Break::Unexpected(format!(
                "a count of {pages} pages after {}",
                layout.pages
            )));
        }
        run.log(format!("pages received: {received}"));
        self.end(run)
    }

    fn terms(&mut self, run: &Run) -> Result<Terms, Break> {
        loop {
            match self.next()? {
                Message::Begin { version, layout } => return Ok(Terms { version, layout }),
                other => log_note_or_fail(other, run)?,
            }
        }
    }

    /// The origin exits with 0 even after a failure, so only its END says that all went well.
    fn end(&mut self, run: &Run) -> Result<(), Break> {
        loop {
            match self.next()? {
                Message::End => break,
                other => log_note_or_fail(other, run)?,
            }
        }
        self.send(vec![REPLICA_END]);
        Ok(())
    }
}

/// Deals with a message that was not the awaited one. Only a note lets the conversation go on.
fn log_note_or_fail(message: Message, run: &Run) -> Result<(), Break> {
    let Message::Note(text) = message else { return Err(Break::Unexpected(message.out_of_turn())) };
    run.log(printable(&text));
    Ok(())
}
