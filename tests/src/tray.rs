//! A desktop's tray, as far as an app can tell: it hosts one icon, and reads and clicks its menu.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use zbus::blocking::{Connection, Proxy, connection};
use zbus::zvariant::{OwnedValue, Value};

use crate::{Home, wait};

pub struct Tray {
    bus: Connection,
    item: Arc<OnceLock<String>>,
}

struct Watcher(Arc<OnceLock<String>>);

#[zbus::interface(name = "org.kde.StatusNotifierWatcher")]
impl Watcher {
    fn register_status_notifier_item(&self, service: String) {
        self.0.get_or_init(|| service);
    }

    #[zbus(property)]
    fn is_status_notifier_host_registered(&self) -> bool {
        true
    }
}

impl Tray {
    pub fn on(home: &Home) -> Self {
        home.bus();
        let item = Arc::default();
        let serve = || {
            let builder = connection::Builder::address(&*home.bus_address())?
                .name("org.kde.StatusNotifierWatcher")?;
            builder.serve_at("/StatusNotifierWatcher", Watcher(Arc::clone(&item)))?.build()
        };
        Self { bus: serve().expect("a place on the bus"), item }
    }

    pub fn labels(&self) -> Vec<String> {
        self.entries().into_iter().map(|(_, label)| label).collect()
    }

    #[track_caller]
    pub fn shows(&self, start: &str) -> &Self {
        wait::until(&format!("{start:?} in the menu"), || {
            self.labels().into_iter().find(|label| label.starts_with(start))
        });
        self
    }

    pub fn click(&self, label: &str) -> &Self {
        let (id, _) =
            self.entries().into_iter().find(|(_, shown)| shown == label).expect("that entry");
        self.menu().call_noreply("Event", &(id, "clicked", Value::from(0), 0u32)).expect("click");
        self
    }

    /// The icon with no colour: for each pixel, whether it is clear, light or dark.
    pub fn shape(&self) -> Vec<u8> {
        let icons: Vec<(i32, i32, Vec<u8>)> = self
            .proxy("/StatusNotifierItem", "org.kde.StatusNotifierItem")
            .get_property("IconPixmap")
            .expect("the icon");
        icons[0]
            .2
            .chunks(4)
            .map(|argb| {
                if argb[0] < 128 {
                    0
                } else {
                    1 + u8::from(argb[1..].iter().all(|&part| part > 200))
                }
            })
            .collect()
    }

    fn entries(&self) -> Vec<(i32, String)> {
        type Node = (i32, HashMap<String, OwnedValue>, Vec<OwnedValue>);
        let (_, (.., entries)): (u32, Node) =
            self.menu().call("GetLayout", &(0, -1, Vec::<String>::new())).expect("the menu");
        let entry = |entry: OwnedValue| {
            let (id, mut properties, _): Node = Value::from(entry).try_into().ok()?;
            Some((id, properties.remove("label")?.try_into().ok()?))
        };
        entries.into_iter().filter_map(entry).collect()
    }

    fn menu(&self) -> Proxy<'_> {
        self.proxy("/MenuBar", "com.canonical.dbusmenu")
    }

    fn proxy(&self, path: &'static str, interface: &'static str) -> Proxy<'_> {
        Proxy::new(
            &self.bus,
            wait::until("an icon in the tray", || self.item.get().cloned()),
            path,
            interface,
        )
        .expect("the item")
    }
}
