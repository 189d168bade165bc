//! The real `alpha-desk` with no driver, for what happens around its window.

use std::process::{Command, ExitStatus, Stdio};

use super::desktop::Desktop;
use crate::process::Process;
use crate::{Home, Output, programs, wait};

const TITLE: &str = "Alpha Desk";

pub struct App<'a> {
    process: Process,
    desktop: Desktop<'a>,
    home: &'a Home,
}

impl<'a> App<'a> {
    pub fn start(home: &'a Home, args: &[&str]) -> Self {
        let desktop = Desktop::start(home, 1);
        Self {
            process: Process::spawn(command(&desktop, home).args(args).stderr(Stdio::null())),
            desktop,
            home,
        }
    }

    pub fn launch_again(&self) -> Output {
        Output::of(&mut command(&self.desktop, self.home))
    }

    pub fn has_window(&self) -> bool {
        self.desktop.window_named(TITLE).is_some()
    }

    pub fn has_web_view(&self) -> bool {
        self.web_view().is_some()
    }

    /// Ends the process that draws the page, as a fault in a graphics driver would.
    pub fn crash_web_view(&self) {
        let id = self.web_view().expect("a page that is being drawn");
        Output::of(self.home.isolated("kill").args(["-KILL", &id])).ok();
    }

    /// Presses keys that are named as `xdotool` names them, such as `ctrl+minus`.
    pub fn press(&self, keys: &str) {
        let window = wait::until("the window", || self.desktop.window_named(TITLE));
        self.desktop.xdotool(&["windowfocus", "--sync", &window, "key", keys]).ok();
    }

    /// The app, and all that it has started.
    pub fn processes(&self) -> Vec<u32> {
        let found =
            Output::of(self.home.isolated("pgrep").args(["-g", &self.process.0.id().to_string()]))
                .ok();
        found.stdout.lines().map(|id| id.parse().expect("a process ID")).collect()
    }

    /// Once it has appeared.
    pub fn close_window(&self) {
        self.desktop.close(&wait::until("the window", || self.desktop.window_named(TITLE)));
        wait::until("the window to close", || (!self.has_window()).then_some(()));
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        wait::for_exit(&mut self.process.0)
    }

    /// The ID of the process that draws the page.
    fn web_view(&self) -> Option<String> {
        let group = self.process.0.id().to_string();
        let living = ["-g", &group, "-r", "R,S,D", "WebKitWebProc"];
        Output::of(self.home.isolated("pgrep").args(living)).stdout.lines().next().map(Into::into)
    }
}

fn command(desktop: &Desktop, home: &Home) -> Command {
    let mut command = desktop.command(programs::binary("alpha-desk"));
    command.arg("--home").arg(home.path());
    command
}
