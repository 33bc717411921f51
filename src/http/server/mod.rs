//! The listening socket, the accept loop and the shutdown.
//!
//! This stands in for `axum::serve`, which has no cap on connections, no timeout for a request's
//! headers and no deadline for a shutdown. [`Server::run`] accepts connections up to the cap, and
//! hands each one to [`connection`]. When it is told to stop, it closes the listener and lets the
//! requests in flight finish. `gridjudge serve` is its caller.

mod connection;
mod socket;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::{AppState, Config, Submissions, middleware, routes};

/// The log target of the lines for starting and stopping, which are logged at every log level.
pub const LIFECYCLE: &str = "gridjudge::lifecycle";

/// How many connections over the cap are still accepted, to answer a health check or send a 503.
const OVERFLOW_CONNECTIONS: usize = 64;
/// How many connections the system may queue before they are accepted.
const LISTEN_BACKLOG: u32 = 1024;
/// The pause after `accept` has failed.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);
/// How long a shutdown waits for requests in flight. Together with the next two times, this is under
/// the ten seconds after which Docker kills a container.
const DRAIN_TIME: Duration = Duration::from_secs(8);
/// How long a shutdown then waits for the 503s of unfinished requests to be sent.
const REFUSAL_TIME: Duration = Duration::from_millis(500);
/// How long it then waits for the cancelled submissions to remove their files.
const CLEANUP_TIME: Duration = Duration::from_secs(1);

/// A server that has its port, and is ready to [`run`](Self::run).
pub struct Server {
    listener: TcpListener,
    app: Arc<AppState>,
    router: Router,
}

impl Server {
    /// Opens the port that `config` names. It must be called inside a tokio runtime.
    pub fn bind(config: Config, submissions: Option<Submissions>) -> io::Result<Self> {
        if let Some(runtimes) = &config.runtimes {
            runtimes.compress_in_the_background();
        }
        Self::bind_with_routes(config, submissions, routes::router)
    }

    /// Like [`Self::bind`], with other routes. Tests use it to add routes that misbehave.
    pub(super) fn bind_with_routes(
        config: Config,
        submissions: Option<Submissions>,
        routes: impl FnOnce(&Arc<AppState>) -> Router,
    ) -> io::Result<Self> {
        let listener = listen(config.address.listen)?;
        let app = AppState::new(config, submissions);
        Ok(Self {
            listener,
            router: middleware::wrap(routes(&app), &app),
            app,
        })
    }

    /// The address that the server listens on, with the real port if port 0 was asked for.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop` resolves, and then for as long as requests are in flight.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let shutting_down = watch::Sender::new(false);
        tokio::select! {
            () = self.accept_connections(&shutting_down) => {}
            () = stop => {}
        }
        drop(self.listener);
        tracing::info!(target: LIFECYCLE, "shutting down");
        shutting_down.send_replace(true);

        // Each connection holds a receiver of this channel, so it closes with the last connection.
        if timeout(DRAIN_TIME, shutting_down.closed()).await.is_err() {
            self.app.drain_expired.send_replace(true);
            let _ = timeout(REFUSAL_TIME, shutting_down.closed()).await;
        }
        if let Some(submissions) = &self.app.submissions {
            let _ = timeout(CLEANUP_TIME, submissions.wait_until_idle()).await;
        }
    }

    /// Accepts connections for ever, and serves each in a task of its own.
    async fn accept_connections(&self, shutting_down: &watch::Sender<bool>) {
        let cap = fit_to_open_file_limit(self.app.config.max_connections as usize);
        let regular_permits = Arc::new(Semaphore::new(cap));
        let overflow_permits = Arc::new(Semaphore::new(OVERFLOW_CONNECTIONS));
        loop {
            let stream = match self.listener.accept().await {
                Ok((stream, _)) => stream,
                Err(error) => {
                    // Most likely no file descriptor is left, and one will be free soon.
                    tracing::warn!(%error, "could not accept a connection");
                    sleep(ACCEPT_RETRY_DELAY).await;
                    continue;
                }
            };
            let (permit, is_over_cap) = tokio::select! {
                biased;
                permit = regular_permits.clone().acquire_owned() => (permit, false),
                permit = overflow_permits.clone().acquire_owned() => (permit, true),
            };
            let permit = permit.expect("the semaphores are never closed");

            let app = self.app.clone();
            let router = self.router.clone();
            let shutting_down = shutting_down.subscribe();
            tokio::spawn(async move {
                app.metrics.connections.inc();
                connection::serve(stream, router, &app.config, is_over_cap, shutting_down).await;
                app.metrics.connections.dec();
                drop(permit);
            });
        }
    }
}

/// Opens a listening socket. The address `::` means every address of both IPv4 and IPv6, or of IPv4
/// alone on a system without IPv6.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()?
    } else {
        let socket = match TcpSocket::new_v6() {
            Err(_) if address.ip().is_unspecified() => {
                return listen((Ipv4Addr::UNSPECIFIED, address.port()).into());
            }
            socket => socket?,
        };
        socket2::SockRef::from(&socket).set_only_v6(false)?;
        socket
    };
    // On Windows this option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(LISTEN_BACKLOG)
}

/// Raises the process's limit on open files to fit this many connections, as far as the system
/// allows, and returns how many fit. If connections used up the files, even a health check could
/// not be accepted.
#[cfg(unix)]
fn fit_to_open_file_limit(wanted_connections: usize) -> usize {
    use rustix::process::{Resource, getrlimit, setrlimit};

    /// Files for the overflow, for one connection that waits for a permit, and for the process.
    const OTHER_FILES: usize = OVERFLOW_CONNECTIONS + 32;

    // In an `Rlimit`, `None` means that there is no limit.
    let needed = (wanted_connections + OTHER_FILES) as u64;
    let mut limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < needed) {
        limit.current = Some(needed.min(limit.maximum.unwrap_or(needed)));
        let _ = setrlimit(Resource::Nofile, limit);
    }
    let allowed = getrlimit(Resource::Nofile).current.unwrap_or(needed);
    let files = allowed.min(needed) as usize;
    let connections = files.saturating_sub(OTHER_FILES).max(1);
    if connections < wanted_connections {
        tracing::warn!(
            "the limit of {files} open files allows {connections} connections, not \
             {wanted_connections}"
        );
    }
    connections
}

#[cfg(not(unix))]
fn fit_to_open_file_limit(wanted_connections: usize) -> usize {
    wanted_connections
}
