//! Looking for proposed values in real PDFs and web pages.

use std::fs;
use std::io::Write;

use alpha_tests::{Home, Site, VWCE, VWCE_ISIN, assert_has, document, wait};
use serde_json::{Value, json};

fn store(home: &Home, name: &str, content: impl AsRef<[u8]>) {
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
        (format!("<h1>All our funds</h1>{name} {VWCE_ISIN}"), "not a fact sheet or a KID"),
        (format!("<h1>Fact sheet</h1>Another fund {VWCE_ISIN}"), "does not name this fund"),
        (
            format!("<h1>Fact sheet</h1>VWRD IE00B3RBWM25. See also VWCE {VWCE_ISIN}"),
            "another ISIN first",
        ),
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
    assert_eq!(evidence(&home), json!({"result": "no_document", "unreadable": []}));
    let files = [
        ("1.pdf", document("password.pdf"), "needs a password"),
        ("2.pdf", document("scan.pdf"), "may be a scan"),
        ("3.pdf", document("kid-chromium.pdf")[..9000].to_vec(), "damaged"),
        // It draws itself, which overflows the parser's stack.
        ("4.pdf", pdf_with(b"/X Do", "/XObject<</X 4 0 R>>"), "too complex"),
        // The font is missing, which makes the parser panic.
        ("5.pdf", pdf_with(b"BT /F 9 Tf (a) Tj ET", ""), "no text"),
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

    // Only a text that is recalled, and not extracted again, can show this change.
    let kept = home.path().join(format!("document-texts/{}.json", sha256.as_str().unwrap()));
    fs::write(&kept, fs::read_to_string(&kept).unwrap().replace("Product", "Recalled")).unwrap();
    store(&home, "a copy.pdf", document("kid-libreoffice.pdf"));
    assert_eq!(evidence(&home)["file"], "a copy.pdf");
    assert_has(&evidence(&home)["passage"]["before"], "Recalled");
}
