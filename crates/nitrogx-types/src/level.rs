//! The choice of vector instruction set.

use core::fmt;

use fearless_simd::Level;

/// A vector instruction set that this processor has. Every level gives the same pixels and cycles.
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel(#[doc(hidden)] pub Level);

impl VectorLevel {
    /// No vector instructions.
    pub const SCALAR: Self = Self(Level::fallback());

    /// The name of every level of every processor, each processor's best first.
    pub const NAMES: [&str; 6] = ["avx512", "avx2", "sse4.2", "neon", "simd128", "scalar"];

    /// The best level that the processor has; without the `std` feature, the best that the build assumes.
    pub fn best() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }

    /// Every level that the processor has, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Self::best().0;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels =
            [best.as_avx512().map(Level::Avx512), best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best).filter(|level| !level.is_fallback())];
        levels.into_iter().flatten().map(Self).chain([Self::SCALAR])
    }

    /// The best available level that is no better than the one named, or `None` for a name not in
    /// [`NAMES`](Self::NAMES).
    pub fn at_most(name: &str) -> Option<Self> {
        let rank = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Self::available().find(|level| Self::NAMES[rank..].contains(&level.name()))
    }

    /// One of [`NAMES`](Self::NAMES).
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }
}

impl Default for VectorLevel {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Evaluates an expression with `$simd` bound to the token of a [`VectorLevel`].
///
/// It leaves out SSE2, which is no faster than the scalar level, and so saves one copy of every kernel.
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ::fearless_simd::Level::Avx512($simd) => $body,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ::fearless_simd::Level::Avx2($simd) => $body,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ::fearless_simd::Level::Sse4_2($simd) => $body,
            #[cfg(target_arch = "aarch64")]
            ::fearless_simd::Level::Neon($simd) => $body,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ::fearless_simd::Level::WasmSimd128($simd) => $body,
            _ => {
                let $simd = ::fearless_simd::Fallback::new();
                $body
            }
        }
    };
}
