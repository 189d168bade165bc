//! The names of the settings.

pub(super) fn is_ours(name: &str) -> bool {
    name.starts_with("ALPHA_MCP_") || name.starts_with("ALPHA_LAB_")
}

/// A setting. It is displayed with its full name, such as `ALPHA_MCP_DB_ORIGIN`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Key {
    DbOrigin,
    RemoteExe,
    DbLocal,
    DbMaxAge,
    SyncTimeout,
    Ssh,
    SshKey,
    SshKeychain,
    SyncArgs,
    #[strum(serialize = "SQLITE3_RSYNC")]
    Sqlite3Rsync,
    SyncVerbosity,
    Tables,
    Profile,
    Review,
    Reviewer,
    Publish,
    #[strum(serialize = "REMOTE_SQLITE3")]
    RemoteSqlite3,
    TeamRecord,
    MaterialsRoot,
    DatasetsPrefix,
    DownloadMaxMb,
    DownloadAllowHosts,
    UserAgent,
    Proxy,
    ProxyExcept,
    PromptsDir,
    ExportSkills,
    Git,
    Home,
    EnvFile,
    LabDatabaseUrl,
    LabLogLevel,
    LabMcpDatabasePath,
    LabMcpReplayFixture,
    LabBrainSessionFile,
    LabBrainBaseUrl,
    LabBrainTimeoutSeconds,
    LabBrainMaxRetryAfterSeconds,
    LabBrainFieldsPagePauseSeconds,
    LabBrainAuthenticationPath,
    LabBrainDatasetsPath,
    LabBrainFieldsPath,
    LabBrainOperatorsPath,
    LabBrainSettingsPath,
    LabBrainSimulationsPath,
    LabBrainAlphasPath,
    LabLlmApiKey,
    LabLlmModel,
    LabLlmBaseUrl,
    LabLlmTemperature,
    LabLlmTimeoutSeconds,
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name: &str = self.into();
        write!(f, "ALPHA_{}{name}", if name.starts_with("LAB_") { "" } else { "MCP_" })
    }
}

impl Key {
    /// These say where the files are, so no file can set them.
    pub(super) fn is_environment_only(self) -> bool {
        matches!(self, Self::Home | Self::EnvFile)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn the_example_file_lists_every_key_and_no_other() {
        let mut listed: Vec<_> = include_str!("../../../../.env.example")
            .lines()
            .filter_map(|line| Some(line.strip_prefix("# ")?.split_once('=')?.0))
            .filter(|name| is_ours(name))
            .collect();
        let mut keys: Vec<_> = Key::VARIANTS.iter().map(Key::to_string).collect();
        listed.sort_unstable();
        keys.sort_unstable();
        assert_eq!(listed, keys);
    }
}
