//! Opens the app on the sample home.

use std::env;
use std::ffi::OsString;

use anyhow::{Result, ensure};

use super::sample::Sample;
use crate::step;

/// All that the app inherits: how to reach the desktop, and to start a browser for a link.
const DESKTOP: &[&str] = &[
    "DBUS_SESSION_BUS_ADDRESS",
    "DISPLAY",
    "GDK_BACKEND",
    "GDK_SCALE",
    "LANG",
    "PATH",
    "TZ",
    "WAYLAND_DISPLAY",
    "XDG_CURRENT_DESKTOP",
    "XDG_DATA_DIRS",
    "XDG_RUNTIME_DIR",
    "XDG_SESSION_TYPE",
];

pub(super) fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub(super) fn run(sample: &Sample) -> Result<()> {
    let mut app = sample.command("alpha-desk");
    app.envs(DESKTOP.iter().filter_map(|name| Some((name, env::var_os(name)?))));
    app.envs(x_authority().map(|file| ("XAUTHORITY", file)));
    let mut app = app.spawn()?;

    step("Alpha Desk is opening");
    println!("Press \"Start the tour\" at the bottom of its window. The tour takes five minutes.");
    println!("F1 opens the manual at the page for the screen that you are on.");
    println!("\nTo propose edits with your own assistant, give it this MCP server:");
    println!("  {}", sample.invocation());
    println!("\nClose the window to end the demo.");

    let status = app.wait()?;
    ensure!(status.success(), "the app ended with {status}; try `--terminal`");
    Ok(())
}

/// X11 looks for its key in `HOME`, which the demo replaces.
fn x_authority() -> Option<OsString> {
    env::var_os("XAUTHORITY").or_else(|| Some(env::home_dir()?.join(".Xauthority").into()))
}
