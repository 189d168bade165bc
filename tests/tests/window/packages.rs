//! Real deb packages, which `cargo xtask slow packages` builds.

use std::fs;
use std::path::PathBuf;

use alpha_tests::{Home, Output, SilentHost, Site, Window, programs, wait};
use serde_json::Value;

use crate::looks::inspect;

fn released(version: &str) -> (Value, PathBuf) {
    let folder = programs::in_checkout("target/packages").join(version);
    let manifest =
        fs::read_to_string(folder.join("latest.json")).expect("run `cargo xtask slow packages`");
    (
        serde_json::from_str(&manifest).unwrap(),
        folder.join(format!("alpha-desk_{version}_linux-x86_64.deb")),
    )
}

/// Installs in a scratch root, which `pkexec` in this home leads to as well. Returns the app.
fn install(home: &Home, version: &str) -> PathBuf {
    let root = home.working_folder().join("root");
    fs::create_dir_all(root.join("var/lib/dpkg")).unwrap();
    let dpkg = format!(
        r#"PATH=$PATH:/usr/sbin:/sbin exec dpkg --root={0} --log={0}/log --force-depends,not-root -i "$3""#,
        root.display()
    );
    home.stand_in("pkexec", &dpkg).stand_in("sudo", "exit 1");
    Output::of(home.isolated("pkexec").args(["dpkg", "-i"]).arg(released(version).1)).ok();
    root.join("usr/bin/alpha-desk")
}

#[test]
#[ignore = "it needs the packages"]
fn the_deb_depends_only_on_what_the_app_uses() {
    let home = Home::new();
    let mut read = home.isolated("dpkg-deb");
    read.arg("--field").arg(released("1.0.0").1).arg("Depends");
    let depends = Output::of(&mut read).ok().stdout;
    assert_eq!(depends.trim(), "openssh-client, libwebkit2gtk-4.1-0, libgtk-3-0");
}

#[test]
#[ignore = "it needs the packages"]
fn the_installed_deb_is_set_up_and_updates_itself_only_to_what_is_signed() {
    let ((older, old_deb), (newer, new_deb)) = (released("1.0.0"), released("1.1.0"));
    let url = |manifest: &Value| {
        url::Url::parse(manifest["platforms"]["linux-x86_64-deb"]["url"].as_str().unwrap()).unwrap()
    };
    let site = Site::at(url(&newer).port().unwrap());
    let offer = |manifest: &Value, package: &[u8]| {
        site.serve("/latest.json", "application/json", manifest.to_string());
        site.answer(
            url(manifest).path(),
            &format!("200 OK\r\nContent-Length: {}", package.len()),
            package,
        );
    };
    let (old_deb, new_deb) = (fs::read(old_deb).unwrap(), fs::read(new_deb).unwrap());
    let announced_as = |version: &str| {
        let mut manifest = older.clone();
        manifest["version"] = version.into();
        manifest
    };
    offer(&announced_as("0.9.0"), &old_deb);

    let home = Home::new();
    let app = install(&home, "1.0.0");
    crate::setup::set_up_with(&app);

    home.write_own(".cursor/mcp.json", "{}");
    let mut window = Window::of_program(&home, &app);
    window
        .press("Use the sample")
        .press("Connect Cursor")
        .press("Connect")
        .sees_no("dialog")
        .press("Finish");
    window.press("Settings").sees("h2", "Alpha Desk 1.0.0").sees("main", "It is the newest");
    let installed = || fs::read(&app).unwrap();
    let before = installed();
    let attempt = |refusal: &str| {
        window
            .press("Check for updates")
            .sees_no("[role=alert]")
            .press("Install and restart")
            .sees("[role=alert]", refusal);
        assert!(installed() == before);
    };

    let mut tampered = new_deb.clone();
    tampered[1000] ^= 1;
    offer(&newer, &tampered);
    attempt("signature is not valid");
    offer(&announced_as("2.0.0"), &old_deb);
    attempt("signature is not valid");
    offer(&newer, &new_deb);
    site.answer(
        url(&newer).path(),
        &format!("200 OK\r\nContent-Length: {}", new_deb.len()),
        &new_deb[..9999],
    );
    attempt("could not be fetched");

    offer(&newer, &new_deb);
    let host = SilentHost::serve(&home);
    let mut sync = home.command(["sync", "--new-origin"]);
    let sample = home.user_folder().join(".local/share/alpha-mcp/sample/Global.db");
    let mut sync = sync.env("ALPHA_MCP_DB_LOCAL", sample).spawn().unwrap();
    let caller = host.caller();
    attempt("A sync or a publish is under way");
    drop(caller);
    wait::for_exit(&mut sync);

    inspect(window.press("Dismiss").sees("main", "The notes of 1.1.0"), "update");
    let copy = home.user_folder().join(".alpha-desk/bin/alpha-mcp");
    fs::write(&copy, "an older sidecar").unwrap();
    window.will_end().press("Install and restart");
    wait::until("the new app to refresh the sidecar", || {
        (fs::read(&copy).ok() == fs::read(app.with_file_name("alpha-mcp")).ok()).then_some(())
    });
    drop(window);
    Window::of_program(&home, &app)
        .sees("[role=option]", "")
        .press("Settings")
        .sees("h2", "Alpha Desk 1.1.0");
}
