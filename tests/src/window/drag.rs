//! Files dragged onto the window as a file manager does it, by X11's drag-and-drop protocol (XDND).

use std::path::Path;
use std::sync::Arc;
use std::thread;

use url::Url;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::Window;
use crate::wait;

const VERSION: u32 = 5;
/// On the screen, as `x << 16 | y`.
const POINTER: u32 = (600 << 16) | 300;

/// Files that are held over the window.
pub struct Drag {
    x: Arc<RustConnection>,
    source: u32,
    target: u32,
}

impl Window<'_> {
    /// Returns once the page has noticed them.
    pub fn drag(&self, paths: &[impl AsRef<Path>]) -> Drag {
        let x = Arc::new(self.desktop.connect());
        let (source, root) = (x.generate_id().expect("an ID"), x.setup().roots[0].root);
        let plain = CreateWindowAux::new();
        x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)
            .expect("a window to drag from");
        let drag = Drag { x, source, target: self.id().parse().expect("a window's ID") };
        drag.x.set_selection_owner(source, drag.atom("XdndSelection"), CURRENT_TIME).expect("own");

        let line = |path| format!("{}\r\n", Url::from_file_path(path).expect("an absolute path"));
        let (x, list) = (Arc::clone(&drag.x), paths.iter().map(line).collect::<String>());
        thread::spawn(move || hand_over(&x, &list));
        drag.send("XdndEnter", [VERSION << 24, drag.atom("text/uri-list"), NONE, NONE]);
        wait::until("the page to notice the files", || {
            drag.send("XdndPosition", [0, POINTER, CURRENT_TIME, drag.atom("XdndActionCopy")]);
            self.texts("[data-drop]").pop()
        });
        drag
    }
}

impl Drag {
    pub fn release(self) {
        self.send("XdndDrop", [0, CURRENT_TIME, 0, 0]);
    }

    pub fn leave(self) {
        self.send("XdndLeave", [0; 4]);
    }

    fn send(&self, name: &str, [a, b, c, d]: [u32; 4]) {
        let message =
            ClientMessageEvent::new(32, self.target, self.atom(name), [self.source, a, b, c, d]);
        let sent = self.x.send_event(false, self.target, EventMask::NO_EVENT, message);
        sent.expect("send").check().expect("deliver");
    }

    fn atom(&self, name: &str) -> u32 {
        self.x.intern_atom(false, name.as_bytes()).expect("ask").reply().expect("an atom").atom
    }
}

/// Answers each request for the list of files, until the X server ends.
fn hand_over(x: &RustConnection, list: &str) -> Option<()> {
    loop {
        let Event::SelectionRequest(asked) = x.wait_for_event().ok()? else { continue };
        let (requestor, property, target) = (asked.requestor, asked.property, asked.target);
        x.change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes()).ok()?;
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: asked.time,
            requestor,
            selection: asked.selection,
            target,
            property,
        };
        x.send_event(false, requestor, EventMask::NO_EVENT, answer).ok()?;
        x.flush().ok()?;
    }
}
