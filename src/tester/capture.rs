//! Reading a program's output in bounded memory.

use tokio::io::{AsyncRead, AsyncReadExt};

/// A program that prints more than this is stopped. The answer is one number.
pub const MOST_OUTPUT: usize = 1 << 20;
const ERROR_KEPT: usize = 8 << 10;

/// Reads to the end. Returns true, and stops, if there is more than [`MOST_OUTPUT`].
pub async fn overflows(stream: &mut (impl AsyncRead + Unpin), output: &mut Vec<u8>) -> bool {
    while output.len() <= MOST_OUTPUT {
        if !matches!(stream.read_buf(output).await, Ok(1..)) {
            return false;
        }
    }
    true
}

/// Reads to the end, and drops the middle: a compiler's first message matters, and a crash's last.
pub async fn keep_ends(stream: &mut (impl AsyncRead + Unpin), ends: &mut Vec<u8>) {
    ends.reserve(4 * ERROR_KEPT);
    while let Ok(1..) = stream.read_buf(ends).await {
        if ends.len() > 2 * ERROR_KEPT {
            ends.drain(ERROR_KEPT..ends.len() - ERROR_KEPT);
        }
    }
}
