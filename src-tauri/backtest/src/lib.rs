//! Evaluates Fast Expressions on daily prices, and measures what they would have earned. No I/O.
//!
//! [`compile`] checks an expression against a [`Schema`] and its [`Settings`], and gives a
//! [`Program`]. An [`Engine`] runs programs on a [`Panel`]. `docs/reference/operators.md` has the rules.

mod book;
mod buffer;
mod checks;
mod compile;
mod engine;
mod error;
mod fused;
mod graph;
mod grid;
mod kernels;
mod metrics;
mod operators;
mod panel;
mod plan;
mod report;
mod settings;
mod stage;
mod store;

pub use alpha_fastexpr::Finding;
pub use checks::{Check, CheckName};
pub use compile::{MAX_WINDOW, Program, check, compile};
pub use engine::{Engine, MEMORY_BUDGET};
pub use error::{Cancel, Error};
pub use grid::Grid;
pub use kernels::inverse_normal;
pub use metrics::{BOOK, DAYS_A_YEAR, Metrics, Trial};
pub use operators::{Family, OPERATORS, Operator, Parameter, ParameterKind};
pub use panel::{Group, MARKET, Panel, PanelError, Schema};
pub use report::{AfterCosts, Backtest, SectorReturn, Year};
pub use settings::{Fill, MAX_DECAY, Neutralization, Settings, Universe};

/// Goes into ledgers. Any change that could alter a result, by as little as a bit, must change it.
pub const ENGINE_VERSION: &str = "engine.v1";
