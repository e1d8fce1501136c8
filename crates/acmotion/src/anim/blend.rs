//! Poses in batches of eight parts, and the blend between two of them.

use std::f32::consts::FRAC_PI_2;

use super::lanes::Lanes;
use crate::{Frame, Quat, Vec3};

pub(super) const LANES: usize = 8;

/// The frames of several parts, component by component.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Batch<const N: usize = LANES> {
    origin: [Lanes<N>; 3],
    rotation: [Lanes<N>; 4],
}

impl<const N: usize> Batch<N> {
    pub const IDENTITY: Self = {
        let zero = Lanes::all(0.0);
        Self { origin: [zero; 3], rotation: [Lanes::all(1.0), zero, zero, zero] }
    };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Frame {
        let ([x, y, z], [qw, qx, qy, qz]) = (&self.origin, &self.rotation);
        let rotation = Quat { w: qw.0[lane], x: qx.0[lane], y: qy.0[lane], z: qz.0[lane] };
        Frame { origin: Vec3 { x: x.0[lane], y: y.0[lane], z: z.0[lane] }, rotation }
    }

    pub fn set(&mut self, lane: usize, Frame { origin, rotation }: Frame) {
        let ([x, y, z], [qw, qx, qy, qz]) = (&mut self.origin, &mut self.rotation);
        [x.0[lane], y.0[lane], z.0[lane]] = origin.into();
        [qw.0[lane], qx.0[lane], qy.0[lane], qz.0[lane]] = rotation.into();
    }

    /// A straight line and [`Quat::slerp`], for rotations of length 1, with no branch or call.
    ///
    /// The result is normalised, so the weights sin((1 − t)θ)/sin θ and sin(tθ)/sin θ may share any
    /// factor. Dividing by θ in place of sin θ leaves no special case near θ = 0.
    #[inline(always)]
    fn toward(&self, to: &Self, t: f32, scale: f32) -> Self {
        let (s, t, scale) = (Lanes::all(1.0 - t), Lanes::all(t), Lanes::all(scale));
        let ([pw, px, py, pz], [qw, qx, qy, qz]) = (self.rotation, to.rotation);
        let cos = px * qx + py * qy + pz * qz + pw * qw;
        let angle_squared = acos_squared(cos.abs());
        let a = s * sinc(s * s * angle_squared);
        let b = (t * sinc(t * t * angle_squared)).flipped_by(cos);
        let (w, x, y, z) = (a * pw + b * qw, a * px + b * qx, a * py + b * qy, a * pz + b * qz);
        let to_unit = Lanes::all(1.0) / ((w * w + x * x) + (y * y + z * z)).sqrt();

        let ([fx, fy, fz], [tx, ty, tz]) = (self.origin, to.origin);
        let origin = [
            (fx + (tx - fx) * t) * scale,
            (fy + (ty - fy) * t) * scale,
            (fz + (tz - fz) * t) * scale,
        ];
        Self { origin, rotation: [w * to_unit, x * to_unit, y * to_unit, z * to_unit] }
    }
}

/// Fills `out` with the parts that are `t` of the way from one pose to another, their origins times
/// `scale`. Neither pose may have fewer parts than `out`.
pub(super) fn blend(from: &[Batch], to: &[Batch], t: f32, scale: f32, out: &mut [Frame]) {
    for (index, out) in out.chunks_mut(LANES).enumerate() {
        let mixed = widest_toward(&from[index], &to[index], t, scale);
        for (lane, part) in out.iter_mut().enumerate() {
            *part = mixed.get(lane);
        }
    }
}

/// [`Batch::toward`] with the widest instructions that the processor has. Neither form is inlined:
/// once the compiler sees the lanes scattered into frames, it works on them one by one.
#[inline]
fn widest_toward(from: &Batch, to: &Batch, t: f32, scale: f32) -> Batch {
    #[inline(never)]
    fn portable(from: &Batch, to: &Batch, t: f32, scale: f32) -> Batch {
        from.toward(to, t, scale)
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if is_x86_feature_detected!("avx2") {
        #[inline(never)]
        #[target_feature(enable = "avx2")]
        fn wide(from: &Batch, to: &Batch, t: f32, scale: f32) -> Batch {
            from.toward(to, t, scale)
        }
        #[expect(unsafe_code, reason = "eight lanes at once are measurably faster than four")]
        // SAFETY: the processor has AVX2, which is all that `wide` asks for.
        return unsafe { wide(from, to, t, scale) };
    }
    portable(from, to, t, scale)
}

/// acos(x)² for x from 0 to 1, to the precision of an `f32` (Abramowitz and Stegun, 4.4.46).
#[inline(always)]
fn acos_squared<const N: usize>(x: Lanes<N>) -> Lanes<N> {
    let xx = x * x;
    let low = line(FRAC_PI_2, -0.214_598_8, x) + line(0.088_978_99, -0.050_174_303, x) * xx;
    let high = line(0.030_891_88, -0.017_088_126, x) + line(0.006_670_09, -0.001_262_491_1, x) * xx;
    let root = low + high * (xx * xx);
    (Lanes::all(1.0) - x) * (root * root)
}

/// sin(x)/x from x², for x up to π/2, to the precision of an `f32`: its Taylor series.
#[inline(always)]
fn sinc<const N: usize>(xx: Lanes<N>) -> Lanes<N> {
    let low = line(1.0, -1.0 / 6.0, xx);
    let middle = line(1.0 / 120.0, -1.0 / 5040.0, xx);
    let high = line(1.0 / 362_880.0, -1.0 / 39_916_800.0, xx);
    low + (middle + high * (xx * xx)) * (xx * xx)
}

/// Two terms of a polynomial. Pairs do not wait for each other, as Horner's terms would.
#[inline(always)]
fn line<const N: usize>(base: f32, slope: f32, x: Lanes<N>) -> Lanes<N> {
    Lanes::all(base) + Lanes::all(slope) * x
}

#[cfg(test)]
mod tests {
    use super::*;

    fn any_frame(rng: &mut fastrand::Rng, near: Quat, spread: f32) -> Frame {
        let mut signed = || rng.f32() * 2.0 - 1.0;
        let turn = Quat::from_spin(Vec3::new(signed(), signed(), signed()) * spread);
        Frame::new(Vec3::new(signed(), signed(), signed()), (near * turn).normalize())
    }

    fn alone(part: Frame) -> Batch<1> {
        let mut batch = Batch::IDENTITY;
        batch.set(0, part);
        batch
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
                assert_eq!(bits(got), bits(alone(from).toward(&alone(to), t, 1.5).get(0)));

                let plain = <[f32; 4]>::from(from.rotation.slerp(to.rotation, t));
                for (got, plain) in <[f32; 4]>::from(got.rotation).into_iter().zip(plain) {
                    assert!((got - plain).abs() < 1e-6, "{got} against {plain} at {t}");
                }
            }
        }
    }
}
