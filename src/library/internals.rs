//! What the benchmarks and fuzz targets need from inside the crate. None of it is stable.

pub use crate::grid::{Grid, Size};
pub use crate::i18n::Lang;
pub use crate::input::{Input, SolveRequest};
pub use crate::judge::diff::DiffRequest;
pub use crate::judge::engine::{TestRequest, pack_json, unpack_json};
pub use crate::puzzles::{PUZZLES, Puzzle};
pub use crate::work::Cancel;
