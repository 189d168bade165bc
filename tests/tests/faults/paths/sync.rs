use std::fs;

use alpha_tests::{Home, Sshd};

use super::{WritePath, sound_copy};
use crate::request::Request;

/// Each turn rewrites every row at the origin, and grows it, shrinks it or changes its page size.
pub(crate) struct Syncing {
    home: Home,
    synced: u32,
    _sshd: Option<Sshd>,
}

impl Syncing {
    pub(crate) fn through(sshd: Option<Sshd>) -> Self {
        let home = Home::with_origin("CREATE TABLE t (turn, body); INSERT INTO t VALUES (0, '')");
        sshd.iter().for_each(|sshd| sshd.serve(&home, home.origin()));
        home.run(["sync"]).ok();
        Self { home, synced: 0, _sshd: sshd }
    }

    fn turn_of_replica(&self) -> u32 {
        let replica = sound_copy(&self.home, &self.home.replica());
        replica.query_one("SELECT DISTINCT turn FROM t", [], |row| row.get(0)).unwrap()
    }
}

impl WritePath for Syncing {
    fn home(&self) -> &Home {
        &self.home
    }

    fn prepare(&mut self, turn: u32) -> Request {
        let (rows, page_size) = (20 + turn * 7 % 30, 1024 << (turn / 3 % 3));
        self.home.at_origin(&format!(
            "DELETE FROM t;
             WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows}) INSERT INTO t SELECT {turn}, randomblob(3000) FROM n;
             PRAGMA page_size = {page_size}; VACUUM"
        ));
        Request::command(self.home.command(["sync"]))
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        let found = self.turn_of_replica();
        assert!(
            found == turn || (found == self.synced && !acknowledged),
            "the replica is of turn {found}"
        );

        request.calmly(&self.home);
        self.synced = turn;
        let [origin, replica] =
            [self.home.origin(), self.home.replica()].map(|file| fs::read(file).unwrap());
        assert!(origin[100..] == replica[100..]);
        for file in self.home.path().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let kind = file.extension().unwrap_or_default().to_str().unwrap();
            assert!(!["edited", "damaged", "replaced", "incoming"].contains(&kind), "{file:?}");
        }
    }
}
