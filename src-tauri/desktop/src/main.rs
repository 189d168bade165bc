//! The Tauri shell. Its commands parse, call `alpha-app`, and hand the result to the page.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod attending;
mod bindings;
mod commands;
mod dialogs;
mod error;
mod events;
mod notices;
mod window;

use std::path::PathBuf;

use alpha_app::{Attendant, Home, Locations};
use clap::Parser;
use tauri::{Manager, RunEvent};
use tracing_subscriber::filter::LevelFilter;

use crate::commands::drafts::Picked;
use crate::commands::live::Browsed;
use crate::commands::sync::RunningSync;

/// Review the fund-data edits that AI assistants propose.
#[derive(Parser)]
#[command(name = "alpha-desk", version)]
struct Args {
    /// Keep the settings (DIR/.env) and all data in one folder
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,

    /// The folder of the settings file
    #[arg(long, value_name = "DIR")]
    config_dir: Option<PathBuf>,

    /// The folder of the replica and the review ledger
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    alpha_app::serve_extraction_if_asked();
    let Args { home, config_dir, data_dir } = Args::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(LevelFilter::WARN).init();

    let bindings = bindings::builder();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .manage(Home::new(Locations { home, config_dir, data_dir }))
        .manage(RunningSync::default())
        .manage(Picked::default())
        .manage(Browsed::default())
        .manage(Attendant::default())
        .invoke_handler(bindings.invoke_handler())
        .setup(move |app| {
            bindings.mount_events(app);
            events::announce_changes(app.handle().clone());
            attending::resume_paused_runs(app.handle().clone());
            Ok(window::open(app.handle())?)
        })
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        if let RunEvent::Exit = event {
            app.state::<RunningSync>().cancel();
            app.state::<Attendant>().quit(std::time::Duration::from_secs(5));
        }
    });
    Ok(())
}
