//! The reviewer's half of the loop, as the commands that a person would type.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::sample::{REVIEWER, Sample};
use crate::step;

pub(super) fn run(sample: &Sample) -> Result<()> {
    step("The edits wait for a person");
    sample.show(&["status"])?;
    sample.show(&["review", "list", "--state", "proposed,conflict"])?;
    let edit = edits_in(sample, "proposed")?.into_iter().find(|edit| edit["column"] == "ISIN");
    let edit = edit.context("the sample proposes no ISIN")?;

    step("A person approves one of them");
    let seen = format!("{}@{}", edit["id"], edit["revision"]);
    sample.show(&["review", "approve", &seen, "--reviewer", REVIEWER])?;

    step("The approved edit becomes guarded SQL, which is run on the origin");
    sample.show(&["pending"])?;
    sample.apply_to_origin()?;

    step("The next sync finds it there");
    sample.show(&["sync"])?;
    sample.show(&["review", "list", "--state", "landed"])?;
    let landed = edits_in(sample, "landed")?;
    ensure!(landed.iter().any(|other| other["id"] == edit["id"]), "the edit did not land");

    step("The edit has landed");
    println!("The other proposals are yours to decide: {} review list", sample.invocation());
    Ok(())
}

fn edits_in(sample: &Sample, state: &str) -> Result<Vec<Value>> {
    Ok(serde_json::from_value(sample.json(&["review", "list", "--state", state])?)?)
}
