//! Putting the sidecar's folder on a person's PATH, from their next login on.

use crate::{Result, Sidecar};

#[cfg(unix)]
impl Sidecar {
    pub fn is_on_path(&self) -> bool {
        let has_line = |file: &_| {
            crate::foreign_file::ForeignFile::read(file)
                .is_ok_and(|file| file.content().contains(&line()))
        };
        self.profiles().iter().any(|file| has_line(file))
    }

    pub fn set_on_path(&self, on: bool) -> Result<()> {
        for profile in self.profiles() {
            let file = crate::foreign_file::ForeignFile::read(&profile)?;
            if file.content().contains(&line()) != on {
                let text = if on {
                    file.content().to_owned() + &line()
                } else {
                    file.content().replace(&line(), "")
                };
                file.replace(Some(&*text).filter(|text| !text.is_empty()))?;
            }
        }
        Ok(())
    }

    /// Bash reads `.profile` only if it has no file of its own, and zsh never does.
    fn profiles(&self) -> Vec<std::path::PathBuf> {
        let has = |name: &str| self.machine.home.join(name).exists();
        let uses_zsh = self.machine.system == "macos" || has(".zshrc") || has(".zprofile");
        let wanted =
            [(".profile", true), (".bash_profile", has(".bash_profile")), (".zprofile", uses_zsh)];
        wanted
            .iter()
            .filter(|(_, is_read)| *is_read)
            .map(|(name, _)| self.machine.home.join(name))
            .collect()
    }
}

#[cfg(unix)]
fn line() -> String {
    format!(
        "\nexport PATH=\"$HOME/{}:$PATH\" # added by Alpha Desk\n",
        crate::sidecar::FOLDER.join("/")
    )
}

#[cfg(windows)]
impl Sidecar {
    pub fn is_on_path(&self) -> bool {
        user_path().is_ok_and(|(_, path)| {
            path.split(';').any(|folder| self.folder == std::path::Path::new(folder))
        })
    }

    pub fn set_on_path(&self, on: bool) -> Result<()> {
        use alpha_base::files::IoContext;
        use winreg::types::ToRegValue;

        if self.is_on_path() == on {
            return Ok(());
        }
        let change = || {
            let ((key, path), ours) = (user_path()?, self.folder.to_string_lossy());
            let others = path
                .split_terminator(';')
                .filter(|folder| self.folder != std::path::Path::new(folder));
            let path = on.then_some(&*ours).into_iter().chain(others).collect::<Vec<_>>().join(";");
            // Other entries may hold variables, which only this type expands.
            key.set_raw_value(
                "Path",
                &winreg::RegValue { vtype: winreg::enums::REG_EXPAND_SZ, ..path.to_reg_value() },
            )
        };
        Ok(change().doing("change the PATH of", &self.machine.home)?)
    }
}

#[cfg(windows)]
fn user_path() -> std::io::Result<(winreg::RegKey, String)> {
    let (key, _) =
        winreg::RegKey::predef(winreg::enums::HKEY_CURRENT_USER).create_subkey("Environment")?;
    match key.get_value("Path") {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok((key, String::new())),
        path => Ok((key, path?)),
    }
}
