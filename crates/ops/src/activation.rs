//! Element-wise activation functions and their derivatives.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use candle_core::{Result, Tensor};
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdUnaryOp};
use rten_vecmath::{Erf, Exp, Gelu, Tanh};

/// A function applied to each output of a linear layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// The identity.
    None,
    /// The exact GELU, as in BERT.
    Gelu,
    /// The hyperbolic tangent.
    Tanh,
}

impl Activation {
    pub(crate) fn apply(self, values: &mut [f32]) {
        match self {
            Self::None => {}
            Self::Gelu => Gelu {}.map_mut(values),
            Self::Tanh => Tanh {}.map_mut(values),
        }
    }

    /// Replaces each of `values` with the function's derivative at that value.
    pub(crate) fn apply_derivative(self, values: &mut [f32]) {
        match self {
            Self::None => values.fill(1.0),
            Self::Gelu => GeluDerivative.map_mut(values),
            Self::Tanh => {
                Tanh {}.map_mut(values);
                values
                    .iter_mut()
                    .for_each(|value| *value = 1.0 - *value * *value);
            }
        }
    }

    pub(crate) fn apply_composed(self, input: Tensor) -> Result<Tensor> {
        match self {
            Self::None => Ok(input),
            Self::Gelu => input.gelu_erf(),
            Self::Tanh => input.tanh(),
        }
    }
}

/// `Φ(x) + x·φ(x)`, where `Φ` is the standard normal CDF and `φ` its density.
struct GeluDerivative;

impl SimdUnaryOp<f32> for GeluDerivative {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let simd = isa.f32();
        let half = simd.splat(0.5);
        let erf = Erf::apply(isa, simd.mul(x, simd.splat(FRAC_1_SQRT_2)));
        // For large |x| the density would be subnormal, and subnormal arithmetic is slow.
        let exponent = simd.max(
            simd.mul(simd.mul(x, x), simd.splat(-0.5)),
            simd.splat(-30.0),
        );
        let density = simd.mul(Exp::apply(isa, exponent), simd.splat(TAU.sqrt().recip()));
        simd.mul_add(x, density, simd.mul_add(erf, half, half))
    }
}
