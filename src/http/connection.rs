//! One connection: its deadlines, and a close that lets the client read a refusal.

use std::convert::Infallible;
use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::http::{HeaderValue, Request, StatusCode, header};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Sleep, sleep, timeout};
use tower_service::Service;

use super::Config;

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
                    || matches!(status, StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY))
            {
                body_left_unread.store(true, Ordering::Relaxed);
                response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Ok::<_, Infallible>(response)
        }
    });

    {
        let io =
            TokioIo::new(SendDeadline { stream: &mut stream, limit: config.send_timeout, deadline: None });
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

/// Fails a response that the client takes too long to read, however steadily it trickles.
struct SendDeadline<'a> {
    stream: &'a mut TcpStream,
    limit: Duration,
    /// Runs from the first write that has to wait until hyper flushes, at the response's end.
    deadline: Option<Pin<Box<Sleep>>>,
}

impl AsyncWrite for SendDeadline<'_> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, limit, deadline } = self.get_mut();
        match Pin::new(stream).poll_write_vectored(cx, slices) {
            Poll::Pending => {
                let deadline = deadline.get_or_insert_with(|| Box::pin(sleep(*limit)));
                deadline.as_mut().poll(cx).map(|()| Err(io::ErrorKind::TimedOut.into()))
            }
            written => written,
        }
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.deadline = None;
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

impl AsyncRead for SendDeadline<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}
