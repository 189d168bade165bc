//! Each write path on a disk that is full, and in a folder that is read-only.

use alpha_tests::assert_has;

use crate::paths::{
    Config, CreatingTeam, Deciding, Executing, HandingOver, ImportingPrices, Proposing, Publishing,
    Saving, Step, Syncing, WritePath,
};

/// The folder moves to a small disk for the request, and what is left there moves back.
const FULL: &str = r#"mkdir -p disk && mount -t tmpfs -o size=8m none disk && cp -a "$0/." disk && mount --bind disk "$0" || exit 9
    cat /dev/zero >disk/filler 2>/dev/null; "$@"; status=$?
    rm disk/filler && umount "$0" && rm -r "$0" && cp -a disk "$0" && exit $status"#;
const READ_ONLY: &str = r#"mount --bind -o ro "$0" "$0" && exec "$@""#;

fn each_path_is_refused(script: &str, advice: &str) {
    let paths: [Box<dyn WritePath>; 14] = [
        Box::new(Syncing::through(None)),
        Box::new(Proposing::new()),
        Box::new(Deciding::new()),
        Box::new(Publishing::new()),
        Box::new(Saving::new()),
        Box::new(Executing::new()),
        Box::new(ImportingPrices::new()),
        Box::new(Config::new()),
        Box::new(CreatingTeam::new()),
        Box::new(HandingOver::at(Step::Send)),
        Box::new(HandingOver::at(Step::Deliver)),
        Box::new(HandingOver::at(Step::Take)),
        Box::new(HandingOver::at(Step::Approve)),
        Box::new(HandingOver::at(Step::Publish)),
    ];
    for mut path in paths {
        let (request, folder) = (path.prepare(1), path.folder());
        let outcome = request.under(
            path.home(),
            &[
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                script,
                folder.to_str().unwrap(),
            ],
        );
        assert!(!outcome.acknowledged, "{outcome:?}");
        assert_has(&outcome.said, advice);
        path.check(1, &request, false);
    }
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    each_path_is_refused(FULL, "Free some");
}

#[test]
fn a_read_only_folder_is_named_and_loses_nothing() {
    each_path_is_refused(READ_ONLY, "your account may change");
}
