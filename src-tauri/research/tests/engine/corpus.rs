//! From a folder of notes to an approved card, and finding it again.

use std::fs;

use alpha_research::{CardChoice, CardId, CardQuery, CardStatus, DataType, Inventory, Lab, Result};
use alpha_research::{CardHit, SourceType};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::empty_lab;
use crate::replay::{assert_refused, write};

struct Notes {
    lab: Lab,
    folder: TempDir,
}

impl Notes {
    fn new() -> Self {
        let (lab, folder) = empty_lab();
        Self { lab, folder }
    }

    fn inventory(&self, folder: &str) -> Inventory {
        self.lab
            .corpus()
            .inventory(&self.folder.path().join(folder), SourceType::Unverified)
            .unwrap()
    }

    /// Takes the inventory of a folder with only this note, and extracts from it.
    fn extract(&self, note: &str) -> Result<Vec<CardId>> {
        write(&self.folder, "notes/note.md", note);
        self.lab.corpus().extract(&self.inventory("notes").source_ids[0])
    }

    fn search(&self, text: &str, codes: &[&str]) -> Vec<CardHit> {
        let failure_codes = codes.iter().map(ToString::to_string).collect();
        let query = CardQuery { text: text.into(), data_type: DataType::Matrix, failure_codes };
        self.lab.cards().search(&query).unwrap()
    }
}

fn card(id: &str, version: &str, action: &str) -> String {
    format!(
        "```method-card\ncard_id: {id}\ntitle: Calm a jumpy signal\nversion: \"{version}\"\n\
         evidence_level: unverified\napplicable_data_types: [MATRIX]\n\
         applicable_failure_codes: [HIGH_TURNOVER]\nprerequisites: [One finished simulation]\n\
         diagnostic_signals: [Positions flip daily]\nallowed_repair_actions: [{action}]\n\
         prohibited_actions: [Changing two things at once]\nstop_condition: Sharpe halves\n```\n"
    )
}

fn highest(id: &str) -> CardChoice {
    CardChoice { card_id: id.into(), version: None, digest: None }
}

#[test]
fn the_inventory_keeps_locators_but_no_text() {
    let notes = Notes::new();
    let two_sections =
        "\u{feff}# First\r\nprivate musings\r\n```\r\n# no heading\r\n```\r\n## Second\r\nmore\r\n";
    for (name, text) in [
        ("a.md", two_sections),
        ("deep/b.MARKDOWN", "private musings"),
        ("keys.md", "# password: hunter2\n"),
        ("other.txt", "ignored"),
    ] {
        write(&notes.folder, &format!("notes/{name}"), text);
    }
    let inventory = notes.inventory("notes");
    assert_eq!((inventory.inventoried, inventory.excluded), (3, 1));
    assert_eq!(notes.inventory("notes/").source_ids, inventory.source_ids);

    let sql = "SELECT group_concat(title || '/' || heading || '/' || locator, ' ' ORDER BY relative_path, locator)
               FROM source_sections s JOIN source_documents d ON d.id = source_id";
    let ledger = Connection::open(notes.lab.path()).unwrap();
    assert_eq!(
        ledger.query_one(sql, [], |row| row.get::<_, String>(0)).unwrap(),
        "First/First/lines:1-5 First/Second/lines:6-7 b/Document/lines:1-1 [REDACTED]/[REDACTED]/lines:1-1"
    );
    ledger.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let stored = String::from_utf8_lossy(&fs::read(notes.lab.path()).unwrap()).into_owned();
    assert!(
        stored.contains("Second") && !stored.contains("musings") && !stored.contains("hunter2")
    );
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_named_and_not_followed() {
    let notes = Notes::new();
    let inside = write(&notes.folder, "notes/a.md", "# Inside");
    let outside = write(&notes.folder, "outside/b.md", "# Outside");
    std::os::unix::fs::symlink(outside.parent().unwrap(), inside.with_file_name("link")).unwrap();
    let inventory = notes.inventory("notes");
    assert_eq!(inventory.inventoried, 1);
    assert_eq!(inventory.skipped, ["link is a link that leads outside the folder"]);
}

#[test]
fn extraction_is_refused_with_its_cause_and_takes_all_or_nothing() {
    let (notes, good) = (Notes::new(), card("MC-A", "1", "Raise decay"));
    let second_is_bad = good.clone() + &card("MC-B", "1", "");
    for (note, cause) in [
        (format!("**API key**: abc\n{good}"), "CREDENTIAL_OR_ACCOUNT_DATA_DETECTED"),
        (format!("{good}```fastexpr\nrank(x)\n```"), "COMPLETE_ALPHA_EXPRESSION_DETECTED"),
        (format!("alpha_expression = rank(x)\n{good}"), "COMPLETE_ALPHA_EXPRESSION_DETECTED"),
        ("# Only prose".into(), "no method-card fence"),
        (second_is_bad, "line 14, allowed_repair_actions needs at least one item"),
        (good.replace("unverified", "official"), "inventoried as unverified"),
        (good.replace("title", "name"), "name is not a key"),
        (good.replace("MC-A", "-x y"), "card_id must be"),
    ] {
        assert_refused(notes.extract(&note), cause);
    }
    let source = notes.inventory("notes").source_ids.remove(0);
    write(&notes.folder, "notes/note.md", good);
    assert_refused(notes.lab.corpus().extract(&source), "changed since");
    assert!(notes.lab.cards().list(None).unwrap().is_empty());
}

#[test]
fn a_named_person_approves_the_highest_version_which_then_cannot_change() {
    let notes = Notes::new();
    let (cards, choice) = (notes.lab.cards(), &highest("MC-A"));
    let claiming = |version| {
        card("MC-A", version, "Raise decay")
            .replace("title:", "status: approved\nreviewer: Nobody\ntitle:")
    };
    assert_eq!(notes.extract(&(claiming("10") + &claiming("9"))).unwrap().len(), 2);
    assert!(notes.search("decay", &[]).is_empty());
    assert_refused(cards.approve(choice, " "), "reviewer's name");
    let approved = cards.approve(choice, "Reviewer").unwrap();
    assert_eq!((approved.status, &*approved.content.version), (CardStatus::Approved, "10"));

    notes.extract(&(claiming("10") + &card("MC-A", "9", "Smooth it"))).unwrap();
    assert_refused(notes.extract(&card("MC-A", "10", "Smooth it")), "cannot change");
    let reviewers = Vec::from_iter(cards.list(None).unwrap().into_iter().map(|card| card.reviewer));
    assert_eq!(reviewers, [None, Some("Reviewer".into())]);

    assert_eq!(cards.retire(choice, "Other").unwrap()[0].status, CardStatus::Retired);
    assert!(notes.search("decay", &[]).is_empty());
    assert_refused(cards.approve(choice, "Reviewer"), "cannot change");
}

#[test]
fn retrieval_gives_the_score_that_is_worked_out_by_hand() {
    let notes = Notes::new();
    let fences = [
        card("MC-A", "1", "Smooth it"),
        card("MC-B", "1", "Raise decay decay"),
        card("MC-V", "1", "Raise decay").replace("MATRIX", "VECTOR"),
        card("MC-W", "1", "Raise decay").replace("HIGH_TURNOVER", "LOW_SHARPE"),
    ];
    for id in notes.extract(&fences.concat()).unwrap() {
        notes.lab.cards().approve(&highest(id.as_ref()), "Reviewer").unwrap();
    }
    let ids =
        |hits: &[CardHit]| Vec::from_iter(hits.iter().map(|hit| hit.card.card_id.to_string()));

    // Both cards are as long, so a term that occurs once scores its idf: ln 1.2 in both, ln 2 in one.
    let shared = 2.0 * 1.2_f64.ln() + 5.0 + 1.0;
    let hits = notes.search("DECAY", &["high_turnover"]);
    assert_eq!(ids(&hits), ["MC-B", "MC-A"]);
    for (hit, expected) in hits.iter().zip([shared + 2_f64.ln(), shared]) {
        assert!((hit.score - expected).abs() < 1e-8, "{hit:?}");
    }
    assert_eq!(ids(&notes.search("", &[])), ["MC-A", "MC-B", "MC-W"]);
}
