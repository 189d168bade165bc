#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod faults;
mod findings;
mod formats;
mod further;
mod layouts;
mod spellings;
mod store;
mod synthetic;
mod versions;

use std::fs;
use std::path::PathBuf;

use alpha_base::Problem;
use alpha_base::cancel::Cancel;
use alpha_prices::{Choices, HoldOut, Import, Prices, Saved, Source};
use tempfile::TempDir;

/// A store, and a folder for a person's files.
struct Desk {
    folder: TempDir,
    prices: Prices,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { prices: Prices::at(folder.path().join("store")), folder }
    }

    /// With these files imported.
    #[track_caller]
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        desk.import(files).unwrap();
        desk
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn sources(&self, files: &[(&str, &str)]) -> Vec<Source> {
        files.iter().map(|(name, content)| Source::path(self.write(name, content))).collect()
    }

    fn import(&self, files: &[(&str, &str)]) -> Result<Saved, Problem> {
        self.import_with(self.sources(files), Choices::default())
    }

    fn import_with(&self, sources: Vec<Source>, choices: Choices) -> Result<Saved, Problem> {
        Ok(self.prices.import(&request(sources, choices), &|_| {}, &Cancel::default())?)
    }

    /// A line for each day, with each symbol's value or label. `-` is a gap.
    fn column(&self, name: &str) -> String {
        let panel = self.prices.newest("set").unwrap().load(&[name]).unwrap();
        let group = panel.group(name);
        let grid = panel.field(name).or(group.map(|group| &group.codes));
        let grid = grid.or(panel.membership()).unwrap_or_else(|| panic!("no {name}"));
        let text = |value: &f32| match group {
            _ if value.is_nan() => "-".into(),
            Some(group) => group.labels[*value as usize].clone(),
            None => value.to_string(),
        };
        let line = |(day, date)| {
            format!("{date} {}\n", Vec::from_iter(grid.row(day).iter().map(text)).join(" "))
        };
        let lines = String::from_iter(panel.dates().iter().enumerate().map(line));
        format!("{name}: {}\n{lines}", panel.symbols().join(", "))
    }

    fn warnings(&self) -> String {
        let set = self.prices.get("set").unwrap();
        let lines =
            set.newest().warnings.iter().map(|it| format!("{} {:?}\n", it.message, it.examples));
        lines.collect()
    }
}

fn request(sources: Vec<Source>, choices: Choices) -> Import {
    let (name, hold_out) = ("set".parse().unwrap(), Some(HoldOut::NONE));
    Import { name, sources, choices, hold_out, by: "Ana".into() }
}
