//! Compressing responses with gzip.
//!
//! tower-http's `CompressionLayer` would compress on the async threads, where a large trace holds
//! up every other connection. So the callers of this module compress on blocking threads: a job
//! compresses its own reply, and a static file is compressed once.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::error::{Error, Result};
use crate::work::{Cancel, MIB};

/// How many bytes are compressed between two checks of the cancel flag.
const CHUNK_BYTES: usize = MIB;

/// Compresses `bytes`, unless the work is cancelled first.
pub fn compress(bytes: &[u8], level: Compression, cancel: &Cancel) -> Result<Vec<u8>> {
    // The buffer starts at full size, because growing it would hold two buffers at once.
    let mut encoder = GzEncoder::new(Vec::with_capacity(bytes.len()), level);
    for chunk in bytes.chunks(CHUNK_BYTES) {
        cancel.check()?;
        encoder.write_all(chunk).map_err(Error::internal)?;
    }
    encoder.finish().map_err(Error::internal)
}
