//! The per-user copy of the sidecar that clients start. The bundled one moves, as an AppImage's does
//! at each launch.

use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use alpha_base::files::drafts::{self, DraftFolder};
use alpha_base::files::{self, FileError, IoContext};

use crate::Machine;

/// Directly under the home folder: it has no space in it, and a Store build does not redirect it.
pub(crate) const FOLDER: [&str; 2] = [".alpha-desk", "bin"];
/// One program, which goes by the name that it is started under.
const NAMES: [&str; 3] = ["alpha-lab-mcp", "alpha-lab", "alpha-mcp"];
const SET_ASIDE: &str = ".old-";

pub struct Sidecar {
    pub(crate) machine: Machine,
    pub folder: PathBuf,
}

impl Sidecar {
    pub(crate) fn of(machine: &Machine) -> Self {
        Self { folder: machine.home.join(PathBuf::from_iter(FOLDER)), machine: machine.clone() }
    }

    pub fn program(&self) -> PathBuf {
        self.named("alpha-mcp")
    }

    pub fn is_copy_of(&self, bundled: &Path) -> bool {
        let is_same = |copy: &Path| {
            Ok::<_, io::Error>(
                copy.metadata()?.len() == bundled.metadata()?.len()
                    && fs::read(copy)? == fs::read(bundled)?,
            )
        };
        is_same(&self.program()).unwrap_or(false)
    }

    /// Sidecars that are running go on with the old one.
    pub fn install(&self, bundled: &Path) -> Result<(), FileError> {
        if !self.is_copy_of(bundled) {
            let mut source = File::open(bundled).doing("read", bundled)?;
            files::create_parent(&self.program())?;
            let mut copy = || {
                let scratch = DraftFolder::new_in(&self.folder)?;
                let draft = scratch.path().join("program");
                // Only the bytes are copied, and so not macOS's quarantine mark.
                let mut file = File::create_new(&draft)?;
                io::copy(&mut source, &mut file)?;
                file.set_permissions(source.metadata()?.permissions())?;
                file.sync_all()?;
                // A program that is open for writing cannot be started.
                drop(file);
                NAMES.iter().try_for_each(|name| self.put(&draft, &self.named(name)))
            };
            copy().doing("write", &self.program())?;
        }
        self.sweep();
        Ok(())
    }

    /// Windows keeps one that is running, under another name, until the next install.
    pub fn uninstall(&self) -> Result<(), FileError> {
        for file in NAMES.map(|name| self.named(name)) {
            self.set_aside(&file).doing("remove", &file)?;
        }
        self.sweep();
        self.folder.ancestors().take(FOLDER.len()).for_each(|folder| drop(fs::remove_dir(folder)));
        Ok(())
    }

    fn put(&self, program: &Path, place: &Path) -> io::Result<()> {
        let link = program.with_file_name("link");
        fs::hard_link(program, &link)?;
        // Windows can rename a running program, but not replace it.
        if cfg!(windows) {
            self.set_aside(place)?;
        }
        files::rename(&link, place)
    }

    fn set_aside(&self, file: &Path) -> io::Result<()> {
        let old_copy = self.folder.join(format!(
            "{SET_ASIDE}{}-{}",
            jiff::Timestamp::now().as_nanosecond(),
            file.file_name().unwrap_or_default().display()
        ));
        if file.exists() { files::rename(file, &old_copy) } else { Ok(()) }
    }

    fn sweep(&self) {
        drafts::sweep(&self.folder);
        let files = self.folder.read_dir().into_iter().flatten().flatten();
        for old in files.filter(|file| file.file_name().to_string_lossy().starts_with(SET_ASIDE)) {
            let _ = fs::remove_file(old.path());
        }
    }

    fn named(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension(EXE_EXTENSION)
    }
}
