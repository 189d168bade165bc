//! Downloads, against the ways in which providers serve documents. Every site is on loopback.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

#[allow(dead_code, unreachable_pub, reason = "the tests of whole programs use more of it")]
#[path = "../../../../tests/src/http.rs"]
mod http;
mod provider;

use std::fs;
use std::io::Write;

use alpha_base::settings::Key;
use alpha_documents::SavedAs;

use crate::provider::{Scene, Site};

const PDF: &str = "application/pdf";

#[test]
fn a_reissue_is_renamed_and_known_bytes_are_never_stored_twice() {
    let scene = Scene::new();
    let save = |path, issue: &str| {
        let saved = scene.save(&scene.site.serve(path, PDF, format!("%PDF-1.4 {issue}")), None);
        (saved.status, saved.file.file_name().unwrap().to_str().unwrap().to_owned())
    };
    let file = |name: &str| scene.folder.path().join(name);
    assert_eq!(save("/kid.pdf", "first"), (SavedAs::New, "kid.pdf".into()));
    let (status, second) = save("/kid.pdf", "second");
    assert_eq!(status, SavedAs::Renamed);
    let third = second.replace("kid", "KID").replace(").pdf", ") (2).pdf");
    assert_eq!(save("/KID.pdf", "third"), (SavedAs::Renamed, third));
    assert_eq!(save("/other.pdf", "first"), (SavedAs::Duplicate, "kid.pdf".into()));

    let last_year = "kid (2025-01-01).pdf";
    fs::rename(file(&second), file(last_year)).unwrap();
    assert_eq!(save("/kid.pdf", "second"), (SavedAs::Duplicate, last_year.into()));
    assert_eq!(fs::read_to_string(file("kid.pdf")).unwrap(), "%PDF-1.4 first");
    assert_eq!(scene.folder.files().unwrap().len(), 3);
    assert_eq!(fs::read_to_string(file(".downloads.jsonl")).unwrap().lines().count(), 5);
}

#[test]
fn the_name_comes_from_the_argument_the_header_the_path_or_the_query() {
    let scene = Scene::new();
    let site = &scene.site;
    let disposition = "200 OK\r\nContent-Disposition: attachment; filename=x.pdf; \
        filename*=iso-8859-1'fr'Fran%E7ais.pdf;";
    let filing = "<title>Form 497K</title>A real filing";
    for (url, asked, name) in [
        (site.answer("/a.pdf", disposition, "%PDF-1"), None, "Français.pdf"),
        (site.answer("/b", disposition, "%PDF-2"), Some("../../CON"), "_.._CON.pdf"),
        (
            site.serve("/stream?iframeUrlOverride=%2Fus%2Fp-ivv.pdf", PDF, "%PDF-3"),
            None,
            "p-ivv.pdf",
        ),
        (site.serve("/1.ajax?fileType=csv&fileName=EUNL", "text/csv", "a,b"), None, "EUNL.csv"),
        (site.serve("/asset/6f1c", "application/octet-stream", "%PDF-4"), None, "6f1c.pdf"),
        (site.serve("/edgar/filing", "text/html", filing), None, "filing.html"),
    ] {
        assert_eq!(scene.save(&url, asked).file, scene.folder.path().join(name));
    }
}

#[test]
fn a_wall_or_a_broken_answer_is_reported_and_not_stored() {
    let scene = Scene::new();
    let site = &scene.site;
    let gate = site.serve("/kid.pdf", "text/html", "<title>Choose your investor type</title>");
    let problem = scene.fails(&gate, "not_the_document");
    assert!(problem.message.contains("Choose your investor type"), "{problem}");
    assert!(problem.hint.contains("ask a person"), "{problem}");

    site.serve("/consent", "text/html", "Accept cookies");
    let wall = "<TITLE>SEC.gov | Your Request Originates from an Undeclared Automated Tool</TITLE>";
    let own_file = scene.root.path().join("own.pdf");
    fs::write(&own_file, "%PDF-").unwrap();
    let own_file = url::Url::from_file_path(own_file).unwrap().to_string();
    for (url, code) in [
        (site.redirect("/factsheet.pdf", "/consent"), "not_the_document"),
        (site.serve("/asset/1", PDF, "<html>"), "not_the_document"),
        (site.serve("/filing.htm", "text/html", wall), "not_the_document"),
        (site.answer("/guarded.pdf", "403 Forbidden", ""), "not_the_document"),
        (site.url("/moved.pdf"), "bad_status"),
        (site.answer("/part.pdf", "206 Partial Content", "%PDF-"), "bad_status"),
        (site.serve("/empty.pdf", PDF, ""), "empty_document"),
        (site.answer("/cut.pdf", "200 OK\r\nContent-Length: 900", "%PDF-"), "download_failed"),
        (site.redirect("/loop", "/loop"), "download_failed"),
        (site.redirect("/to-file", &own_file), "bad_url"),
        (own_file, "bad_url"),
    ] {
        scene.fails(&url, code);
    }
}

#[test]
fn a_private_host_is_never_contacted_by_address_name_or_redirect() {
    let (mut scene, private) = (Scene::new(), Site::start());
    let url = private.serve("/secret.pdf", PDF, "%PDF-");
    for host in ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"] {
        let url = url.replace("127.0.0.1", host);
        scene.fails(&url, "private_host");
        scene.fails(&scene.site.redirect("/hop", &url), "private_host");
    }
    assert_eq!(private.requests(), 0);

    scene.set(Key::DownloadAllowHosts, "docs.intranet, LocalHost");
    scene.save(&url.replace("127.0.0.1", "localhost"), None);
    assert_eq!(private.requests(), 1);
}

#[test]
fn the_size_limit_counts_what_is_decompressed() {
    let mut scene = Scene::new();
    scene.set(Key::DownloadMaxMb, "1");
    let pdf = |bytes: usize| [&b"%PDF-"[..], &vec![0; bytes - 5]].concat();
    let gzipped = |path, bytes| {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&pdf(bytes)).unwrap();
        scene.site.answer(path, "200 OK\r\nContent-Encoding: gzip", packed.finish().unwrap())
    };
    for url in [
        scene.site.serve("/streamed.pdf", PDF, pdf((1 << 20) + 1)),
        scene.site.answer("/announced.pdf", "200 OK\r\nContent-Length: 9000000000", "%PDF-"),
        gzipped("/bomb.pdf", 8 << 20),
    ] {
        scene.fails(&url, "too_large");
    }
    assert_eq!(scene.save(&gzipped("/fits.pdf", 1 << 20), None).bytes, 1 << 20);
}
