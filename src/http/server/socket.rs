//! A wrapper around a TCP stream that adds two things which hyper lacks.
//!
//! **A deadline for sending.** Without one, a client that never reads would hold its response in
//! memory for ever.
//!
//! **Patience with a half-closed client.** Some clients, such as `nc -N`, close their sending side
//! after the request and then wait for the answer. To the server that looks just like a client that
//! has left: a read returns no bytes. hyper can either drop such a request at once, or never notice
//! a disconnect at all. This wrapper hides the end of the stream for a second. A quick answer still
//! gets through, and long work for a client that really has left is cancelled.
//!
//! `connection` gives hyper a [`Socket`] in place of the stream.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// How long the end of the stream is hidden from hyper while a request waits for its answer.
const HALF_CLOSE_GRACE: Duration = Duration::from_secs(1);

type Timer = Pin<Box<Sleep>>;

pub struct Socket<'a> {
    stream: &'a mut TcpStream,
    send_timeout: Duration,
    /// This starts at the first write that has to wait, and ends when hyper flushes the response.
    /// It does not restart in between, so it also stops a client that reads very slowly.
    send_timer: Option<Timer>,
    /// This is set while the end of the stream is being hidden from hyper.
    half_close_timer: Option<Timer>,
    activity: Activity,
}

/// What is happening on the connection, as far as its reads and writes show.
#[derive(PartialEq)]
enum Activity {
    Idle,
    /// Bytes of a request have arrived, and no answer has been written yet.
    AwaitingResponse,
    SendingResponse,
}

impl<'a> Socket<'a> {
    pub fn new(stream: &'a mut TcpStream, send_timeout: Duration) -> Self {
        Self {
            stream,
            send_timeout,
            send_timer: None,
            half_close_timer: None,
            activity: Activity::Idle,
        }
    }

    /// Called when the client has closed its sending side. It is ready when hyper may know that.
    fn poll_reveal_end_of_stream(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.activity == Activity::Idle {
            return Poll::Ready(());
        }
        let timer = self
            .half_close_timer
            .get_or_insert_with(|| Box::pin(sleep(HALF_CLOSE_GRACE)));
        if self.activity == Activity::SendingResponse {
            // A response is never cut short. If the client has left, a write fails. Otherwise the
            // flush at the end wakes this task.
            return Poll::Pending;
        }
        timer.as_mut().poll(cx)
    }
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let filled_before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        if buffer.filled().len() > filled_before {
            self.activity = Activity::AwaitingResponse;
        } else {
            ready!(self.poll_reveal_end_of_stream(cx));
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.activity = Activity::SendingResponse;
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        if written.is_ready() {
            return written;
        }
        let send_timeout = self.send_timeout;
        let timer = self
            .send_timer
            .get_or_insert_with(|| Box::pin(sleep(send_timeout)));
        ready!(timer.as_mut().poll(cx));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.send_timer = None;
        if self.activity == Activity::SendingResponse {
            self.activity = Activity::Idle;
            // If the end of the stream was hidden, hyper must read again to see it.
            if self.half_close_timer.take().is_some() {
                cx.waker().wake_by_ref();
            }
        }
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
