//! The page hash of `sqlite3_rsync`: a sponge over six rounds of a variant of Keccak.
//!
//! No library has it, because each round ends with a shuffle that Keccak lacks. It finds changed
//! pages and is too weak for anything else.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

pub(super) type Hash = [u8; 20];

/// What a replica's pages are known by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Digest {
    /// For the stock origin, which compares them with its own.
    Protocol,
    /// Where no other program sees them, since it is many times faster.
    Xxh3,
}

impl Digest {
    pub(super) fn of(self, page: &[u8]) -> Hash {
        match self {
            Self::Protocol => hash(page),
            Self::Xxh3 => {
                let mut padded = Hash::default();
                padded[..16].copy_from_slice(&XxHash3_128::oneshot(page).to_le_bytes());
                padded
            }
        }
    }
}

const RATE: usize = 160;
const ROUND_CONSTANTS: [u64; 6] =
    [0x1, 0x8082, 0x8000_0000_0000_808a, 0x8000_0000_8000_8000, 0x808b, 0x8000_0001];
/// By row `y`, then column `x`, like the lanes.
const ROTATIONS: [[u32; 5]; 5] = [
    [0, 1, 62, 28, 27],
    [36, 44, 6, 55, 20],
    [3, 10, 43, 25, 39],
    [41, 45, 15, 21, 8],
    [18, 2, 61, 56, 14],
];

type Lanes = [[u64; 5]; 5];

pub(super) fn hash(bytes: &[u8]) -> Hash {
    let (blocks, rest) = bytes.as_chunks::<RATE>();
    let mut last = [0; RATE];
    last[..rest.len()].copy_from_slice(rest);
    last[rest.len()] = 0x06;
    last[RATE - 1] |= 0x80;

    let mut lanes = Lanes::default();
    for block in blocks.iter().chain([&last]) {
        for (lane, word) in lanes.as_flattened_mut().iter_mut().zip(block.as_chunks().0) {
            *lane ^= u64::from_le_bytes(*word);
        }
        for constant in ROUND_CONSTANTS {
            lanes = round(&lanes, constant);
        }
    }
    let output = lanes[0].map(u64::to_le_bytes);
    std::array::from_fn(|index| output.as_flattened()[index])
}

/// The hash that stands for a run of pages, given the hash of each.
pub(super) fn hash_of_run(pages: &[Hash]) -> Hash {
    match pages {
        [single] => *single,
        several => hash(several.as_flattened()),
    }
}

/// Runs the body for 0 to 4. Written out, every index is a constant and the lanes stay in
/// registers; the compiler does not unroll nested loops this far by itself.
macro_rules! five_times {
    ($index:ident => $body:expr) => {
        five_times!($index in 0 1 2 3 4 => $body)
    };
    ($index:ident in $($value:literal)* => $body:expr) => {{
        $({ let $index: usize = $value; $body; })*
    }};
}

#[inline(always)]
fn round(lanes: &Lanes, constant: u64) -> Lanes {
    let mut parity = [0; 5];
    five_times!(y => five_times!(x => parity[x] ^= lanes[y][x]));

    // Theta, rho and pi.
    let mut moved = Lanes::default();
    five_times!(y => five_times!(x => {
        let mixed = lanes[y][x] ^ parity[(x + 4) % 5] ^ parity[(x + 1) % 5].rotate_left(1);
        moved[(2 * x + 3 * y) % 5][y] = mixed.rotate_left(ROTATIONS[y][x]);
    }));

    // Chi, the shuffle and iota.
    let mut next = Lanes::default();
    five_times!(y => five_times!(x => {
        next[(x + 2 * y) % 5][x] = moved[y][x] ^ (!moved[y][(x + 1) % 5] & moved[y][(x + 2) % 5]);
    }));
    next[0][0] ^= constant;
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_hashes_that_the_stock_origin_accepts() {
        let hex = |hash: Hash| hash.map(|byte| format!("{byte:02x}")).concat();
        let zeros = hash(&[0; 4096]);
        let ramp = hash(&(0..4096).map(|index| (index % 251) as u8).collect::<Vec<_>>());
        assert_eq!(hex(hash(&[0; 512])), "fbb0a31a41af6c56db94c3c405dc85645fb0e43f");
        assert_eq!(hex(zeros), "c07127abe39bfa63a4362c74315422d88f98a9d2");
        assert_eq!(hex(hash_of_run(&[ramp])), "5c71b16b996d74e59b59b32c5948f6a44579851c");
        assert_eq!(hex(hash_of_run(&[zeros, ramp])), "93a1ebcca983c27bb86493db70bd2bee23bfa03f");
    }
}
