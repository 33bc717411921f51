//! The socket as hyper sees it: writes have a deadline, and a half-close is no disconnect at first.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// A client that has closed its sending side, as `nc -N` does, looks just like one that has left.
/// hyper either drops its request at once or never cancels at all, so this is how long it is given.
const HALF_CLOSE_GRACE: Duration = Duration::from_secs(1);

pub struct Socket<'a> {
    stream: &'a mut TcpStream,
    send_timeout: Duration,
    /// Runs from the first write that has to wait until hyper flushes, at the response's end. So it
    /// also stops a reader that trickles.
    send_deadline: Option<Pin<Box<Sleep>>>,
    grace: Option<Pin<Box<Sleep>>>,
    turn: Turn,
}

#[derive(PartialEq)]
enum Turn {
    Idle,
    Asked,
    Answering,
}

impl<'a> Socket<'a> {
    pub fn new(stream: &'a mut TcpStream, send_timeout: Duration) -> Self {
        Self {
            stream,
            send_timeout,
            send_deadline: None,
            grace: None,
            turn: Turn::Idle,
        }
    }
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        match self.turn {
            _ if buffer.filled().len() > before => self.turn = Turn::Asked,
            Turn::Idle => {}
            Turn::Asked => {
                ready!(
                    self.grace
                        .get_or_insert_with(|| Box::pin(sleep(HALF_CLOSE_GRACE)))
                        .as_mut()
                        .poll(cx)
                )
            }
            // If the client has left, the write fails. Either way it wakes this task.
            Turn::Answering => {
                self.grace
                    .get_or_insert_with(|| Box::pin(sleep(HALF_CLOSE_GRACE)));
                return Poll::Pending;
            }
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
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let Self {
            stream,
            send_timeout,
            send_deadline,
            turn,
            ..
        } = self.get_mut();
        *turn = Turn::Answering;
        match Pin::new(stream).poll_write_vectored(cx, slices) {
            Poll::Pending => {
                let deadline = send_deadline.get_or_insert_with(|| Box::pin(sleep(*send_timeout)));
                deadline
                    .as_mut()
                    .poll(cx)
                    .map(|()| Err(io::ErrorKind::TimedOut.into()))
            }
            written => written,
        }
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.send_deadline = None;
        if self.turn == Turn::Answering {
            self.turn = Turn::Idle;
            // A read that was held back must now see the end of the stream.
            if self.grace.take().is_some() {
                cx.waker().wake_by_ref();
            }
        }
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
