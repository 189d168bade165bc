//! Read-only lookups.
