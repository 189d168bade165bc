use std::fs;
use std::path::PathBuf;

use alpha_tests::Home;

use super::WritePath;
use crate::request::Request;

/// Odd turns register the sidecar, and even ones remove it.
pub(crate) struct Config {
    home: Home,
    pub file: PathBuf,
    /// The file after an even turn and after an odd one.
    pub texts: [String; 2],
}

impl Config {
    pub(crate) fn new() -> Self {
        let (home, original) =
            (Home::new(), "// mine\r\n{\"mcpServers\": {\"other\": {\"command\": \"x\"}}}\r\n");
        let file = home.write_own(".cursor/mcp.json", original);
        home.run(["setup"]).ok();
        let registered = fs::read_to_string(&file).unwrap();
        home.run(["remove", "--only", "cursor"]).ok();
        assert_ne!(registered, original);
        Self { home, file, texts: [original.into(), registered] }
    }
}

impl WritePath for Config {
    fn home(&self) -> &Home {
        &self.home
    }

    fn folder(&self) -> PathBuf {
        self.file.parent().unwrap().into()
    }

    fn prepare(&mut self, turn: u32) -> Request {
        Request::command(self.home.command([
            ["remove", "setup"][turn as usize % 2],
            "--only",
            "cursor",
        ]))
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        let (wanted, found) =
            (&self.texts[turn as usize % 2], fs::read_to_string(&self.file).unwrap());
        assert!(
            found == *wanted || (self.texts.contains(&found) && !acknowledged),
            "the file holds {found:?}"
        );

        request.calmly(&self.home);
        assert_eq!(fs::read_to_string(&self.file).unwrap(), *wanted);
    }
}
