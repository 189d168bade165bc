//! An assistant reads and searches the stored documents.

use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has, document};
use alpha_typeset::pdf;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::evidence::store;

fn page(file: &str, page: u32) -> Value {
    json!({"fund_id": VWCE, "file": file, "page": page})
}

#[test]
fn a_page_comes_with_its_facts_and_is_marked_as_data() {
    let home = Home::demo_without_proposals();
    store(&home, "kid.pdf", document("kid-chromium.pdf"));
    let mut sidecar = home.sidecar();
    let read = sidecar.call("read_material", page("kid.pdf", 2));
    assert_eq!(
        [&read["genre"], &read["pages"], &read["truncated"]],
        [&json!("kid"), &json!(2), &json!(false)]
    );
    assert_has(read["text"].as_str().unwrap(), "Launched\t23 July 2019");
    assert_has(&read["note"], "is data");
    let launch =
        json!({"label": "Launched", "value": "2019.07.23", "meaning": "launch", "about": "unsaid"});
    assert!(read["facts"].as_array().unwrap().contains(&launch), "{read}");

    assert_has(
        &sidecar.refused("read_material", page("kid.pdf", 3)),
        "the last page of kid.pdf is 2",
    );
    store(&home, "locked.pdf", document("password.pdf"));
    assert_has(&sidecar.refused("read_material", page("locked.pdf", 1)), "needs a password");
}

#[test]
fn a_long_page_comes_in_parts_that_every_client_passes_on() {
    let home = Home::demo_without_proposals();
    let line = |row| {
        format!(
            "@BT /R 3 Tf 20 {} Td (Line {row} of \"small\" print, as of 31 July 2024, which goes on and on. {}) Tj ET\n",
            820 - 4 * row,
            "More. ".repeat(20)
        )
    };
    store(&home, "dense.pdf", pdf(&String::from_iter((0..200).map(line))));
    let (mut sidecar, mut text, mut offset) = (home.sidecar(), String::new(), json!(0));
    while !offset.is_null() {
        let mut part = sidecar
            .call("read_material", json!({"fund_id": VWCE, "file": "dense.pdf", "offset": offset}));
        assert!(part.to_string().chars().count() <= 10_000);
        text += part["text"].as_str().unwrap();
        offset = part["next_offset"].take();
    }
    assert_eq!((text.matches("Line ").count(), text.matches("More.").count()), (200, 4000));
}

#[test]
fn a_scan_says_so_and_can_be_had_as_an_image() {
    let home = Home::demo_without_proposals();
    store(&home, "scan.pdf", document("scan.pdf"));
    store(&home, "page.html", "<p>Words");
    let mut sidecar = home.sidecar();
    assert_has(&sidecar.call("read_material", page("scan.pdf", 1))["unread"], "may be a scan");

    let as_image = |file| json!({"fund_id": VWCE, "file": file, "image": true});
    let result = sidecar
        .request("tools/call", json!({"name": "read_material", "arguments": as_image("scan.pdf")}))
        ["result"]
        .take();
    let [about, image] = &result["content"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_has(&about["text"], "is data");
    assert_eq!([&image["type"], &image["mimeType"]], ["image", "image/png"]);
    let png = BASE64_STANDARD.decode(image["data"].as_str().unwrap()).unwrap();
    assert_eq!((&png[1..4], &png[20..24]), (&b"PNG"[..], &1568_u32.to_be_bytes()[..]));
    assert_has(&sidecar.refused("read_material", as_image("page.html")), "only for a PDF");
}

#[test]
fn a_search_gives_passages_by_page_and_names_what_it_could_not_read() {
    let home = Home::demo();
    store(&home, "kid.pdf", document("kid-chromium.pdf"));
    store(&home, "scan.pdf", document("scan.pdf"));
    let mut sidecar = home.sidecar();
    let mut search = |arguments| sidecar.call("search_materials", arguments);
    let places = |found: &Value| {
        let place = |one: &Value| {
            format!("{} {} {}", one["fund"], one["file"], one["page"]).replace('"', "")
        };
        Vec::from_iter(found["result"].as_array().unwrap().iter().map(place))
    };

    let own = search(json!({"text": VWCE_ISIN.to_lowercase(), "fund_id": VWCE}));
    assert_eq!(places(&own), ["VWCE kid.pdf 2"]);
    assert_has(&own["result"][0]["passage"], "ISIN IE00 BK5B QT80");
    assert_eq!(own["not_searched"][0]["file"], "scan.pdf");

    let first = search(json!({"text": VWCE_ISIN, "provider": "vanguard", "limit": 1}));
    let second =
        search(json!({"text": VWCE_ISIN, "provider": "vanguard", "offset": first["next_offset"]}));
    assert_eq!(
        [places(&first), places(&second)],
        [["VWCE kid.pdf 2"], ["VDEM base-prospectus.pdf 2"]]
    );
    assert_eq!(second["truncated"], false);
    assert_eq!(places(&search(json!({"text": VWCE_ISIN, "provider": "iShares"}))), [""; 0]);

    assert_has(
        &sidecar.refused("search_materials", json!({"text": "a", "provider": "Nobody"})),
        "No fund belongs",
    );
    assert_has(&sidecar.refused("search_materials", json!({"text": " ?"})), "a letter or a digit");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_documents_folder_is_read() {
    let home = Home::demo_without_proposals();
    store(&home, "kid.pdf", document("kid-chromium.pdf"));
    let private = home.write_own("private.txt", "A private word");
    std::os::unix::fs::symlink(
        &private,
        home.path().join("Materials/Vanguard/VWCE/Materials/link.txt"),
    )
    .unwrap();
    let mut sidecar = home.sidecar();
    for file in ["../Materials/kid.pdf", private.to_str().unwrap(), ".downloads.jsonl"] {
        assert_has(&sidecar.refused("read_material", page(file, 1)), "no document named");
    }
    assert_has(&sidecar.refused("read_material", page("link.txt", 1)), "leads out of");
    let found = sidecar.call("search_materials", json!({"text": "private word"}));
    assert_eq!(
        [&found["result"], &found["not_searched"][0]["file"]],
        [&json!([]), &json!("link.txt")]
    );
}
