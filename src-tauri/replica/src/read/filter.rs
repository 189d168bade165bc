//! Which rows of a table to read.

use alpha_base::sqlite::{quote_name, word_pattern};

use super::{Affinity, Column, Exact, Table, Value};

#[derive(Debug, Default, Clone)]
pub struct Filter {
    pub(super) condition: Option<String>,
    pub(super) parameters: Vec<Value>,
}

impl Filter {
    pub fn all() -> Self {
        Self::default()
    }

    pub fn none() -> Self {
        Self::of("0".into(), [])
    }

    /// Compares with SQL's `=`. Text that spells a number exactly also finds that number, even in
    /// a column without a type.
    pub fn equals(column: &Column, text: &str) -> Self {
        let number = spelled_number(text).filter(|_| column.affinity != Affinity::Text);
        let parameters: Vec<_> = [text.into()].into_iter().chain(number).collect();
        let places = vec!["?"; parameters.len()].join(", ");
        Self::of(format!("{} IN ({places})", quote_name(&column.name)), parameters)
    }

    /// SQL's `=` and nothing more.
    pub fn is(column: &Column, value: &Value) -> Self {
        Self::of(format!("{} = ?", quote_name(&column.name)), [value.clone()])
    }

    pub fn is_null(column: &Column) -> Self {
        Self::of(format!("{} IS NULL", quote_name(&column.name)), [])
    }

    /// A row of `other` has the column's value in `key`, compared as a foreign key is.
    pub fn is_in(column: &Column, other: &Table, key: &Column) -> Self {
        let [own, other, key] = [&column.name, &other.name, &key.name].map(|name| quote_name(name));
        // Without its own collation, the value takes that of the key.
        Self::of(format!("coalesce({own}, NULL) IN (SELECT {key} FROM {other})"), [])
    }

    /// NULL, or nothing but spaces.
    pub fn is_blank(column: &Column) -> Self {
        Self::of(format!("coalesce(trim({}), '') = ''", quote_name(&column.name)), [])
    }

    /// Compares as bytes, with NULL equal to `''`.
    pub fn same_as(column: &Column, value: &Value) -> Self {
        let text = format!("coalesce(CAST({} AS TEXT), '') = ?", quote_name(&column.name));
        Self::of(text, [Value::text_from_bytes(value.bytes().into())])
    }

    /// A cell, other than a BLOB, has this word in any letter case.
    pub fn has_word(column: &Column, word: &str) -> Self {
        let (name, (operator, pattern)) = (quote_name(&column.name), word_pattern(word));
        Self::of(
            format!("{name} {operator} ? AND typeof({name}) != 'blob'"),
            [Value::Text(pattern)],
        )
    }

    /// The `columns` hold one of these `keys`. It takes one pass where they have no index.
    pub fn among(columns: &[&Column], keys: &[&[Value]]) -> Self {
        if keys.is_empty() {
            return Self::none();
        }
        let names = Vec::from_iter(columns.iter().map(|column| quote_name(&column.name)));
        let parts = Vec::from_iter((0..columns.len()).map(|at| {
            format!(
                "coalesce(unhex(value ->> '$[{at}].blob'), \
                 CAST(unhex(value ->> '$[{at}].text') AS TEXT), value ->> {at})"
            )
        }));
        let exact = |key: &&[Value]| Vec::from_iter(key.iter().cloned().map(Exact));
        let list = serde_json::json!(Vec::from_iter(keys.iter().map(exact))).to_string();
        let (names, parts) = (names.join(", "), parts.join(", "));
        Self::of(format!("({names}) IN (SELECT {parts} FROM json_each(?))"), [Value::Text(list)])
    }

    pub fn all_of(filters: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(filters, " AND ").unwrap_or_default()
    }

    pub fn any_of(filters: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(filters, " OR ").unwrap_or_else(Self::none)
    }

    pub fn negated(self) -> Self {
        Self::of(format!("({}) IS NOT TRUE", self.condition()), self.parameters)
    }

    pub(super) fn of(condition: String, parameters: impl IntoIterator<Item = Value>) -> Self {
        Self { condition: Some(condition), parameters: parameters.into_iter().collect() }
    }

    pub(super) fn source(&self, table: &Table) -> String {
        let name = quote_name(&table.name);
        match &self.condition {
            Some(condition) => format!("{name} WHERE {condition}"),
            None => name,
        }
    }

    fn condition(&self) -> &str {
        self.condition.as_deref().unwrap_or("1")
    }

    fn joined(filters: impl IntoIterator<Item = Self>, operator: &str) -> Option<Self> {
        let filters = Vec::from_iter(filters);
        let conditions = Vec::from_iter(filters.iter().map(|one| format!("({})", one.condition())));
        let parameters = filters.into_iter().flat_map(|one| one.parameters);
        (!conditions.is_empty()).then(|| Self::of(conditions.join(operator), parameters))
    }
}

/// The number that a lookup's result would show as this very text.
fn spelled_number(text: &str) -> Option<Value> {
    let number = match (text.parse(), text.parse()) {
        (Ok(integer), _) => Value::Integer(integer),
        (_, Ok(real)) => Value::Real(real),
        _ => return None,
    };
    (serde_json::to_string(&number).ok()?.trim_matches('"') == text).then_some(number)
}
