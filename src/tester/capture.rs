//! Reading a program's output in bounded memory.

use std::io::Read;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A program that prints more than this is stopped. The answer is one number.
pub const MAX_OUTPUT: usize = 1 << 20;
/// Of standard error, a compiler's first message matters, and a crash's last.
const ERROR_HEAD: usize = 8 << 10;
const ERROR_TAIL: usize = 24 << 10;

/// A stream that a thread of its own is reading.
pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

impl Capture {
    /// Stops reading after [`MAX_OUTPUT`].
    pub fn output(stream: impl Read + Send + 'static) -> Self {
        Self::start(stream.take(MAX_OUTPUT as u64 + 1), |_| {})
    }

    /// Reads to the end, and drops the middle.
    pub fn errors(stream: impl Read + Send + 'static) -> Self {
        Self::start(stream, |bytes| {
            if bytes.len() > ERROR_HEAD + ERROR_TAIL {
                bytes.drain(ERROR_HEAD..bytes.len() - ERROR_TAIL);
            }
        })
    }

    fn start(mut stream: impl Read + Send + 'static, trim: fn(&mut Vec<u8>)) -> Self {
        let (bytes, (open, closed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let shared = Arc::clone(&bytes);
        std::thread::spawn(move || {
            let (_open, mut chunk) = (open, [0; 16 << 10]);
            while let Ok(length @ 1..) = stream.read(&mut chunk) {
                let mut bytes = lock(&shared);
                bytes.extend(&chunk[..length]);
                trim(&mut bytes);
            }
        });
        Self { bytes, closed }
    }

    pub fn length(&self) -> usize {
        lock(&self.bytes).len()
    }

    /// The pipe closes with its last writer, unless one got away.
    pub fn finish(self) -> Vec<u8> {
        let _ = self.closed.recv_timeout(Duration::from_secs(2));
        std::mem::take(&mut lock(&self.bytes))
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
