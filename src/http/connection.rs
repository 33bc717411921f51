//! One connection: its deadlines, and a close that lets the client read a refusal.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::http::{HeaderValue, Request, StatusCode, header};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;
use tower_service::Service;

use super::Config;
use super::socket::Socket;

/// hyper's buffer for each connection, which also bounds a request's headers.
const BUFFER: usize = 128 << 10;
/// How long a refused client, or one over the cap, may stay silent.
const BRIEFLY: Duration = Duration::from_secs(1);

/// Marks a request on a connection beyond the cap.
#[derive(Clone, Copy)]
pub struct OverTheCap;

pub async fn serve(
    mut stream: TcpStream,
    app: Router,
    config: &Config,
    over_the_cap: bool,
    mut closing: watch::Receiver<bool>,
) {
    let _ = stream.set_nodelay(true);
    let body_left_unread = AtomicBool::new(false);
    let respond = hyper::service::service_fn(|mut request: Request<Incoming>| {
        if over_the_cap {
            request.extensions_mut().insert(OverTheCap);
        }
        let (has_body, body_left_unread) = (!request.body().is_end_stream(), &body_left_unread);
        let response = app.clone().call(request);
        async move {
            let Ok(mut response) = response.await;
            let status = response.status();
            if has_body
                && !(status.is_success()
                    || matches!(
                        status,
                        StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY
                    ))
            {
                body_left_unread.store(true, Ordering::Relaxed);
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Ok::<_, Infallible>(response)
        }
    });

    {
        let io = TokioIo::new(Socket::new(&mut stream, config.send_timeout));
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(if over_the_cap {
                    config.header_timeout.min(BRIEFLY)
                } else {
                    config.header_timeout
                })
                .keep_alive(!over_the_cap)
                .max_buf_size(BUFFER)
                .serve_connection(io, respond)
        );
        // An error here is the client's, and there is nobody left to tell.
        let finished = tokio::select! {
            biased;
            _ = &mut connection => true,
            _ = closing.wait_for(|&closing| closing) => false,
        };
        if !finished {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
    if body_left_unread.load(Ordering::Relaxed) {
        let _ = timeout(config.body_timeout, discard_upload(&mut stream)).await;
    }
}

/// Closing with unread data resets the connection, which can destroy the response on its way.
async fn discard_upload(stream: &mut TcpStream) {
    let _ = stream.shutdown().await;
    let mut scrap = vec![0; BUFFER / 2];
    while let Ok(Ok(1..)) = timeout(BRIEFLY, stream.read(&mut scrap)).await {}
}
