//! A sample home: 60 real funds with gaps, an assistant's proposals to fill some of them, and
//! synthetic research.

mod origin;
#[cfg(test)]
mod tests;
mod tour;

use std::path::{Path, PathBuf};

use alpha_base::Problem;
use alpha_base::files::{self, IoContext};
use alpha_base::settings::{Environment, Folders, Key, Locations, Settings};
use alpha_funds::FundUpdate;
use alpha_replica::Cancel;
use alpha_review::SyncRequest;
use include_dir::{Dir, include_dir};
use serde::Serialize;
pub use tour::TourStep;

use crate::Desk;

/// Laid out as the documents' root is.
static DOCUMENTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample/documents");

const CLIENT: &str = "Sample assistant";
const MARKER: &str = "SAMPLE.txt";
/// These two are written last, in the sample that the setup makes.
const HAS_PROPOSALS: &str = ".whole";
const HAS_RESEARCH: &str = ".with-research";
const ABOUT: &str = "This is a sample home of Alpha Desk. The funds are real; their gaps, the notes, \
                     the documents, the proposed edits, the prices and the research runs are invented.\n";

#[derive(Debug, Serialize)]
pub struct SampleHome {
    pub home: PathBuf,
    pub origin: PathBuf,
    pub funds: usize,
    pub proposed: u32,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum DemoError {
    #[error("{} already holds files, and was left untouched", .0.display())]
    #[diagnostic(code(folder_in_use), severity(Warning), help("Name a new or empty folder"))]
    InUse(PathBuf),

    #[error("{} is not a sample home", .0.display())]
    #[diagnostic(code(not_a_sample), severity(Warning), help("Make one with `alpha-mcp demo`"))]
    NotASample(PathBuf),
}

/// Makes a synced home in a new or empty folder. The proposals go through the real rules.
pub fn create(folder: &Path) -> Result<SampleHome, Problem> {
    let sample = with_proposals(folder)?;
    add_research(folder).map(|()| sample)
}

fn with_proposals(folder: &Path) -> Result<SampleHome, Problem> {
    let (desk, sample) = build(folder)?;
    for proposal in proposals() {
        desk.funds().update(CLIENT, proposal)?;
    }
    colleague_edits(folder)?;
    sync(&desk)?;
    Ok(SampleHome { proposed: desk.review().edits().counts()?.proposed, ..sample })
}

pub fn create_without_proposals(folder: &Path) -> Result<SampleHome, Problem> {
    Ok(build(folder)?.1)
}

/// Adds a synthetic replay to a sample home, and the synthetic prices with a local run on them.
pub fn add_research(folder: &Path) -> Result<(), Problem> {
    if !folder.join(MARKER).exists() {
        return Err(DemoError::NotASample(folder.into()).into());
    }
    let settings = Settings::load(&Locations::home(folder), &Environment::default())?;
    let desk = Desk::with(settings);
    alpha_research::sample::local_run(desk.lab())?;
    alpha_research::sample::run(desk.lab())?;
    Ok(())
}

pub fn proposals() -> Vec<FundUpdate> {
    serde_json::from_str(include_str!("../../sample/proposals.json"))
        .expect("valid sample proposals")
}

/// The settings that point a home at a sample in its data folder, which is made if need be.
pub(crate) fn within(folders: &Folders) -> Result<[(Key, String); 3], Problem> {
    let home = folder_in(folders);
    // One that was cut short is made again.
    let whole = home.join(HAS_PROPOSALS);
    if !whole.exists() {
        if home.join(MARKER).exists() {
            std::fs::remove_dir_all(&home).doing("remove", &home)?;
        }
        with_proposals(&home)?;
        files::write_atomically(&whole, "")?;
    }
    let researched = home.join(HAS_RESEARCH);
    if !researched.exists() {
        add_research(&home)?;
        files::write_atomically(&researched, "")?;
    }
    Ok(settings_for(&home))
}

fn settings_for(home: &Path) -> [(Key, String); 3] {
    let places = [
        (Key::DbOrigin, origin_in(home)),
        (Key::DbLocal, home.join("Global.db")),
        (Key::MaterialsRoot, home.join("Materials")),
    ];
    places.map(|(key, path)| (key, path.to_string_lossy().into()))
}

/// The sample in the data folder, while its research takes the place of the person's own. One that
/// an earlier release made has none, and hides nothing that the person has done meanwhile.
pub(crate) fn research_in_use(settings: &Settings) -> Option<PathBuf> {
    Some(folder_in(&settings.folders)).filter(|home| {
        settings.replica.starts_with(home)
            && home.join(HAS_RESEARCH).exists()
            && is_sample(settings)
    })
}

pub(crate) fn folder_in(folders: &Folders) -> PathBuf {
    folders.data.join("sample")
}

/// A home stops being a sample when its settings name another origin.
pub(crate) fn is_sample(settings: &Settings) -> bool {
    let home = settings.replica.with_file_name("");
    let is_ours = |origin: &String| files::is_same(origin.as_ref(), &origin_in(&home));
    home.join(MARKER).exists() && settings.sync.origin.as_ref().is_some_and(is_ours)
}

/// Plays a colleague who fills a gap at the origin, which puts one sample proposal in conflict. They
/// also mistype a few values, for Data health to find.
pub fn colleague_edits(folder: &Path) -> Result<(), Problem> {
    if !folder.join(MARKER).exists() {
        return Err(DemoError::NotASample(folder.into()).into());
    }
    Ok(origin::colleague_edits(&origin_in(folder))?)
}

fn build(folder: &Path) -> Result<(Desk, SampleHome), Problem> {
    let home = std::path::absolute(folder).doing("find", folder)?;
    if home.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(DemoError::InUse(home).into());
    }
    // It comes first, and with no draft, so that whatever a kill leaves is known for a sample.
    let marker = home.join(MARKER);
    files::create_parent(&marker)?;
    std::fs::write(&marker, ABOUT).doing("write", &marker)?;
    let origin = origin_in(&home);
    files::create_parent(&origin)?;
    let funds = origin::create(&origin)?;

    // The user's variables could name their real replica, which this must not touch.
    let nothing = Environment { working_dir: home.clone(), ..Environment::default() };
    let locations = Locations::home(&home);
    let folders = Folders::locate(&locations, &nothing)?;
    folders.save_setting(Key::DbOrigin, &origin.to_string_lossy())?;
    let desk = Desk::with(Settings::load(&locations, &nothing)?);
    let root = &desk.settings().documents.root;
    DOCUMENTS.extract(root).doing("write", root)?;
    sync(&desk)?;
    Ok((desk, SampleHome { home, origin, funds, proposed: 0 }))
}

fn sync(desk: &Desk) -> alpha_review::Result<()> {
    desk.review().syncing().sync(SyncRequest::default(), &|_| {}, &Cancel::default()).map(drop)
}

fn origin_in(home: &Path) -> PathBuf {
    home.join("origin").join("Global.db")
}
