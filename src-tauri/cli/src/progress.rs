//! A sync's progress in words, for a terminal and for an MCP client alike.

use alpha_app::{Progress, Stage};

pub(crate) fn describe(progress: &Progress) -> String {
    let stage = match progress.stage {
        Stage::Waiting => "Waiting for another sync to finish",
        Stage::Connecting => "Connecting to the origin",
        Stage::Comparing => "Comparing",
        Stage::Receiving => "Receiving",
        Stage::Saving => "Saving",
    };
    match (progress.done, progress.total) {
        (done, Some(total)) => format!("{stage}: {done} of {total} pages"),
        (0, None) => stage.to_owned(),
        (done, None) => format!("{stage}: {done} pages"),
    }
}
