//! Tests that need the inside of the server. The tests in `tests/api` drive it from outside.
//!
//! [`TestServer`] is the real server in this process, with two routes added that misbehave: one
//! hangs, and one panics.

mod admission;
mod guards;
mod small_puzzle;

use std::io::Write;
use std::net::TcpStream;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::Router;
use axum::routing::{MethodRouter, get};
use clap::Parser;
use reqwest::blocking::{Client, Response};
use tokio::runtime::Runtime;
use tokio::sync::oneshot;

use super::job::{Job, Reply};
use super::{AppState, Config, Server, routes};
use crate::error::Result;
use crate::work::{Cancel, Cost};

/// A cost that puts work into the large lane, and claims no memory.
const ONE_SECOND: Cost = Cost {
    memory: 0,
    nanos: 1_000_000_000,
};

/// The settings for these flags, on a free port and with one slot in the large lane.
fn config(flags: &[&str]) -> Config {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        config: Config,
    }
    let common = ["test", "--listen", "127.0.0.1:0", "--slots", "1"];
    Flags::parse_from([&common, flags].concat()).config
}

/// What the work of `/hang` reports to the test.
#[derive(Debug, PartialEq)]
enum HangEvent {
    Started,
    Cancelled,
}

/// A route that runs `work` in the large lane.
fn route_for(
    work: impl FnOnce(&Cancel) -> Result<Reply> + Clone + Send + Sync + 'static,
) -> MethodRouter<Arc<AppState>> {
    get(async |mut job: Job| {
        job.wait_for_room(ONE_SECOND).await?;
        job.run_in_spawn_blocking(work).await
    })
}

fn misbehaving_routes(events: mpsc::Sender<HangEvent>) -> Router<Arc<AppState>> {
    let hang = move |cancel: &Cancel| {
        events.send(HangEvent::Started).unwrap();
        loop {
            std::thread::sleep(Duration::from_millis(1));
            if let Err(error) = cancel.check() {
                let _ = events.send(HangEvent::Cancelled);
                return Err(error);
            }
        }
    };
    Router::new()
        .route("/hang", route_for(hang))
        .route("/panic", route_for(|_| panic!("a faulty solver")))
}

struct TestServer {
    address: String,
    client: Client,
    hang_events: mpsc::Receiver<HangEvent>,
    /// Dropping this begins the server's shutdown.
    stop: Option<oneshot::Sender<()>>,
    _runtime: Runtime,
}

impl TestServer {
    fn start(flags: &[&str]) -> Self {
        let (events, hang_events) = mpsc::channel();
        let all_routes = |app: &Arc<AppState>| {
            routes::router(app).merge(misbehaving_routes(events).with_state(app.clone()))
        };
        let runtime = Runtime::new().unwrap();
        let bind = async { Server::bind_with_routes(config(flags), None, all_routes) };
        let server = runtime.block_on(bind).unwrap();
        let address = server.address().unwrap().to_string();
        let (stop, on_stop) = oneshot::channel();
        runtime.spawn(server.run(async { on_stop.await.unwrap_or_default() }));
        Self {
            address,
            client: Client::builder().no_proxy().timeout(None).build().unwrap(),
            hang_events,
            stop: Some(stop),
            _runtime: runtime,
        }
    }

    fn get(&self, path: &str) -> Response {
        let url = format!("http://{}{path}", self.address);
        self.client.get(url).send().unwrap()
    }

    fn post(&self, path: &str, body: impl Into<Vec<u8>>) -> Response {
        let url = format!("http://{}{path}", self.address);
        self.client.post(url).body(body.into()).send().unwrap()
    }

    /// Fills the large lane with a request that never ends. Dropping the stream disconnects it.
    fn hang(&self) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(b"GET /hang?lang=ko HTTP/1.1\r\nhost: test\r\n\r\n")
            .unwrap();
        self.wait_for(HangEvent::Started);
        stream
    }

    fn wait_for(&self, event: HangEvent) {
        let received = self.hang_events.recv_timeout(Duration::from_secs(60));
        assert_eq!(received, Ok(event));
    }
}
