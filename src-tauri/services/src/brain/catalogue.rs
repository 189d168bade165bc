//! The datasets, fields and operators of a cell, read page by page within the service's limits.

use std::collections::BTreeMap;

use alpha_research::{Cell, FieldNote, Metadata};
use reqwest::Method;
use serde::Serialize;
use serde_json::Value;
use url::Url;

use super::{Brain, BrainError, Result};

/// Prices, volumes and groups, which most expressions need.
pub(super) const PRICES: &str = "pv1";
pub(super) const PAGE: usize = 50;
pub(super) const WINDOW: usize = 10_000;

#[derive(Debug, Serialize, specta::Type)]
pub struct Dataset {
    pub id: String,
    pub name: String,
    pub category: String,
    pub description: String,
    pub fields: Option<u32>,
}

/// Rows by their IDs, since pages may overlap.
struct Listing {
    rows: BTreeMap<String, Value>,
    is_whole: bool,
}

impl Brain {
    pub fn datasets(&mut self, cell: &Cell) -> Result<Vec<Dataset>> {
        let url = self.scoped(&self.settings.paths.datasets, cell);
        let datasets = self.list(&url, &|_, _| ())?.rows.into_iter().map(|(id, row)| Dataset {
            id,
            name: text(&row["name"]),
            category: text(&row["category"]["name"]),
            description: text(&row["description"]),
            fields: row["fieldCount"].as_u64().map(|count| count as u32),
        });
        Ok(datasets.collect())
    }

    /// Returns the cell as the service spells it too. `progress` hears of fields read and expected.
    pub fn metadata(
        &mut self,
        dataset: &str,
        cell: &Cell,
        progress: &dyn Fn(usize, usize),
    ) -> Result<(Cell, Metadata)> {
        let options = self.options()?;
        let cell = options.find(cell)?;
        let mut metadata = Metadata {
            dataset_id: dataset.into(),
            settings: options.allowed(&cell),
            ..Metadata::default()
        };
        if self.add_fields(&mut metadata, dataset, &cell, progress)? == 0 {
            let instead = "`alpha-lab datasets` lists those that it has".into();
            return Err(BrainError::NotOffered {
                what: format!("a dataset {dataset:.80} for {cell}"),
                instead,
            });
        }
        if dataset != PRICES {
            self.add_fields(&mut metadata, PRICES, &cell, progress)?;
        }
        metadata.operator_definitions = self.operators()?;
        metadata.operators = metadata.operator_definitions.keys().cloned().collect();
        Ok((cell, metadata))
    }

    /// Each one's definition, for those that an ordinary expression may use.
    pub(super) fn operators(&mut self) -> Result<BTreeMap<String, String>> {
        let listed = self.fetch(&self.wire.url(&self.settings.paths.operators))?;
        let rows = listed.get("results").unwrap_or(&listed).as_array().into_iter().flatten();
        let regular = rows.filter(|row| {
            row["scope"].as_array().is_none_or(|scope| scope.iter().any(|one| one == "REGULAR"))
        });
        let operators: BTreeMap<_, _> = regular
            .filter_map(|row| Some((row["name"].as_str()?.into(), text(&row["definition"]))))
            .collect();
        match operators.is_empty() {
            true => {
                Err(BrainError::Unexpected { status: 200, said: "It listed no operators.".into() })
            }
            false => Ok(operators),
        }
    }

    pub(super) fn scoped(&self, path: &str, Cell { region, universe, delay }: &Cell) -> Url {
        let scope = [
            ("instrumentType", "EQUITY"),
            ("region", region),
            ("delay", &delay.to_string()),
            ("universe", universe),
        ];
        with(&self.wire.url(path), &scope)
    }

    fn add_fields(
        &mut self,
        metadata: &mut Metadata,
        dataset: &str,
        cell: &Cell,
        progress: &dyn Fn(usize, usize),
    ) -> Result<usize> {
        let url = with(&self.scoped(&self.settings.paths.fields, cell), &[("dataset.id", dataset)]);
        let Listing { mut rows, is_whole } = self.list(&url, progress)?;
        // The service may ignore a filter without saying so.
        rows.retain(|_, row| {
            row["dataset"]["id"].as_str().is_none_or(|id| id.eq_ignore_ascii_case(dataset))
        });
        metadata.partial |= !is_whole;
        for (id, row) in &rows {
            let note = FieldNote {
                dataset: dataset.into(),
                description: text(&row["description"]),
                coverage: row["coverage"].as_f64(),
            };
            metadata.fields.entry(id.clone()).or_insert(text(&row["type"]));
            metadata.field_notes.entry(id.clone()).or_insert(note);
        }
        Ok(rows.len())
    }

    fn list(&mut self, url: &Url, progress: &dyn Fn(usize, usize)) -> Result<Listing> {
        let (mut rows, mut offset) = (BTreeMap::new(), 0);
        loop {
            let limit = PAGE.min(WINDOW - offset);
            let page = with(url, &[("limit", &limit.to_string()), ("offset", &offset.to_string())]);
            let answer = self.read_patiently(&Method::GET, &page)?;
            let results = match answer.body["results"].as_array() {
                Some(results) => results,
                // Its window is smaller than it is thought to be.
                None if answer.status == 400 && offset > 0 => {
                    return Ok(Listing { rows, is_whole: false });
                }
                None => return Err(BrainError::unexpected(&answer)),
            };
            rows.extend(
                results
                    .iter()
                    .filter_map(|row| Some((row["id"].as_str()?.to_owned(), row.clone()))),
            );
            offset += results.len();
            let count = answer.body["count"].as_u64().map(|count| count as usize);
            progress(offset, count.unwrap_or(offset));
            if results.is_empty() || offset >= count.unwrap_or(WINDOW).min(WINDOW) {
                return Ok(Listing {
                    is_whole: rows.len() >= count.unwrap_or(0) && offset < WINDOW,
                    rows,
                });
            }
            let is_spent = answer.number("ratelimit-remaining") == Some(0.0);
            let reset = answer
                .number("ratelimit-reset")
                .filter(|_| is_spent)
                .map(|reset| self.wire.wait(None, reset));
            self.cancel.sleep(reset.unwrap_or_default().max(self.settings.page_pause))?;
        }
    }
}

pub(super) fn with(url: &Url, query: &[(&str, &str)]) -> Url {
    let mut url = url.clone();
    url.query_pairs_mut().extend_pairs(query);
    url
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}
