//! Logging in, and starting the program at the origin.

use std::fs::{self, Permissions};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{PermissionsExt, symlink};

use alpha_tests::{Sshd, programs};

use crate::pair::{Pair, assert_mentions, rows};

#[test]
fn host_unreachable() {
    let pair = Pair::remote().synced(5);
    // The near end of a connection holds a port on which nothing listens, or can start to.
    let listener = TcpListener::bind((Sshd::HOST, 0)).unwrap();
    let connection = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    pair.home.set("SYNC_ARGS", format!("--port {}", connection.local_addr().unwrap().port()));
    assert_mentions(pair.fails("host_unreachable"), "127.0.0.1: Connection refused");
}

#[test]
fn a_host_that_never_answers_times_out() {
    let pair = Pair::remote().synced(5);
    let silent = TcpListener::bind((Sshd::HOST, 0)).unwrap();
    pair.home.set("SYNC_ARGS", format!("--port={}", silent.local_addr().unwrap().port()));
    pair.home.set("SYNC_TIMEOUT", "1");
    assert_mentions(pair.fails("timed_out"), "ALPHA_MCP_SYNC_TIMEOUT");
}

#[test]
fn a_key_is_refused_until_the_right_one_is_named() {
    let pair = Pair::remote().synced(5);
    let (sshd, key) = (pair.sshd(), pair.sshd().file("team key"));
    fs::write(sshd.file("authorized_keys"), sshd.new_key("team key")).unwrap();
    pair.fails("key_refused");

    pair.home.set("SSH_KEY", sshd.file("misspelt"));
    assert_mentions(pair.fails("key_unusable"), "misspelt");
    pair.home.set("SSH_KEY", &key);
    pair.sync(&[]);
    fs::set_permissions(&key, Permissions::from_mode(0o644)).unwrap();
    assert_mentions(pair.fails("key_unusable"), "bad permissions");
}

#[test]
fn an_unknown_or_changed_host_key_is_never_accepted() {
    let pair = Pair::remote().synced(5);
    let known_hosts = pair.sshd().file("known_hosts");
    pair.sshd().new_key("host_key");
    pair.fails("host_key_changed");

    fs::write(&known_hosts, "").unwrap();
    assert_mentions(pair.fails("host_key_unknown"), "`ssh 127.0.0.1`");
    assert_eq!(fs::read_to_string(known_hosts).unwrap(), "");
}

#[test]
fn ssh_itself_is_missing_or_misconfigured() {
    let pair = Pair::remote().synced(5);
    fs::write(pair.sshd().file("ssh_config"), "Prot 22\n").unwrap();
    assert_mentions(pair.fails("ssh_failed"), "bad configuration options");
    pair.home.set("SSH", pair.sshd().file("no-such-ssh"));
    assert_mentions(pair.fails("ssh_missing"), "no-such-ssh");
}

#[test]
fn looks_beyond_a_short_path_only_for_a_bare_name() {
    let pair = Pair::remote().synced(5);
    let sshd = pair.sshd();
    pair.home.set("REMOTE_EXE", "/nowhere/sqlite3_rsync");
    assert_mentions(pair.fails("remote_program_missing"), "/nowhere/sqlite3_rsync");
    assert_eq!(sshd.connections(), 2);

    pair.home.set("REMOTE_EXE", "team_rsync");
    pair.fails("remote_program_missing");
    assert_eq!(sshd.connections(), 4);
    symlink(programs::stock_rsync(), sshd.file("home/bin/team_rsync")).unwrap();
    pair.sync(&[]);
}

#[test]
fn paths_may_start_from_the_remote_home() {
    let mut pair = Pair::remote();
    symlink(programs::stock_rsync(), pair.sshd().file("home/bin/my rsync")).unwrap();
    pair.home.set("REMOTE_EXE", "~/bin/my rsync");
    pair.origin = pair.sshd().file("home/-my funds.db");
    pair.write(&rows(3));
    for path in ["~/-my funds.db", "-my funds.db"] {
        pair.home.set("DB_ORIGIN", format!("{}:{path}", Sshd::HOST));
        pair.sync(&["--new-origin"]);
    }
}

#[test]
fn a_windows_origin_gets_the_quoting_of_cmd() {
    let mut pair = Pair::remote();
    let sshd = pair.sshd();
    fs::write(sshd.file("home/login"), r#"printf %s "$SSH_ORIGINAL_COMMAND" > command"#).unwrap();
    symlink(programs::stock_rsync(), sshd.file("home/bin/rsync.exe")).unwrap();
    // Within double quotes, sh reads this path as cmd.exe does, so the sync itself works too.
    let (path, command) = (r"Z:\Data Sets\R&D's.db", sshd.file("home/command"));
    pair.origin = sshd.file("home").join(path);
    pair.write(&rows(3));
    pair.home.set("DB_ORIGIN", format!("{}:{path}", Sshd::HOST)).set("REMOTE_EXE", "bin/rsync.exe");
    pair.sync(&[]);
    let sent = fs::read_to_string(command).unwrap();
    assert_eq!(sent, r#"bin/rsync.exe --origin "Z:\Data Sets\R&D's.db" replica"#);
}

#[test]
fn shows_what_a_login_script_prints() {
    let pair = Pair::remote().synced(5);
    // All but the first start with the type byte of a message.
    for text in ["Welcome!", "Authorised use only", "Connected", "Fortune of the day"] {
        fs::write(pair.sshd().file("home/login"), format!("echo '{text}'")).unwrap();
        assert_mentions(pair.fails("login_script_output"), text);
    }
}

#[test]
fn a_flood_on_stderr_neither_blocks_nor_fills_the_message() {
    let pair = Pair::remote().synced(5);
    let flood = "yes 'a warning' | head -c 5000000 >&2";
    pair.origin_program(&format!(r#"{flood}; exec "$STOCK" "$@""#));
    pair.sync(&[]);
    pair.origin_program(&format!("{flood}; echo 'the real cause' >&2; exit 1"));
    let text = pair.fails("origin_failed");
    assert!(text.contains("the real cause") && text.len() < 1000, "{text}");
}

#[test]
fn warns_of_arguments_that_it_does_not_use() {
    let pair = Pair::remote().synced(5);
    pair.home.set("SYNC_ARGS", format!("--wal-only --port {}", pair.sshd().port()));
    assert_mentions(&pair.sync(&[])["warnings"][0], "ignored --wal-only");
    pair.home.set("SYNC_ARGS", "--port ssh");
    pair.fails("bad_sync_args");
}
