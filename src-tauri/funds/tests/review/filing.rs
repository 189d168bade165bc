//! A person adds and removes a fund's documents.

use std::fs;
use std::path::PathBuf;

use alpha_base::Problem;
use alpha_review::Addition;

use crate::funds::fund;
use crate::scene::Scene;

fn write(scene: &Scene, name: &str, content: &str) -> PathBuf {
    let path = scene.file(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

fn stored(scene: &Scene) -> Vec<String> {
    scene
        .review
        .documents()
        .of(&fund(1))
        .unwrap()
        .folder
        .files()
        .unwrap()
        .into_iter()
        .map(|stored| stored.file)
        .collect()
}

fn refused(reason: &str) -> Addition {
    Addition::Refused { reason: reason.into() }
}

#[test]
fn each_file_has_its_own_result_and_a_bad_one_stops_no_other() {
    let mut scene = Scene::new();
    scene.reopen(|settings| settings.documents.max_bytes = 1 << 19);
    let files = [
        write(&scene, "empty.txt", ""),
        write(&scene, "large.txt", &"x".repeat(1 << 20)),
        write(&scene, "kid.txt", "first"),
        write(&scene, "copy.txt", "first"),
        write(&scene, "newer/kid.txt", "second"),
        scene.file("gone.txt"),
    ];
    let added = scene.review.filing().add(&fund(1), &files).unwrap();
    let outcomes: Vec<_> = added.into_iter().map(|added| added.outcome).collect();
    assert_eq!(
        outcomes[..5],
        [
            refused("It is empty"),
            refused("It is larger than the limit of 0.5 MB"),
            Addition::Stored,
            Addition::AlreadyStored { under: "kid.txt".into() },
            Addition::Renamed { to: stored(&scene).remove(0) },
        ]
    );
    assert!(matches!(&outcomes[5], Addition::Refused { reason } if reason.contains("be opened")));
}

#[cfg(unix)]
#[test]
fn a_folder_is_searched_without_its_links_hidden_files_and_deepest_folders() {
    let scene = Scene::new();
    for name in ["in/a/kid.txt", "in/.hidden/kid.txt", "in/1/2/3/4/5/6/7/8/deep.txt", "out/x.txt"] {
        write(&scene, name, name);
    }
    std::os::unix::fs::symlink(scene.file("out"), scene.file("in/link")).unwrap();
    let added = scene.review.filing().add(&fund(1), &[scene.file("in")]).unwrap();
    assert_eq!(
        Vec::from_iter(added.iter().map(|added| (&*added.file, added.outcome.clone()))),
        [
            ("in/1/2/3/4/5/6/7/8", refused("It is a folder more than 8 levels deep")),
            ("in/a/kid.txt", Addition::Stored),
            ("in/link", refused("It is a link, and links are not followed")),
        ]
    );
}

#[test]
fn too_many_files_are_refused_before_any_is_copied() {
    let scene = Scene::new();
    for number in 0..1001 {
        write(&scene, &format!("in/{number}.txt"), "text");
    }
    let problem =
        Problem::from(scene.review.filing().add(&fund(1), &[scene.file("in")]).unwrap_err());
    assert_eq!((problem.code.into(), stored(&scene).len()), ("too_many_files", 0));
}

#[test]
fn another_process_hears_of_a_removal_and_of_its_undoing() {
    let scene = Scene::new();
    let other = alpha_review::Review::new(scene.review.settings().clone(), alpha_funds::profile);
    scene.review.filing().add(&fund(1), &[write(&scene, "kid.txt", "text")]).unwrap();
    let before = other.library().version();

    let kept = scene.review.filing().remove(&fund(1), "kid.txt").unwrap();
    let removed = other.library().version();
    assert_eq!(
        (stored(&scene).len(), &other.filing().removed(&fund(1)).unwrap()[0].file),
        (0, &kept)
    );

    scene.review.filing().restore(&fund(1), &kept).unwrap();
    assert_eq!(stored(&scene), ["kid.txt"]);
    assert!(before != removed && removed != other.library().version());
}
