//! Where the documents of any table's rows are kept.

use std::fs;

use alpha_review::RowRef;
use serde_json::{from_value, json};

use crate::scene::Scene;

fn folder_of(scene: &Scene, row: &RowRef) -> String {
    let folder = scene.review.documents().of(row).unwrap().folder;
    let below = folder.path().strip_prefix(&scene.review.settings().documents.root).unwrap();
    below.to_str().unwrap().replace('\\', "/")
}

#[test]
fn a_new_rows_documents_follow_it_to_its_own_folder() {
    let scene = Scene::shop();
    let artist = scene.add("Artist", json!({"Name": "Mangle"}));
    let waiting = RowRef::new("Artist", artist.key.clone());
    fs::write(scene.file("notes.txt"), "Formed in Hull").unwrap();
    scene.review.filing().add(&waiting, &[scene.file("notes.txt")]).unwrap();
    assert_eq!(folder_of(&scene, &waiting), format!("New rows/{}/Materials", artist.key));

    scene.approve(&artist);
    scene.publish();
    let landed = RowRef::new("Artist", 2);
    assert_eq!([&waiting, &landed].map(|row| folder_of(&scene, row)), ["Artist/2/Materials"; 2]);
    let stored = scene.review.documents().path(&landed, "notes.txt").unwrap();
    assert_eq!(fs::read_to_string(stored).unwrap(), "Formed in Hull");
}

#[test]
fn rows_whose_keys_differ_never_share_a_folder_or_leave_the_root() {
    let keys = [
        ("a/b", "c"),
        ("a_b", "c"),
        ("A/b", "c"),
        ("a, b", "c"),
        ("a", "b, c"),
        ("..", ".."),
        ("York", "K-1"),
    ];
    let scene = Scene::shop();
    scene.at_origin("DELETE FROM Stock");
    for (shop, album) in keys {
        scene.at_origin(&format!("PRAGMA foreign_keys = OFF; INSERT INTO Stock (Shop, Album) VALUES ('{shop}', '{album}')"));
    }
    scene.sync();
    let folders = keys.map(|(shop, album)| {
        let key = from_value(json!({"Shop": shop, "Album": album})).unwrap();
        folder_of(&scene, &RowRef { table: "Stock".into(), key })
    });
    let unlike = std::collections::HashSet::<_>::from_iter(
        folders.iter().map(|folder| folder.to_lowercase()),
    );
    assert_eq!(unlike.len(), keys.len(), "{folders:?}");
    assert!(
        folders.iter().all(|folder| folder.split('/').count() == 3 && !folder.contains("/../")),
        "{folders:?}"
    );
}
