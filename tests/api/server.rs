use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use reqwest::Method;
use reqwest::blocking::{Body, Client, RequestBuilder, Response};
use serde_json::Value;

/// No test waits this long unless it is about to fail.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub address: String,
    pub process: Child,
    pub log: BufReader<ChildStdout>,
    client: Client,
}

pub fn puzzles() -> Vec<&'static str> {
    gridjudge::Puzzle::all()
        .map(gridjudge::Puzzle::id)
        .collect()
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridjudge"));
    command.env_clear();
    command
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// Settings are named without their `GRIDJUDGE_` prefix.
    pub fn with(settings: &[(&str, &str)]) -> Self {
        Self::from(command(), settings)
    }

    pub fn from(mut command: Command, settings: &[(&str, &str)]) -> Self {
        command.args(["serve", "--listen", "127.0.0.1:0"]).envs(
            settings
                .iter()
                .map(|(name, value)| (format!("GRIDJUDGE_{name}"), value)),
        );
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stdout.take().unwrap());
        let mut line = String::new();
        log.read_line(&mut line).unwrap();
        let address = line
            .split_once("http://")
            .unwrap()
            .1
            .split(['"', '\n'])
            .next()
            .unwrap()
            .into();
        Self {
            address,
            process,
            log,
            client: Client::builder()
                .no_proxy()
                .timeout(PATIENCE)
                .build()
                .unwrap(),
        }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client
            .request(method, format!("http://{}{path}", self.address))
    }

    pub fn get(&self, path: &str) -> Response {
        self.request(Method::GET, path).send().unwrap()
    }

    /// With the content type that `curl -d` sends.
    pub fn post(&self, path: &str, body: impl Into<Body>) -> Response {
        self.request(Method::POST, path)
            .header("content-type", "application/x-www-form-urlencoded")
            .body(body)
            .send()
            .unwrap()
    }

    pub fn get_json(&self, path: &str) -> Value {
        ok(self.get(path))
    }

    pub fn post_json(&self, path: &str, body: Value) -> Value {
        ok(self.post(path, body.to_string()))
    }

    /// Opens a connection and sends these bytes, which need not be a whole request.
    pub fn raw(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_ref()).unwrap();
        stream
    }

    /// None if there is no such series, as before a counter's first event.
    pub fn counted(&self, name: &str) -> Option<f64> {
        let text = self.get("/metrics").text().unwrap();
        text.lines().find_map(|line| {
            line.strip_prefix("gridjudge_")?
                .strip_prefix(name)?
                .trim()
                .parse()
                .ok()
        })
    }

    pub fn metric(&self, name: &str) -> f64 {
        self.counted(name)
            .unwrap_or_else(|| panic!("there is no metric {name}"))
    }

    pub fn log_line(&mut self) -> String {
        let mut line = String::new();
        self.log.read_line(&mut line).unwrap();
        line
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn ok(response: Response) -> Value {
    let (status, body) = (response.status(), response.text().unwrap());
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

/// Checks what every error has in common.
pub fn problem(response: Response, status: u16, code: &str) -> Value {
    let (actual, headers, body) = (
        response.status(),
        response.headers().clone(),
        response.text().unwrap(),
    );
    assert_eq!(actual, status, "{body}");
    assert_eq!(headers["content-type"], "application/problem+json");
    assert!(headers.contains_key("x-request-id"));
    assert_eq!(headers.contains_key("retry-after"), status == 503);
    let body: Value = serde_json::from_str(&body).unwrap();
    assert_eq!(
        (&body["status"], &body["code"]),
        (&status.into(), &code.into()),
        "{body}"
    );
    assert!(body["title"].is_string() && body["detail"].is_string());
    body
}

pub fn post_head(path: &str, length: usize) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n"
    )
}

/// All that the server sends before it closes.
pub fn rest_of(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + PATIENCE;
    while !holds() {
        assert!(
            std::time::Instant::now() < deadline,
            "it never happened that {what}"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A grid for 16932 whose score is 5.
pub fn checkerboard(rows: usize, cols: usize) -> Value {
    (0..rows)
        .map(|row| (0..cols).map(|col| (row + col) % 2).collect::<Value>())
        .collect()
}
