//! Private items that the benchmarks and the fuzz targets need.
//!
//! They are separate crates, so they can reach only what is public. The `internals` feature makes
//! these items public for them. None of this is a stable interface.

pub use crate::grid::{Grid, Size};
pub use crate::i18n::Lang;
pub use crate::input::{Input, SolveRequest};
pub use crate::judge::diff::DiffRequest;
pub use crate::judge::engine::{TestRequest, pack_json, unpack_json};
pub use crate::puzzles::{PUZZLES, Puzzle};
pub use crate::work::Cancel;
