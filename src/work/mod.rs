//! The two things that keep CPU-heavy work under control.
//!
//! Before a piece of work starts, it states its [`Cost`], so that the server can decide whether
//! there is room for it. While it runs, it checks a [`Cancel`] flag, so that the server can stop
//! it. The solvers and the judge use these types, and `http` acts on them.

mod cancel;
mod cost;

pub use cancel::Cancel;
pub use cost::Cost;

/// The number of bytes in a kibibyte.
pub const KIB: usize = 1 << 10;
/// The number of bytes in a mebibyte.
pub const MIB: usize = 1 << 20;
