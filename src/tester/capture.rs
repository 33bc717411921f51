//! Reads a process's standard output or standard error, in bounded memory.
//!
//! Each stream gets a thread of its own, so that the process never blocks on a full pipe while the
//! runner is busy watching it.

use std::io::Read;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::lock;
use crate::work::{KIB, MIB};

/// A program that prints more bytes than this is stopped. Its answer is only one number.
pub const MAX_OUTPUT: usize = MIB;
/// The bytes that are kept from the start of standard error, where a compiler's first message is.
const ERROR_HEAD: usize = 8 * KIB;
/// The bytes that are kept from the end of standard error, where a crash is reported.
const ERROR_TAIL: usize = 24 * KIB;
const CHUNK_BYTES: usize = 16 * KIB;
/// How long to wait for a stream to close after its process has ended. It stays open only if the
/// process has left a descendant that we could not end.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// A stream that is being read.
pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Gets a message when the stream has closed.
    closed: Receiver<()>,
}

impl Capture {
    /// Reads standard output, and stops one byte after [`MAX_OUTPUT`].
    pub fn output(stream: impl Read + Send + 'static) -> Self {
        Self::start(stream.take(MAX_OUTPUT as u64 + 1), |_bytes| {})
    }

    /// Reads standard error to its end, and keeps only its start and its end.
    pub fn errors(stream: impl Read + Send + 'static) -> Self {
        Self::start(stream, |bytes| {
            if bytes.len() > ERROR_HEAD + ERROR_TAIL {
                bytes.drain(ERROR_HEAD..bytes.len() - ERROR_TAIL);
            }
        })
    }

    /// Starts the thread, which calls `trim` on the bytes so far after each read.
    fn start(mut stream: impl Read + Send + 'static, trim: fn(&mut Vec<u8>)) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared_bytes = Arc::clone(&bytes);
        let (closed_sender, closed) = mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = stream.read(&mut chunk) {
                let mut bytes = lock(&shared_bytes);
                bytes.extend(&chunk[..length]);
                trim(&mut bytes);
            }
            closed_sender.send(())
        });
        Self { bytes, closed }
    }

    /// The number of bytes that have been read and kept so far.
    pub fn length(&self) -> usize {
        lock(&self.bytes).len()
    }

    /// Waits for the stream to close, and returns its text.
    pub fn finish(self) -> String {
        let _ = self.closed.recv_timeout(CLOSE_TIMEOUT);
        String::from_utf8_lossy(&lock(&self.bytes)).into_owned()
    }
}
