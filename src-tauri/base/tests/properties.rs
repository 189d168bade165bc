//! What holds for any name, any secret, any cell and any setting.

use alpha_base::names::{compare, sort_key};
use alpha_base::secrets::{holds_secret, redact};
use alpha_base::settings::{Environment, Folders, Key, Locations, Settings};
use alpha_base::spreadsheet::{as_text, from_text};
use proptest::collection::vec;
use proptest::prelude::*;

const NAME: &str = "[aAbBéÉ0-9 .]{0,8}";
/// Mostly of the pieces that mean something to a spreadsheet.
const CELL: &str = "(['=+@ \t\r\n.-]|[0-9]|[Ee]|true|Mar|\\PC){0,6}";

proptest! {
    #[test]
    fn names_have_one_order_which_their_keys_keep(mut names in vec(NAME, 0..12)) {
        names.sort_by(|a, b| compare(a, b));
        for (at, earlier) in names.iter().enumerate() {
            for later in &names[at..] {
                prop_assert_eq!(compare(earlier, later).is_lt(), earlier != later);
                prop_assert_eq!(compare(later, earlier), compare(earlier, later).reverse());
                prop_assert!(sort_key(earlier) <= sort_key(later));
            }
        }
    }

    #[test]
    fn a_number_in_a_name_goes_by_its_value(
        [a, b] in [0..=127_u32, 0..=127], value: u128, zeros in "0{0,12}", rest in "[a-z ]{0,3}",
    ) {
        let [a, b] = [value >> a, value >> b];
        let keys = [format!("Fund {zeros}{a}{rest}"), format!("FUND {b}{rest}")].map(|it| sort_key(&it));
        prop_assert_eq!(keys[0].cmp(&keys[1]), a.cmp(&b));
    }

    #[test]
    fn a_labelled_secret_goes_and_the_words_around_it_stay(
        before in "([a-z]{1,8} ){0,3}",
        label in "(?i-u)(api[_ -]?key|authorization|cookie|password|session|token)\"? ?[:=] ?",
        scheme in "(Bearer |basic )?",
        secret in "[A-Z0-9][A-Za-z0-9._~+/=-]{7,30}",
        quote in "['\"]?",
        after in "([,; ] ?[a-z]{1,4})?",
    ) {
        let text = format!("{before}{label}{scheme}{quote}{secret}{quote}{after}");
        prop_assert_eq!(redact(&text), format!("{before}{label}[REDACTED]{after}"));
        prop_assert!(holds_secret(&text.into()));
    }

    #[test]
    fn redacting_twice_changes_nothing_more(
        text in "(token|bearer |password|[:=\"', ]|[a-z0-9.]{1,3}){0,10}",
    ) {
        let once = redact(&text);
        prop_assert_eq!(redact(&once), &*once);
    }

    #[test]
    fn a_cell_is_read_back_as_it_was_and_is_never_a_formula(cell in CELL) {
        let written = as_text(&cell);
        prop_assert_eq!(from_text(&written), &cell);
        prop_assert!(!written.trim_start().starts_with(['=', '+', '-', '@']));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn a_saved_setting_is_read_back_and_changes_no_other(
        values in vec("(\\$\\{|[$}:'\"\\\\#= \r\n-]|\\PC){0,10}", 1..3),
    ) {
        let folder = tempfile::tempdir()?;
        let home = Locations::home(folder.path());
        let nothing = Environment { working_dir: folder.path().into(), ..Environment::default() };
        let folders = Folders::locate(&home, &nothing)?;
        folders.save_setting(Key::Reviewer, "Earlier")?;
        folders.save_setting(Key::Publish, "on")?;
        for value in values {
            folders.save_setting(Key::Reviewer, &value)?;
            let settings = Settings::load(&home, &nothing)?;
            prop_assert_eq!(settings.reviewer.unwrap_or_default(), value.trim());
            prop_assert!(settings.publish);
        }
    }
}
