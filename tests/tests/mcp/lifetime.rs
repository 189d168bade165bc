//! Progress, cancellation and the ways in which clients end a sidecar.

use alpha_tests::{Home, Sidecar, SilentHost, assert_has, signal};
use serde_json::{Value, json};

type Ending = fn(&mut Sidecar);

const ENDINGS: [Ending; 3] = [
    Sidecar::close_input,
    |sidecar| signal(&sidecar.process, "INT"),
    |sidecar| signal(&sidecar.process, "TERM"),
];

fn sync_with_progress() -> Value {
    json!({"name": "sync_db", "_meta": {"progressToken": "token"}})
}

fn is_progress(message: &Value) -> bool {
    message["method"] == "notifications/progress"
}

#[test]
fn it_exits_cleanly_even_before_the_handshake() {
    let home = Home::new();
    for end in ENDINGS {
        let mut sidecar = Sidecar::spawn(home.command([""; 0]));
        sidecar.request("ping", json!({}));
        end(&mut sidecar);
        assert_eq!(sidecar.exit_status().code(), Some(0));
    }
}

#[test]
fn it_exits_in_the_middle_of_a_sync_and_leaves_no_ssh_behind() {
    for end in ENDINGS {
        let home = Home::new();
        let host = SilentHost::serve(&home);
        let mut sidecar = home.sidecar();
        sidecar.begin("tools/call", sync_with_progress());
        let ssh = host.caller();
        end(&mut sidecar);
        assert_eq!(sidecar.exit_status().code(), Some(0));
        ssh.hangs_up();
    }
}

#[test]
fn a_call_made_just_before_the_input_ends_is_answered() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let id = sidecar.begin("tools/call", json!({"name": "list_tables"}));
    sidecar.close_input();
    assert_eq!(sidecar.response(id)["result"]["isError"], false);
}

#[test]
fn progress_is_sent_only_when_asked_for() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    sidecar.call("sync_db", json!({}));
    assert_eq!(sidecar.unclaimed, [Value::Null; 0]);

    let host = SilentHost::serve(&home);
    std::fs::remove_file(home.replica()).unwrap();
    let id = sidecar.begin("tools/call", sync_with_progress());
    let first = sidecar.message(is_progress)["params"].take();
    assert_eq!(first["progressToken"], "token");
    assert_has(&first["message"], "Connecting");
    drop(host.caller());
    assert_eq!(sidecar.response(id)["result"]["isError"], true);
}

#[test]
fn a_cancelled_call_stops_its_sync_and_is_never_answered() {
    let home = Home::new();
    let host = SilentHost::serve(&home);
    let mut sidecar = home.sidecar();
    let id = sidecar.begin("tools/call", sync_with_progress());
    let ssh = host.caller();
    assert_eq!(sidecar.request("ping", json!({}))["result"], json!({}), "it answers meanwhile");

    sidecar.notify("notifications/cancelled", json!({"requestId": id}));
    ssh.hangs_up();
    assert!(sidecar.request("tools/list", json!({}))["result"].is_object());
    sidecar.close_input();
    sidecar.exit_status();
    assert!(sidecar.unclaimed.iter().all(is_progress), "{:#?}", sidecar.unclaimed);
}
