//! Serving one TCP connection with hyper.
//!
//! The accept loop calls [`serve`], which passes each request on the connection to the router. It
//! adds a timeout for headers, ends the connection politely at a shutdown, and takes care that a
//! client who is refused in the middle of an upload still gets to read why.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::http::{HeaderValue, Request, StatusCode, header};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;
use tower_service::Service;

use super::socket::Socket;
use crate::http::Config;
use crate::http::middleware::OverConnectionCap;
use crate::work::KIB;

/// The size of hyper's buffer for each connection, which also bounds a request's headers.
const BUFFER_BYTES: usize = 128 * KIB;
/// The size of the buffer into which a refused upload is read.
const DISCARD_BUFFER_BYTES: usize = 64 * KIB;
/// How long a client that was refused, or that is over the cap, may stay silent.
const SHORT_IDLE_TIME: Duration = Duration::from_secs(1);

/// Serves requests until the client leaves, a timeout passes or `shutting_down` becomes true. A
/// connection that `is_over_cap` gets one request only.
pub async fn serve(
    mut stream: TcpStream,
    router: Router,
    config: &Config,
    is_over_cap: bool,
    mut shutting_down: watch::Receiver<bool>,
) {
    let _ = stream.set_nodelay(true);
    let has_unread_body = AtomicBool::new(false);
    let service = service_fn(|mut request: Request<Incoming>| {
        if is_over_cap {
            request.extensions_mut().insert(OverConnectionCap);
        }
        respond(router.clone(), request, &has_unread_body)
    });

    // hyper borrows the stream until the end of this block.
    {
        let socket = TokioIo::new(Socket::new(&mut stream, config.send_timeout));
        let connection = http_settings(config, is_over_cap).serve_connection(socket, service);
        let mut connection = pin!(connection);
        // An error of the connection is the client's doing, and there is nobody left to tell.
        let has_ended = tokio::select! {
            biased;
            _ = &mut connection => true,
            _ = shutting_down.wait_for(|&shutting_down| shutting_down) => false,
        };
        if !has_ended {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
    if has_unread_body.load(Ordering::Relaxed) {
        let _ = timeout(config.body_timeout, discard_upload(&mut stream)).await;
    }
}

fn http_settings(config: &Config, is_over_cap: bool) -> http1::Builder {
    let header_timeout = if is_over_cap {
        config.header_timeout.min(SHORT_IDLE_TIME)
    } else {
        config.header_timeout
    };
    let mut settings = http1::Builder::new();
    settings
        .timer(TokioTimer::new())
        .header_read_timeout(header_timeout)
        .keep_alive(!is_over_cap)
        .max_buf_size(BUFFER_BYTES);
    settings
}

/// Answers one request. If its body may not have been read to the end, this sets `has_unread_body`
/// and closes the connection, because the next request could not be found on it.
async fn respond(
    mut router: Router,
    request: Request<Incoming>,
    has_unread_body: &AtomicBool,
) -> Result<Response, Infallible> {
    let has_body = !request.body().is_end_stream();
    let mut response = router.call(request).await?;
    if has_body && !comes_after_the_body(response.status()) {
        has_unread_body.store(true, Ordering::Relaxed);
        let close = HeaderValue::from_static("close");
        response.headers_mut().insert(header::CONNECTION, close);
    }
    Ok(response)
}

/// Whether the server gives this status only after it has read the request's body.
fn comes_after_the_body(status: StatusCode) -> bool {
    status.is_success()
        || status == StatusCode::BAD_REQUEST
        || status == StatusCode::UNPROCESSABLE_ENTITY
}

/// Reads and drops what the client is still sending. Closing a socket with unread data resets the
/// connection, and a reset can destroy the response before the client has read it.
async fn discard_upload(stream: &mut TcpStream) {
    let _ = stream.shutdown().await;
    let mut buffer = vec![0; DISCARD_BUFFER_BYTES];
    while let Ok(Ok(1..)) = timeout(SHORT_IDLE_TIME, stream.read(&mut buffer)).await {}
}
