//! `save_material` and `list_materials`. How providers serve documents is tested in `documents`.

use std::fs;
use std::path::PathBuf;

use alpha_tests::{Home, Sidecar, Site, VWCE, assert_has, document};
use serde_json::{Value, json};

use crate::each;

const PDF: &str = "application/pdf";

struct Desk {
    sidecar: Sidecar,
    site: Site,
    home: Home,
}

impl Desk {
    fn new() -> Self {
        let home = Home::demo_without_proposals();
        Self { site: Site::allowed_in(&home), sidecar: home.sidecar(), home }
    }

    #[track_caller]
    fn save(&mut self, url: &str) -> Value {
        self.sidecar.call("save_material", json!({"fund_id": VWCE, "url": url}))
    }

    /// Checks that the download fails and leaves no trace.
    #[track_caller]
    fn fails(&mut self, url: &str, code: &str) {
        let error = self.sidecar.refused("save_material", json!({"fund_id": VWCE, "url": url}));
        assert_eq!(error["code"], code, "{error}");
        assert!(!self.folder().exists());
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("Materials/Vanguard/VWCE/Materials")
    }
}

#[test]
fn a_document_is_stored_listed_and_logged_with_both_addresses() {
    let mut desk = Desk::new();
    desk.home.set("USER_AGENT", "Example Capital research@example.com");
    let kid = document("kid-chromium.pdf");
    let moved = desk.site.serve("/new/R%26D%20%C3%A9.pdf", "application/PDF; x=y", &kid);
    let asked = desk.site.redirect("/old", "/new/R%26D%20%C3%A9.pdf");
    let saved = desk.save(&asked);
    let file = desk.folder().join("R&D é.pdf");
    let expected = json!({
        "id": VWCE, "fund": "VWCE", "table": "FundsDataSets", "key": VWCE, "label": "VWCE",
        "status": "new", "file": file, "bytes": kid.len(), "sha256": saved["sha256"],
        "content_type": PDF, "final_url": moved, "warnings": [],
    });
    assert_eq!((&saved, fs::read(&file).unwrap()), (&expected, kid));
    assert_has(&desk.site.requests()[1], "user-agent: Example Capital research@example.com");

    let listed = desk.sidecar.call("list_materials", json!({"fund_id": VWCE}));
    assert_eq!((&listed["directory"], &listed["fund"]), (&json!(desk.folder()), &json!("VWCE")));
    assert_eq!(each(&listed["files"], "bytes"), json!([saved["bytes"]]));
    assert_eq!(listed["files"][0]["modified"].as_str().unwrap().len(), "2026-03-04".len());

    let log = fs::read_to_string(desk.folder().join(".downloads.jsonl")).unwrap();
    let sha256 = &saved["sha256"];
    let rest = format!(
        r#""url": "{asked}", "file": "R&D \u00e9.pdf", "sha256": {sha256}, "status": "new", "final_url": "{moved}"}}"#
    );
    assert_eq!(log[r#"{"at": "2026-03-04 10:16:00", "#.len()..].trim_end(), rest);

    let url = desk.site.serve("/sheet", PDF, "%PDF-");
    let named = json!({"fund_id": VWCE, "url": url, "filename": "Fact sheet"});
    let file = desk.folder().join("Fact sheet.pdf");
    assert_eq!(desk.sidecar.call("save_material", named)["file"], json!(file));
}

#[cfg(unix)]
#[test]
fn neither_the_database_nor_a_link_leads_out_of_the_root() {
    let mut desk = Desk::new();
    let url = desk.site.serve("/kid.pdf", PDF, "%PDF-");
    let root = desk.home.path().join("Materials");
    desk.home.at_origin(r"UPDATE FundsDataSets SET DataSet = 'Z:\DataSets\..\..\up' WHERE ID = 23");
    desk.home.run(["sync"]).ok();
    assert_eq!(desk.save(&url)["file"], json!(root.join("up/Materials/kid.pdf")));

    fs::remove_dir_all(root.join("up")).unwrap();
    std::os::unix::fs::symlink(desk.home.user_folder(), root.join("up")).unwrap();
    desk.fails(&url, "outside_root");
    assert_eq!(fs::read_dir(desk.home.user_folder()).unwrap().count(), 0);
}

#[test]
fn behind_a_proxy_the_rule_is_for_each_target_and_not_for_the_proxy() {
    let (home, proxy) = (Home::demo_without_proposals(), Site::start());
    let mut command = home.command([""; 0]);
    command.env("HTTP_PROXY", proxy.url(""));
    let mut sidecar = Sidecar::spawn(command);
    sidecar.handshake("2025-11-25");
    let mut save =
        |url: &str| sidecar.try_call("save_material", json!({"fund_id": VWCE, "url": url}));

    // Only the proxy is contacted, and it makes these answers up.
    proxy.serve("http://1.2.3.4/kid.pdf", PDF, document("kid-chromium.pdf"));
    assert_eq!(save("http://1.2.3.4/kid.pdf").unwrap()["status"], "new");
    for private in ["http://10.0.0.1/", "http://wiki/", "http://files.internal/", &proxy.url("/")] {
        proxy.redirect("http://1.2.3.4/moved", private);
        assert_eq!(save("http://1.2.3.4/moved").unwrap_err()["code"], "private_host");
    }
    assert_eq!(proxy.requests().len(), 5);
}

#[test]
fn the_proxy_of_the_settings_needs_no_variable_and_a_failure_points_to_it() {
    let (home, proxy) = (Home::demo_without_proposals(), Site::start());
    let mut sidecar = home.set("PROXY", proxy.url("")).sidecar();
    let mut save =
        |url: &str| sidecar.try_call("save_material", json!({"fund_id": VWCE, "url": url}));

    // Only the proxy is contacted, and it makes these answers up.
    proxy.serve("http://1.2.3.4/kid.pdf", PDF, document("kid-chromium.pdf"));
    assert_eq!(save("http://1.2.3.4/kid.pdf").unwrap()["status"], "new");
    proxy.answer("http://1.2.3.4/shut", "407 Proxy Authentication Required", "");
    for url in ["http://1.2.3.4/shut", "https://1.2.3.4/kid.pdf"] {
        assert_has(&save(url).unwrap_err()["hint"], "Settings, General, Proxy");
    }
    assert_has(&proxy.requests()[2], "CONNECT 1.2.3.4:443");
}
