//! Reading documents beside Poppler, and the evidence of a large home.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use alpha_tests::{Home, Sidecar, programs};
use serde_json::{Value, json};

use crate::data;
use crate::figures::{self, Figures, turns};

const ROUNDS: usize = 11;
const FIRST_FUND: u32 = 101;
const EDITS_OF_A_FUND: u32 = 5;

pub(crate) fn run(scale: u32) {
    let home = Home::new();
    for pages in [2, 20, 200].map(|pages| pages * scale) {
        reading(&home, pages);
    }
    evidence(2000 * scale);
}

fn reading(home: &Home, pages: u32) {
    let file = home.write_own("document.pdf", fact_sheet(FIRST_FUND, pages));
    let mut times: [Figures; 2] = Default::default();
    for round in 0..ROUNDS {
        for turn in turns(round, 2) {
            let mut command = home
                .isolated([programs::binary("alpha-mcp"), "pdftotext".into()][turn].as_os_str());
            command.arg(["--extract-text", "-bbox"][turn]).arg(&file).args(["-"].iter().take(turn));
            let started = Instant::now();
            let output = command.output().unwrap().stdout;
            times[turn].add(started.elapsed().as_secs_f64() * 1e3);
            // Both have read to the last page.
            assert!(String::from_utf8_lossy(&output).contains(&format!("Page{pages}")));
        }
    }
    figures::print(&format!("Reading a PDF of {pages} pages"), "ms", &times[0], &times[1]);
}

fn evidence(funds: u32) {
    let home = data::funds(FIRST_FUND + funds);
    home.at_origin(&format!(
        "UPDATE FundsDataSets SET FundProvider = 'Acme', FundName = 'Acme Series ' || ID || ' UCITS ETF',
           DataSet = NULL, ISIN = NULL, InceptionDate = NULL, FundDomicile = NULL, IndexName = NULL, RIC = NULL, MIC = NULL
         WHERE ID >= {FIRST_FUND}"
    ));
    home.run(["sync"]).ok();
    let (mut sidecar, keys) = (home.sidecar(), FIRST_FUND..FIRST_FUND + funds);
    for fund in keys.clone() {
        let fields = json!({
            "InceptionDate": "2009.09.25", "FundDomicile": "Ireland", "IndexName": format!("MSCI Series {fund}"),
            "RIC": format!("F{fund}.L"), "MIC": "XLON",
        });
        sidecar.call(
            "update_fund",
            json!({"fund_id": fund, "fields": fields, "sources": ["a fact sheet"]}),
        );
    }
    let store = |fund: u32, name: &str, pages| {
        let folder = home.path().join(format!("Materials/Acme/F{fund}/Materials"));
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join(name), fact_sheet(fund, pages)))
            .unwrap();
    };
    keys.for_each(|fund| store(fund, "fact-sheet.pdf", 4));

    let edits = funds * EDITS_OF_A_FUND;
    let title = format!("{funds} new documents read, for {edits} edits");
    figures::print_alone(
        &title,
        "s",
        &seconds(|| {
            list_every_fund(&mut sidecar, funds);
            wait_for_every_reading(&home, &mut sidecar, funds);
        }),
    );
    figures::print_alone(
        "The edits listed again, a fund at a time",
        "s",
        &seconds(|| list_every_fund(&mut sidecar, funds)),
    );

    let before = readings(&home);
    store(FIRST_FUND, "kid.pdf", 3);
    figures::print_alone(
        "One more document",
        "s",
        &seconds(|| wait_for_every_reading(&home, &mut sidecar, funds + 1)),
    );
    let mut after = readings(&home);
    after.retain(|file, time| before.get(file) != Some(time));
    assert_eq!(after.len(), 1, "only the new document is read");
    let mut peak = Figures::default();
    peak.add(figures::megabytes(sidecar.process.id(), "status", "VmHWM:"));
    figures::print_alone("The sidecar's peak memory, with all of them", "MB", &peak);

    let listed = figures::timed(&home, &home.command(["review", "list", "--json"]));
    let listed_edits = listed.output.json();
    let is_confirmed = |edit: &&Value| edit["standing"] == "confirmed";
    assert_eq!(
        listed_edits.as_array().unwrap().iter().filter(is_confirmed).count(),
        edits as usize
    );
    println!(
        "| `review list` of them, in a new process | {:.2} s, {:.0} MB | | |",
        listed.seconds, listed.megabytes
    );
}

fn seconds(work: impl FnOnce()) -> Figures {
    let (mut figure, started) = (Figures::default(), Instant::now());
    work();
    figure.add(started.elapsed().as_secs_f64());
    figure
}

/// A listing has only the documents of its own rows read.
fn list_every_fund(sidecar: &mut Sidecar, funds: u32) {
    (FIRST_FUND..FIRST_FUND + funds).for_each(|fund| drop(first_edit(sidecar, fund)));
}

fn first_edit(sidecar: &mut Sidecar, fund: u32) -> Value {
    sidecar.call("list_edits", json!({"fund_id": fund, "limit": 1}))["result"][0].take()
}

fn wait_for_every_reading(home: &Home, sidecar: &mut Sidecar, count: u32) {
    first_edit(sidecar, FIRST_FUND);
    while readings(home).len() < count as usize {
        std::thread::sleep(Duration::from_millis(200));
    }
    assert_eq!(first_edit(sidecar, FIRST_FUND)["outcome"], "confirmed");
}

fn readings(home: &Home) -> BTreeMap<PathBuf, SystemTime> {
    let list = |folder: PathBuf| {
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    let files = list(home.path().join("document-texts")).flat_map(list);
    let files = files.filter(|file| file.extension().is_some_and(|end| end == "facts"));
    files.map(|file| (file.clone(), file.metadata().unwrap().modified().unwrap())).collect()
}

/// A page of key facts, and then pages of prose and holdings, with about 700 words each.
fn fact_sheet(fund: u32, pages: u32) -> Vec<u8> {
    let mut sketch = format!(
        "# Acme Series {fund} UCITS ETF\n\nTicker          F{fund}\nLaunch date     25 September 2009\nDomicile        Ireland\n\
         Benchmark       MSCI Series {fund} Index\nRIC             F{fund}.L\nMIC             XLON\nData as of      31 July 2024\n"
    );
    let prose = "The value of the shares may fall as well as rise, and an investor in the fund may get back less than was paid.\n";
    for page in 1..=pages {
        sketch += &format!("\n## Page{page}\n{}\n", prose.repeat(25));
        for row in 0..20 {
            sketch += &format!(
                "Holding {fund} {page} {row:02}        Industrials        {row:02}.5%        31 July 2024\n"
            );
        }
        sketch += if page < pages { "---" } else { "" };
    }
    alpha_typeset::pdf(&sketch)
}
