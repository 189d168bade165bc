//! Comparing what a release answered with what today's programs answer.

use serde_json::{Value, json};

/// Stands for a value that the release itself gave differently on another day.
const VARIES: &str = "<varies>";

/// These hold sentences, or SQL, which may be put in other words.
const PROSE: &str = "message hint note warnings notices refused findings explanation doubt restart \
                     standing fate markdown log_tail sql";

/// What two answers of a release to the same step have in common. The keys in `unsteady` can agree
/// by chance, so only their presence counts.
pub(crate) fn common(one: &Value, other: &Value, unsteady: &[&str]) -> Value {
    match (one, other) {
        (Value::Object(fields), Value::Object(_)) => {
            let field = |(key, value): (&String, &Value)| match unsteady.contains(&key.as_str()) {
                true => (key.clone(), VARIES.into()),
                false => (key.clone(), common(value, &other[key], unsteady)),
            };
            fields.iter().map(field).collect()
        }
        (Value::Array(one), Value::Array(other)) if one.len() == other.len() => {
            one.iter().zip(other).map(|(one, other)| common(one, other, unsteady)).collect()
        }
        _ if one == other => one.clone(),
        _ => VARIES.into(),
    }
}

/// Today's answer may have more keys and more warnings, but must keep each released key and value.
pub(crate) fn lost(released: &Value, today: &Value) -> Vec<String> {
    lost_at("", released, today)
}

fn lost_at(path: &str, released: &Value, today: &Value) -> Vec<String> {
    let key = path.rsplit('/').find(|key| key.parse::<usize>().is_err()).unwrap_or_default();
    let is_prose = PROSE.split(' ').any(|one| one == key);
    match (released, today) {
        (Value::Object(released), Value::Object(today)) => {
            let field = |(key, value)| match today.get(key) {
                Some(now) => lost_at(&format!("{path}/{key}"), value, now),
                None => vec![format!("{path}/{key} is gone")],
            };
            released.iter().flat_map(field).collect()
        }
        (Value::Array(released), Value::Array(today)) => {
            let (had, has) = (released.len(), today.len());
            let may_grow = ["warnings", "notices"].contains(&key);
            let resized = (has < had || has > had && !may_grow)
                .then(|| format!("{path} had {had} items, and has {has}"));
            let pairs = released.iter().zip(today).enumerate();
            let within =
                pairs.flat_map(|(n, (one, now))| lost_at(&format!("{path}/{n}"), one, now));
            resized.into_iter().chain(within).collect()
        }
        // An edit's `standing` is a code, but a run's is a sentence.
        (Value::String(text), Value::String(_)) if is_prose && text.contains(' ') => Vec::new(),
        _ if released == today || released == VARIES => Vec::new(),
        _ => vec![format!("{path} was {released}, and is {today}")],
    }
}

#[test]
fn a_lost_key_value_or_item_is_found_but_a_new_key_or_wording_is_not() {
    let answer =
        |at| json!({"at": at, "by": "A", "id": 1, "edits": [1, 2], "message": "It is done"});
    let released = common(&answer("Monday"), &answer("Tuesday"), &[]);
    assert_eq!(
        lost(&released, &json!({"at": "Friday", "id": 2, "edits": [1], "message": "OK", "new": 1})),
        ["/by is gone", "/id was 1, and is 2", "/edits had 2 items, and has 1"]
    );
}
