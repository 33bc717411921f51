//! The helpers that all API tests share: a running server, and checks for its replies.
//!
//! A test usually calls [`Server::start`], sends a request, and passes the reply to [`ok`] or
//! [`problem`]. To act as a slow or broken client, a test opens a socket with [`Server::raw`].

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use reqwest::Method;
use reqwest::blocking::{Body, Client, RequestBuilder, Response};
use serde_json::Value;

/// How long a test waits for the server before it fails. A passing test never waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The number of bytes in one MiB.
pub const MIB: usize = 1 << 20;

/// The contest's sample input for 21609.
pub const SAMPLE: &str = "5 3\n2 2 -1 3 1\n3 3 2 0 -1\n0 0 0 1 2\n-1 3 1 3 2\n0 3 2 2 1\n";
/// The score of [`SAMPLE`].
pub const SAMPLE_SCORE: u64 = 77;
/// The score of every [`checkerboard`] of at least 4×4 cells.
pub const CHECKERBOARD_SCORE: u64 = 5;

/// A gridjudge server that belongs to one test. Dropping it kills the process.
pub struct Server {
    /// The host and port that the server listens on, such as `127.0.0.1:40123`.
    pub address: String,
    pub process: Child,
    /// The server's standard output, where it writes its log.
    log: BufReader<ChildStdout>,
    client: Client,
}

/// Returns the ids of all puzzles.
pub fn puzzles() -> Vec<&'static str> {
    gridjudge::Puzzle::all()
        .map(gridjudge::Puzzle::id)
        .collect()
}

/// Prepares to run the gridjudge binary with an empty environment, so that the developer's own
/// settings cannot change a test.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridjudge"));
    command.env_clear();
    command
}

impl Server {
    /// Starts a server with the default settings.
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// Starts a server with these settings. Each name is an environment variable without its
    /// `GRIDJUDGE_` prefix, as in `("MAX_BODY", "1MiB")`.
    pub fn with(settings: &[(&str, &str)]) -> Self {
        Self::from_command(command(), settings)
    }

    /// Starts a server through `command`, which must pass its arguments on to gridjudge. Returns
    /// when the server is listening.
    pub fn from_command(mut command: Command, settings: &[(&str, &str)]) -> Self {
        command.args(["serve", "--listen", "127.0.0.1:0"]);
        for (name, value) in settings {
            command.env(format!("GRIDJUDGE_{name}"), value);
        }
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();

        // The first line of the log has the URL. In a JSON log, a quote ends the URL.
        let mut log = BufReader::new(process.stdout.take().unwrap());
        let mut first_line = String::new();
        log.read_line(&mut first_line).unwrap();
        let (_, after_scheme) = first_line.split_once("http://").unwrap();
        let address = after_scheme.split(['"', '\n']).next().unwrap().into();

        let client = Client::builder().no_proxy().timeout(TIMEOUT);
        Self {
            address,
            process,
            log,
            client: client.build().unwrap(),
        }
    }

    /// Prepares a request without sending it, so that the test can add headers or a body.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let url = format!("http://{}{path}", self.address);
        self.client.request(method, url)
    }

    /// Sends a GET request.
    pub fn get(&self, path: &str) -> Response {
        self.request(Method::GET, path).send().unwrap()
    }

    /// Sends a GET request with one extra header.
    pub fn get_with_header(&self, path: &str, name: &str, value: &str) -> Response {
        let request = self.request(Method::GET, path).header(name, value);
        request.send().unwrap()
    }

    /// Sends a POST request with the content type that `curl -d` sends, whatever the body is.
    pub fn post(&self, path: &str, body: impl Into<Body>) -> Response {
        self.request(Method::POST, path)
            .header("content-type", "application/x-www-form-urlencoded")
            .body(body)
            .send()
            .unwrap()
    }

    /// Sends a GET request, checks that the status is 200, and returns the JSON reply.
    #[track_caller]
    pub fn get_json(&self, path: &str) -> Value {
        ok(self.get(path))
    }

    /// Posts a JSON body, checks that the status is 200, and returns the JSON reply.
    #[track_caller]
    pub fn post_json(&self, path: &str, body: Value) -> Value {
        ok(self.post(path, body.to_string()))
    }

    /// Opens a connection and sends these bytes, which need not be a whole request.
    pub fn raw(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(bytes.as_ref()).unwrap();
        stream
    }

    /// Returns a value from `/metrics`. The name has its labels, but no `gridjudge_` prefix.
    #[track_caller]
    pub fn metric(&self, name: &str) -> f64 {
        self.try_metric(name)
            .unwrap_or_else(|| panic!("there is no metric {name}"))
    }

    /// Like [`Server::metric`], but returns `None` if the metric is not listed. A counter is not
    /// listed before its first event.
    pub fn try_metric(&self, name: &str) -> Option<f64> {
        let full_name = format!("gridjudge_{name}");
        let metrics = self.get("/metrics").text().unwrap();
        metrics
            .lines()
            .find_map(|line| line.strip_prefix(&full_name)?.trim().parse().ok())
    }

    /// Waits for the next line of the server's log, and returns it.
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

/// Checks that a reply has status 200, and returns its JSON body.
#[track_caller]
pub fn ok(response: Response) -> Value {
    let status = response.status();
    let body = response.text().unwrap();
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

/// Checks that a reply is an error with this status and code, and that it has the headers and
/// fields that every error must have. Returns its JSON body.
#[track_caller]
pub fn problem(response: Response, status: u16, code: &str) -> Value {
    let actual_status = response.status();
    let headers = response.headers().clone();
    let text = response.text().unwrap();
    assert_eq!(actual_status, status, "{text}");
    assert_eq!(headers["content-type"], "application/problem+json");
    assert!(headers.contains_key("x-request-id"));
    assert_eq!(headers.contains_key("retry-after"), status == 503);

    let body: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(body["status"], status, "{body}");
    assert_eq!(body["code"], code, "{body}");
    assert!(body["title"].is_string(), "{body}");
    assert!(body["detail"].is_string(), "{body}");
    body
}

/// Posts a body, and checks that the reply is a 422 with this code. `pointer` is the JSON pointer
/// to the part of the body that the reply must blame.
#[track_caller]
pub fn assert_refused_at(server: &Server, path: &str, body: &str, code: &str, pointer: &str) {
    let refusal = problem(server.post(path, body.to_owned()), 422, code);
    assert_eq!(refusal["pointer"], pointer, "{refusal}");
}

/// Returns the text of a JSON string. The test fails if the value is anything else.
#[track_caller]
pub fn string(value: &Value) -> &str {
    let Some(text) = value.as_str() else {
        panic!("{value} is not a string");
    };
    text
}

/// Returns the items of a JSON array. The test fails if the value is anything else.
#[track_caller]
pub fn array(value: &Value) -> &[Value] {
    let Some(items) = value.as_array() else {
        panic!("{value} is not an array");
    };
    items
}

/// Returns the text of one header of a reply. The test fails if the header is missing.
#[track_caller]
pub fn header(response: &Response, name: &str) -> String {
    response.headers()[name].to_str().unwrap().into()
}

/// Decompresses the gzip body of a reply.
pub fn gunzip(response: Response) -> String {
    std::io::read_to_string(flate2::read::GzDecoder::new(response)).unwrap()
}

/// Returns the request line and headers of a POST that declares a body of `length` bytes. The
/// headers ask the server to close the connection after its reply.
pub fn post_head(path: &str, length: usize) -> String {
    format!(
        "POST {path} HTTP/1.1\r\n\
         host: test\r\n\
         connection: close\r\n\
         content-length: {length}\r\n\r\n"
    )
}

/// Reads everything that the server sends until it closes the connection.
pub fn rest_of(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

/// Waits until `holds` returns true. If that takes too long, the test fails with a message that
/// ends in `what`.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Returns a JSON grid for 16932 in which 0s and 1s alternate.
pub fn checkerboard(rows: usize, cols: usize) -> Value {
    (0..rows)
        .map(|row| (0..cols).map(|col| (row + col) % 2).collect::<Value>())
        .collect()
}

/// Checks that each known mistake of a puzzle is caught by at least one of `cases`, which are
/// entries of the list that `GET /{puzzle}/cases` returns.
#[track_caller]
pub fn assert_every_mistake_is_caught(server: &Server, puzzle: &str, cases: &[Value]) {
    let about = server.get_json(&format!("/{puzzle}"));
    for mistake in array(&about["mistakes"]) {
        let id = &mistake["id"];
        let is_caught = cases
            .iter()
            .any(|case| array(&case["catches"]).contains(id));
        assert!(is_caught, "no case of {puzzle} catches {id}");
    }
}
