//! The operators and fields that exist, for one account and cell.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::signature::Signature;

/// A part that is left out is not checked.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    pub operators: Option<Operators>,
    pub fields: Option<Fields>,
}

/// By name in lower case, since the platform ignores case. A signature that is unsure is missing.
#[derive(Debug, Clone, Default)]
pub struct Operators(pub(crate) BTreeMap<String, Option<Signature>>);

#[derive(Debug, Clone, Default)]
pub struct Fields(pub(crate) BTreeMap<String, FieldType>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldType {
    Matrix,
    Vector,
    Group,
    /// Such as `UNIVERSE` or `SYMBOL`, whose use is not known.
    Other,
}

impl Operators {
    /// From names and their definitions, which may be empty.
    pub fn new<'a>(operators: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let entry = |(name, definition): (&str, _)| {
            let name = name.trim().to_ascii_lowercase();
            let signature = Signature::of(&name, definition);
            (name, signature)
        };
        Self(operators.into_iter().map(entry).collect())
    }

    /// From the platform's own JSON. Only operators of regular alphas count.
    pub fn from_json(json: &Value) -> Result<Self, String> {
        let is_regular = |operator: &Value| {
            operator["scope"]
                .as_array()
                .is_none_or(|scopes| scopes.iter().any(|scope| scope == "REGULAR"))
        };
        let operators =
            entries(json, "name")?.into_iter().filter(|(_, operator)| is_regular(operator));
        Ok(Self::new(
            operators.map(|(name, operator)| {
                (name, operator["definition"].as_str().unwrap_or_default())
            }),
        ))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Fields {
    /// From names and the names of their types.
    pub fn new<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self(
            fields
                .into_iter()
                .map(|(id, kind)| (id.trim().to_ascii_lowercase(), FieldType::named(kind)))
                .collect(),
        )
    }

    pub fn from_json(json: &Value) -> Result<Self, String> {
        Ok(Self::new(
            entries(json, "id")?
                .into_iter()
                .map(|(id, field)| (id, field["type"].as_str().unwrap_or_default())),
        ))
    }
}

impl FieldType {
    pub fn named(name: &str) -> Self {
        match &*name.to_ascii_uppercase() {
            "MATRIX" => Self::Matrix,
            "VECTOR" => Self::Vector,
            "GROUP" => Self::Group,
            _ => Self::Other,
        }
    }
}

/// The platform gives a list, or a page with `results`; people also save a list of pages.
fn entries<'a>(json: &'a Value, key: &str) -> Result<Vec<(&'a str, &'a Value)>, String> {
    let list = json
        .get("results")
        .unwrap_or(json)
        .as_array()
        .ok_or("it is neither a list nor a page with `results`")?;
    let mut found = Vec::new();
    for (number, entry) in (1..).zip(list) {
        match entry[key].as_str().or(entry.as_str()) {
            Some(name) => found.push((name, entry)),
            None if entry["results"].is_array() => found.extend(entries(entry, key)?),
            None => return Err(format!("entry {number} has no `{key}`")),
        }
    }
    Ok(found)
}
