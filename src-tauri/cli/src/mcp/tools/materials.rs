//! A fund's documents.

use super::Kind::Text;
use super::{Effect, Param, Tool, fund_id, to_json};

pub(super) fn list_materials() -> Tool {
    Tool {
        name: "list_materials",
        title: "List a fund's documents",
        description: "List the documents that are stored for one fund, and the folder they are in. \
            Call this before save_material, to see what is missing.",
        effect: Effect::Reads,
        params: vec![fund_id()],
        output: None,
        run: |assistant, call, given| {
            to_json(assistant.list_materials(call, given.one("fund_id")?)?)
        },
    }
}

pub(super) fn save_material() -> Tool {
    Tool {
        name: "save_material",
        title: "Store a fund's document",
        description: "Download a document from a public web address into one fund's folder. The \
            reviewer is shown where your proposed values appear in these files, so store the fund's \
            own fact sheet, KID and prospectus, and not a sibling's. Nothing is overwritten: \
            `status` is new, duplicate or renamed. A consent page or a bot wall is an error, and is \
            not stored; report that link for a person to fetch.",
        effect: Effect::Downloads,
        params: vec![
            fund_id(),
            Param::required("url", Text, "The document's http or https address"),
            Param::optional(
                "filename",
                Text,
                "The name to store it under; by default the server's",
            ),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.save_material(call, &given.parse()?)?),
    }
}
