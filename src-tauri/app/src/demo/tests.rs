use std::path::Path;

use alpha_base::settings::Locations;
use alpha_prices::SAMPLE_NAME;

use super::*;
use crate::Home;

fn home_in(folder: &Path) -> Home {
    Home::new(Locations::home(folder))
}

/// How many runs the window lists, how many a command does, and whether there are sample prices.
fn research(home: &Home) -> (usize, usize, bool) {
    let desk = home.desk().unwrap();
    let runs = |lab: &alpha_research::Lab| lab.runs().list().unwrap().len();
    let has_prices = desk.lab().prices().get(SAMPLE_NAME).is_ok();
    (runs(desk.lab()), runs(&desk.lab_at(None).unwrap().0), has_prices)
}

#[test]
fn the_setups_sample_is_whole_and_its_research_stays_apart() {
    let folder = tempfile::tempdir().unwrap();
    let home = home_in(folder.path());
    alpha_research::sample::run(home.desk().unwrap().lab()).unwrap();

    home.use_sample().unwrap();
    assert_eq!(research(&home), (2, 2, true));
    assert_eq!(home.desk().unwrap().tour_steps_done().unwrap(), []);

    home.leave_sample().unwrap();
    assert_eq!(research(&home), (1, 1, false));
    assert_eq!(home.desk().unwrap().status().unwrap().origin, None);

    home.use_sample().unwrap();
    assert_eq!(research(&home), (2, 2, true));
}

#[test]
fn a_sample_from_an_earlier_release_goes_on_showing_the_persons_own_research() {
    let folder = tempfile::tempdir().unwrap();
    let home = home_in(folder.path());
    alpha_research::sample::run(home.desk().unwrap().lab()).unwrap();
    let sample = folder_in(&home.folders().unwrap());
    with_proposals(&sample).unwrap();
    home.save(&settings_for(&sample)).unwrap();

    assert!(home.desk().unwrap().status().unwrap().sample);
    assert_eq!(research(&home), (1, 1, false));
}
