//! Poses in batches of eight parts, and the blend between two of them.
//!
//! The blend is plain arithmetic on each lane, with no branch and no library call, so the compiler
//! turns it into vector instructions of whatever width it is allowed. Every operation is correctly
//! rounded at any width, which makes the bits the same on every processor.

use crate::{Frame, Quat, Vec3};

pub(super) const LANES: usize = 8;

/// The frames of eight parts, component by component.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Batch {
    origin: [[f32; LANES]; 3],
    rotation: [[f32; LANES]; 4],
}

impl Batch {
    pub const IDENTITY: Self = Self {
        origin: [[0.0; LANES]; 3],
        rotation: [[1.0; LANES], [0.0; LANES], [0.0; LANES], [0.0; LANES]],
    };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Frame {
        let ([x, y, z], [qw, qx, qy, qz]) = (&self.origin, &self.rotation);
        let rotation = Quat::new(qw[lane], qx[lane], qy[lane], qz[lane]);
        Frame::new(Vec3::new(x[lane], y[lane], z[lane]), rotation)
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, Frame { origin, rotation }: Frame) {
        let ([x, y, z], [qw, qx, qy, qz]) = (&mut self.origin, &mut self.rotation);
        [x[lane], y[lane], z[lane]] = origin.into();
        [qw[lane], qx[lane], qy[lane], qz[lane]] = rotation.into();
    }
}

/// Fills `out` with the parts that are `t` of the way from one pose to another, their origins times
/// `scale`. Neither pose may have fewer parts than `out`.
pub(super) fn blend(from: &[Batch], to: &[Batch], t: f32, scale: f32, out: &mut [Frame]) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn wide(from: &[Batch], to: &[Batch], t: f32, scale: f32, out: &mut [Frame]) {
            blend_batches(from, to, t, scale, out);
        }
        #[expect(unsafe_code, reason = "eight lanes at once are measurably faster than four")]
        // SAFETY: the processor has AVX2, which is all that `wide` asks for.
        return unsafe { wide(from, to, t, scale, out) };
    }
    blend_batches(from, to, t, scale, out);
}

#[inline(always)]
fn blend_batches(from: &[Batch], to: &[Batch], t: f32, scale: f32, out: &mut [Frame]) {
    for ((from, to), out) in from.iter().zip(to).zip(out.chunks_mut(LANES)) {
        let mut mixed = Batch::IDENTITY;
        for lane in 0..LANES {
            mixed.set(lane, blend_part(from.get(lane), to.get(lane), t, scale));
        }
        for (lane, part) in out.iter_mut().enumerate() {
            *part = mixed.get(lane);
        }
    }
}

/// [`Quat::slerp`] and a straight line, for rotations of length 1.
///
/// The result is normalised, so the weights sin((1 − t)θ)/sin θ and sin(tθ)/sin θ may share any
/// factor. Dividing by θ in place of sin θ leaves no special case near θ = 0.
#[inline(always)]
fn blend_part(from: Frame, to: Frame, t: f32, scale: f32) -> Frame {
    let (p, q, s) = (from.rotation, to.rotation, 1.0 - t);
    let cos = p.dot(q);
    let angle_squared = acos_squared(cos.abs());
    let a = s * sinc(s * s * angle_squared);
    let b = t * sinc(t * t * angle_squared);
    let b = if cos < 0.0 { -b } else { b };
    let rotation =
        Quat::new(a * p.w + b * q.w, a * p.x + b * q.x, a * p.y + b * q.y, a * p.z + b * q.z);
    Frame::new((from.origin + (to.origin - from.origin) * t) * scale, rotation.normalize())
}

/// acos(x)² for x from 0 to 1, to the precision of an `f32` (Abramowitz and Stegun, 4.4.46).
#[inline(always)]
fn acos_squared(x: f32) -> f32 {
    let low = (1.570_796_3 - 0.214_598_8 * x) + (0.088_978_99 - 0.050_174_303 * x) * (x * x);
    let high = (0.030_891_88 - 0.017_088_126 * x) + (0.006_670_09 - 0.001_262_491_1 * x) * (x * x);
    let root = low + high * ((x * x) * (x * x));
    (1.0 - x) * (root * root)
}

/// sin(x)/x from x², for x up to π/2, to the precision of an `f32`: its Taylor series.
#[inline(always)]
fn sinc(xx: f32) -> f32 {
    let low = 1.0 - xx * (1.0 / 6.0);
    let middle = 1.0 / 120.0 - xx * (1.0 / 5040.0);
    let high = 1.0 / 362_880.0 - xx * (1.0 / 39_916_800.0);
    low + (middle + high * (xx * xx)) * (xx * xx)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn any_frame(rng: &mut fastrand::Rng, near: Quat, spread: f32) -> Frame {
        let mut signed = || rng.f32() * 2.0 - 1.0;
        let turn = Quat::from_spin(Vec3::new(signed(), signed(), signed()) * spread);
        Frame::new(Vec3::new(signed(), signed(), signed()), (near * turn).normalize())
    }

    #[test]
    fn a_batch_has_the_bits_of_one_part_at_a_time_and_agrees_with_slerp() {
        let mut rng = fastrand::Rng::with_seed(5);
        for round in 0..4000 {
            let (mut from, mut to) = (Batch::IDENTITY, Batch::IDENTITY);
            for lane in 0..LANES {
                let first = any_frame(&mut rng, Quat::IDENTITY, 4.0);
                let spread = [0.0, 0.001, 0.03, 0.3, 1.0, 2.0, 4.0, 7.0][lane];
                from.set(lane, first);
                to.set(lane, any_frame(&mut rng, first.rotation, spread));
            }
            let t = if round % 50 == 0 { 0.0 } else { rng.f32() };
            let mut out = [Frame::IDENTITY; LANES];
            blend(&[from], &[to], t, 1.5, &mut out);

            for (lane, got) in out.into_iter().enumerate() {
                let (from, to) = std::hint::black_box((from.get(lane), to.get(lane)));
                let bits = |f: Frame| {
                    let rotation = <[f32; 4]>::from(f.rotation).map(f32::to_bits);
                    (<[f32; 3]>::from(f.origin).map(f32::to_bits), rotation)
                };
                assert_eq!(bits(got), bits(blend_part(from, to, t, 1.5)));

                let plain = <[f32; 4]>::from(from.rotation.slerp(to.rotation, t));
                for (got, plain) in <[f32; 4]>::from(got.rotation).into_iter().zip(plain) {
                    assert!((got - plain).abs() < 1e-6, "{got} against {plain} at {t}");
                }
            }
        }
    }
}
