//! Each operation, on both instruction sets, against its meaning.

use std::array::from_fn;

use super::*;

fn bytes(block: Block) -> [u8; 32] {
    from_fn(|i| block.0[i / 8].to_le_bytes()[i % 8])
}

fn rows(block: Block) -> [u16; 16] {
    from_fn(|i| (block.0[i / 4] >> (16 * (i % 4))) as u16)
}

struct CheckOperations(Block, Block);

impl Kernel for CheckOperations {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let (a, b) = (simd.load(&self.0), simd.load(&self.1));
        let ([w, x, y, z], (own, behind)) = (self.0.0, (rows(self.0), rows(self.1)));
        assert_eq!(Block::from_rows(own), self.0);
        assert_eq!(a.without(b).store().0, from_fn(|i| self.0.0[i] & !self.1.0[i]));
        assert_eq!((a.equals(a), a.equals(b)), (true, false));

        assert_eq!(rows(a.north(b).store()), from_fn(|i| *own.get(i + 1).unwrap_or(&behind[0])));
        assert_eq!(
            rows(a.south(b).store()),
            from_fn(|i| if i == 0 { behind[15] } else { own[i - 1] })
        );
        assert_eq!(rows(a.east(b).store()), from_fn(|i| own[i] << 1 | behind[i] >> 15));
        assert_eq!(rows(a.west(b).store()), from_fn(|i| own[i] >> 1 | behind[i] << 15));
        let edge = a & simd.load(&Block::splat(1));
        let occupied = (0..16).filter(|&i| own[i] & 0x0101 != 0).map(|i| 0b11 << (2 * i));
        assert_eq!(edge.occupied_rows(), occupied.sum());

        let (p, q) = (bytes(self.0), bytes(self.1));
        assert_eq!(bytes(a.min_bytes(b).store()), from_fn(|i| p[i].min(q[i])));
        assert_eq!(
            bytes(a.saturating_add_bytes(b).store()),
            from_fn(|i| p[i].saturating_add(q[i]))
        );
        assert_eq!(
            bytes(a.saturating_sub_bytes(b).store()),
            from_fn(|i| p[i].saturating_sub(q[i]))
        );
        assert_eq!(bytes(a.bytes_at_least(b).store()), from_fn(|i| 255 * u8::from(p[i] >= q[i])));
        assert_eq!(a.bytes_at_least(a).store(), Block::splat(255));
        let picked = a.pick_bytes(b & simd.load(&Block::splat(7)));
        assert_eq!(bytes(picked.store()), from_fn(|i| p[i / 8 * 8 + usize::from(q[i] % 8)]));

        assert_eq!(a.rotate_words::<1>().store().0, [z, w, x, y]);
        assert_eq!(a.rotate_words::<2>().store().0, [y, z, w, x]);
        assert_eq!(a.rotate_words::<3>().store().0, [x, y, z, w]);
    }
}

#[test]
fn every_operation_means_what_it_says() {
    let scrambled = |n: u64| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_pow(3);
    let block = |seed: u64| Block(from_fn(|i| scrambled(4 * seed + i as u64)));
    for seed in 1..200 {
        for isa in [Isa::Portable, Isa::default()] {
            isa.run(CheckOperations(block(seed), block(seed + 1000)));
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_is_used_where_the_processor_has_it() {
    let present = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
    assert_eq!(matches!(Isa::default(), Isa::Avx2(_)), present);
}
