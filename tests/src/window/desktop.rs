//! A desktop of the test's own: an X server, and a browser that only takes notes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, InputFocus, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use crate::process::Process;
use crate::{Home, Output, wait};

/// The file for what the app and its driver print.
pub(super) const LOG: &str = "app.log";

pub(super) struct Desktop<'a> {
    home: &'a Home,
    display: String,
    /// The screen's pixels for each of a window's.
    density: u32,
    _server: Process,
    folder: TempDir,
}

impl<'a> Desktop<'a> {
    pub(super) fn start(home: &'a Home, density: u32) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        home.stand_in("xdg-open", r#"printf '%s\n' "$@" >> "$XDG_RUNTIME_DIR/opened""#);
        let (width, height) = (1440 * density, 900 * density);
        let screen = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {width}x{height}x24");
        let (x, display) = Process::announcing(home.isolated("Xvfb").args(screen.split(' ')));
        home.bus();
        Self { home, display: format!(":{display}"), density, _server: x, folder }
    }

    /// A program on this desktop, and otherwise isolated.
    pub(super) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let folder = self.folder.path();
        let mut command = self.home.isolated(program);
        command
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", folder)
            .env("LANG", "C.UTF-8")
            .env("GDK_SCALE", self.density.to_string())
            .env("GSETTINGS_BACKEND", "memory")
            .env("NO_AT_BRIDGE", "1")
            // Mesa 22.3's drawing threads can free a scene that is being read, which ends the page.
            .env("LP_NUM_THREADS", "0");
        command
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn log(&self) -> String {
        std::fs::read_to_string(self.file(LOG)).unwrap_or_default()
    }

    /// Types a path into the native file dialog of this title, and accepts it.
    pub(super) fn answer_dialog(&self, title: &str, path: &Path) {
        let dialog = wait::until("the dialog", || self.window_named(title));
        // Once the dialog has gone, a key that comes late must reach no other window.
        let (x, id) = (self.connect(), dialog.parse::<u32>().expect("a window's ID"));
        let focusing = x.set_input_focus(InputFocus::NONE, id, x11rb::CURRENT_TIME);
        focusing.expect("ask").check().expect("give the dialog the keyboard");
        // A path that was last selected in the page would be taken for the field's text.
        let primary = u32::from(AtomEnum::PRIMARY);
        let clearing = x.set_selection_owner(x11rb::NONE, primary, x11rb::CURRENT_TIME);
        clearing.expect("ask").check().expect("clear the selection");
        // A slash brings up the field.
        wait::until("the dialog's field", || {
            let has_field = selected_text(&x).starts_with(b"/");
            if !has_field {
                self.xdotool(&["key", "slash", "ctrl+a"]).ok();
            }
            has_field.then_some(())
        });
        // The stray letter keeps GTK from completing what is typed.
        self.xdotool(&["key", "ctrl+a"]).ok();
        self.xdotool(&["type", &format!("x{}", path.display())]).ok();
        self.xdotool(&["key", "Home", "Delete", "End"]).ok();
        // GTK ignores the key while it is still completing the name.
        wait::until("the dialog to close", || {
            self.xdotool(&["key", "Return"]).ok();
            self.window_named(title).is_none().then_some(())
        });
    }

    pub(super) fn window_named(&self, title: &str) -> Option<String> {
        let found = self.xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}$")]);
        found.stdout.lines().next().map(Into::into)
    }

    /// Asks as a window manager would, when a person presses the close button.
    pub(super) fn close(&self, window: &str) {
        let x = self.connect();
        let atom = |name: &str| {
            x.intern_atom(false, name.as_bytes()).expect("ask").reply().expect("an atom").atom
        };
        let id = window.parse().expect("a window's ID");
        let message = ClientMessageEvent::new(
            32,
            id,
            atom("WM_PROTOCOLS"),
            [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
        );
        x.send_event(false, id, EventMask::NO_EVENT, message)
            .expect("send")
            .check()
            .expect("deliver");
    }

    pub(super) fn connect(&self) -> RustConnection {
        x11rb::connect(Some(&self.display)).expect("the X server").0
    }

    pub(super) fn xdotool(&self, args: &[&str]) -> Output {
        Output::of(self.command("xdotool").args(args))
    }
}

/// What is selected in any window, as a middle click would paste it.
fn selected_text(x: &RustConnection) -> Vec<u8> {
    let ask = || -> Result<_, Box<dyn std::error::Error>> {
        let (asker, root) = (x.generate_id()?, x.setup().roots[0].root);
        x.create_window(
            0,
            asker,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &Default::default(),
        )?;
        let (selection, text) = (u32::from(AtomEnum::PRIMARY), u32::from(AtomEnum::STRING));
        x.convert_selection(asker, selection, text, selection, x11rb::CURRENT_TIME)?.check()?;
        wait::until("the selection", || {
            let mut events = std::iter::from_fn(|| x.poll_for_event().ok()?);
            events.find(|event| matches!(event, Event::SelectionNotify(_)))
        });
        Ok(x.get_property(true, asker, selection, text, 0, 1024)?.reply()?.value)
    };
    ask().expect("read the selection")
}
