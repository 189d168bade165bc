use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use alpha_tests::brain::{EMAIL, Fault, Gate, PASSWORD, TOKEN_PREFIX, USER};
use alpha_tests::lab::CELL;
use alpha_tests::{Brain, Home, Site, assert_has};
use serde_json::json;

use crate::{finish, run_of, signed_in};

const SIGN_IN: &str = "POST /authentication ";

fn state(home: &Home) -> String {
    home.lab("account status --json").ok().json()["session"]["state"].as_str().unwrap().into()
}

#[test]
fn nothing_is_sent_until_a_person_signs_in() {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    assert_eq!(state(&home), "signed_out");
    home.lab(&format!("run create {CELL} --adapter live")).refused("not signed in");
    assert_has(&home.lab("doctor").ok().stdout, "nothing was sent");
    assert_eq!(brain.count(""), 0);
}

#[test]
fn the_keychain_holds_the_password_only_if_asked_and_signing_out_empties_it() {
    let (home, brain) = signed_in("");
    assert_has(&home.lab("account status").ok().stdout, &format!("Signed in as {USER} until"));
    assert!(home.secrets().contains(TOKEN_PREFIX) && !home.secrets().contains(PASSWORD));

    assert_has(&home.sign_in(PASSWORD, "--keep").ok().stdout, EMAIL);
    assert_has(&home.secrets(), PASSWORD);
    assert_eq!([PASSWORD, TOKEN_PREFIX].map(|secret| home.files_with(secret).len()), [0, 0]);

    home.lab("account sign-out").ok();
    assert_eq!((home.secrets(), brain.count("DELETE /authentication")), (String::new(), 1));
}

#[test]
fn with_no_keychain_the_command_line_says_so_before_it_sends_the_password() {
    let home = Home::new();
    let brain = Brain::named_in(&home);
    home.sign_in(PASSWORD, "").refused("no working keychain");
    assert_eq!(brain.count(""), 0);
}

#[test]
fn each_refusal_is_handed_to_the_person_after_one_try() {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    home.sign_in("wrong", "--keep").refused("did not accept");
    for (gate, cause) in [(Gate::Captcha, "captcha"), (Gate::Locked, "LOCKED")] {
        brain.service().account.gate = gate;
        home.sign_in(PASSWORD, "--keep").refused(cause);
    }
    assert_eq!((brain.count(SIGN_IN), home.secrets()), (3, String::new()));
}

#[test]
fn an_identity_check_continues_the_same_inquiry() {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    brain.service().account.gate = Gate::IdentityCheck;
    assert_has(&home.sign_in(PASSWORD, "").ok().stdout, "/authentication/persona?inquiry=inq_1");
    assert_has(&home.lab("account continue").ok().stdout, "inq_1");
    brain.service().account.gate = Gate::Open;
    assert_has(&home.lab("account continue").ok().stdout, "Signed in");
    assert_eq!(brain.count(SIGN_IN), 1);

    brain.service().account.gate = Gate::IdentityCheck;
    home.sign_in(PASSWORD, "").ok();
    brain.service().account.inquiries += 1;
    home.lab("account continue").refused("has expired");
}

#[test]
fn a_kept_password_gets_one_try_for_each_expiry() {
    let (home, brain) = signed_in("--keep");
    for renewals in 1..=2 {
        let run = run_of(&home, [renewals], "");
        brain.next("GET /simulations/", Fault::SessionExpires);
        assert_eq!((&*finish(&home, &run), brain.count(SIGN_IN)), ("COMPLETED", 1 + renewals));
    }
    let run = run_of(&home, [0], "");
    brain.service().account.gate = Gate::Captcha;
    brain.service().account.expire();
    assert_eq!(finish(&home, &run), "HUMAN_VERIFICATION_REQUIRED");
    assert_eq!(finish(&home, &run), "AUTHENTICATION_REQUIRED");
    assert_eq!(brain.count(SIGN_IN), 4);
}

#[test]
fn a_cookie_file_is_imported_however_windows_saved_it() {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    let token = brain.service().account.start_session();
    let text = format!(
        "\u{feff}{:#}",
        json!([{"name": "ads", "value": "unrelated"}, {"name": "t", "value": token}])
    )
    .replace('\n', "\r\n");
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        home.write("cookies.json", bytes);
        assert_has(&home.lab("account import cookies.json").ok().stdout, "Signed in");
    }
    assert!(!home.secrets().contains("unrelated"));
    brain.service().account.expire();
    assert_eq!(state(&home), "expired");
    home.lab("account import cookies.json").refused("its session has ended");
}

#[test]
fn the_session_file_needs_no_keychain_but_must_be_private() {
    let home = Home::new();
    let brain = Brain::named_in(&home);
    let token = brain.service().account.start_session();
    let file = home.write("session.json", json!({"cookies": {"t": token}}).to_string());
    home.set_lab("BRAIN_SESSION_FILE", &file);
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    home.lab("account status").refused("other users have access");
    fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
    assert_eq!(finish(&home, &run_of(&home, [0], "")), "COMPLETED");
}

#[test]
fn the_cookie_follows_no_redirect_and_goes_to_no_other_host() {
    let (home, brain) = signed_in("");
    let elsewhere = Site::start();
    brain.next("GET /operators", Fault::Redirect(elsewhere.url("/operators")));
    home.lab(&format!("run create {CELL} --adapter live")).refused("307");
    home.set_lab("BRAIN_BASE_URL", elsewhere.url(""));
    assert_eq!(state(&home), "signed_out");
    assert_eq!(elsewhere.requests(), [""; 0]);
}

#[test]
fn no_path_setting_leads_to_a_submission() {
    let (home, _brain) = signed_in("");
    let run = run_of(&home, [0], "");
    home.set_lab("BRAIN_SIMULATIONS_PATH", "/alphas/aB3d0000/submit");
    home.lab(&format!("run execute {run}")).refused("ALPHA_LAB_BRAIN_SIMULATIONS_PATH");
}
