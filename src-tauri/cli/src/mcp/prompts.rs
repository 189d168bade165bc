//! The prompts, for clients that list them. The `get_prompt` tool serves those that do not.

use alpha_app::{Assistant, GetPrompt, Problem};
use rmcp::model::{
    GetPromptRequestParams, GetPromptResult, Prompt, PromptArgument, PromptMessage, Role,
};

use crate::terminal;

pub(super) fn list(assistant: &Assistant) -> Vec<Prompt> {
    let prompts = assistant.prompts();
    terminal::warn(&prompts.warnings);
    let listing = |prompt: &alpha_app::Prompt| {
        let arguments = prompt.arguments.iter().map(|argument| {
            let required = argument.required && argument.default.is_none();
            PromptArgument::new(&argument.name)
                .with_description(&argument.description)
                .with_required(required)
        });
        Prompt::new(&prompt.name, Some(&prompt.description), Some(arguments.collect()))
            .with_title(&prompt.title)
    };
    prompts.iter().map(listing).collect()
}

pub(super) fn get(
    assistant: &Assistant,
    request: GetPromptRequestParams,
) -> Result<GetPromptResult, Problem> {
    let text = assistant
        .get_prompt(&GetPrompt { name: request.name, arguments: request.arguments })?
        .result
        .result;
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]))
}
