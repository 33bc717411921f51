//! `gridjudge serve`, which is also what `gridjudge` does with no command.
//!
//! It starts the log and a tokio runtime, and runs the HTTP [`Server`] until Ctrl-C or SIGTERM.

use std::io;
use std::net::SocketAddr;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;

use super::CommandResult;
use crate::http::{Config, LIFECYCLE, Server, Submissions};
use crate::i18n::{Message, message};
use crate::process::logging::{self, LogFormat};
use crate::process::signals::stop_requested;

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    config: Config,

    /// The lowest level to log. With warn, requests are not logged [default: $RUST_LOG, or info]
    #[arg(long, env = "GRIDJUDGE_LOG_LEVEL", value_name = "LEVEL")]
    log_level: Option<LevelFilter>,

    /// The format of the log: text or json
    #[arg(long, env = "GRIDJUDGE_LOG_FORMAT", default_value = "text")]
    #[arg(value_name = "FORMAT", value_parser = parse_log_format)]
    log_format: LogFormat,
}

impl ServeArgs {
    pub fn run(self) -> CommandResult {
        self.config.check()?;
        let log = logging::start(self.log_format, self.log_filter());
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(self.config.blocking_threads())
            .enable_all()
            .build()?;
        let result = runtime.block_on(serve(self.config));
        // Any work that is left has been cancelled, and nobody waits for its answer.
        runtime.shutdown_background();
        log.flush();
        result
    }

    /// `--log-level` wins over `RUST_LOG`. The lines for starting and stopping are always logged.
    fn log_filter(&self) -> Targets {
        let rust_log = std::env::var("RUST_LOG").ok();
        let filter = match (self.log_level, rust_log.and_then(|text| text.parse().ok())) {
            (Some(level), _) => Targets::new().with_default(level),
            (None, Some(targets)) => targets,
            (None, None) => Targets::new().with_default(LevelFilter::INFO),
        };
        filter.with_target(LIFECYCLE, LevelFilter::INFO)
    }
}

async fn serve(config: Config) -> CommandResult {
    let stop = stop_requested()?;
    let address = config.address.listen;
    let submissions = config
        .run_programs
        .then(|| Submissions::start(&config))
        .transpose()?;
    let server =
        Server::bind(config, submissions).map_err(|error| cannot_listen(address, error))?;
    tracing::info!(target: LIFECYCLE, "listening on http://{}", server.address()?);
    server.run(stop).await;
    Ok(ExitCode::SUCCESS)
}

/// This stands in for clap's own parser, so that a bad value gets a one-line error that names its
/// environment variable, as every other setting does.
fn parse_log_format(name: &str) -> Result<LogFormat, &'static str> {
    let ignore_case = true;
    LogFormat::from_str(name, ignore_case).map_err(|_| "expected text or json")
}

fn cannot_listen(address: SocketAddr, error: io::Error) -> Message {
    let cause = Message::from(error);
    message!(
        "cannot listen on {address}: {cause}",
        "{address}에서 서버를 열 수 없습니다: {cause}",
        cause = cause
    )
}
