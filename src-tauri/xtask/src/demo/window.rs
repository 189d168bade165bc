//! Opens the app on the sample home, while the terminal plays whoever runs SQL at the origin.

use std::ffi::OsString;
use std::sync::mpsc;
use std::{env, io, thread};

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

enum Event {
    Enter,
    Closed(io::Result<std::process::ExitStatus>),
}

pub(super) fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub(super) fn run(sample: &Sample) -> Result<()> {
    let mut app = sample.command("alpha-desk");
    app.envs(DESKTOP.iter().filter_map(|name| Some((name, env::var_os(name)?))));
    app.envs(x_authority().map(|file| ("XAUTHORITY", file)));
    let mut app = app.spawn()?;

    step("Alpha Desk is opening. To follow an edit to the origin:");
    println!("  1. In the window, open Review and approve an edit.");
    println!("  2. Press Enter here. That runs the approved SQL on the sample origin.");
    println!("  3. In the window, press Sync now. The edit shows as landed.");
    println!("\nTo propose edits with your own assistant, give it this MCP server:");
    println!("  {}", sample.invocation());
    println!("\nClose the window to end the demo.");

    let (sender, events) = mpsc::channel();
    let keys = sender.clone();
    thread::spawn(move || sender.send(Event::Closed(app.wait())));
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|_| keys.send(Event::Enter))
    });
    loop {
        match events.recv()? {
            // A failure has explained itself on stderr, and Enter can be pressed again.
            Event::Enter => drop(sample.apply_to_origin()),
            Event::Closed(status) => {
                let status = status?;
                ensure!(status.success(), "the app ended with {status}; try `--terminal`");
                return Ok(());
            }
        }
    }
}

/// X11 looks for its key in `HOME`, which the demo replaces.
fn x_authority() -> Option<OsString> {
    env::var_os("XAUTHORITY").or_else(|| Some(env::home_dir()?.join(".Xauthority").into()))
}
