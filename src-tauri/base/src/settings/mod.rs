mod sync;
pub use sync::SyncSettings;
