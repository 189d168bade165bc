//! Evidence, through the real sidecar and its child process.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use alpha_tests::{Home, Output, Site, VWCE, VWCE_ISIN, assert_has, document, wait};
use alpha_typeset::pdf;
use serde_json::{Value, json};

pub(crate) fn store(home: &Home, name: &str, content: impl AsRef<[u8]>) {
    let folder = home.path().join("Materials/Vanguard/VWCE/Materials");
    fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), content)).unwrap();
}

fn with_isin_proposed() -> (Home, impl Fn(&Home) -> Value) {
    let home = Home::demo_without_proposals();
    let id = home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    (home, move |home: &Home| home.edit(&id)["evidence"].take())
}

#[test]
fn values_are_found_on_their_page_whichever_program_made_the_document() {
    for file in
        ["kid-libreoffice.pdf", "kid-chromium.pdf", "restricted.pdf", "sources/vwce-kid.html"]
    {
        let home = Home::demo_without_proposals();
        home.at_origin("UPDATE FundsDataSets SET InceptionDate = NULL, LEI = NULL, MIC = NULL");
        home.run(["sync"]).ok();
        store(&home, &file.replace('/', "-"), document(file));
        let fields = json!({
            "ISIN": VWCE_ISIN, "InceptionDate": "2019.07.23", "IndexName": "FTSE All World index",
            "LEI": "EEXSPYGY7X8YAH8ZJF49", "MIC": "XETR", "Processed": 1,
        });
        home.propose(VWCE, fields);

        let edits = home.edits();
        let page = if file.ends_with(".pdf") { json!(2) } else { json!(null) };
        for (edit, found) in
            edits.iter().zip(["IE00 BK5B QT80", "23 July 2019", "FTSE All-World Index"])
        {
            let evidence = &edit["evidence"];
            assert_eq!(
                [&evidence["passage"]["found"], &evidence["page"], &evidence["genre"]],
                [&json!(found), &page, &json!("kid")],
                "{file}: {evidence}"
            );
        }
        assert_has(&edits[1]["evidence"]["passage"]["before"], "Launched");
        let standings: Vec<_> = edits.iter().map(|edit| &edit["standing"]).collect();
        assert_eq!(
            standings,
            ["confirmed", "confirmed", "confirmed", "confirmed", "doubtful", "unchecked"],
            "{file}"
        );
        assert_eq!(
            [&edits[4]["evidence"]["result"], &edits[5]["evidence"]],
            [&json!("not_found"), &Value::Null]
        );
    }
}

#[test]
fn a_place_that_a_sibling_could_explain_is_weaker_and_says_why() {
    let name = "Vanguard FTSE All-World UCITS ETF (USD) Accumulating";
    for (page, doubt) in [
        (
            String::from_utf8(document("sources/base-prospectus.html")).unwrap(),
            "A prospectus also lists sibling funds",
        ),
        (
            format!("<h2>{name}</h2>{VWCE_ISIN}<h2>Vanguard S&amp;P 500 UCITS ETF</h2>"),
            "covers several funds",
        ),
        (format!("<h1>Fact sheet</h1>Another fund {VWCE_ISIN}"), "does not name this fund"),
        (format!("<h1>{name}</h1>IE00B3RBWM25 or {VWCE_ISIN}"), "no label"),
    ] {
        let (home, evidence) = with_isin_proposed();
        store(&home, "a.html", page);
        assert_has(&evidence(&home)["doubt"], doubt);
        assert_eq!(home.edits()[0]["standing"], "doubtful");
        store(&home, "z.pdf", document("kid-chromium.pdf"));
        assert_eq!(
            [&evidence(&home)["file"], &evidence(&home)["doubt"]],
            [&json!("z.pdf"), &Value::Null]
        );
    }
}

/// One page whose content is `stream`, compressed.
fn pdf_with(stream: &[u8], resources: &str) -> Vec<u8> {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(stream).unwrap();
    let packed = packed.finish().unwrap();
    let head = format!(
        "<</Subtype/Form/Resources<<{resources}>>/Filter/FlateDecode/Length {}>>stream\n",
        packed.len()
    );
    let objects = [
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>".to_vec(),
        format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Resources<<{resources}>>/Contents 4 0 R>>"
        )
        .into(),
        [head.as_bytes(), &packed, b"\nendstream"].concat(),
    ];
    let (mut pdf, mut table) =
        (b"%PDF-1.4\n".to_vec(), String::from("xref\n0 5\n0000000000 65535 f \n"));
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", pdf.len());
        pdf.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    let start = pdf.len();
    pdf.extend(format!("{table}trailer<</Size 5/Root 1 0 R>>\nstartxref\n{start}\n%%EOF").bytes());
    pdf
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_harms_nothing() {
    let (home, evidence) = with_isin_proposed();
    assert_eq!(
        [&evidence(&home)["result"], &evidence(&home)["unreadable"]],
        [&json!("no_document"), &json!([])]
    );
    let files = [
        ("1.pdf", document("password.pdf"), "needs a password"),
        ("2.pdf", document("scan.pdf"), "may be a scan"),
        ("3.pdf", document("kid-chromium.pdf")[..9000].to_vec(), "damaged"),
        // It draws itself.
        ("4.pdf", pdf_with(b"/X Do", "/XObject<</X 4 0 R>>"), "no text"),
        ("5.html", b"<script>all is drawn later</script>".to_vec(), "no text"),
        ("6.xlsx", b"PK\x03\x04".to_vec(), "not a PDF or a web page"),
        ("7.pdf", [&b"%PDF-"[..], &vec![0; 100 << 20]].concat(), "over 100 MiB"),
    ];
    files.iter().for_each(|(name, content, _)| store(&home, name, content));
    let none = evidence(&home);
    assert_eq!(none["result"], "no_document");
    for (at, (name, _, reason)) in files.iter().enumerate() {
        assert_eq!(none["unreadable"][at]["file"], *name);
        assert_has(&none["unreadable"][at]["reason"], reason);
    }
}

#[test]
fn evidence_follows_a_late_document_whose_text_is_extracted_once() {
    let (home, evidence) = with_isin_proposed();
    let site = Site::allowed_in(&home);
    let mut sidecar = home.sidecar();
    assert_eq!(
        sidecar.call("list_edits", json!({}))["result"][0]["evidence"],
        "no readable document"
    );
    let url = site.serve("/kid.pdf", "application/pdf", document("kid-libreoffice.pdf"));
    let sha256 =
        sidecar.call("save_material", json!({"fund_id": VWCE, "url": url}))["sha256"].take();
    wait::until("the evidence", || {
        (sidecar.call("list_edits", json!({}))["result"][0]["evidence"]
            == "found in the fund's own document")
            .then_some(())
    });

    // Only a reading that is recalled, and not made again, can show this change.
    let kept = reading_of(&home, sha256.as_str().unwrap());
    let mut encoded = fs::read(&kept).unwrap();
    let at = encoded.windows(7).position(|bytes| bytes == b"Product").unwrap();
    encoded[at..at + 7].copy_from_slice(b"Recalls");
    fs::write(kept, encoded).unwrap();
    store(&home, "a copy.pdf", document("kid-libreoffice.pdf"));
    assert_eq!(evidence(&home)["file"], "a copy.pdf");
    assert_has(&evidence(&home)["passage"]["before"], "Recalls");

    // The running sidecar outlives its cache.
    fs::remove_dir_all(home.path().join("document-texts")).unwrap();
    let read =
        sidecar.call("read_material", json!({"fund_id": VWCE, "file": "kid.pdf", "page": 2}));
    assert_has(&read["text"], "Product");
}

fn reading_of(home: &Home, sha256: &str) -> PathBuf {
    let editions = fs::read_dir(home.path().join("document-texts")).unwrap();
    let mut places =
        editions.map(|edition| edition.unwrap().path().join(sha256).with_extension("facts"));
    places.find(|place| place.exists()).unwrap()
}

#[test]
fn what_the_old_reader_made_of_a_file_is_not_believed() {
    let (home, evidence) = with_isin_proposed();
    let site = Site::allowed_in(&home);
    let url = site.serve("/kid.pdf", "application/pdf", document("kid-chromium.pdf"));
    let saved = home.sidecar().call("save_material", json!({"fund_id": VWCE, "url": url}));
    let old =
        home.path().join(format!("document-texts/{}.json", saved["sha256"].as_str().unwrap()));
    fs::write(old, r#"{"unreadable":"reading it took over a minute"}"#).unwrap();
    assert_eq!(evidence(&home)["outcome"], "confirmed");
}

#[cfg(target_os = "linux")]
#[test]
fn a_reader_that_is_killed_is_tried_again() {
    let (home, _) = with_isin_proposed();
    // The child waits on its copy of the team's labels, which is a pipe, until it is killed.
    fs::write(home.path().join("labels.toml"), "[labels]").unwrap();
    store(&home, "first.txt", "Words");
    home.edits();
    let cache = fs::read_dir(home.path().join("document-texts")).unwrap();
    let copy = cache
        .map(|edition| edition.unwrap().path().join("labels.toml"))
        .find(|copy| copy.exists())
        .unwrap();
    fs::remove_file(&copy).unwrap();
    Output::of(home.isolated("mkfifo").arg(&copy)).ok();

    store(&home, "kid.pdf", document("kid-chromium.pdf"));
    let mut sidecar = home.sidecar();
    let parent = sidecar.process.id().to_string();
    let mut edit = || sidecar.call("list_edits", json!({}))["result"][0].take();
    assert_eq!(edit()["outcome"], "reading");
    let child = wait::until("the reader", || {
        let found = Output::of(home.isolated("pgrep").args([
            "--parent",
            &parent,
            "--full",
            "extract-text",
        ]));
        found.stdout.lines().next().map(str::to_owned)
    });
    Output::of(home.isolated("kill").args(["-KILL", &child])).ok();
    wait::until("the failure", || (edit()["not_read"] == json!(["kid.pdf"])).then_some(()));
    fs::remove_file(copy).unwrap();
    wait::until("the second try", || (edit()["outcome"] == "confirmed").then_some(()));
}

#[test]
fn a_page_that_was_not_read_is_named_and_not_called_searched() {
    let (home, evidence) = with_isin_proposed();
    store(
        &home,
        "kid.pdf",
        pdf("# Vanguard FTSE All-World UCITS ETF\n---\n@595 0 0 842 0 0 cm /Image Do"),
    );
    let evidence = evidence(&home);
    assert_eq!(
        [&evidence["outcome"], &evidence["unreadable"][0]["pages"]],
        [&json!("not_found"), &json!([2])]
    );
    assert_has(&evidence["explanation"], "not on the pages that could be read");
}

#[test]
fn an_assistant_learns_at_once_what_the_document_says_and_can_correct_itself() {
    let home = Home::demo_without_proposals();
    home.at_origin("UPDATE FundsDataSets SET InceptionDate = NULL");
    home.run(["sync"]).ok();
    store(
        &home,
        "sheet.pdf",
        pdf(
            "# Vanguard FTSE All-World UCITS ETF\n\nAs of          31 July 2024\nLaunch date    23 July 2019",
        ),
    );
    let mut sidecar = home.sidecar();
    let mut propose = |date| {
        let update =
            json!({"fund_id": VWCE, "fields": {"InceptionDate": date}, "sources": ["sheet.pdf"]});
        sidecar.call("update_fund", update)["edits"][0].take()
    };
    let wrong = propose(json!("2024.07.31"));
    assert_eq!([&wrong["outcome"], &wrong["place"]], ["says_otherwise", "sheet.pdf, page 1"]);
    assert_eq!(
        wrong["explanation"],
        "The document prints this as “As of”. It gives 2019.07.23 under “Launch date”."
    );
    assert_eq!(home.edits()[0]["standing"], "doubtful");
    assert_eq!(propose(wrong["document_value"].clone())["outcome"], "confirmed");
    assert_eq!(sidecar.call("list_edits", json!({}))["result"][0]["outcome"], "confirmed");
}

#[test]
fn a_teams_labels_take_effect_and_a_mistake_in_them_is_named() {
    let (home, evidence) = with_isin_proposed();
    store(
        &home,
        "sheet.pdf",
        pdf(&format!("# Vanguard FTSE All-World UCITS ETF\n---\nKennung: {VWCE_ISIN}")),
    );
    assert_eq!(evidence(&home)["outcome"], "weaker");
    let labels = home.path().join("labels.toml");
    fs::write(&labels, "\u{feff}[labels]\r\nisin = [\"Kennung\"]").unwrap();
    assert_eq!(evidence(&home)["outcome"], "confirmed");
    fs::write(&labels, "[labels]\nisn = []").unwrap();
    assert_has(&evidence(&home)["unreadable"][0]["reason"], "labels.toml has a mistake");
}

#[test]
fn two_documents_that_disagree_confirm_nothing() {
    let (home, evidence) = with_isin_proposed();
    store(&home, "kid.pdf", document("kid-chromium.pdf"));
    store(&home, "other.pdf", pdf("# Vanguard FTSE All-World UCITS ETF\nISIN: IE00B3RBWM25"));
    assert_has(&evidence(&home)["doubt"], "also give another value");
}
