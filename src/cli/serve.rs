//! `gridjudge serve`.

use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::CommandResult;
use crate::http::{Config, LIFECYCLE, Server};
use crate::i18n::{Message, message};
use crate::process::signals::stop_requested;

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    config: Config,

    /// The least level to log; warn turns the line per request off [default: $RUST_LOG, or info]
    #[arg(long, env = "GRIDJUDGE_LOG_LEVEL", value_name = "LEVEL")]
    log_level: Option<LevelFilter>,

    /// text or json
    #[arg(long, env = "GRIDJUDGE_LOG_FORMAT", value_name = "FORMAT", default_value = "text", value_parser = log_format)]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn log_format(name: &str) -> Result<LogFormat, &'static str> {
    LogFormat::from_str(name, true).map_err(|_| "expected text or json")
}

impl ServeArgs {
    pub fn run(self) -> CommandResult {
        self.config.check()?;
        let log = self.start_logging();
        let threads = self.config.threads();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(threads)
            .enable_all()
            .build()?;
        let outcome = runtime.block_on(async {
            let (stop, address) = (stop_requested()?, self.config.address.listen);
            let server = Server::bind(self.config).map_err(|error| {
                let cause = Message::from(error);
                message!(
                    "cannot listen on {address}: {cause}",
                    "{address}에서 서버를 열 수 없습니다: {cause}",
                    cause = cause
                )
            })?;
            tracing::info!(target: LIFECYCLE, "listening on http://{}", server.address()?);
            server.run(stop).await;
            Ok(ExitCode::SUCCESS)
        });
        // Work that is left has been cancelled, and nobody waits for it.
        runtime.shutdown_background();
        flush(log);
        outcome
    }

    fn start_logging(&self) -> WorkerGuard {
        // If nothing reads the log, lines are dropped and requests go on.
        let (writer, guard) = NonBlockingBuilder::default()
            .buffered_lines_limit(8192)
            .finish(std::io::stdout());
        let from_environment = std::env::var("RUST_LOG")
            .ok()
            .and_then(|filter| filter.parse().ok())
            .filter(|_| self.log_level.is_none());
        let filter: Targets = from_environment.unwrap_or_else(|| {
            Targets::new().with_default(self.log_level.unwrap_or(LevelFilter::INFO))
        });
        let lines = tracing_subscriber::fmt::layer()
            .with_writer(writer)
            .with_target(false);
        let lines = match self.log_format {
            LogFormat::Text => lines.with_ansi(std::io::stdout().is_terminal()).boxed(),
            LogFormat::Json => lines
                .json()
                .flatten_event(true)
                .with_span_list(false)
                .boxed(),
        };
        tracing_subscriber::registry()
            .with(lines)
            .with(filter.with_target(LIFECYCLE, LevelFilter::INFO))
            .init();
        guard
    }
}

/// Dropping the guard flushes the log, and never returns if nothing reads standard output.
fn flush(log: WorkerGuard) {
    let (flushed, wait) = mpsc::channel::<()>();
    std::thread::spawn(move || drop((log, flushed)));
    let _ = wait.recv_timeout(Duration::from_millis(500));
}
