//! Guards that need a solver to hang or panic. The server is the real one, with two more routes.

use std::io::Write;
use std::sync::mpsc;
use std::time::Duration;

use axum::http::Method;
use clap::Parser;
use reqwest::blocking::{Client, Response};
use serde_json::Value;
use tokio::sync::oneshot;

use super::admission::SMALL_JOB;
use super::routes::{Route, router};
use super::spec::Operation;
use super::{Config, Server};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    config: Config,
}

struct Faulty {
    address: String,
    /// Tells when a hanging job has "started" and "stopped".
    events: mpsc::Receiver<&'static str>,
    stop: Option<oneshot::Sender<()>>,
    _runtime: tokio::runtime::Runtime,
}

impl Faulty {
    fn start(flags: &[&str]) -> Self {
        let (report, events) = mpsc::channel();
        let operation = || Operation::new("", "", "", "");
        let hang = Route::blocking(Method::GET, "/hang".into(), operation(), move |_, job| {
            job.claim(SMALL_JOB + 1)?;
            report.send("started").unwrap();
            loop {
                std::thread::sleep(Duration::from_millis(1));
                job.cancel.check().inspect_err(|_| report.send("stopped").unwrap_or_default())?;
            }
        });
        let panic = Route::blocking(Method::GET, "/panic".into(), operation(), |_, job| {
            job.claim(SMALL_JOB + 1)?;
            panic!("a faulty solver")
        });
        let routes = router().route(&hang.path, hang.serve).route(&panic.path, panic.serve);

        let config =
            Flags::parse_from([&["test", "--listen", "127.0.0.1:0", "--slots", "1"], flags].concat()).config;
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let server = runtime.block_on(async { Server::with_routes(config, routes) }).unwrap();
        let (address, (stop, stopped)) = (server.address().unwrap().to_string(), oneshot::channel());
        runtime.spawn(server.run(async { stopped.await.unwrap_or_default() }));
        Self { address, events, stop: Some(stop), _runtime: runtime }
    }

    fn get(&self, path: &str) -> Response {
        Client::builder()
            .no_proxy()
            .build()
            .unwrap()
            .get(format!("http://{}{path}", self.address))
            .send()
            .unwrap()
    }

    fn hang(&self) -> std::net::TcpStream {
        let mut stream = std::net::TcpStream::connect(&self.address).unwrap();
        stream.write_all(b"GET /hang HTTP/1.1\r\nhost: test\r\n\r\n").unwrap();
        self.expect("started");
        stream
    }

    fn expect(&self, event: &str) {
        assert_eq!(self.events.recv_timeout(Duration::from_secs(60)), Ok(event));
    }
}

const LARGE_REQUEST: &str = "/16932/generate?rows=1000";

fn refusal(response: Response) -> (u16, Value) {
    (response.status().as_u16(), response.json::<Value>().unwrap()["code"].take())
}

#[test]
fn a_panic_costs_one_request_and_no_slot() {
    let server = Faulty::start(&[]);
    assert_eq!(refusal(server.get("/panic")), (500, "internal".into()));
    assert_eq!(server.get(LARGE_REQUEST).status(), 200);
}

#[test]
fn with_every_slot_busy_large_requests_get_503_and_small_ones_are_served() {
    let server = Faulty::start(&["--queue-timeout", "0.05", "--work-timeout", "600"]);
    let _hanging = server.hang();
    assert_eq!(refusal(server.get(LARGE_REQUEST)), (503, "busy".into()));
    assert_eq!(server.get("/16932/generate").status(), 200);
}

#[test]
fn a_disconnect_stops_the_solver_and_frees_its_slot() {
    let server = Faulty::start(&["--queue-timeout", "60", "--work-timeout", "600"]);
    drop(server.hang());
    server.expect("stopped");
    assert_eq!(server.get(LARGE_REQUEST).status(), 200);
}

#[test]
fn the_deadline_stops_the_solver() {
    let server = Faulty::start(&["--work-timeout", "0.5"]);
    assert_eq!(refusal(server.get("/hang")), (503, "deadline".into()));
    server.expect("started");
    server.expect("stopped");
}

#[test]
fn a_shutdown_answers_503_to_work_that_will_not_finish() {
    let mut server = Faulty::start(&["--work-timeout", "600"]);
    let hanging = server.hang();
    server.stop.take();
    assert!(std::io::read_to_string(hanging).unwrap().contains("shutting-down"));
    server.expect("stopped");
}
