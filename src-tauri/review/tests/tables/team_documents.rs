//! The documents that go with edits, through the team's store or in a file.

use std::fs;
use std::path::PathBuf;

use alpha_replica::Cancel;
use alpha_review::{Proposer, ReviewError, RowRef, Rules};
use rusqlite::Connection;
use serde_json::{Value as Json, from_value, json};

use crate::scene::{Scene, reviewer};
use crate::team::team_of;

const NOTES: (&str, &str) = ("sleeve-notes.txt", "Pressed in Hull");

/// The edit rests on [`NOTES`], and not on the row's other document.
fn propose_with_notes(home: &Scene) {
    fs::create_dir_all(folder(home)).unwrap();
    for (file, text) in [NOTES, ("notes.txt", "Private")] {
        fs::write(folder(home).join(file), text).unwrap();
    }
    let update = json!({"table": "Album", "key": "K-1", "fields": {"Price": 12}, "sources": [NOTES.0], "append_notes": true});
    let proposals = home.review.proposals(Proposer::Assistant("A client"));
    proposals.update_row(&from_value(update).unwrap()).unwrap();
}

fn folder(home: &Scene) -> PathBuf {
    home.review.documents().of(&RowRef::new("Album", "K-1")).unwrap().folder.path().into()
}

/// The names of the files, anywhere in the home, that hold a document's text. Each must be in the row's folder.
fn stored(home: &Scene) -> Vec<String> {
    let files = walkdir::WalkDir::new(home.file("")).into_iter().flatten();
    let documents = files.filter(|file| {
        fs::read_to_string(file.path())
            .is_ok_and(|text| text == "Private" || text.starts_with("Pressed in "))
    });
    let name = |file: walkdir::DirEntry| {
        assert_eq!(file.path().parent(), Some(&*folder(home)));
        file.file_name().to_str().unwrap().to_owned()
    };
    documents.map(name).collect()
}

fn change(home: &Scene, file: &str, sql: &str) {
    let changed = Connection::open(home.file(file)).unwrap().execute(sql, []).unwrap();
    assert!(changed > 0);
}

#[test]
fn only_what_an_edit_rests_on_is_sent_and_only_its_taker_fetches_it() {
    let [sender, taker, bystander] = team_of(Rules::default());
    let store = Connection::open(sender.file("record/team.db.documents")).unwrap();
    let in_the_store =
        || store.query_one("SELECT count(*) FROM document_parts", [], |row| row.get(0));
    propose_with_notes(&sender);
    sender.meet();
    assert_eq!(in_the_store(), Ok(0));
    sender.send_all();
    assert_eq!(in_the_store(), Ok(1));

    taker.take_all();
    bystander.meet();
    assert_eq!((stored(&taker), stored(&bystander)), (vec![NOTES.0.into()], vec![]));
}

#[test]
fn a_document_that_does_not_match_its_hash_is_named_and_asked_for_again() {
    let [sender, taker] = team_of(Rules::default());
    propose_with_notes(&sender);
    sender.send_all();
    let replace = |text| {
        let sql = format!("UPDATE document_parts SET content = CAST('{text}' AS BLOB)");
        change(&sender, "record/team.db.documents", &sql);
    };
    replace("Pressed in York");
    let taken = taker.take_all();
    assert_eq!((taken.edits.len(), stored(&taker)), (1, vec![]));
    assert!(
        taken.warnings[0].contains(NOTES.0) && taken.warnings[0].contains("damaged"),
        "{taken:?}"
    );

    replace(NOTES.1);
    taker.meet();
    assert_eq!(stored(&taker), [NOTES.0]);
}

#[test]
fn a_document_over_the_takers_limit_is_named_and_not_fetched() {
    let [sender, mut taker] = team_of(Rules::default());
    propose_with_notes(&sender);
    sender.send_all();
    taker.reopen(|settings| settings.documents.max_bytes = 5);
    let taken = taker.take_all();
    assert!(taken.warnings[0].contains(NOTES.0), "{taken:?}");
    assert_eq!(stored(&taker), [""; 0]);
}

#[test]
fn a_name_that_is_a_path_is_stored_as_a_plain_name() {
    for (name, plain) in
        [("../../../notes.txt", "_.._.._notes.txt"), (".env", "env"), ("C:/x.txt", "C__x.txt")]
    {
        let [sender, taker, importer] = team_of(Rules::default());
        propose_with_notes(&sender);
        let file = sender.file("edits.json");
        sender.review.exchange().export_with_documents(&reviewer(), &file).unwrap();
        fs::write(&file, fs::read_to_string(&file).unwrap().replace(NOTES.0, name)).unwrap();
        importer.review.exchange().import(&reviewer(), &file).unwrap();

        sender.send_all();
        let rename = format!("UPDATE entries SET body = replace(body, '{}', '{name}')", NOTES.0);
        change(&sender, "record/team.db", &rename);
        taker.take_all();
        assert_eq!([stored(&taker), stored(&importer)], [[plain]; 2]);
    }
}

#[test]
fn documents_that_were_lost_with_the_record_are_sent_again() {
    let [sender, taker] = team_of(Rules::default());
    propose_with_notes(&sender);
    sender.send_all();
    for file in ["record/team.db", "record/team.db.documents"] {
        fs::remove_file(sender.file(file)).unwrap();
    }
    sender.review.team().sync(&Cancel::default()).unwrap();
    assert_eq!(taker.take_all().warnings, [""; 0]);
    assert_eq!(stored(&taker), [NOTES.0]);
}

#[test]
fn a_file_of_edits_carries_documents_only_when_asked_and_only_unchanged() {
    let (ours, theirs) = (Scene::shop(), Scene::shop());
    propose_with_notes(&ours);
    let (file, exchange) = (ours.file("edits.json"), ours.review.exchange());
    let import = || theirs.review.exchange().import(&reviewer(), &file).unwrap();
    exchange.export(&reviewer(), &file).unwrap();
    let plain = import();
    assert_eq!((plain.imported, plain.documents), (1, 0));

    exchange.export_with_documents(&reviewer(), &file).unwrap();
    let whole = fs::read_to_string(&file).unwrap();
    let mut changed: Json = serde_json::from_str(&whole).unwrap();
    // "Pressed in York"
    changed["documents"][0]["base64"] = "UHJlc3NlZCBpbiBZb3Jr".into();
    fs::write(&file, changed.to_string()).unwrap();
    assert_eq!(import().refused, [format!("{}: its copy is damaged", NOTES.0)]);
    assert_eq!(stored(&theirs), [""; 0]);

    fs::write(&file, whole).unwrap();
    assert_eq!([import().documents, import().documents], [1; 2]);
    assert_eq!(stored(&theirs), [NOTES.0]);
}

#[test]
fn no_export_takes_the_place_of_the_record_or_of_its_documents() {
    let [home] = team_of(Rules::default());
    propose_with_notes(&home);
    for file in ["record/team.db", "record/team.db.documents"] {
        let refused = home.review.exchange().export(&reviewer(), &home.file(file));
        assert!(matches!(refused, Err(ReviewError::OwnFile(_))), "{refused:?}");
    }
}
