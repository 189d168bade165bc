//! Gathers new proposals and conflicts, so that 300 of them are one notification.

use std::time::{Duration, Instant};

use alpha_review::EditCounts;

use crate::tray_summary::count;

const QUIET: Duration = Duration::from_secs(20);
const LONGEST: Duration = Duration::from_mins(10);
/// An assistant that works for an hour does not notify at each of its pauses.
const REST: Duration = Duration::from_mins(5);

#[derive(Default)]
pub struct News {
    /// Proposals and conflicts, as last seen and as yet untold.
    seen: Option<[u32; 2]>,
    untold: [u32; 2],
    /// When the first and the latest of the untold came.
    came: Option<(Instant, Instant)>,
    told_at: Option<Instant>,
}

impl News {
    /// Returns what to say now. A person who is watching the window needs no telling.
    pub fn notification_due(
        &mut self,
        edits: &EditCounts,
        is_watched: bool,
        now: Instant,
    ) -> Option<String> {
        let counts = [edits.proposed, edits.conflict];
        let before = self.seen.replace(counts).unwrap_or(counts);
        let more = [0, 1].map(|kind| counts[kind].saturating_sub(before[kind]));
        self.untold = [0, 1].map(|kind| {
            if is_watched { 0 } else { counts[kind].min(self.untold[kind] + more[kind]) }
        });
        self.came = match self.came {
            _ if self.untold == [0; 2] => None,
            came if more != [0; 2] => Some((came.map_or(now, |(first, _)| first), now)),
            came => came,
        };
        let (first, latest) = self.came?;
        let has_settled = now - latest >= QUIET || now - first >= LONGEST;
        if !has_settled || self.told_at.is_some_and(|at| now - at < REST) {
            return None;
        }
        (self.came, self.told_at) = (None, Some(now));
        let kinds =
            std::mem::take(&mut self.untold).into_iter().zip(["new proposal", "new conflict"]);
        let parts: Vec<_> = kinds
            .filter(|(number, _)| *number > 0)
            .map(|(number, noun)| count(number.into(), noun))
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
}
