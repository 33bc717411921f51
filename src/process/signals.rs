//! Noticing that the process is asked to stop.
//!
//! The server waits for this to begin its shutdown, and the tester to end the programs that it runs.

use std::io;

use crate::work::Cancel;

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

/// Returns a flag that is set when the user asks gridjudge to stop, or closes its terminal. From
/// now on those signals do not end gridjudge at once, so that it can first clean up.
pub fn watch_for_interruption() -> io::Result<Cancel> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let stop = runtime.block_on(async { stop_requested() })?;
    let hangup = runtime.block_on(async { hangup() })?;

    let interruption = Cancel::default();
    let sets_the_flag = interruption.on_drop();
    std::thread::spawn(move || {
        runtime.block_on(async {
            tokio::select! {
                () = stop => {}
                () = hangup => {}
            }
        });
        drop(sets_the_flag);
    });
    Ok(interruption)
}

/// Resolves when the terminal closes, or on Ctrl-\ or Ctrl-Break.
fn hangup() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut close, mut quit) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::hangup())?, signal(SignalKind::quit())?)
    };
    #[cfg(windows)]
    let (mut close, mut quit) = {
        use tokio::signal::windows::{ctrl_break, ctrl_close};
        (ctrl_close()?, ctrl_break()?)
    };
    Ok(async move {
        tokio::select! {
            _ = close.recv() => {}
            _ = quit.recv() => {}
        }
    })
}
