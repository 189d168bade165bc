//! The front ends for terminals and for MCP clients. They parse, call `alpha-app`, and render.

mod commands;
mod completions;
mod error;
mod lab;
mod log;
#[cfg(test)]
mod manual;
mod mcp;
mod options;
mod progress;
mod reviewer;
mod runtime;
mod terminal;

pub use commands::alpha_mcp;
pub use lab::{alpha_lab, alpha_lab_mcp};
