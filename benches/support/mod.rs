//! Servers on loopback, and a client light enough to share two cores with them.

use std::io::{self, BufRead};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

pub struct Server {
    pub address: String,
    pub process: Child,
}

impl Server {
    /// Default settings, without the access log. `GRIDJUDGE_BINARY` may name another build.
    pub fn gridjudge(listen: &str) -> Self {
        let binary =
            std::env::var("GRIDJUDGE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_gridjudge").into());
        Self::build_at(&binary, listen)
    }

    pub fn build_at(binary: &str, listen: &str) -> Self {
        Self::start(Command::new(binary).args(["--listen", listen, "--log-level", "warn"]))
    }

    /// The command's first line must end with its URL.
    pub fn start(command: &mut Command) -> Self {
        let mut process = command
            .stdout(Stdio::piped())
            .spawn()
            .expect("the server starts");
        let mut line = String::new();
        io::BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            address: line
                .trim()
                .split_once("http://")
                .expect("the server says where it listens")
                .1
                .into(),
            process,
        }
    }

    /// `VmRSS` or `VmHWM`, on Linux.
    pub fn memory_mib(&self, field: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))
            .unwrap_or_default();
        let kib = status.lines().find_map(|line| {
            line.strip_prefix(field)?
                .trim_matches([':', '\t', ' ', 'k', 'B'])
                .parse::<f64>()
                .ok()
        });
        kib.unwrap_or(f64::NAN) / 1024.0
    }

    pub async fn generate(
        &self,
        puzzle: &str,
        pattern: &str,
        seed: usize,
        (rows, cols): (usize, usize),
    ) -> Sample {
        let path =
            format!("/{puzzle}/generate?pattern={pattern}&seed={seed}&rows={rows}&cols={cols}");
        let answer: Value = serde_json::from_slice(
            &Client::new(&self.address)
                .send(&get(&path))
                .await
                .unwrap()
                .body,
        )
        .unwrap();
        Sample {
            text: answer["input"].as_str().unwrap().into(),
            score: answer["expected"].as_u64().unwrap(),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Sample {
    pub text: String,
    pub score: u64,
}

impl Sample {
    pub fn json(&self, separator: &str) -> String {
        let rows: Vec<String> = self
            .text
            .lines()
            .skip(1)
            .map(|row| format!("[{}]", row.replace(' ', separator)))
            .collect();
        format!("{{\"grid\":[{}]}}", rows.join(separator))
    }

    /// A request, and how the right answer begins.
    pub fn call(&self, path: &str, body: &str) -> Call {
        Call {
            request: post(path, body),
            answer: format!("{{\"score\":{},", self.score),
        }
    }
}

pub struct Call {
    pub request: Vec<u8>,
    pub answer: String,
}

pub fn get(path: &str) -> Vec<u8> {
    format!("GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n").into()
}

pub fn post(path: &str, body: &str) -> Vec<u8> {
    format!("POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n{body}", body.len()).into()
}

pub struct Reply {
    pub status: u16,
    pub body: Vec<u8>,
    pub elapsed: Duration,
}

/// One connection, kept alive for as long as the server allows.
pub struct Client {
    address: String,
    stream: Option<BufReader<TcpStream>>,
}

impl Client {
    pub fn new(address: &str) -> Self {
        Self {
            address: address.into(),
            stream: None,
        }
    }

    pub async fn send(&mut self, request: &[u8]) -> io::Result<Reply> {
        let started = Instant::now();
        let mut stream = match self.stream.take() {
            Some(stream) => stream,
            None => BufReader::new(TcpStream::connect(&self.address).await?),
        };
        stream.get_ref().set_nodelay(true)?;
        stream.write_all(request).await?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if stream.read_line(&mut head).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        head.make_ascii_lowercase();
        let length = head
            .lines()
            .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        // Into spare capacity, since zeroing a long trace first would cost the client as much again.
        let length = length.ok_or(io::ErrorKind::InvalidData)?;
        let mut body = Vec::with_capacity(length);
        while body.len() < length {
            if stream.read_buf(&mut body).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        self.stream = Some(stream).filter(|_| !head.contains("connection: close"));
        Ok(Reply {
            status: head[9..12].parse().unwrap_or(0),
            body,
            elapsed: started.elapsed(),
        })
    }
}

pub fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[times.len() * percent / 100]
}

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
