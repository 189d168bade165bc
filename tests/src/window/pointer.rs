//! Clicks that land on what they were aimed at.

use serde_json::{Value, json};

use super::Window;
use crate::wait;

/// The driver clicks where an element was a moment ago. Should the page shift meanwhile, this keeps
/// the click from whatever is there now, and notes the miss. An option is picked with no click.
/// The driver does not scroll to an element of which a sliver shows, and then misses it.
const AIM: &str = "const [element] = arguments;
    element.scrollIntoView({ block: 'nearest' });
    const aim = window.aim = { missed: !element.matches('option'), watch: new AbortController() };
    addEventListener('click', (event) => {
        aim.watch.abort();
        aim.missed = !event.composedPath().includes(element);
        if (!aim.missed) return;
        event.preventDefault();
        event.stopImmediatePropagation();
    }, { capture: true, signal: aim.watch.signal })";

/// The driver's clicks take no account of the zoom, so with large text the page makes them itself.
const CLICK_IF_ZOOMED: &str = "const [element] = arguments;
    if (!window.isZoomed || element.matches('option')) return false;
    if (!element.isConnected || element.disabled) throw new Error('it has gone');
    element.scrollIntoView({ block: 'nearest' });
    (element.control ?? element.closest('button, input, textarea, summary, [tabindex]'))?.focus();
    element.click();
    return true";

const MISSED: &str = "aim.watch.abort(); return aim.missed";

impl Window<'_> {
    /// Presses the enabled button with this label, in the dialog if one is open. The label may go
    /// on with a count or a path, but not with more letters.
    #[track_caller]
    pub fn press(&self, label: &str) -> &Self {
        let find = "const [label] = arguments;
            const rest = (button) => (button.ariaLabel ?? button.textContent).split(label, 2);
            const buttons = [...(document.querySelector('dialog') ?? document)
                .querySelectorAll('button:enabled')].filter((button) => rest(button)[0] === '');
            return buttons.find((button) => rest(button)[1] === '')
                ?? buttons.find((button) => /^[^a-z ]/i.test(rest(button)[1] ?? 'x'))";
        self.click_found(find, json!([label]))
    }

    /// Clicks the first element that matches `selector` and holds `text`.
    #[track_caller]
    pub fn click(&self, selector: &str, text: &str) -> &Self {
        let find = "return [...document.querySelectorAll(arguments[0])]
            .find((element) => element.textContent.includes(arguments[1]))";
        self.click_found(find, json!([selector, text]))
    }

    #[track_caller]
    pub(super) fn click_found(&self, find: &str, args: Value) -> &Self {
        if !self.has_pointer {
            self.assert_has_focus();
        }
        wait::until(&format!("something to click for {args}"), || {
            let found = self.script(find, args.clone());
            let id = found.as_object()?.values().next()?.as_str()?;
            if !self.has_pointer {
                return self.operate_by_key(&found).map(|()| Value::Null);
            }
            if self.try_script(CLICK_IF_ZOOMED, json!([found])).ok()? == true {
                return Some(Value::Null);
            }
            self.try_script(AIM, json!([found])).ok()?;
            let clicked = self.driver.post(&format!("element/{id}/click"), json!({}));
            // A click that ends the app leaves no page to ask.
            let missed = self.try_script(MISSED, json!([])) == Ok(json!(true));
            clicked.ok().filter(|_| !missed)
        });
        self
    }
}
