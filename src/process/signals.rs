//! Noticing that the process is asked to stop.
//!
//! The server waits for this to begin its shutdown, and the tester to end the programs that it runs.

use std::io;

/// Returns a future that resolves on Ctrl-C or SIGTERM.
///
/// The handlers are installed at once, and not when the future is first polled. That matters in a
/// container, whose first process never receives a signal for which it has no handler.
#[cfg(unix)]
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Returns a future that resolves on Ctrl-C.
#[cfg(not(unix))]
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
