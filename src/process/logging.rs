//! Setting up the server's log, which goes to standard output as text or as JSON.
//!
//! A thread of its own writes the lines, so a slow reader of the log never holds up a request. If
//! that thread falls behind, lines are dropped. `gridjudge serve` calls [`start`].

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use clap::ValueEnum;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::i18n::is_control_or_bidi;

/// How many lines may wait for the writing thread.
const MAX_WAITING_LINES: usize = 8192;
/// How long the end of the process waits for the last lines to be written.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// The running log. Call [`Self::flush`] before the process ends.
pub struct Logging(WorkerGuard);

/// Starts logging the events that pass `filter`.
pub fn start(format: LogFormat, filter: Targets) -> Logging {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(io::stdout());
    let layer = tracing_subscriber::fmt::layer().with_target(false);
    let layer = match format {
        LogFormat::Text => layer
            .with_writer(writer)
            .with_ansi(io::stdout().is_terminal())
            .boxed(),
        LogFormat::Json => layer
            .with_writer(move || EscapeControls(writer.clone()))
            .json()
            .flatten_event(true)
            .with_span_list(false)
            .boxed(),
    };
    tracing_subscriber::registry()
        .with(layer)
        .with(filter)
        .init();
    Logging(guard)
}

impl Logging {
    /// Writes the waiting lines. Dropping the guard does that, but it never returns if nothing
    /// reads standard output. So another thread drops it, and this one waits only a moment.
    pub fn flush(self) {
        let (done, on_done) = mpsc::channel();
        std::thread::spawn(move || {
            drop(self.0);
            let _ = done.send(());
        });
        let _ = on_done.recv_timeout(FLUSH_TIMEOUT);
    }
}

/// Passes lines of JSON on, with the characters that would drive a terminal written as `\uXXXX`.
///
/// JSON requires that only for ASCII's control characters, but a request's path can hold others.
/// The escape stands for the same character, so a program that parses the log sees no difference.
struct EscapeControls<W>(W);

impl<W: Write> Write for EscapeControls<W> {
    /// tracing-subscriber writes each line with one call, so no character is ever split.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut escaped = String::with_capacity(line.len());
        for character in String::from_utf8_lossy(line).chars() {
            if character != '\n' && is_control_or_bidi(character) {
                escaped += &format!("\\u{:04x}", u32::from(character));
            } else {
                escaped.push(character);
            }
        }
        self.0.write_all(escaped.as_bytes())?;
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
