//! Answers MCP requests. rmcp negotiates the revision, in either the handshake or discovery style.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Once};

use alpha_app::{Assistant, Call, Home, Limits, Problem, Progress};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
    GetPromptResponse, JsonObject, ListPromptsResult, ListToolsResult, PaginatedRequestParams,
    ProgressNotificationParam, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::role::Role;
use super::tool::{Effect, Tool};
use super::{deadline, prompts};
use crate::error::{self, CliError};
use crate::{progress, runtime};

pub(super) struct Server {
    role: Role,
    home: Arc<Home>,
    tools: Vec<Arc<Tool>>,
    /// The client whose registration started this process.
    registered_as: Option<String>,
    /// Only this call shows that the registration works. A later one may follow a new registration,
    /// which the client has not yet read.
    first_call: Once,
    /// Held by the proposal that is being made. Calls reach it in the order of their arrival, since
    /// the runtime has one thread, and it is given to them in that order.
    turn_to_propose: Arc<Mutex<()>>,
    /// Each call that has a thread of its own holds a clone.
    at_work: Arc<()>,
}

impl Server {
    pub(super) fn new(role: Role, home: Arc<Home>, registered_as: Option<String>) -> Self {
        let tools = role.tools().into_iter().map(Arc::new).collect();
        let (turn_to_propose, at_work) = Default::default();
        Self { role, home, registered_as, first_call: Once::new(), tools, turn_to_propose, at_work }
    }

    async fn with_assistant<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Assistant) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, ErrorData> {
        let home = Arc::clone(&self.home);
        let outcome = runtime::cancellable(std::future::pending::<()>(), move |_| {
            work(&home.desk()?.assistant())
        });
        outcome.await.map_err(|problem| match problem.refusal {
            true => ErrorData::invalid_params(problem.to_string(), None),
            false => ErrorData::internal_error(problem.to_string(), None),
        })
    }

    /// A call that may wait gets a thread, where it holds up no other and can be cancelled.
    async fn call(
        &self,
        tool: Arc<Tool>,
        given: JsonObject,
        context: &RequestContext<RoleServer>,
    ) -> Result<Value, Problem> {
        let client = context.client_info().map_or("unnamed client".into(), |client| client.name);
        let limits = deadline::limits();
        // Another call could take the ledger at any moment, and then this thread would wait for it.
        if tool.is_brief(&given)
            && Arc::strong_count(&self.at_work) == 1
            && let Some(assistant) = self.role.assistant(&self.home)?.if_ready()
        {
            let call = Call { client: &client, progress: &drop, limits: &limits };
            return tool.call(&assistant, &call, given);
        }
        let (role, home, progress) =
            (self.role, Arc::clone(&self.home), progress_reporter(context));
        let (own, at_work) = (limits.clone(), Arc::clone(&self.at_work));
        let work = async {
            let turn = match tool.effect {
                Effect::Proposes => Some(self.wait_for_turn(&limits).await?),
                _ => None,
            };
            let working = tokio::task::spawn_blocking(move || {
                let _held = (turn, at_work);
                let call = Call { client: &client, progress: &progress, limits: &own };
                tool.call(&role.assistant(&home)?, &call, given)
            });
            working.await.map_err(CliError::from)?
        };
        deadline::within(&limits, context.ct.cancelled(), work).await
    }

    /// A call that is cancelled or runs out of time while it waits is never begun.
    async fn wait_for_turn(&self, limits: &Limits) -> Result<OwnedMutexGuard<()>, Problem> {
        let turn = Arc::clone(&self.turn_to_propose).lock_owned();
        let turn = tokio::time::timeout(limits.remaining(), turn).await;
        let turn = turn.map_err(|_| CliError::NotBegun)?;
        Ok(limits.check().map(|()| turn)?)
    }

    fn tool(&self, name: &str) -> Result<Arc<Tool>, ErrorData> {
        self.tools.iter().find(|tool| tool.name == name).cloned().ok_or_else(|| {
            let known = self.tools.iter().map(|tool| tool.name).collect::<Vec<_>>().join(", ");
            ErrorData::invalid_params(format!("No tool is named {name:?}; there are {known}"), None)
        })
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        self.role.config()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|tool| tool.listing()).collect()))
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        // Clients ask this as they connect, and some drop a server that fails it. Broken settings
        // are better told by the first tool call.
        let listed = self.with_assistant(|assistant| Ok(prompts::list(assistant))).await;
        Ok(ListPromptsResult::with_all_items(listed.unwrap_or_default()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        Ok(self.with_assistant(|assistant| prompts::get(assistant, request)).await?.into())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = self.tool(&request.name)?;
        let is_typed = tool.output.is_some();
        if let Some(id) = &self.registered_as {
            self.first_call.call_once(|| self.home.note_contact(id));
        }
        let outcome = self.call(tool, request.arguments.unwrap_or_default(), &context).await;
        // Clients show the model the structured content or the text, so both hold the same JSON.
        let result = match outcome {
            Ok(content) => success(content),
            // Some clients hold even a failure's structured content to the output schema.
            Err(problem) if is_typed => CallToolResult::error(vec![ContentBlock::text(
                error::as_json(&redacted(problem)).to_string(),
            )]),
            Err(problem) => CallToolResult::structured_error(error::as_json(&problem)),
        };
        Ok(result.into())
    }
}

/// A client that finds structured content may show the model nothing else, so a picture comes without.
fn success(mut content: Value) -> CallToolResult {
    match content.as_object_mut().and_then(|keys| keys.shift_remove("image")) {
        Some(Value::String(png)) => CallToolResult::success(vec![
            ContentBlock::text(content.to_string()),
            ContentBlock::image(png, "image/png"),
        ]),
        _ => CallToolResult::structured(content),
    }
}

fn redacted(problem: Problem) -> Problem {
    Problem { message: alpha_app::secrets::redact(&problem.message).into(), ..problem }
}

/// For use on the call's own thread. It does nothing unless the client asked for progress.
fn progress_reporter(context: &RequestContext<RoleServer>) -> impl Fn(Progress) + Send + use<> {
    let (token, peer) = (context.meta.get_progress_token(), context.peer.clone());
    let runtime = Handle::current();
    // MCP's number must rise with every notice, while pages start again at each stage.
    let notices = AtomicU32::new(1);
    move |now| {
        let Some(token) = token.clone() else { return };
        let number = notices.fetch_add(1, Ordering::Relaxed);
        let notice = ProgressNotificationParam::new(token, number.into());
        let sending = peer.notify_progress(notice.with_message(progress::describe(&now)));
        // It fails only when the client has cancelled or left, which ends the call anyway.
        let _ = runtime.block_on(sending);
    }
}
