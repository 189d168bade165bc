use alpha_tests::{Home, Sshd, assert_has};
use serde_json::Value;

use crate::{CURSOR, read};

fn check(home: &Home, name: &str) -> Value {
    home.run(["doctor", "--json"]).json()["checks"]
        .as_array()
        .unwrap()
        .iter()
        .find(|check| check["name"] == name)
        .unwrap()
        .clone()
}

#[test]
fn each_fault_is_named_with_its_fix() {
    let (home, sshd) = (Home::demo_without_proposals(), Sshd::start());
    sshd.serve(&home, home.origin());
    home.run(["sync", "--new-origin"]).ok();
    home.run(["doctor"]).ok();
    assert_has(&check(&home, "Publishing")["detail"], "SQLite's shell, 3.");

    home.write_own(CURSOR, "{");
    assert_has(&check(&home, "Cursor")["detail"], "line 1");
    for (key, value, name, fix) in [
        ("MATERIALS_ROOT", "/proc/documents", "Documents", "Check that"),
        ("REMOTE_EXE", "/no/such/program", "Origin", "install sqlite3_rsync"),
        ("SSH", "/no/such/ssh", "SSH", "Optional features"),
        ("SYNC_TIMEOUT", "soon", "Settings", "Correct or remove"),
    ] {
        let check = check(home.set(key, value), name);
        assert_eq!(check["health"], "failed");
        assert_has(&check["fix"], fix);
    }
    assert_eq!(home.run(["doctor"]).code, 1);
}

#[test]
fn the_report_names_neither_the_origin_nor_the_person() {
    let (home, sshd) = (Home::new(), Sshd::start());
    sshd.serve(&home, "/srv/secret-project/Global.db");
    home.write_own(CURSOR, "{");
    assert_has(&home.run(["doctor", "--report", "report.txt"]).stdout, "secret-project");
    let report = read(home.working_folder().join("report.txt"));
    assert!(
        ["<host>:<origin path>", "~/.cursor/mcp.json"].iter().all(|part| report.contains(part)),
        "{report}"
    );
    assert!(!report.contains("secret-project") && !report.contains(Sshd::HOST));
}
