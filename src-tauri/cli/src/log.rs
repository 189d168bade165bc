//! Logs, on stderr.

use std::io::Write;

use alpha_app::secrets;
use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::prelude::*;

use crate::terminal;

pub(crate) fn warnings_only() {
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false);
    log.with_max_level(LevelFilter::WARN).log_internal_errors(false).init();
}

/// One redacted JSON object a line. It takes Python's names for the levels too.
pub(crate) fn as_json(level: Option<&str>) {
    let level = match level.unwrap_or("warn").to_lowercase().as_str() {
        "warning" => LevelFilter::WARN,
        "critical" => LevelFilter::ERROR,
        name => name.parse().unwrap_or_else(|_| {
            terminal::warn([
                &"ALPHA_LAB_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR; it is ignored".into(),
            ]);
            LevelFilter::WARN
        }),
    };
    // Only our own crates, since an HTTP library's debug output holds headers.
    tracing_subscriber::registry()
        .with(JsonLines.with_filter(Targets::new().with_target("alpha_", level)))
        .init();
}

struct JsonLines;

struct Fields(Map<String, Value>);

impl<S: Subscriber> Layer<S> for JsonLines {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut fields = Fields(Map::new());
        fields.0.insert("timestamp".into(), jiff::Timestamp::now().to_string().into());
        fields.0.insert("level".into(), event.metadata().level().as_str().into());
        event.record(&mut fields);
        secrets::redact_object(&mut fields.0);
        // There is nowhere left to report a failure to.
        let _ = writeln!(std::io::stderr(), "{}", Value::Object(fields.0));
    }
}

impl Visit for Fields {
    fn record_debug(&mut self, field: &Field, value: &dyn std::fmt::Debug) {
        self.record_str(field, &format!("{value:?}"));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.0.insert(field.name().into(), value.into());
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.0.insert(field.name().into(), value.into());
    }
}
