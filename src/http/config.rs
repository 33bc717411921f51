//! The server's settings, which come from flags and `GRIDJUDGE_*` environment variables.
//!
//! clap derives the parser from [`Config`], and each field's doc comment is its line in `--help`.
//! The methods work out what follows from the settings: the sizes of the memory pools and lanes.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use axum::http::HeaderValue;
use clap::builder::BoolishValueParser;
use clap::{Args, value_parser};

use super::runtimes::Runtimes;
use crate::i18n::{Message, message};
use crate::process::units::{bytes, seconds};

const DEFAULT_PORT: u16 = 8080;
/// The small lane never has fewer slots than this.
const MIN_SMALL_LANE_SLOTS: usize = 16;

// This is a struct of its own because `gridjudge health` takes the same flag.
#[derive(Args, Clone)]
pub struct Listen {
    /// The server's address and port. Without a port, it is $PORT or else 8080
    #[arg(long, env = "GRIDJUDGE_LISTEN", default_value = "127.0.0.1")]
    #[arg(value_name = "ADDRESS", value_parser = parse_address)]
    pub listen: SocketAddr,
}

#[derive(Args, Clone)]
pub struct Config {
    #[command(flatten)]
    pub address: Listen,

    /// Require this bearer token for the API. Prefer the variable, because other users of the
    /// machine can see flags
    #[arg(long, env = "GRIDJUDGE_TOKEN", hide_env_values = true)]
    pub token: Option<String>,

    /// The origins that browsers may call from, separated by commas, or * for all
    #[arg(long, env = "GRIDJUDGE_CORS_ORIGINS", default_value = "")]
    #[arg(value_name = "ORIGINS", value_parser = parse_origins, hide_default_value = true)]
    pub cors_origins: Origins,

    /// A copy of deploy/runtimes in which `npm ci` was run. With it, the page also runs C and C++,
    /// and loads nothing from other sites
    #[arg(long, env = "GRIDJUDGE_RUNTIMES")]
    #[arg(value_name = "DIR", value_parser = Runtimes::find)]
    pub runtimes: Option<Runtimes>,

    /// Serve POST /{puzzle}/submit, which compiles and runs the sources that it is sent, in a
    /// sandbox. Beyond loopback this needs a token
    #[arg(long, env = "GRIDJUDGE_RUN_PROGRAMS", value_parser = BoolishValueParser::new())]
    pub run_programs: bool,

    /// How many submissions are tested at once [default: the number of usable cores]
    #[arg(long, env = "GRIDJUDGE_SUBMISSION_SLOTS")]
    #[arg(value_name = "COUNT", value_parser = value_parser!(u16).range(1..=1024))]
    pub submission_slots: Option<u16>,

    /// How many submissions may wait for a slot before the next gets a 503
    #[arg(
        long,
        env = "GRIDJUDGE_SUBMISSION_QUEUE",
        default_value = "32",
        value_name = "COUNT"
    )]
    pub submission_queue: u16,

    /// How long the test of one submission may take before it gets a 503
    #[arg(long, env = "GRIDJUDGE_SUBMISSION_TIMEOUT", default_value = "300")]
    #[arg(value_name = "SECONDS", value_parser = seconds)]
    pub submission_timeout: Duration,

    /// How many large requests are solved at once, and as many medium ones. Small requests get
    /// more slots [default: the number of usable cores]
    #[arg(long, env = "GRIDJUDGE_SLOTS")]
    #[arg(value_name = "COUNT", value_parser = value_parser!(u16).range(1..=1024))]
    pub slots: Option<u16>,

    /// The memory that all requests may use together, for bodies, solving and responses
    #[arg(long, env = "GRIDJUDGE_MEMORY_BUDGET", default_value = "288MiB")]
    #[arg(value_name = "SIZE", value_parser = bytes)]
    pub memory_budget: usize,

    /// The largest request body
    #[arg(long, env = "GRIDJUDGE_MAX_BODY", default_value = "32MiB")]
    #[arg(value_name = "SIZE", value_parser = bytes)]
    pub max_body: usize,

    /// How many connections are served at once
    #[arg(long, env = "GRIDJUDGE_MAX_CONNECTIONS", default_value = "512")]
    #[arg(value_name = "COUNT", value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub max_connections: u32,

    /// How long a request may wait for memory or a slot before it gets a 503
    #[arg(long, env = "GRIDJUDGE_QUEUE_TIMEOUT", default_value = "2")]
    #[arg(value_name = "SECONDS", value_parser = seconds)]
    pub queue_timeout: Duration,

    /// How long a request's headers may take to arrive, and how long a connection may stay idle
    #[arg(long, env = "GRIDJUDGE_HEADER_TIMEOUT", default_value = "10")]
    #[arg(value_name = "SECONDS", value_parser = seconds)]
    pub header_timeout: Duration,

    /// How long a request's body may take to arrive before the request gets a 408
    #[arg(long, env = "GRIDJUDGE_BODY_TIMEOUT", default_value = "30")]
    #[arg(value_name = "SECONDS", value_parser = seconds)]
    pub body_timeout: Duration,

    /// How long the server may work on one request before it answers 503
    #[arg(long, env = "GRIDJUDGE_WORK_TIMEOUT", default_value = "20")]
    #[arg(value_name = "SECONDS", value_parser = seconds)]
    pub work_timeout: Duration,

    /// How long a client may take to read its response
    #[arg(long, env = "GRIDJUDGE_SEND_TIMEOUT", default_value = "30")]
    #[arg(value_name = "SECONDS", value_parser = seconds)]
    pub send_timeout: Duration,
}

/// The values of `--cors-origins`, spelled as a browser sends them.
#[derive(Clone)]
pub struct Origins(pub Vec<HeaderValue>);

impl Config {
    /// The number of slots in the large lane. The medium lane has as many.
    pub fn large_lane_slots(&self) -> usize {
        self.slots.map_or_else(usable_cores, usize::from)
    }

    pub fn submission_slots(&self) -> usize {
        self.submission_slots.map_or_else(usable_cores, usize::from)
    }

    /// The number of slots in the small lane. There are more of them than cores, because a small
    /// job is over in less time than it takes to wake a thread.
    pub fn small_lane_slots(&self) -> usize {
        (2 * self.large_lane_slots()).max(MIN_SMALL_LANE_SLOTS)
    }

    /// The number of blocking threads that the server needs: one for each slot of any kind.
    pub fn blocking_threads(&self) -> usize {
        self.small_lane_slots() + 2 * self.large_lane_slots() + self.submission_slots()
    }

    /// The memory that is kept for small jobs: an eighth of the budget.
    pub fn small_pool_bytes(&self) -> usize {
        self.memory_budget / 8
    }

    /// The memory that large jobs and request bodies share: the other seven eighths.
    pub fn large_pool_bytes(&self) -> usize {
        self.memory_budget / 8 * 7
    }

    /// The most of the large pool that bodies may take: three eighths of the budget. The rest stays
    /// free for parsing them.
    pub fn upload_pool_bytes(&self) -> usize {
        self.memory_budget / 8 * 3
    }

    /// Checks the settings that clap cannot. It cannot compare two flags, and its error for a bad
    /// token would print that token.
    pub fn check(&self) -> Result<(), Message> {
        if let Some(token) = &self.token
            && (token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            return Err(bad_token());
        }
        if self.run_programs && self.token.is_none() && !self.address.listen.ip().is_loopback() {
            return Err(programs_need_a_token());
        }
        if self.upload_pool_bytes() < self.max_body {
            return Err(budget_too_small());
        }
        Ok(())
    }
}

/// This follows a container's CPU quota, as well as the cores that it may run on.
fn usable_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Parses `--listen`: an IP address or `localhost` alone, or any host with a port.
fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let host_alone = match text {
        "localhost" => Some(IpAddr::from(Ipv4Addr::LOCALHOST)),
        _ => text.trim_matches(['[', ']']).parse().ok(),
    };
    if let Some(host) = host_alone {
        return Ok(SocketAddr::new(host, default_port()?));
    }
    // If a name has addresses of both kinds, the one for IPv4 is taken.
    text.to_socket_addrs()
        .ok()
        .and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6))
        .ok_or_else(|| "expected an address such as 127.0.0.1:8080 or 0.0.0.0".into())
}

/// The port for an address that has none. Hosting platforms pass theirs in `PORT`.
fn default_port() -> Result<u16, String> {
    let Ok(port) = std::env::var("PORT") else {
        return Ok(DEFAULT_PORT);
    };
    port.parse()
        .map_err(|_| format!("PORT is {port:?}, not a port number"))
}

fn parse_origins(list: &str) -> Result<Origins, String> {
    let texts = list.split(',').map(str::trim);
    let origins = texts.filter(|text| !text.is_empty()).map(parse_origin);
    Ok(Origins(origins.collect::<Result<_, _>>()?))
}

fn parse_origin(text: &str) -> Result<HeaderValue, String> {
    // Browsers send an origin in lower case and without a final slash.
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    let is_valid = match origin.split_once("://") {
        Some((_scheme, host)) => !host.is_empty() && !host.contains(['/', '*', ' ', '?', '#']),
        None => origin == "*",
    };
    match HeaderValue::try_from(&origin) {
        Ok(header) if is_valid => Ok(header),
        _ => Err(format!(
            "{origin:?} is not an origin such as https://practice.example"
        )),
    }
}

fn bad_token() -> Message {
    message!(
        "GRIDJUDGE_TOKEN (--token) must be printable ASCII without spaces or line breaks, and not \
         empty",
        "GRIDJUDGE_TOKEN(--token)은 비어 있으면 안 되고, 공백이나 줄바꿈이 없는 ASCII 문자여야 \
         합니다"
    )
}

fn programs_need_a_token() -> Message {
    message!(
        "with --run-programs, anyone who reaches the server can run code on it; set \
         GRIDJUDGE_TOKEN, or listen only on 127.0.0.1",
        "--run-programs 옵션을 쓰면 서버에 접속하는 누구나 코드를 실행할 수 있습니다. \
         GRIDJUDGE_TOKEN을 설정하거나 127.0.0.1에서만 서버를 여세요"
    )
}

fn budget_too_small() -> Message {
    message!(
        "GRIDJUDGE_MEMORY_BUDGET (--memory-budget) cannot hold one body: make it at least three \
         times GRIDJUDGE_MAX_BODY (--max-body)",
        "GRIDJUDGE_MEMORY_BUDGET(--memory-budget)에 본문 하나가 들어가지 않습니다. \
         GRIDJUDGE_MAX_BODY(--max-body)의 세 배 이상으로 하세요"
    )
}
