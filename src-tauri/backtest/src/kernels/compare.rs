//! Counting comparisons, which is most of any rank. Compilers vectorise this badly by themselves,
//! so it is the one place that names vector instructions.

use std::iter::zip;

use pulp::Simd;

use super::zip_map;

pub(super) const WIDTH: usize = 16;

pub(super) type Block = [f32; WIDTH];

/// For each lane, how many of the others it is above, less how many it is below. A gap is neither.
#[inline(always)]
pub(super) fn leads<S: Simd>(
    simd: S,
    x: &Block,
    others: impl Iterator<Item = Block>,
) -> [i32; WIDTH] {
    let (x, _) = S::as_simd_f32s(x);
    // Those are the bits that a comparison gives anyway, so choosing them costs nothing.
    let (minus_one, zero) = (simd.splat_u32s(u32::MAX), simd.splat_u32s(0));
    let (mut above, mut below) = ([0; WIDTH], [0; WIDTH]);
    for other in others {
        let counts = zip(S::as_mut_simd_u32s(&mut above).0, S::as_mut_simd_u32s(&mut below).0);
        for ((above, below), (&x, &other)) in zip(counts, zip(x, S::as_simd_f32s(&other).0)) {
            let is_above = simd.select_u32s(simd.greater_than_f32s(x, other), minus_one, zero);
            let is_below = simd.select_u32s(simd.less_than_f32s(x, other), minus_one, zero);
            (*above, *below) = (simd.sub_u32s(*above, is_above), simd.sub_u32s(*below, is_below));
        }
    }
    let mut leads = [0; WIDTH];
    zip_map(&mut leads, &above, &below, |above, below| above.wrapping_sub(below).cast_signed());
    leads
}
