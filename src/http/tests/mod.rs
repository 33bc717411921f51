//! Tests that need the inside of the server. It is the real one, with some faulty routes added.

mod admission;
mod guards;
mod memory;

use std::io::Write;
use std::sync::mpsc;
use std::time::Duration;

use axum::http::Method;
use clap::Parser;
use reqwest::blocking::{Client, Response};
use tokio::sync::oneshot;

pub use self::memory::{reads_within, within};
use super::job::{Job, Plan};
use super::parameters::NoParameters;
use super::reply::Reply;
use super::routes::{Route, router};
use super::spec::Operation;
use super::{Config, Server};
use crate::error::Result;
use crate::work::{Cancel, Cost};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    config: Config,
}

fn config(flags: &[&str]) -> Config {
    Flags::parse_from([&["test", "--listen", "127.0.0.1:0", "--slots", "1"], flags].concat()).config
}

/// A route in the large lane that says it needs no memory.
fn route(
    path: &str,
    work: impl FnOnce(&Cancel) -> Result<Reply> + Clone + Send + Sync + 'static,
) -> Route {
    let handler = move |_: NoParameters, job: Job| {
        let work = work.clone();
        job.spawn_blocking(|_| Ok(Plan::new(Cost::new(0, 1 << 30), work)))
    };
    Route::new(
        Method::GET,
        path.into(),
        handler,
        Operation::new("", "", "", ""),
    )
}

struct Faulty {
    address: String,
    client: Client,
    /// Tells when a hanging job has "started" and "stopped".
    events: mpsc::Receiver<&'static str>,
    stop: Option<oneshot::Sender<()>>,
    _runtime: tokio::runtime::Runtime,
}

impl Faulty {
    fn start(flags: &[&str]) -> Self {
        let (report, events) = mpsc::channel();
        let hang = route("/hang", move |cancel| {
            report.send("started").unwrap();
            loop {
                std::thread::sleep(Duration::from_millis(1));
                cancel
                    .check()
                    .inspect_err(|_| report.send("stopped").unwrap_or_default())?;
            }
        });
        let panic = route("/panic", |_| panic!("a faulty solver"));
        let greedy = route("/greedy", |_| Ok(Reply::json(&"x".repeat(1 << 20))));
        let routes = [hang, panic, greedy]
            .into_iter()
            .fold(router(&Default::default()), |all, one| {
                all.route(&one.path, one.serve)
            });

        let runtime = tokio::runtime::Runtime::new().unwrap();
        let server = runtime
            .block_on(async { Server::with_routes(config(flags), routes) })
            .unwrap();
        let (address, (stop, stopped)) =
            (server.address().unwrap().to_string(), oneshot::channel());
        runtime.spawn(server.run(async { stopped.await.unwrap_or_default() }));
        let client = Client::builder().no_proxy().timeout(None).build().unwrap();
        Self {
            address,
            client,
            events,
            stop: Some(stop),
            _runtime: runtime,
        }
    }

    fn get(&self, path: &str) -> Response {
        self.client
            .get(format!("http://{}{path}", self.address))
            .send()
            .unwrap()
    }

    fn post(&self, path: &str, body: Vec<u8>) -> Response {
        self.client
            .post(format!("http://{}{path}", self.address))
            .body(body)
            .send()
            .unwrap()
    }

    fn hang(&self) -> std::net::TcpStream {
        let mut stream = std::net::TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(b"GET /hang?lang=ko HTTP/1.1\r\nhost: test\r\n\r\n")
            .unwrap();
        self.expect("started");
        stream
    }

    fn expect(&self, event: &str) {
        assert_eq!(self.events.recv_timeout(Duration::from_secs(60)), Ok(event));
    }
}
