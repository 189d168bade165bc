//! Starting in the tray at login. `auto-launch` writes the program's path exactly as it is given,
//! and Tauri's plugin gives it unquoted, so the library is used directly.

use std::env::consts::OS;

use alpha_app::Home;
use auto_launch::{AutoLaunch, AutoLaunchBuilder, WindowsEnableMode};
use tauri::{AppHandle, Manager};

use crate::error::ShellError;

pub(crate) fn is_on(app: &AppHandle) -> bool {
    entry(app).and_then(|entry| entry.is_enabled()).unwrap_or_default()
}

pub(crate) fn set(app: &AppHandle, on: bool) -> Result<(), ShellError> {
    let entry = entry(app)?;
    Ok(if on { entry.enable() } else { entry.disable() }?)
}

/// Writes Windows' entry again, since an earlier release left it unquoted.
pub(crate) fn repair(app: &AppHandle) {
    if cfg!(windows)
        && app.state::<Home>().unusual_folders().is_none()
        && is_on(app)
        && let Err(error) = set(app, false).and_then(|()| set(app, true))
    {
        tracing::warn!("{error}");
    }
}

fn entry(app: &AppHandle) -> auto_launch::Result<AutoLaunch> {
    // An AppImage's program is in a folder that lasts for one launch.
    let program = match cfg!(target_os = "linux") {
        true => tauri::process::current_binary(&app.env())?,
        false => std::env::current_exe()?,
    };
    AutoLaunchBuilder::new()
        .set_app_name(&app.package_info().name)
        .set_app_path(&quoted(&program.to_string_lossy(), OS))
        .set_args(&["--hidden"])
        .set_windows_enable_mode(WindowsEnableMode::CurrentUser)
        .build()
}

/// Windows takes a command line, macOS a list of words, and Linux a desktop entry's `Exec`.
fn quoted(program: &str, system: &str) -> String {
    match system {
        "windows" => format!("\"{program}\""),
        "macos" => program.into(),
        _ => {
            let word = ['\\', '"', '`', '$']
                .iter()
                .fold(program.to_owned(), |word, &sign| word.replace(sign, &format!("\\{sign}")));
            format!("\"{}\"", word.replace('\\', r"\\").replace('%', "%%"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_stays_one_word_on_each_system() {
        for (system, program, expected) in [
            ("windows", r"C:\Alpha Desk\alpha-desk.exe", r#""C:\Alpha Desk\alpha-desk.exe""#),
            ("macos", "/Applications/Alpha Desk.app/a", "/Applications/Alpha Desk.app/a"),
            ("linux", "/opt/Alpha Desk.AppImage", r#""/opt/Alpha Desk.AppImage""#),
            ("linux", r"/100% $a\b", r#""/100%% \\$a\\\\b""#),
        ] {
            assert_eq!(quoted(program, system), expected);
        }
    }
}
