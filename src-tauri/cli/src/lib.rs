//! The front ends for terminals and for MCP clients. They parse, call `alpha-app`, and render.

mod commands;
mod error;
mod mcp;
mod progress;
mod runtime;
mod terminal;

pub use commands::alpha_mcp;
