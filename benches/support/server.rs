//! The server processes that a benchmark starts, and the inputs that it asks them to generate.

use std::fmt;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::client::Reply;
use super::{Call, Client, get, post};

/// A loopback address that lets the system choose a free port.
pub const ANY_PORT: &str = "127.0.0.1:0";

/// A server that runs as a child process. Dropping it kills the process.
pub struct Server {
    /// The host and port that the server listens on.
    pub address: String,
    pub process: Child,
    /// The folder of its temporary files.
    pub temporary: TempDir,
}

/// The gridjudge that cargo has built, or the one that `GRIDJUDGE_BINARY` names.
pub fn binary() -> String {
    std::env::var("GRIDJUDGE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_gridjudge").into())
}

/// A measure of the memory that a process holds.
#[derive(Clone, Copy)]
pub enum Memory {
    /// What the process holds now.
    Current,
    /// The most that the process has held since it started.
    Peak,
}

impl Server {
    pub fn gridjudge(listen: &str) -> Self {
        Self::from_binary(&binary(), listen)
    }

    pub fn running_programs() -> Self {
        let arguments = [
            "--run-programs",
            "--listen",
            ANY_PORT,
            "--log-level",
            "warn",
        ];
        Self::start(Command::new(binary()).args(arguments))
    }

    /// Starts any gridjudge binary, with the default settings but no access log.
    pub fn from_binary(binary: &str, listen: &str) -> Self {
        Self::start(Command::new(binary).args(["--listen", listen, "--log-level", "warn"]))
    }

    /// Starts any server, and waits for its first line of output, which must end with its URL.
    pub fn start(command: &mut Command) -> Self {
        let temporary = TempDir::new().unwrap();
        let mut process = command
            .env("TMPDIR", temporary.path())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the server starts");
        let mut stdout = BufReader::new(process.stdout.as_mut().unwrap());
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        let (_, address) = line
            .split_once("http://")
            .expect("the server says where it listens");
        Self {
            address: address.trim().into(),
            process,
            temporary,
        }
    }

    /// Sends one request on a new connection. This is for preparing a measurement.
    pub async fn send(&self, request: &[u8]) -> Reply {
        Client::new(&self.address).send(request).await.unwrap()
    }

    /// Returns the server's resident memory in MiB. On systems other than Linux it returns NaN.
    pub fn memory_mib(&self, memory: Memory) -> f64 {
        let label = match memory {
            Memory::Current => "VmRSS:",
            Memory::Peak => "VmHWM:",
        };
        let path = format!("/proc/{}/status", self.process.id());
        let status = std::fs::read_to_string(path).unwrap_or_default();
        // The line looks like "VmRSS:     5120 kB".
        let value = status.lines().find_map(|line| line.strip_prefix(label));
        let kib = value.and_then(|value| value.split_whitespace().next()?.parse().ok());
        kib.unwrap_or(f64::NAN) / 1024.0
    }

    /// Asks a gridjudge server for the input that a pattern draws from this seed.
    pub async fn generate(&self, puzzle: &str, pattern: &str, seed: usize, size: Size) -> Sample {
        let Size { rows, cols } = size;
        let query = format!("pattern={pattern}&seed={seed}&rows={rows}&cols={cols}");
        let request = get(&format!("/{puzzle}/generate?{query}"));
        let generated = self.send(&request).await.json();
        Sample {
            text: generated["input"].as_str().unwrap().into(),
            score: generated["expected"].as_u64().unwrap(),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The size of a grid. It is displayed as in `20×30`.
#[derive(Clone, Copy)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    /// Returns the size with `side` rows and `side` columns.
    pub const fn square(side: usize) -> Self {
        Self {
            rows: side,
            cols: side,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.cols)
    }
}

/// A generated input and its right score.
pub struct Sample {
    /// The input in its text form.
    pub text: String,
    pub score: u64,
}

impl Sample {
    /// Returns the input as a JSON body with no spaces, such as `{"grid":[[1,0],[0,1]]}`.
    pub fn json(&self) -> String {
        let rows = self.text.lines().skip(1);
        let rows: Vec<String> = rows.map(|row| row.replace(' ', ",")).collect();
        format!("{{\"grid\":[[{}]]}}", rows.join("],["))
    }

    /// Returns a call that posts `body`, which is this input in any form, and expects its score.
    pub fn call(&self, path: &str, body: &str) -> Call {
        Call::new(post(path, body), &format!("{{\"score\":{},", self.score))
    }
}
