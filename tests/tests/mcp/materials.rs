//! `save_material` and `list_materials`, against the ways in which providers serve documents.

use std::fs;
use std::io::Write;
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

    /// Checks that the download fails and leaves no trace, and returns the error.
    #[track_caller]
    fn fails(&mut self, url: &str, code: &str) -> Value {
        let error = self.sidecar.refused("save_material", json!({"fund_id": VWCE, "url": url}));
        assert_eq!(error["code"], code, "{error}");
        assert!(!self.folder().exists());
        error
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("Materials/Vanguard/VWCE/Materials")
    }

    fn names(&mut self) -> Value {
        each(&self.sidecar.call("list_materials", json!({"id": VWCE}))["files"], "file")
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
}

#[test]
fn a_reissue_is_renamed_and_known_bytes_are_never_stored_twice() {
    let mut desk = Desk::new();
    let mut save = |path, issue: &str| {
        let url = desk.site.serve(path, PDF, format!("%PDF-1.4 {issue}"));
        let saved = desk.save(&url);
        (saved["status"].as_str().unwrap().to_owned(), saved["file"].as_str().unwrap().to_owned())
    };
    let (_, first) = save("/kid.pdf", "first");
    let (status, second) = save("/kid.pdf", "second");
    assert_eq!(status, "renamed");
    assert_eq!(
        save("/KID.pdf", "third"),
        ("renamed".into(), second.replace("/kid", "/KID").replace(").pdf", ") (2).pdf"))
    );
    assert_eq!(save("/other.pdf", "first"), ("duplicate".into(), first.clone()));

    let last_year = first.replace(".pdf", " (2025-01-01).pdf");
    fs::rename(second, &last_year).unwrap();
    assert_eq!(save("/kid.pdf", "second"), ("duplicate".into(), last_year));
    assert_eq!(fs::read_to_string(first).unwrap(), "%PDF-1.4 first");
    assert_eq!(desk.names().as_array().unwrap().len(), 3);
    assert_eq!(
        fs::read_to_string(desk.folder().join(".downloads.jsonl")).unwrap().lines().count(),
        5
    );
}

#[test]
fn the_name_comes_from_the_argument_the_header_the_path_or_the_query() {
    let mut desk = Desk::new();
    let disposition = "200 OK\r\nContent-Disposition: attachment; filename=x.pdf; filename*=iso-8859-1'fr'Fran%E7ais.pdf;";
    let urls = [
        desk.site.answer("/a.pdf", disposition, "%PDF-1"),
        desk.site.serve("/stream-document?iframeUrlOverride=%2Fus%2Fp-ivv.pdf", PDF, "%PDF-2"),
        desk.site.serve("/1506.ajax?fileType=csv&fileName=EUNL_holdings", "text/csv", "a,b"),
        desk.site.serve("/download/asset/6f1c", "application/octet-stream", "%PDF-3"),
        desk.site.serve("/edgar/filing", "text/html", "<title>Form 497K</title>A real filing"),
    ];
    urls.iter().for_each(|url| drop(desk.save(url)));
    let named = json!({"fund_id": VWCE, "url": desk.site.answer("/b", disposition, "%PDF-4"), "filename": "../../CON"});
    desk.sidecar.call("save_material", named);
    let expected = [
        "6f1c.pdf",
        "EUNL_holdings.csv",
        "Français.pdf",
        "_.._CON.pdf",
        "filing.html",
        "p-ivv.pdf",
    ];
    assert_eq!(desk.names(), json!(expected));
}

#[test]
fn a_wall_or_a_broken_answer_is_reported_and_not_stored() {
    let mut desk = Desk::new();
    let gate = desk.site.serve("/kid.pdf", "text/html", "<title>Choose your investor type</title>");
    let error = desk.fails(&gate, "not_the_document");
    assert_has(&error["message"], "Choose your investor type");
    assert_has(&error["hint"], "ask a person");

    desk.site.serve("/consent", "text/html", "Accept cookies");
    let refusal =
        "<TITLE>SEC.gov | Your Request Originates from an Undeclared Automated Tool</TITLE>";
    for (url, code) in [
        (desk.site.redirect("/factsheet.pdf", "/consent"), "not_the_document"),
        (desk.site.serve("/asset/1", PDF, "<html>"), "not_the_document"),
        (desk.site.serve("/filing.htm", "text/html", refusal), "not_the_document"),
        (desk.site.answer("/guarded.pdf", "403 Forbidden", ""), "not_the_document"),
        (desk.site.url("/moved.pdf"), "bad_status"),
        (desk.site.answer("/part.pdf", "206 Partial Content", "%PDF-"), "bad_status"),
        (desk.site.serve("/empty.pdf", PDF, ""), "empty_document"),
        (desk.site.answer("/cut.pdf", "200 OK\r\nContent-Length: 900", "%PDF-"), "download_failed"),
        (desk.site.redirect("/loop", "/loop"), "download_failed"),
        (format!("file://{}", desk.home.replica().display()), "bad_url"),
        (
            desk.site.redirect("/to-file", &format!("file://{}", desk.home.replica().display())),
            "bad_url",
        ),
    ] {
        desk.fails(&url, code);
    }
}

#[test]
fn a_private_host_is_never_contacted_by_address_name_or_redirect() {
    let (mut desk, private) = (Desk::new(), Site::start());
    let url = private.serve("/secret.pdf", PDF, "%PDF-");
    for host in ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"] {
        let url = url.replace("127.0.0.1", host);
        desk.fails(&url, "private_host");
        let hop = desk.site.redirect("/hop", &url);
        desk.fails(&hop, "private_host");
    }
    assert_eq!(private.requests(), [""; 0]);

    desk.home.set("DOWNLOAD_ALLOW_HOSTS", "docs.intranet, LocalHost");
    desk.save(&url.replace("127.0.0.1", "localhost"));
}

#[test]
fn the_size_limit_counts_what_is_decompressed() {
    let mut desk = Desk::new();
    desk.home.set("DOWNLOAD_MAX_MB", "1");
    let pdf = |bytes: usize| [&b"%PDF-"[..], &vec![0; bytes - 5]].concat();
    let gzipped = |bytes| {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&pdf(bytes)).unwrap();
        packed.finish().unwrap()
    };
    let gzip = "200 OK\r\nContent-Encoding: gzip";
    for url in [
        desk.site.serve("/streamed.pdf", PDF, pdf((1 << 20) + 1)),
        desk.site.answer("/announced.pdf", "200 OK\r\nContent-Length: 9000000000", "%PDF-"),
        desk.site.answer("/bomb.pdf", gzip, gzipped(8 << 20)),
    ] {
        desk.fails(&url, "too_large");
    }
    let fits = desk.site.answer("/fits.pdf", gzip, gzipped(1 << 20));
    assert_eq!(desk.save(&fits)["bytes"], 1 << 20);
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
