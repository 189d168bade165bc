//! The few failures that belong to the shell.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub(crate) enum ShellError {
    #[error("The work stopped unexpectedly: {0}")]
    #[diagnostic(code(unexpected), help("Try again, and report this message if it comes back"))]
    Tauri(#[from] tauri::Error),

    #[error("There is no name to record this decision under")]
    #[diagnostic(code(no_reviewer), severity(Warning), help("Set your name in the sidebar"))]
    NoReviewer,

    #[error("Only a web address can be opened, and this is not one: {0}")]
    #[diagnostic(
        code(not_a_web_address),
        severity(Warning),
        help("Copy the text, and search for it in your browser")
    )]
    NotAWebAddress(String),

    #[error("That dataset's fields have not been read yet")]
    #[diagnostic(code(not_browsed), severity(Warning), help("Choose the dataset again"))]
    NotBrowsed,

    #[error("The dropped files are no longer available")]
    #[diagnostic(code(nothing_dropped), severity(Warning), help("Drop them again"))]
    NothingDropped,

    #[error("That preview is no longer open")]
    #[diagnostic(code(no_preview), severity(Warning), help("Choose the file or the folder again"))]
    NoPreview,

    #[error("Could not change whether Alpha Desk starts at login: {0}")]
    #[diagnostic(
        code(autostart_failed),
        help("Use your system's own list of programs that start at login")
    )]
    Autostart(#[from] auto_launch::Error),

    #[error("Could not open it: {0}")]
    #[diagnostic(code(open_failed), help("Check that this computer has a program for it"))]
    Open(#[from] tauri_plugin_opener::Error),

    #[error("Could not keep the window's preferences: {0}")]
    #[diagnostic(code(preferences_failed), help("Check that the settings folder can be changed"))]
    Preferences(#[from] tauri_plugin_store::Error),
}
