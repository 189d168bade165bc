//! Gathers new proposals, conflicts and offers, so that 300 of them are one notification.

use std::time::{Duration, Instant};

use alpha_base::words::count;
use alpha_review::EditCounts;

const QUIET: Duration = Duration::from_secs(20);
const LONGEST: Duration = Duration::from_mins(10);
/// An assistant that works for an hour does not notify at each of its pauses.
const REST: Duration = Duration::from_mins(5);

#[derive(Default)]
pub struct News {
    /// Proposals, conflicts and offered edits, as last seen and as yet untold.
    seen: Option<[u32; 3]>,
    untold: [u32; 3],
    /// When the first and the latest of the untold came.
    came: Option<(Instant, Instant)>,
    told_at: Option<Instant>,
}

impl News {
    /// Returns what to say now. A person who is watching the window needs no telling.
    pub fn notification_due(
        &mut self,
        edits: &EditCounts,
        offered_to_me: u32,
        is_watched: bool,
        now: Instant,
    ) -> Option<String> {
        let counts = [edits.proposed, edits.conflict, offered_to_me];
        // A colleague is waiting, so an offer from before this launch is news too.
        let before = self.seen.replace(counts).unwrap_or([edits.proposed, edits.conflict, 0]);
        let more = [0, 1, 2].map(|kind| counts[kind].saturating_sub(before[kind]));
        self.untold = [0, 1, 2].map(|kind| {
            if is_watched { 0 } else { counts[kind].min(self.untold[kind] + more[kind]) }
        });
        self.came = match self.came {
            _ if self.untold == [0; 3] => None,
            came if more != [0; 3] => Some((came.map_or(now, |(first, _)| first), now)),
            came => came,
        };
        let (first, latest) = self.came?;
        let has_settled = now - latest >= QUIET || now - first >= LONGEST;
        if !has_settled || self.told_at.is_some_and(|at| now - at < REST) {
            return None;
        }
        (self.came, self.told_at) = (None, Some(now));
        let nouns = [("new proposal", ""), ("new conflict", ""), ("edit", " offered to you")];
        let parts: Vec<_> = (std::mem::take(&mut self.untold).into_iter().zip(nouns))
            .filter(|(number, _)| *number > 0)
            .map(|(number, (noun, rest))| count(number, noun) + rest)
            .collect();
        Some(parts.join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_of_edits_is_told_once_it_pauses_and_not_while_a_person_watches() {
        let (mut news, start) = (News::default(), Instant::now());
        let mut due = |second, proposed, conflict, is_watched| {
            news.notification_due(
                &EditCounts { proposed, conflict, ..EditCounts::default() },
                0,
                is_watched,
                start + Duration::from_secs(second),
            )
        };
        assert!((0..=300).all(|second| due(second, 7 + second as u32, 0, false).is_none()));
        assert_eq!(due(320, 307, 0, false).unwrap(), "300 new proposals");
        assert_eq!([due(330, 308, 1, false), due(400, 308, 1, false)], [None, None]);
        assert_eq!(due(620, 308, 1, false).unwrap(), "1 new proposal and 1 new conflict");
        assert_eq!([due(1000, 400, 1, true), due(2000, 400, 1, false)], [None, None]);
    }

    #[test]
    fn an_offer_that_waited_before_the_launch_is_told_once() {
        let (mut news, start) = (News::default(), Instant::now());
        let edits = EditCounts { proposed: 9, ..EditCounts::default() };
        let told = [0, 20, 2000].map(|second| {
            news.notification_due(&edits, 2, false, start + Duration::from_secs(second))
        });
        assert_eq!(told, [None, Some("2 edits offered to you".into()), None]);
    }
}
