//! The built-in sync: from the origin, held still, into the replica.

use alpha_base::settings::SyncSettings;

use super::args::Args;
use super::hashes::PageHashes;
use super::origin::{Address, OriginReader};
use super::pages::copies_changed_pages_only;
use super::receiver::{PageSink, Receiver};
use super::run::{Outcome, Run, Stage};
use super::target::{Draft, Found, Target};
use super::{SyncError, SyncOptions};

pub(super) fn sync(
    origin: &Address,
    target: &Target,
    settings: &SyncSettings,
    options: SyncOptions,
    run: &Run,
) -> Result<Outcome, SyncError> {
    let args = Args::parse(&settings.args)?;
    if !args.others.is_empty() {
        run.warn(format!(
            "The built-in sync uses only --port and --protocol from ALPHA_MCP_SYNC_ARGS, and \
             ignored {}",
            args.others.join(" ")
        ));
    }

    // The replica comes first: any reading of it then holds up no writer at the origin.
    let found = target.inspect(options.full)?;
    let reader = origin.open_reader(settings, &args, run)?;
    let layout = reader.layout();
    run.log(format!("the origin has {} pages of {} bytes", layout.pages, layout.page_size));

    // A table needs a page besides the first. An origin without one is most likely an accident.
    let has_tables = matches!(&found, Found::Database(_, hashes) if hashes.layout().pages > 1);
    if layout.pages == 0 || (layout.pages == 1 && has_tables && !options.new_origin) {
        return Err(SyncError::OriginEmpty(origin.to_string()));
    }

    match found {
        Found::Database(mut live, held)
            if held.layout().page_size == layout.page_size && copies_changed_pages_only() =>
        {
            let (hashes, outcome) = transfer(reader, held, &mut *live, run)?;
            live.commit(&hashes)?;
            Ok(outcome)
        }
        old => {
            let draft = Draft::new(target);
            let mut writer = draft.writer()?;
            let nothing = PageHashes::new(target.digest, layout.page_size);
            let (hashes, outcome) = transfer(reader, nothing, &mut writer, run)?;
            writer.finish()?;
            draft.open().map_err(|error| {
                SyncError::known_at_origin(origin, &error.to_string()).unwrap_or(error.into())
            })?;
            draft.install(old, &hashes)?;
            Ok(outcome)
        }
    }
}

fn transfer(
    reader: Box<dyn OriginReader + '_>,
    held: PageHashes,
    sink: &mut dyn PageSink,
    run: &Run,
) -> Result<(PageHashes, Outcome), SyncError> {
    let layout = reader.layout();
    let mut receiver = Receiver::new(layout, held, sink);
    let traffic = reader.send(&mut receiver, run)?;
    let pages_updated = receiver.updated();
    let hashes = receiver.finish()?;
    run.log(format!("page updates: {pages_updated}"));
    run.enter(Stage::Saving)?;
    Ok((hashes, Outcome { bytes: layout.bytes(), pages_updated, traffic: Some(traffic) }))
}
