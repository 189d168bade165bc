//! Connecting a home to the AI clients of this computer. It works while the settings are broken too.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use alpha_base::Problem;
use alpha_base::files::IoContext;
use alpha_base::process::own_program;
use alpha_clients::{Client, ClientError, Machine, Registration, Registry};

use crate::Home;

impl Home {
    pub fn assistants(&self) -> Result<Vec<Registration>, Problem> {
        Ok(self.registry()?.list())
    }

    /// Refuses a file that is not one of the client's own, for a caller that may not name any other.
    pub fn require_listed(&self, id: &str, file: &Path) -> Result<(), Problem> {
        let is_listed =
            self.assistants()?.iter().any(|one| one.id == id && one.config_file == file);
        is_listed.then_some(()).ok_or_else(|| ClientError::UnknownClient(id.into()).into())
    }

    pub fn preview_connection(&self, id: &str, file: &Path) -> Result<Registration, Problem> {
        Ok(self.registry()?.preview(Client::named(id)?, file))
    }

    pub fn connect(&self, id: &str, file: &Path, force: bool) -> Result<(), Problem> {
        let (registry, client) = (self.registry()?, Client::named(id)?);
        registry.sidecar().install(&bundled_sidecar()?)?;
        registry.register(client, file, force)?;
        client.skills.map_or(Ok(()), |skills| self.desk()?.export_skills(skills).map(drop))
    }

    pub fn disconnect(&self, id: &str, file: &Path, force: bool) -> Result<(), Problem> {
        let (registry, client) = (self.registry()?, Client::named(id)?);
        registry.unregister(client, file, force)?;
        Ok(client.skills.map_or(Ok(()), |skills| skills.remove_skills(&registry.machine.home))?)
    }

    /// For the sidecar, at each call of a tool.
    pub fn note_contact(&self, id: &str) {
        if let Err(problem) =
            self.folders().and_then(|folders| Ok(alpha_clients::note_contact(&folders, id)?))
        {
            tracing::warn!("{}", problem.message);
        }
    }

    /// Brings the copy of the sidecar, and the skills, up to this release. It edits no client's settings.
    pub fn refresh_sidecar(&self) -> Result<(), Problem> {
        let registry = self.registry()?;
        let registered: Vec<_> = registry.list().into_iter().filter(|one| one.registered).collect();
        if !registered.is_empty() || registry.sidecar().program().exists() {
            registry.sidecar().install(&bundled_sidecar()?)?;
        }
        let mut skills = registered.iter().filter_map(|one| Client::named(one.id).ok()?.skills);
        skills.try_for_each(|skills| self.desk()?.export_skills(skills).map(drop))
    }

    /// It stays while any client would still start it.
    pub fn remove_sidecar(&self) -> Result<(), Problem> {
        let registry = self.registry()?;
        let sidecar = registry.sidecar();
        let starts_it = |one: &Registration| {
            one.current
                .as_ref()
                .is_some_and(|line| line.contains(&*sidecar.folder.to_string_lossy()))
        };
        if !registry.list().iter().any(starts_it) {
            sidecar.set_on_path(false)?;
            sidecar.uninstall()?;
        }
        Ok(())
    }

    pub fn is_on_path(&self) -> Result<bool, Problem> {
        Ok(self.registry()?.sidecar().is_on_path())
    }

    pub fn set_on_path(&self, on: bool) -> Result<(), Problem> {
        let sidecar = self.registry()?.sidecar();
        if on {
            sidecar.install(&bundled_sidecar()?)?;
        }
        Ok(sidecar.set_on_path(on)?)
    }

    pub(crate) fn registry(&self) -> Result<Registry, Problem> {
        Ok(Registry { machine: Machine::of(&self.environment)?, folders: self.folders()? })
    }
}

/// Installers put it beside the app.
pub(crate) fn bundled_sidecar() -> Result<PathBuf, Problem> {
    let own = own_program().doing("find", "this program".as_ref())?;
    Ok(own.with_file_name("alpha-mcp").with_extension(EXE_EXTENSION))
}
