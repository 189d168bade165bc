//! The real `alpha-desk` window, driven as a person would: by what is written on it.

mod app;
mod desktop;
mod drag;
mod driver;
mod faults;
mod keyboard;
mod pointer;

use std::path::{Path, PathBuf};
use std::{fs, thread};

pub use app::App;
use base64::prelude::{BASE64_STANDARD, Engine};
use desktop::Desktop;
use driver::Driver;
use serde_json::{Value, json};

use crate::{Home, programs, wait};

/// WebDriver's codes for keys that type nothing.
pub mod key {
    pub const TAB: &str = "\u{e004}";
    pub const ENTER: &str = "\u{e007}";
    pub const SHIFT: &str = "\u{e008}";
    pub const CONTROL: &str = "\u{e009}";
    pub const ESCAPE: &str = "\u{e00c}";
    pub const PAGE_DOWN: &str = "\u{e00f}";
    pub const END: &str = "\u{e010}";
    pub const HOME: &str = "\u{e011}";
    pub const LEFT: &str = "\u{e012}";
    pub const UP: &str = "\u{e013}";
    pub const RIGHT: &str = "\u{e014}";
    pub const DOWN: &str = "\u{e015}";
    pub const DELETE: &str = "\u{e017}";
}

/// Closing it, by drop, fails the test if the page ever broke its content security policy.
pub struct Window<'a> {
    driver: Driver,
    desktop: Desktop<'a>,
    will_end: bool,
    has_pointer: bool,
}

impl<'a> Window<'a> {
    pub fn open(home: &'a Home) -> Self {
        Self::open_at(home, home.path())
    }

    /// With `folder` as `--home`.
    pub fn open_at(home: &'a Home, folder: &Path) -> Self {
        Self::launch(home, &programs::binary("alpha-desk"), json!(["--home", folder]), 1)
    }

    /// On a screen with two pixels for each of the page's.
    pub fn open_on_dense_screen(home: &'a Home) -> Self {
        Self::launch(home, &programs::binary("alpha-desk"), json!(["--home", home.path()]), 2)
    }

    /// With no arguments, as a double click would start it.
    pub fn of_program(home: &'a Home, program: &Path) -> Self {
        Self::launch(home, program, json!([]), 1)
    }

    /// For an app that is about to end by itself, and can then be asked nothing more.
    pub fn will_end(&mut self) -> &Self {
        assert_eq!(self.csp_violations(), [""; 0]);
        self.will_end = true;
        self
    }

    fn launch(home: &'a Home, program: &Path, args: Value, density: u32) -> Self {
        hide_tour(home);
        let desktop = Desktop::start(home, density);
        let window = Self {
            driver: Driver::start(&desktop, program, args),
            desktop,
            will_end: false,
            has_pointer: true,
        };
        wait::until(
            "the page; was alpha-desk built by `cargo xtask test`, with ui/dist in it?",
            || {
                window
                    .try_script("return document.querySelector('main') && 1", json!([]))
                    .ok()?
                    .as_u64()
            },
        );
        window.focus();
        window
    }

    /// Runs the body of an async function in the page, with `args` as `arguments`.
    #[track_caller]
    pub fn script(&self, body: &str, args: Value) -> Value {
        self.try_script(body, args).expect("the script to run")
    }

    fn try_script(&self, body: &str, args: Value) -> Result<Value, Value> {
        let script = format!("return (async () => {{ {body} }})()");
        self.driver.post("execute/sync", json!({ "script": script, "args": args }))
    }

    /// The text of each element that matches a CSS selector, with its whitespace collapsed.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let script = r"return [...document.querySelectorAll(arguments[0])]
            .map((element) => (element.innerText ?? element.textContent).replace(/\s+/g, ' ').trim())";
        serde_json::from_value(self.script(script, json!([selector]))).expect("texts")
    }

    /// Waits until an element that matches `selector` holds `text`.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) -> &Self {
        wait::until(&format!("{text:?} in {selector}"), || {
            self.texts(selector).iter().any(|shown| shown.contains(text)).then_some(())
        });
        self
    }

    #[track_caller]
    pub fn sees_no(&self, selector: &str) -> &Self {
        wait::until(&format!("{selector} to go"), || self.texts(selector).is_empty().then_some(()));
        self
    }

    /// Presses one key after another.
    pub fn keys(&self, keys: &str) -> &Self {
        self.holding("", keys)
    }

    /// The same, with modifiers held down.
    pub fn holding(&self, modifiers: &str, keys: &str) -> &Self {
        let down = |key| json!({ "type": "keyDown", "value": key });
        let up = |key| json!({ "type": "keyUp", "value": key });
        let presses = keys.chars().flat_map(|key| [down(key), up(key)]);
        let actions: Vec<_> =
            modifiers.chars().map(down).chain(presses).chain(modifiers.chars().map(up)).collect();
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": actions });
        self.driver.post("actions", json!({ "actions": [keyboard] })).expect("press the keys");
        self
    }

    pub fn scroll_to(&self, selector: &str) -> &Self {
        self.script(
            "document.querySelector(arguments[0]).scrollIntoView({ block: 'center' })",
            json!([selector]),
        );
        self
    }

    /// Replaces what is in the field with this label.
    pub fn fill(&self, label: &str, text: &str) -> &Self {
        let find =
            "return [...(document.querySelector('dialog') ?? document).querySelectorAll('label')]
            .find((label) => label.textContent.startsWith(arguments[0]))?.control";
        self.click_found(find, json!([label]));
        self.holding(key::CONTROL, "a").keys(&text.replace('\n', key::ENTER))
    }

    /// Picks the option that holds `option` in the list of this name.
    pub fn choose(&self, list: &str, option: &str) -> &Self {
        self.click(&format!("select[aria-label={list:?}] option"), option)
    }

    /// Answers the native file dialog of this title.
    pub fn answer_dialog(&self, title: &str, path: &Path) -> &Self {
        self.desktop.answer_dialog(title, path);
        self.focus();
        self
    }

    /// The addresses that were handed to the system's browser.
    pub fn opened_in_browser(&self) -> Vec<String> {
        let opened = fs::read_to_string(self.desktop.file("opened")).unwrap_or_default();
        opened.lines().map(Into::into).collect()
    }

    pub fn resize(&self, width: u32, height: u32) -> &Self {
        let size = [width.to_string(), height.to_string()];
        self.desktop.xdotool(&["windowsize", &self.id(), &size[0], &size[1]]).ok();
        wait::until("the new size", || {
            (self.script("return innerWidth", json!([])) == width).then_some(())
        });
        self
    }

    /// Saves a picture of the page as `target/screenshots/<name>.png`.
    pub fn screenshot(&self, name: &str) -> PathBuf {
        // The second frame begins once the page has been drawn as it now is.
        self.script("for (const _ of 'ab') await new Promise(requestAnimationFrame)", json!([]));
        let png = self.driver.get("screenshot").expect("a screenshot");
        let png = BASE64_STANDARD.decode(png.as_str().expect("base64")).expect("base64");
        let folder = programs::in_checkout("target/screenshots");
        let file = folder.join(name).with_extension("png");
        fs::create_dir_all(folder).and_then(|()| fs::write(&file, png)).expect("save the picture");
        file
    }

    /// Every directive broken since the page began to load.
    pub fn csp_violations(&self) -> Vec<String> {
        let record = self.script("return window.cspViolations", json!([]));
        serde_json::from_value(record).expect("the record that the shell keeps")
    }

    /// There is no window manager to hand over the keyboard.
    fn focus(&self) {
        self.desktop.xdotool(&["windowfocus", "--sync", &self.id()]).ok();
    }

    fn id(&self) -> String {
        wait::until("the window", || self.desktop.window_named("Alpha Desk"))
    }

    #[expect(clippy::print_stderr, reason = "it is shown with the test's failure")]
    fn explain_failure(&self) {
        let page = self.try_script("return document.body.innerText", json!([]));
        let log = self.desktop.log();
        eprintln!("The page: {}\nThe app's log:\n{log}", page.unwrap_or_else(|error| error));
    }
}

/// A test that starts on a sample home is about something else, and needs the whole screen.
fn hide_tour(home: &Home) {
    let preferences = home.path().join("window.json");
    if home.path().join("SAMPLE.txt").exists() && !preferences.exists() {
        fs::write(preferences, json!({ "tour_hidden": true }).to_string()).expect("hide the tour");
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            return self.explain_failure();
        }
        let violations = if self.will_end { Vec::new() } else { self.csp_violations() };
        assert!(
            violations.is_empty(),
            "the page broke its content security policy: {violations:?}"
        );
    }
}
