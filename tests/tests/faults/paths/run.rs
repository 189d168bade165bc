use alpha_tests::Home;
use serde_json::Value;

use super::{WritePath, sound_copy};
use crate::request::Request;

const CANDIDATES: u32 = 8;

pub(crate) struct Executing {
    home: Home,
    run: String,
    undisturbed: Value,
}

impl Executing {
    pub(crate) fn new() -> Self {
        let home = Home::new();
        let run = home.create_replay(CANDIDATES, 0);
        home.lab(&format!("run execute {run}")).ok();
        Self { undisturbed: home.history_of(&run), home, run }
    }
}

impl WritePath for Executing {
    fn home(&self) -> &Home {
        &self.home
    }

    fn prepare(&mut self, turn: u32) -> Request {
        self.home = Home::new();
        // An instant replay shares transactions, and a paced one commits around each request.
        self.run = self.home.create_replay(CANDIDATES, (turn % 4).min(1));
        Request::command(self.home.lab_command(&format!("run resume {}", self.run)))
    }

    fn check(&mut self, _: u32, request: &Request, acknowledged: bool) {
        let Self { home, run, undisturbed } = self;
        let is_complete = sound_copy(home, &home.path().join("alpha_lab.db")).query_one(
            "SELECT status = 'COMPLETED' FROM runs",
            [],
            |row| row.get(0),
        );
        assert!(is_complete == Ok(true) || !acknowledged);

        request.calmly(home);
        assert_eq!(home.history_of(run), *undisturbed);
        home.lab(&format!("verify {run}")).ok();
    }
}
