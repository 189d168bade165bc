//! The first byte sizes the replica, and the rest comes from the origin.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [size, stream @ ..] = bytes {
        // Only past 1,000 pages are hashes offered in runs.
        alpha_replica::fuzz_stream(u32::from(*size) + if *size < 128 { 0 } else { 870 }, stream);
    }
});
