//! A minimal HTTP/1.1 client.
//!
//! The client runs on the same cores as the server that it measures, so it must do very little.
//! Requests are built as bytes before the clock starts, and a reply is hardly parsed at all.

use std::io;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

/// A request that is ready to send, together with a way to recognise its right reply.
pub struct Call {
    /// The whole request, as [`get`] or [`post`] builds it.
    pub request: Vec<u8>,
    /// The text with which the body of a right reply begins.
    reply_start: String,
}

impl Call {
    /// Creates a call whose reply is right if its body begins with `reply_start`.
    pub fn new(request: Vec<u8>, reply_start: &str) -> Self {
        Self {
            request,
            reply_start: reply_start.into(),
        }
    }

    /// Returns whether the body of a reply is the right one for this call.
    pub fn is_answered_by(&self, reply: &Reply) -> bool {
        reply.body.starts_with(self.reply_start.as_bytes())
    }
}

/// Builds the bytes of a GET request.
pub fn get(path: &str) -> Vec<u8> {
    format!("GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n").into()
}

/// Builds the bytes of a POST request.
pub fn post(path: &str, body: &str) -> Vec<u8> {
    let length = body.len();
    let request = format!(
        "POST {path} HTTP/1.1\r\n\
         host: localhost\r\n\
         content-type: application/json\r\n\
         content-length: {length}\r\n\r\n\
         {body}"
    );
    request.into()
}

/// A server's reply to one request.
pub struct Reply {
    pub status: u16,
    pub body: Vec<u8>,
    /// The time from the start of the request to the last byte of the body.
    pub elapsed: Duration,
}

impl Reply {
    /// Parses the body as JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).expect("the reply is JSON")
    }
}

/// A client with one connection, which it keeps open for as long as the server allows.
pub struct Client {
    address: String,
    /// The open connection. If there is none, the next request opens one.
    stream: Option<BufReader<TcpStream>>,
}

impl Client {
    /// Creates a client for a host and port. It connects when it sends its first request.
    pub fn new(address: &str) -> Self {
        Self {
            address: address.into(),
            stream: None,
        }
    }

    /// Sends one request and reads its whole reply, which must have a `content-length`.
    pub async fn send(&mut self, request: &[u8]) -> io::Result<Reply> {
        let started = Instant::now();
        let mut stream = match self.stream.take() {
            Some(stream) => stream,
            None => BufReader::new(TcpStream::connect(&self.address).await?),
        };
        stream.get_ref().set_nodelay(true)?;
        stream.write_all(request).await?;

        let head = read_head(&mut stream).await?;
        let status = head.split(' ').nth(1).and_then(|code| code.parse().ok());
        let length = head
            .lines()
            .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())
            .ok_or(io::ErrorKind::InvalidData)?;
        let body = read_body(&mut stream, length).await?;
        if !head.contains("connection: close") {
            self.stream = Some(stream);
        }
        Ok(Reply {
            status: status.ok_or(io::ErrorKind::InvalidData)?,
            body,
            elapsed: started.elapsed(),
        })
    }
}

/// Reads the status line and the headers of a reply, and returns them in lower case.
async fn read_head(stream: &mut BufReader<TcpStream>) -> io::Result<String> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        if stream.read_line(&mut head).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    head.make_ascii_lowercase();
    Ok(head)
}

/// Reads a body of `length` bytes.
async fn read_body(stream: &mut BufReader<TcpStream>, length: usize) -> io::Result<Vec<u8>> {
    // `read_exact` needs a buffer of zeros. For a long trace, filling it costs as much as reading.
    let mut body = Vec::with_capacity(length);
    while body.len() < length {
        if stream.read_buf(&mut body).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(body)
}
