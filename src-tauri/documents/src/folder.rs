//! Which folder holds a row's documents. Whatever the database says, it is inside the root.

use std::path::{Path, PathBuf};

use alpha_base::files::IoContext;
use alpha_base::settings::DocumentSettings;

use crate::{DocumentError, Result, name};

/// What the database says about a row.
#[derive(Debug, Clone, Copy)]
pub struct Owner<'a> {
    /// A Windows path, or blank.
    pub data_set: &'a str,
    pub group: &'a str,
    pub name: &'a str,
}

/// It need not exist yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folder {
    root: PathBuf,
    path: PathBuf,
}

impl Folder {
    pub fn of(owner: Owner, settings: &DocumentSettings) -> Self {
        let mut below: Vec<_> = parts(owner.data_set).collect();
        let shared = parts(&settings.datasets_prefix).zip(&below);
        let shared = shared.take_while(|(a, b)| a.to_lowercase() == b.to_lowercase()).count();
        below.drain(..shared);
        below.pop_if(|last| last.eq_ignore_ascii_case("DataSet"));

        // Cleaning leaves nothing of `..`, and takes the colon from a drive.
        let mut below: Vec<_> = below.into_iter().filter_map(name::cleaned).collect();
        let or_unknown = |text| name::cleaned(text).unwrap_or_else(|| "unknown".into());
        if below.is_empty() {
            below.push(or_unknown(owner.group));
        }
        if owner.data_set.trim().is_empty() {
            below.push(or_unknown(owner.name));
        }
        let path = settings.root.join(PathBuf::from_iter(below)).join("Materials");
        Self { root: settings.root.clone(), path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn subfolder(&self, name: &str) -> Self {
        Self { root: self.root.clone(), path: self.path.join(name) }
    }

    /// Creates the folder, unless a link would put it outside the root.
    pub fn create(&self) -> Result<()> {
        std::fs::create_dir_all(&self.root).doing("create", &self.root)?;
        self.require_inside(
            self.path.ancestors().find(|path| path.exists()).unwrap_or(&self.root),
        )?;
        Ok(std::fs::create_dir_all(&self.path).doing("create", &self.path)?)
    }

    /// Fails if a link leads from `path` out of the root.
    pub fn require_inside(&self, path: &Path) -> Result<()> {
        let real = |path: &Path| path.canonicalize().doing("find", path);
        match real(path)?.starts_with(real(&self.root)?) {
            true => Ok(()),
            false => Err(DocumentError::OutsideRoot(path.into())),
        }
    }
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.trim().split(['\\', '/']).filter(|part| !part.is_empty() && *part != ".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_data_set_maps_to_a_folder_under_the_root() {
        let settings = DocumentSettings::under("/root".into());
        for (data_set, group, expected) in [
            (r"Z:\DataSets\Crypto\Acme\ABC - Fund\DataSet", "Acme", "Crypto/Acme/ABC - Fund"),
            (" z:/datasets/Crypto//ABC/dataset/ ", "Acme", "Crypto/ABC"),
            (r"Z:\DataSets\DataSet", "Acme", "Acme"),
            (r"Z:\Other\ABC", "Acme", "Other/ABC"),
            (" ", "Acme", "Acme/ABC"),
            ("", "", "unknown/ABC"),
            ("", "../A/B", "_A_B/ABC"),
            (r"Z:\DataSets\..\..\etc\.. \x", "Acme", "etc/x"),
            (r"D:\Elsewhere\DataSet", "Acme", "D_/Elsewhere"),
            (r"\\server\share\CON", "Acme", "server/share/_CON"),
            ("/etc/cron.d", "Acme", "etc/cron.d"),
        ] {
            let folder = Folder::of(Owner { data_set, group, name: "ABC" }, &settings);
            assert_eq!(folder.path(), Path::new("/root").join(expected).join("Materials"));
        }
    }
}
