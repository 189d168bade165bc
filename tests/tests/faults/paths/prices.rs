use std::path::PathBuf;

use alpha_tests::Home;

use super::WritePath;
use crate::request::Request;

/// Each turn adds a day to a set.
pub(crate) struct ImportingPrices {
    home: Home,
}

impl ImportingPrices {
    pub(crate) fn new() -> Self {
        let home = Home::new();
        home.write("first.csv", "date,A,B\n1900-01-01,1,2\n1900-01-02,2,1\n1900-01-03,1,2\n");
        home.lab("prices import ours first.csv --hold-out 0").ok();
        Self { home }
    }

    /// Those of the newest version, which must be fit for a backtest.
    fn days(&self) -> u32 {
        self.home.lab("backtest --prices ours returns").ok();
        let listed = self.home.lab("prices list --json").ok().json();
        let versions = listed[0]["versions"].as_array().unwrap();
        let days = versions.last().unwrap()["days"].as_u64().unwrap();
        assert_eq!(days, versions.len() as u64 + 2);
        days as u32
    }
}

impl WritePath for ImportingPrices {
    fn home(&self) -> &Home {
        &self.home
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("prices")
    }

    fn prepare(&mut self, turn: u32) -> Request {
        let day = jiff::civil::date(1900, 1, 3) + jiff::Span::new().days(turn);
        self.home.write("newer.csv", format!("date,A,B\n{day},{turn},3\n"));
        Request::command(self.home.lab_command("prices import ours newer.csv"))
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        let days = self.days();
        assert!(days == 3 + turn || days == 2 + turn && !acknowledged, "{days} days");
        request.calmly(&self.home);
        assert_eq!(self.days(), 3 + turn);
    }
}
