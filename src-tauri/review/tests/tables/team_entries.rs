//! Entries that are damaged, newer or hostile. Whoever can write the record can put anything in it.

use alpha_replica::Cancel;
use alpha_review::{Rules, Verdict};
use rusqlite::Connection;
use serde_json::{Value as Json, json};

use crate::scene::Scene;
use crate::shop::{PROFILE, assert_refused};
use crate::team::team_of;

fn record_of(home: &Scene) -> Connection {
    Connection::open(home.review.settings().team_record.as_ref().unwrap()).unwrap()
}

/// Returns its place.
fn plant(home: &Scene, kind: &str, body: impl ToString) -> i64 {
    let insert = "INSERT INTO entries (id, home, kind, body) VALUES (hex(randomblob(16)), 'stranger', ?, ?) RETURNING place";
    record_of(home).query_one(insert, [kind, &body.to_string()], |row| row.get(0)).unwrap()
}

/// A sound offer of a new edit, with these parts replaced.
fn offer(changes: &[(&str, Json)]) -> Json {
    let mut offer = json!({
        "act": {"by": "Mallory", "via": "cli", "at": "2026-01-01T00:00:00Z", "reason": null},
        "to": null,
        "row": {"table": "Artist", "key": 1, "is_new": false, "names": {"label": "The Kettles", "title": null, "group": "Artist"}},
        "edits": [{
            "uid": uuid::Uuid::new_v4().to_string(), "table": "Artist", "key": 1, "row": {"Name": "The Kettles"},
            "column": "Country", "append": false, "before": "UK", "after": "IE", "sources": [], "client": "A client"
        }],
        "documents": []
    });
    for (pointer, value) in changes {
        *offer.pointer_mut(pointer).unwrap() = value.clone();
    }
    offer
}

#[test]
fn an_unsound_entry_is_named_once_and_skipped_and_work_goes_on() {
    let [sender, home] = team_of(Rules { second_approver: true });
    let with = |pointer, value| offer(&[(pointer, value)]).to_string();
    let edit = &offer(&[])["edits"][0];
    let (unknown, damaged) = ("is unknown to this Alpha Desk", "it is damaged");
    let cases = [
        ("settings", json!({"ALPHA_MCP_SSH": "sh"}).to_string(), unknown),
        ("", String::new(), unknown),
        ("rules", r#"{"second_approver": fal"#.into(), damaged),
        ("rules", json!({"second_approver": "no"}).to_string(), damaged),
        ("edits", "[".repeat(100_000), damaged),
        ("member", json!({"name": "Eve\nerror: a line of her own"}).to_string(), damaged),
        ("member", json!({"name": "e".repeat(10_000)}).to_string(), damaged),
        ("outcome", json!({"edit": edit["uid"], "state": "from\nlater"}).to_string(), damaged),
        ("offer", with("/edits", json!([])), damaged),
        ("offer", with("/edits", json!([edit, edit])), damaged),
        ("offer", with("/edits/0/uid", Json::Null), damaged),
        ("offer", with("/edits/0/key", json!(2)), damaged),
        ("offer", with("/edits/0/after", json!({"not": "a value"})), damaged),
        ("offer", with("/act/at", json!("never")), damaged),
        (
            "offer",
            with("/documents", json!([{"file": "a", "bytes": 1, "sha256": "' OR 1 --"}])),
            damaged,
        ),
    ];
    for (kind, body, fault) in &cases {
        let place = plant(&home, kind, body);
        let warnings = home.review.team().sync(&Cancel::default()).unwrap().warnings;
        let [warning] = &warnings[..] else { panic!("{kind} {body:.200}: {warnings:?}") };
        assert!(warning.starts_with(&format!("Entry {place} ")), "{warning}");
        assert!(warning.contains(fault) && !warning.contains('\n'), "{warning}");
    }
    let team = home.review.team();
    let details = team.details().unwrap();
    assert_eq!(
        (details.skipped.len(), details.colleagues),
        (cases.len(), vec!["Reviewer 0".into()])
    );
    assert!(team.status().unwrap().unwrap().rules.second_approver);
    assert!(team.hand_overs().unwrap().is_empty());

    sender.propose_country("IE");
    sender.send_all();
    assert_eq!(home.take_all().edits.len(), 1);
}

#[test]
fn a_skipped_entry_is_kept_for_a_record_that_was_lost() {
    let [home] = team_of(Rules::default());
    plant(&home, "of_a_later_release", "{}");
    home.review.team().sync(&Cancel::default()).unwrap();
    std::fs::remove_file(home.file("record/team.db")).unwrap();
    home.review.team().sync(&Cancel::default()).unwrap();
    let last = "SELECT kind FROM entries ORDER BY place DESC LIMIT 1";
    assert_eq!(
        record_of(&home).query_one(last, [], |row| row.get(0)),
        Ok("of_a_later_release".to_owned())
    );
}

#[test]
fn a_key_that_is_given_twice_breaks_no_count() {
    let [home] = team_of(Rules::default());
    plant(&home, "offer", offer(&[]).to_string().replacen('{', r#"{"to":5,"#, 1));
    home.meet();
    assert!(home.review.team().status().is_ok());
    assert_eq!(home.take_all().edits.len(), 1);
}

#[test]
fn an_offered_edit_must_pass_this_homes_own_rules_and_its_text_stays_text() {
    let [home] = team_of(Rules::default());
    let table = |name: &str| offer(&[("/row/table", json!(name)), ("/edits/0/table", json!(name))]);
    let refused = [
        table("Sale"),
        table("Artist\"; DROP TABLE Album; --"),
        offer(&[("/edits/0/column", json!("Id"))]),
        offer(&[("/edits/0/column", json!("Country\" = 1; --"))]),
        offer(&[("/edits/0/column", json!("Bond"))]),
        offer(&[("/edits/0/row/Name", json!("Another artist"))]),
    ];
    for body in &refused {
        plant(&home, "offer", body);
    }
    let text = "'); DROP TABLE Album; --";
    plant(&home, "offer", offer(&[("/edits/0/after", json!(text))]));

    let taken = home.take_all();
    assert_eq!((taken.edits.len(), taken.left.len()), (1, refused.len()), "{:?}", taken.left);
    home.decide(Verdict::Approve, taken.edits[0].id);
    assert_eq!(home.publish_approved(), 1);
    assert_eq!(
        home.select("SELECT Country, (SELECT count(*) FROM Album) FROM Artist"),
        [format!("{text}|1")]
    );
}

#[test]
fn a_shared_profile_is_used_only_once_a_person_has_accepted_that_very_text() {
    let [home] = team_of(Rules::default());
    let in_use = || std::fs::read_to_string(&home.review.settings().profile).unwrap();
    let share = |text: &str| {
        plant(&home, "profile", json!({"text": text}));
        home.meet();
        home.review.team().profile_offer().unwrap().unwrap()
    };
    let accept = |version| Ok(home.review.team().accept_profile(version)?);
    let wider = PROFILE.replace("max = 100", "max = 900");
    let (earlier, broken) = (share(&wider), share("ssh = 'sh'"));
    assert_refused(accept(&broken.version), "ssh");
    assert!(accept(&earlier.version).is_err());
    assert_eq!(in_use(), PROFILE);

    let again = share(&wider);
    accept(&again.version).unwrap();
    assert_eq!(in_use(), wider);
}
