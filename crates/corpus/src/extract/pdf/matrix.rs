//! Two-dimensional affine transforms.

use std::ops::Mul;

/// The `(x, y)` coordinates of a point or a vector.
pub(super) type Coordinates = (f64, f64);

/// The coefficients `[a, b, c, d, e, f]` of a transform, in PDF's order.
#[derive(Clone, Copy, Debug)]
pub(super) struct AffineMatrix(pub [f64; 6]);

impl AffineMatrix {
    pub fn from_translation(x: f64, y: f64) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    pub fn transform_point(self, x: f64, y: f64) -> Coordinates {
        let (x, y) = self.transform_vector(x, y);
        (x + self.0[4], y + self.0[5])
    }

    pub fn transform_vector(self, x: f64, y: f64) -> Coordinates {
        let [a, b, c, d, ..] = self.0;
        (a * x + c * y, b * x + d * y)
    }

    /// Returns the area of the transformed unit square, which is the absolute determinant.
    pub fn compute_unit_area(self) -> f64 {
        let [a, b, c, d, ..] = self.0;
        (a * d - b * c).abs()
    }
}

/// The identity.
impl Default for AffineMatrix {
    fn default() -> Self {
        Self::from_translation(0.0, 0.0)
    }
}

/// Composition: the product applies `inner` first, then `self`.
impl Mul for AffineMatrix {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let [a, b, c, d, e, f] = inner.0;
        let (a, b) = self.transform_vector(a, b);
        let (c, d) = self.transform_vector(c, d);
        let (e, f) = self.transform_point(e, f);
        Self([a, b, c, d, e, f])
    }
}
