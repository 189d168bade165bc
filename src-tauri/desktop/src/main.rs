//! The Tauri shell. Its commands parse, call `alpha-app`, and hand the result to the page.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod at_login;
mod attending;
mod bindings;
mod changes;
mod commands;
mod dialogs;
mod drops;
mod error;
mod events;
mod latest_work;
mod notices;
mod pictures;
mod store;
mod syncs;
mod team_notices;
mod text_size;
mod theme;
mod tray;
mod updates;
mod watch;
mod window;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::time::Duration;

use alpha_app::{Attendant, Home, Listings, Locations};
use clap::Parser;
use tauri::{AppHandle, Manager, RunEvent};
use tracing_subscriber::filter::LevelFilter;

use crate::commands::drafts::Picked;
use crate::commands::filing::Planned;
use crate::commands::live::Browsed;
use crate::commands::setup::Offered;
use crate::drops::Dropped;
use crate::syncs::Syncs;
use crate::team_notices::TeamNotices;
use crate::updates::Updates;
use crate::window::Destination;

/// How long quitting waits for work to stop. Work that outlasts it loses nothing.
const QUIT_PATIENCE: Duration = Duration::from_secs(5);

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
    /// Start in the tray, if there is one
    #[arg(long)]
    hidden: bool,
}

fn main() -> anyhow::Result<()> {
    alpha_app::serve_as_helper_if_asked();
    alpha_app::read_documents_in_sidecar();
    let Args { home, config_dir, data_dir, hidden } = Args::parse();
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false);
    log.with_max_level(LevelFilter::WARN).init();

    let home = Home::new(Locations { home, config_dir, data_dir });
    let mut context = tauri::generate_context!();
    // There is one instance for each home, so that a demo can run beside the real one.
    if let Some(folders) = home.unusual_folders() {
        let mut hasher = DefaultHasher::new();
        folders.data.hash(&mut hasher);
        context.config_mut().identifier += &format!(".home{:x}", hasher.finish());
    }

    let bindings = bindings::builder();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::show(app, None)))
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .manage(home)
        .manage(Attendant::default())
        .manage(Browsed::default())
        .manage(Destination::default())
        .manage(Dropped::default())
        .manage(Listings::default())
        .manage(Offered::default())
        .manage(commands::assistants::ChosenFile::default())
        .manage(commands::grid::ShownView::default())
        .manage(commands::prices::Importing::default())
        .manage(commands::sheets::ChosenSheet::default())
        .manage(commands::workbench::Backtesting::default())
        .manage(Picked::default())
        .manage(Planned::default())
        .manage(Syncs::default())
        .manage(TeamNotices::default())
        .manage(Updates::default())
        .manage(pictures::Waiting::default())
        .register_asynchronous_uri_scheme_protocol(pictures::SCHEME, pictures::serve)
        .invoke_handler(bindings.invoke_handler())
        .on_window_event(window::remember_size)
        .on_window_event(drops::receive)
        .setup(move |app| {
            bindings.mount_events(app);
            Ok(start(app.handle(), hidden)?)
        })
        .build(context)?;

    app.run(|app, event| match event {
        RunEvent::ExitRequested { code: None, api, .. } if tray::is_shown(app) => {
            api.prevent_exit()
        }
        RunEvent::Exit => stop_work(app),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => window::show(app, None),
        _ => {}
    });
    Ok(())
}

fn start(app: &AppHandle, hidden: bool) -> tauri::Result<()> {
    tray::create(app);
    updates::start(app)?;
    watch::for_the_tray(app.clone());
    syncs::keep_to_schedules(app);
    attending::resume_paused_runs(app.clone());
    if !hidden {
        window::open(app)?;
    }
    let app = app.clone();
    std::thread::spawn(move || {
        if let Err(problem) = app.state::<Home>().refresh_sidecar() {
            tracing::warn!("{}", problem.message);
        }
        at_login::repair(&app);
        if hidden && !tray::appears(&app) {
            window::show(&app, None);
        }
    });
    Ok(())
}

fn stop_work(app: &AppHandle) {
    app.state::<Syncs>().quit(QUIT_PATIENCE);
    app.state::<Attendant>().quit(QUIT_PATIENCE);
}
