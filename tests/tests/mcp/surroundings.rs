//! A sidecar that a client starts with few variables, and with nobody there to answer a dialog.

use std::os::unix::net::UnixListener;
use std::process::Command;

use alpha_tests::{Home, Sidecar, assert_has};
use serde_json::json;

/// A home whose `ssh` is this script.
fn with_ssh(script: &str) -> Home {
    let home = Home::new();
    home.stand_in("ssh", script).set("DB_ORIGIN", "127.0.0.1:/data/Global.db");
    home
}

fn started(command: Command) -> Sidecar {
    let mut sidecar = Sidecar::spawn(command);
    sidecar.handshake("2025-11-25");
    sidecar
}

#[test]
fn ssh_is_given_the_agent_that_a_client_stripped_and_keeps_one_that_is_named() {
    let home = with_ssh(r#"echo "agent=$SSH_AUTH_SOCK." >&2; exit 255"#);
    let socket = home.user_folder().join("ssh-agent.socket");
    let _agent = UnixListener::bind(&socket).unwrap();
    for (named, expected) in [(None, socket.to_str().unwrap()), (Some("/mine"), "/mine")] {
        let mut command = home.command([""; 0]);
        command.env("XDG_RUNTIME_DIR", home.user_folder()).env_remove("SSH_AUTH_SOCK");
        command.envs(named.map(|socket| ("SSH_AUTH_SOCK", socket)));
        let refusal = started(command).refused("sync_db", json!({}));
        assert_has(&refusal["message"], &format!("agent={expected}."));
    }
}

#[test]
fn a_keychain_that_waits_for_a_person_is_given_up_on_and_named() {
    let home = with_ssh(
        r#"for key in a b c; do "$SSH_ASKPASS" "Enter passphrase for key '$key': "; done
        echo "Permission denied (publickey)." >&2; exit 255"#,
    );
    let socket = home.set("SSH_KEYCHAIN", "on").user_folder().join("silent-bus");
    let _never_answers = UnixListener::bind(&socket).unwrap();
    let mut command = home.command([""; 0]);
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", socket.display()));
    let mut sidecar = started(command);
    assert_eq!(sidecar.refused("sync_db", json!({}))["code"], "keychain_closed");
    let waits = sidecar.end().matches("waiting to be unlocked").count();
    assert_eq!(waits, 1, "one wait must stand for all three keys");
}
