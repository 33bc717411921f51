//! The accept loop: the cap on connections, and a shutdown that finishes what is in flight.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::{Config, Service, Shared, connection, routes};

/// The log target of the lines for starting and stopping.
pub const LIFECYCLE: &str = "gridjudge::lifecycle";

/// Connections beyond the cap that are still accepted, for a health check or a 503.
const OVERFLOW: usize = 64;
/// With [`LAST_WORDS`], under the ten seconds after which Docker kills a container.
const DRAIN: Duration = Duration::from_secs(8);
/// Time to send a 503 for the work that the drain cut off.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Server {
    listener: TcpListener,
    service: Shared,
    app: Router,
}

impl Server {
    pub fn bind(config: Config) -> io::Result<Self> {
        let runtimes = config.runtimes.clone().unwrap_or_default();
        runtimes.compress_in_the_background();
        Self::with_routes(config, routes::router(&runtimes))
    }

    pub(super) fn with_routes(config: Config, routes: Router<Shared>) -> io::Result<Self> {
        let (socket, address) = socket_for(config.address.listen)?;
        // On Windows this would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let service = Service::new(config);
        Ok(Self {
            listener: socket.listen(1024)?,
            app: super::app(routes, &service),
            service,
        })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop` resolves, and then for as long as requests are in flight.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let closing = watch::Sender::new(false);
        tokio::select! {
            () = self.accept(&closing) => {}
            () = stop => {}
        }
        drop(self.listener);
        tracing::info!(target: LIFECYCLE, "shutting down");
        closing.send_replace(true);
        // Each connection holds a receiver, so the channel closes with the last of them.
        if timeout(DRAIN, closing.closed()).await.is_err() {
            self.service.out_of_time.send_replace(true);
            let _ = timeout(LAST_WORDS, closing.closed()).await;
        }
    }

    async fn accept(&self, closing: &watch::Sender<bool>) {
        let [seats, overflow] = [
            seats(self.service.config.max_connections as usize),
            OVERFLOW,
        ]
        .map(|count| Arc::new(Semaphore::new(count)));
        loop {
            let stream = match self.listener.accept().await {
                Ok((stream, _)) => stream,
                Err(error) => {
                    // Most likely no file descriptor is left, and one will be soon.
                    tracing::warn!(%error, "could not accept a connection");
                    sleep(Duration::from_millis(50)).await;
                    continue;
                }
            };
            let (Ok(seat), over_the_cap) = (tokio::select! {
                biased;
                seat = seats.clone().acquire_owned() => (seat, false),
                seat = overflow.clone().acquire_owned() => (seat, true),
            }) else {
                return;
            };
            let (service, app, closing) =
                (self.service.clone(), self.app.clone(), closing.subscribe());
            tokio::spawn(async move {
                service.metrics.connections.inc();
                connection::serve(stream, app, &service.config, over_the_cap, closing).await;
                service.metrics.connections.dec();
                drop(seat);
            });
        }
    }
}

/// `::` is every address of both families, or of IPv4 alone where the system has no IPv6.
fn socket_for(address: SocketAddr) -> io::Result<(TcpSocket, SocketAddr)> {
    if address.is_ipv4() {
        return Ok((TcpSocket::new_v4()?, address));
    }
    match TcpSocket::new_v6() {
        Err(_) if address.ip().is_unspecified() => {
            socket_for((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        socket => {
            let socket = socket?;
            socket2::SockRef::from(&socket).set_only_v6(false)?;
            Ok((socket, address))
        }
    }
}

/// Makes room for the connections among the open files, as far as the system allows. Without a file
/// left for it, even a health check could not be accepted.
#[cfg(unix)]
fn seats(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // The overflow, one connection that waits for a seat, and the process's own files.
    const OTHER_FILES: usize = OVERFLOW + 32;
    let (Rlimit { current, maximum }, needed) =
        (getrlimit(Resource::Nofile), (wanted + OTHER_FILES) as u64);
    if current.is_some_and(|current| current < needed) {
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: Some(needed.min(maximum.unwrap_or(needed))),
                maximum,
            },
        );
    }
    let files = getrlimit(Resource::Nofile)
        .current
        .unwrap_or(needed)
        .min(needed) as usize;
    let seats = files.saturating_sub(OTHER_FILES).max(1);
    if seats < wanted {
        tracing::warn!("the limit of {files} open files allows {seats} connections, not {wanted}");
    }
    seats
}

#[cfg(not(unix))]
fn seats(wanted: usize) -> usize {
    wanted
}
