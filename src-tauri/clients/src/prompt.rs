//! One prompt: TOML between `+++` lines, and then Markdown with `{{placeholders}}`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::Zoned;
use regex::{Captures, Regex};
use serde::{Deserialize, Deserializer};

use crate::ClientError;

/// The placeholders that need no argument: name, format, and that format in words.
pub(crate) const BUILT_IN: [(&str, &str, &str); 3] = [
    ("today", "%F", "today's date as YYYY-MM-DD"),
    ("today_dotted", "%Y.%m.%d", "today's date as YYYY.MM.DD"),
    ("now", "%F %T", "the time now as YYYY-MM-DD HH:MM:SS"),
];

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\{\{\s*([\w-]+)\s*\}\}").expect("a pattern"));

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Prompt {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    pub description: String,
    #[serde(default)]
    pub arguments: Vec<Argument>,
    #[serde(skip)]
    body: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Argument {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub required: bool,
    #[serde(default, deserialize_with = "as_text")]
    pub default: Option<String>,
}

impl Prompt {
    /// `stem` is the file's name, which the prompt's name and title default to.
    pub fn parse(stem: &str, text: &str) -> Result<Self, String> {
        let mut lines = text.trim_start().lines();
        let is_fence = |line: &str| line.trim() == "+++";
        if !lines.next().is_some_and(is_fence) || !lines.clone().any(is_fence) {
            return Err("it does not begin with TOML between two +++ lines".into());
        }
        let front: Vec<_> = lines.by_ref().take_while(|line| !is_fence(line)).collect();
        let mut prompt: Self =
            toml::from_str(&front.join("\n")).map_err(|error| error.message().to_owned())?;
        prompt.body = lines.collect::<Vec<_>>().join("\n").trim().to_owned();
        for unset in
            [&mut prompt.name, &mut prompt.title].into_iter().filter(|text| text.is_empty())
        {
            *unset = stem.into();
        }
        // The name becomes a skill's folder.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        if !(1..=64).contains(&prompt.name.len()) || !prompt.name.chars().all(is_plain) {
            return Err("its name is not 1 to 64 letters, digits, - and _".into());
        }
        if prompt.description.trim().is_empty() {
            return Err("its description is empty".into());
        }
        Ok(prompt)
    }

    pub fn render(
        &self,
        given: &BTreeMap<String, String>,
        now: &Zoned,
    ) -> Result<String, ClientError> {
        let mut values: BTreeMap<_, _> = BUILT_IN
            .iter()
            .map(|(name, format, _)| (*name, now.strftime(format).to_string()))
            .collect();
        for Argument { name, required, default, .. } in &self.arguments {
            let value =
                given.get(name).filter(|value| !value.trim().is_empty()).or(default.as_ref());
            if *required && value.is_none() {
                let (prompt, argument) = (self.name.clone(), name.clone());
                return Err(ClientError::MissingArgument { prompt, argument });
            }
            values.insert(name, value.cloned().unwrap_or_default());
        }
        Ok(self.filled(&values))
    }

    /// One pass, so that a value is never taken for a placeholder. An unknown one stays as written.
    pub(crate) fn filled(&self, values: &BTreeMap<&str, String>) -> String {
        let value =
            |found: &Captures| values.get(&found[1]).map_or(&found[0], |value| value).to_owned();
        PLACEHOLDER.replace_all(&self.body, value).into_owned()
    }
}

/// People write `default = 5` as readily as `default = "5"`.
fn as_text<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(Some(match toml::Value::deserialize(input)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCAN: &str = "+++\r\ndescription = 'Scan'\r\n[[arguments]]\r\nname = 'month'\r\nrequired = true\r\n\
        [[arguments]]\r\nname = 'count'\r\ndefault = 5\r\n+++\r\n{{ month }} {{count}} {{other}} {{today_dotted}}\r\n";

    #[test]
    fn arguments_defaults_and_dates_are_filled_once() {
        let prompt = Prompt::parse("scan", SCAN).unwrap();
        assert_eq!([&prompt.name, &prompt.title], ["scan"; 2]);
        let now = "2026-03-04T10:15:00[UTC]".parse().unwrap();
        let given = [("month", "{{count}}"), ("count", "")].map(|(k, v)| (k.into(), v.into()));
        assert_eq!(prompt.render(&given.into(), &now).unwrap(), "{{count}} 5 {{other}} 2026.03.04");
        assert!(matches!(
            prompt.render(&BTreeMap::new(), &now),
            Err(ClientError::MissingArgument { .. })
        ));
    }

    #[test]
    fn a_broken_file_says_what_is_wrong() {
        for (text, fault) in [
            ("No front matter", "+++"),
            ("+++\ndescription = 'Never closed'", "+++"),
            ("+++\ntitle = 'T'\n+++", "description"),
            ("+++\ndescription = 'D'\nname = '../up'\n+++", "its name"),
        ] {
            assert!(Prompt::parse("stem", text).unwrap_err().contains(fault), "{text}");
        }
    }
}
