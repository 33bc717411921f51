//! The server's settings. The doc comments are the command's help.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use axum::http::HeaderValue;
use clap::Args;

use super::runtimes::Runtimes;
use crate::i18n::{Message, message};
use crate::process::units::{bytes, seconds};

#[derive(Args, Clone)]
pub struct Listen {
    /// Address and port. Without a port, $PORT or 8080
    #[arg(long, env = "GRIDJUDGE_LISTEN", default_value = "127.0.0.1", value_name = "ADDRESS", value_parser = address)]
    pub listen: SocketAddr,
}

#[derive(Args, Clone)]
pub struct Config {
    #[command(flatten)]
    pub address: Listen,

    /// Bearer token that the API then requires. Prefer the variable: other users can see flags
    #[arg(long, env = "GRIDJUDGE_TOKEN", hide_env_values = true)]
    pub token: Option<String>,

    /// Origins that browsers may call from, separated by commas, or *
    #[arg(long, env = "GRIDJUDGE_CORS_ORIGINS", value_name = "ORIGINS", default_value = "", hide_default_value = true, value_parser = origins)]
    pub cors_origins: Origins,

    /// A copy of deploy/runtimes after `npm ci`. The page then runs C and C++ too, and loads nothing from elsewhere
    #[arg(long, env = "GRIDJUDGE_RUNTIMES", value_name = "DIR", value_parser = Runtimes::find)]
    pub runtimes: Option<Runtimes>,

    /// Requests solved at once in each of the medium and large lanes; the small lane has more [default: the usable cores]
    #[arg(long, env = "GRIDJUDGE_SLOTS", value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub slots: Option<u16>,

    /// Memory for bodies, working memory and responses in flight
    #[arg(long, env = "GRIDJUDGE_MEMORY_BUDGET", default_value = "288MiB", value_name = "SIZE", value_parser = bytes)]
    pub memory_budget: usize,

    /// Largest request body
    #[arg(long, env = "GRIDJUDGE_MAX_BODY", default_value = "32MiB", value_name = "SIZE", value_parser = bytes)]
    pub max_body: usize,

    /// Connections served at once
    #[arg(long, env = "GRIDJUDGE_MAX_CONNECTIONS", default_value = "512", value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub max_connections: u32,

    /// Longest wait for memory or a slot, before a 503
    #[arg(long, env = "GRIDJUDGE_QUEUE_TIMEOUT", default_value = "2", value_name = "SECONDS", value_parser = seconds)]
    pub queue_timeout: Duration,

    /// Time for a request's headers to arrive, and for a connection to stay idle
    #[arg(long, env = "GRIDJUDGE_HEADER_TIMEOUT", default_value = "10", value_name = "SECONDS", value_parser = seconds)]
    pub header_timeout: Duration,

    /// Time for a request's body to arrive, before a 408
    #[arg(long, env = "GRIDJUDGE_BODY_TIMEOUT", default_value = "30", value_name = "SECONDS", value_parser = seconds)]
    pub body_timeout: Duration,

    /// Time to parse, solve and serialise one request, before a 503
    #[arg(long, env = "GRIDJUDGE_WORK_TIMEOUT", default_value = "20", value_name = "SECONDS", value_parser = seconds)]
    pub work_timeout: Duration,

    /// Time for a client to read its response
    #[arg(long, env = "GRIDJUDGE_SEND_TIMEOUT", default_value = "30", value_name = "SECONDS", value_parser = seconds)]
    pub send_timeout: Duration,
}

#[derive(Clone)]
pub struct Origins(pub Vec<HeaderValue>);

impl Config {
    pub fn large_slots(&self) -> usize {
        // This follows a container's CPU quota, as well as the cores that it may run on.
        self.slots.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        )
    }

    /// More than the cores: a small job is over in less time than it takes to wake a thread.
    pub fn small_slots(&self) -> usize {
        (2 * self.large_slots()).max(16)
    }

    pub fn threads(&self) -> usize {
        self.small_slots() + 2 * self.large_slots()
    }

    /// Checks what no single flag's parser can, or may not echo.
    pub fn check(&self) -> Result<(), Message> {
        if self.token.as_ref().is_some_and(|token| {
            token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic())
        }) {
            return Err(message!(
                "GRIDJUDGE_TOKEN (--token) must be printable ASCII without spaces or line breaks, and not empty",
                "GRIDJUDGE_TOKEN(--token)은 비어 있으면 안 되고, 공백이나 줄바꿈이 없는 ASCII 문자여야 합니다"
            ));
        }
        if super::admission::upload_share(self.memory_budget) < self.max_body {
            return Err(message!(
                "GRIDJUDGE_MEMORY_BUDGET (--memory-budget) cannot hold one body: make it at least three times GRIDJUDGE_MAX_BODY (--max-body)",
                "GRIDJUDGE_MEMORY_BUDGET(--memory-budget)에 본문 하나가 들어가지 않습니다. GRIDJUDGE_MAX_BODY(--max-body)의 세 배 이상으로 하세요"
            ));
        }
        Ok(())
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let host = if text == "localhost" {
        Ok(Ipv4Addr::LOCALHOST.into())
    } else {
        text.trim_matches(['[', ']']).parse::<IpAddr>()
    };
    if let Ok(host) = host {
        let port = std::env::var("PORT").map_or(Ok(8080), |port| {
            port.parse()
                .map_err(|_| format!("PORT is {port:?}, not a port number"))
        })?;
        return Ok(SocketAddr::new(host, port));
    }
    let first = text
        .to_socket_addrs()
        .ok()
        .and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| "expected an address such as 127.0.0.1:8080 or 0.0.0.0".into())
}

fn origins(list: &str) -> Result<Origins, String> {
    let origin = |text: &str| {
        // Browsers send an origin in lower case and without a final slash.
        let text = text.trim_end_matches('/').to_ascii_lowercase();
        let host = text.split_once("://").map(|(_, host)| host);
        let valid = text == "*"
            || host
                .is_some_and(|host| !host.is_empty() && !host.contains(['/', '*', ' ', '?', '#']));
        HeaderValue::try_from(&text)
            .ok()
            .filter(|_| valid)
            .ok_or(format!(
                "{text:?} is not an origin such as https://practice.example"
            ))
    };
    list.split(',')
        .map(str::trim)
        .filter(|text| !text.is_empty())
        .map(origin)
        .collect::<Result<_, _>>()
        .map(Origins)
}
