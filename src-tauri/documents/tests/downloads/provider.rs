//! A provider's site, which answers with exactly the bytes that it is given, and a fund's folder.

use std::collections::HashMap;
use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::{Cancel, Limits};
use alpha_base::settings::{DocumentSettings, Environment, Key, Locations, Settings};
use alpha_documents::{Folder, Owner, Saved, download};
use tempfile::TempDir;

use crate::http::{Reply, Server};

pub(crate) struct Scene {
    /// Downloads from it are allowed.
    pub site: Site,
    pub folder: Folder,
    pub root: TempDir,
    environment: Environment,
}

pub(crate) struct Site(Server<Answers>);

#[derive(Default)]
struct Answers {
    by_path: HashMap<String, Reply>,
    given: usize,
}

impl Scene {
    pub(crate) fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let owner = Owner { data_set: "", group: "Acme", name: "ONE" };
        let mut scene = Self {
            site: Site::start(),
            folder: Folder::of(owner, &DocumentSettings::under(root.path().into())),
            environment: Environment { working_dir: root.path().into(), ..Environment::default() },
            root,
        };
        scene.set(Key::Proxy, "off");
        scene.set(Key::DownloadAllowHosts, &format!("127.0.0.1:{}", scene.site.0.port));
        scene
    }

    pub(crate) fn set(&mut self, key: Key, value: &str) {
        self.environment.variables.insert(key.to_string(), value.into());
    }

    #[track_caller]
    pub(crate) fn save(&self, url: &str, name: Option<&str>) -> Saved {
        self.download(url, name).unwrap()
    }

    /// Checks that the download fails and leaves no trace, and returns the error.
    #[track_caller]
    pub(crate) fn fails(&self, url: &str, code: &str) -> Problem {
        let problem = self.download(url, None).expect_err(url);
        assert_eq!(problem.code, code, "{url}: {problem}");
        assert!(!self.folder.path().exists());
        problem
    }

    fn download(&self, url: &str, name: Option<&str>) -> Result<Saved, Problem> {
        let settings = Settings::load(&Locations::home(self.root.path()), &self.environment)?;
        let limits = Limits::new(&Cancel::default(), Duration::MAX);
        Ok(download(&self.folder, url, name, &settings.documents, &limits)?.saved)
    }
}

impl Site {
    pub(crate) fn start() -> Self {
        Self(Server::start(Answers::default(), |answers, request| {
            answers.given += 1;
            let reply = answers.by_path.get(request.target()).cloned();
            reply.unwrap_or_else(|| Reply::new("404 Not Found", ""))
        }))
    }

    pub(crate) fn url(&self, path: &str) -> String {
        self.0.url(path)
    }

    /// `head` is the status and the headers. Returns the address.
    pub(crate) fn answer(&self, path: &str, head: &str, body: impl AsRef<[u8]>) -> String {
        self.0.state().by_path.insert(path.into(), Reply::new(head, body));
        self.url(path)
    }

    pub(crate) fn serve(&self, path: &str, content_type: &str, body: impl AsRef<[u8]>) -> String {
        self.answer(path, &format!("200 OK\r\nContent-Type: {content_type}"), body)
    }

    pub(crate) fn redirect(&self, path: &str, to: &str) -> String {
        self.answer(path, &format!("302 Found\r\nLocation: {to}"), "")
    }

    pub(crate) fn requests(&self) -> usize {
        self.0.state().given
    }
}
