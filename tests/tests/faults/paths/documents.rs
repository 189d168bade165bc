use std::fs;
use std::path::PathBuf;

use alpha_tests::{Home, Site, VWCE};
use serde_json::{Value, json};

use super::WritePath;
use crate::request::Request;

pub(crate) struct Saving {
    home: Home,
    site: Site,
}

impl Saving {
    pub(crate) fn new() -> Self {
        let home = Home::demo_without_proposals();
        let saving = Self { site: Site::allowed_in(&home), home };
        fs::create_dir_all(saving.folder()).unwrap();
        saving
    }

    /// Each is checked to be whole.
    fn stored(&self) -> u32 {
        let names = self
            .folder()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let whole = names.filter(|name| !name.starts_with('.')).inspect(|name| {
            assert!(
                fs::read_to_string(self.folder().join(name)).unwrap() == content(name),
                "{name}"
            );
        });
        whole.count() as u32
    }
}

impl WritePath for Saving {
    fn home(&self) -> &Home {
        &self.home
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("Materials/Vanguard/VWCE/Materials")
    }

    fn prepare(&mut self, turn: u32) -> Request {
        let name = format!("{turn}.csv");
        let url = self.site.serve(&format!("/{name}"), "text/csv", content(&name));
        Request::tool(&self.home, "save_material", json!({"fund_id": VWCE, "url": url}))
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        let stored = self.stored();
        assert!(stored == turn || (stored == turn - 1 && !acknowledged), "{stored} files");

        request.calmly(&self.home);
        assert_eq!(self.stored(), turn);
        let log = fs::read_to_string(self.folder().join(".downloads.jsonl")).unwrap();
        let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let statuses: Vec<_> = lines
            .filter(|line| line["file"] == format!("{turn}.csv"))
            .map(|line| line["status"].clone())
            .collect();
        assert!(
            statuses == ["new", "duplicate"] || (statuses.len() == 1 && !acknowledged),
            "{statuses:?}"
        );
    }
}

fn content(name: &str) -> String {
    format!("{name},holding\n").repeat(2000)
}
