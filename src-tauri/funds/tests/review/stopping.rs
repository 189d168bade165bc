//! A search stops when it is cancelled, or when its time is up.

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::{Cancel, Limits};
use alpha_funds::{SearchMaterials, SearchRows};

use crate::scene::Scene;

#[test]
fn both_searches_say_why_they_stopped() {
    let (scene, cancelled) = (Scene::new(), Cancel::default());
    cancelled.cancel();
    let text = String::from("absent");
    let rows =
        SearchRows { table: "FundsDataSets".into(), text: text.clone(), ..Default::default() };
    let materials = SearchMaterials { text, fund_id: None, provider: None, limit: 1, offset: 0 };
    for (limits, code) in [
        (Limits::new(&cancelled, Duration::MAX), "cancelled"),
        (Limits::new(&Cancel::default(), Duration::ZERO), "timed_out"),
    ] {
        let errors = [
            scene.funds.search_rows(&rows, &limits).unwrap_err(),
            scene.funds.search_materials(&materials, &limits).unwrap_err(),
        ];
        assert_eq!(errors.map(|error| Problem::from(error).code), [code; 2]);
    }
}
