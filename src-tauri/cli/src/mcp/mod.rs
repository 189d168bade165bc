//! The MCP server on stdio. Its tools are handed an [`alpha_app::Assistant`] and nothing else, so
//! none of them can reach a person's powers.

mod arguments;
mod deadline;
mod pipes;
mod prompts;
mod role;
mod server;
mod tool;
mod tools;
mod transport;
mod unreadable;

use std::io::IsTerminal;
use std::sync::Arc;

use alpha_app::{Home, Locations, Problem};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

pub(crate) use self::role::Role;
use self::server::Server;
use crate::error::CliError;
use crate::{runtime, terminal};

/// Serves until the input ends or a signal asks it to stop.
pub(crate) fn serve(
    role: Role,
    locations: Locations,
    client: Option<String>,
) -> Result<(), Problem> {
    if std::io::stdin().is_terminal() {
        let notice = "waiting for an MCP client on stdin; --help says more";
        terminal::warn([&notice.to_owned()]);
    }
    alpha_app::keychain::never_ask();
    let home = Arc::new(Home::new(locations));
    if let (Role::Sidecar, Ok(desk)) = (role, home.desk()) {
        desk.open_ahead();
        desk.keep_skills_current();
    }
    let server = Server::new(role, Arc::clone(&home), client);
    let outcome = runtime::block_on(async {
        let stop = runtime::stop_signal()?;
        tokio::select! {
            ended = converse(server) => Ok(ended?),
            () = stop => Ok(()),
        }
    });
    home.close();
    outcome
}

async fn converse(server: Server) -> Result<(), CliError> {
    match server.serve(transport::open()).await {
        Ok(session) => Ok(session.waiting().await.map(drop)?),
        // Clients start a server just to look at it, and leave without a handshake.
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(CliError::Connect(error.to_string())),
    }
}
