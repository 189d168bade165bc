//! A sync that is cancelled, killed or out of disk space leaves the old replica whole.

use std::collections::BTreeSet;
use std::fs;
use std::process::Child;

use alpha_tests::{Output, processes_naming, programs, signal, wait};

use crate::pair::{Pair, ask, failure, rewrite, rows};

/// Starts a sync whose origin falls silent after 8 MB, and waits until half of that is on disk in
/// the file with this suffix. The origin's shell ends when its connection does.
pub(crate) fn stalled_sync(pair: &Pair, suffix: &str) -> Child {
    pair.origin_program(
        r#"exec 3<&0; "$STOCK" "$@" | { stdbuf -o0 head -c 8000000; cat <&3 > /dev/null; }"#,
    );
    let sync = pair.start();
    let file = pair.beside_replica(suffix);
    wait::until("pages to arrive", || file.metadata().ok().filter(|file| file.len() > 4_000_000));
    sync
}

/// Interrupts a sync with a signal, and checks that its ssh does not outlive it.
fn interrupt(pair: &Pair, suffix: &str, with: &str) -> Output {
    let sync = stalled_sync(pair, suffix);
    let ssh_config = pair.sshd().file("ssh_config");
    assert_eq!(processes_naming(&ssh_config).len(), 1);
    signal(&sync, with);
    let output = Output::from(sync.wait_with_output().unwrap());
    assert_eq!(output.code, if with == "KILL" { -1 } else { 1 }, "{output:?}");
    wait::until("ssh to end", || processes_naming(&ssh_config).is_empty().then_some(()));
    wait::until("the origin to end", || processes_naming(&pair.origin).is_empty().then_some(()));
    pair.home.set("REMOTE_EXE", programs::stock_rsync());
    output
}

#[test]
fn a_first_sync_that_is_interrupted_leaves_no_replica() {
    let pair = Pair::remote();
    pair.write(&rows(4000));
    failure(&interrupt(&pair, ".incoming", "INT"), "cancelled");
    pair.assert_no_litter();
    assert!(pair.status()["replica"]["last_failure"].is_null());

    interrupt(&pair, ".incoming", "KILL");
    assert!(!pair.home.replica().exists());
    assert_eq!(pair.pages_synced(), pair.origin_pages());
}

#[test]
fn an_update_that_is_interrupted_leaves_the_old_replica() {
    for with in ["INT", "KILL"] {
        let pair = Pair::remote().synced(4000);
        let old = fs::read(pair.home.replica()).unwrap();
        pair.write(&rewrite("true"));
        interrupt(&pair, "-wal", with);
        assert_eq!(ask::<String>(&pair.home.replica(), "PRAGMA integrity_check"), "ok");
        assert!(fs::read(pair.home.replica()).unwrap() == old, "after {with}");
        assert_eq!(pair.pages_synced(), 4000);
    }
}

#[test]
fn a_replacement_that_is_killed_leaves_the_old_replica() {
    let pair = Pair::remote().synced(4000);
    let old = fs::read(pair.home.replica()).unwrap();
    pair.write("PRAGMA journal_mode = DELETE; PRAGMA page_size = 8192; VACUUM");
    interrupt(&pair, ".incoming", "KILL");
    assert!(fs::read(pair.home.replica()).unwrap() == old);
    assert_eq!(pair.pages_synced(), pair.origin_pages());
}

/// The kills are spread evenly over a sync's writes, so some fall before its commit and some after.
#[test]
fn a_kill_at_any_write_leaves_one_version_and_true_hashes() {
    const KILLS: usize = 12;
    let pair = Pair::local().synced(2000);
    let (home, change) = (&pair.home, "UPDATE Items SET body = (SELECT randomblob(3000))");
    pair.write(change);
    Output::of(&mut home.tracing("pwrite64", &home.command(["sync"]))).ok();
    let writes = home.trace().matches("pwrite64(").count();

    let mut pages_left = BTreeSet::new();
    for step in 1..=KILLS {
        pair.write(change);
        let mut sync =
            home.killing("pwrite64", writes * step / (KILLS + 1), &home.command(["sync"]));
        assert_eq!(Output::of(&mut sync).code, -1, "step {step}");
        let versions = "SELECT count(DISTINCT body) FROM Items";
        assert_eq!(ask::<u32>(&home.replica(), versions), 1, "step {step}");
        pages_left.insert(pair.run(&[]).ok().json()["pages_updated"].as_u64().unwrap());
        assert!(pair.files_named(".edited").is_empty(), "step {step}");
    }
    assert_eq!(pages_left, [0, 2000].into());
    pair.assert_copy();
}

#[test]
fn a_stalled_origin_times_out() {
    let pair = Pair::remote().synced(5);
    pair.origin_program(r"printf 'A\002\014\000\000\000\007'; cat > /dev/null");
    pair.home.set("SYNC_TIMEOUT", "2");
    pair.fails("timed_out");
}

/// Syncs with the home on a file system of 3 MB, mounted where only that command sees it.
fn sync_on_a_small_disk(pair: &Pair) -> Output {
    let script = r#"mkdir -p disk && mount -t tmpfs -o size=3m none disk && cp -R "$2/." disk || exit 9
                    "$1" --home "$PWD/disk" sync --json; status=$?
                    rm -r "$2" && cp -R disk "$2" && exit $status"#;
    let mut command = pair.home.isolated("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]);
    Output::of(command.arg(programs::binary("alpha-mcp")).arg(pair.home.path()))
}

#[test]
fn a_full_disk_is_named_and_the_space_is_given_back() {
    let pair = Pair::local().synced(100);
    let old = fs::read(pair.home.replica()).unwrap();
    for change in [&rows(2000), "PRAGMA journal_mode = DELETE; PRAGMA page_size = 8192; VACUUM"] {
        pair.write(change);
        failure(&sync_on_a_small_disk(&pair), "disk_full");
        assert!(fs::read(pair.home.replica()).unwrap() == old);
        assert!(!pair.beside_replica("-wal").exists());
        pair.assert_no_litter();
        assert_eq!(pair.status()["replica"]["last_failure"]["problem"]["code"], "disk_full");
    }
    pair.pages_synced();
}
