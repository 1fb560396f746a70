//! A connection's socket, which reports its memory and its progress to the [`Connection`].

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::api::connections::{Activity, Buffer, Connection, SMALL_BYTES};

pub struct MeteredSocket<'a, Socket> {
    socket: Pin<&'a mut Socket>,
    connection: &'a Connection,
    /// The bytes read since the last reply, not counting a body.
    head_bytes: usize,
}

impl<'a, Socket> MeteredSocket<'a, Socket> {
    pub fn new(socket: Pin<&'a mut Socket>, connection: &'a Connection) -> Self {
        Self { socket, connection, head_bytes: 0 }
    }
}

impl<Socket: AsyncRead> AsyncRead for MeteredSocket<'_, Socket> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        if buffer.remaining() <= SMALL_BYTES {
            ready!(self.socket.as_mut().poll_read(cx, buffer))?;
        } else {
            // Reads are capped, because hyper doubles its buffer for good whenever a read fills it.
            let mut part = ReadBuf::new(buffer.initialize_unfilled_to(SMALL_BYTES - 1));
            ready!(self.socket.as_mut().poll_read(cx, &mut part))?;
            let length = part.filled().len();
            buffer.advance(length);
        }
        let length = buffer.filled().len() - before;
        if !self.connection.is(Activity::Receiving) {
            self.head_bytes += length;
            if !self.connection.try_hold_head(self.head_bytes) {
                return Poll::Ready(Err(io::Error::other("no room for another long head")));
            }
        }
        Poll::Ready(Ok(()))
    }
}

impl<Socket: AsyncWrite> AsyncWrite for MeteredSocket<'_, Socket> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let length = ready!(self.socket.as_mut().poll_write_vectored(cx, slices))?;
        let is_unfinished = length < slices.iter().map(|it| it.len()).sum();
        if is_unfinished && self.connection.is(Activity::Sending) {
            self.connection.enter(Activity::Sending);
        }
        Poll::Ready(Ok(length))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// Marks the end of a reply, since hyper flushes only once it has written all of it.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        if self.connection.is(Activity::Sending) {
            self.connection.hold(Buffer::Reply, 0);
            self.connection.enter(Activity::Idle);
            self.head_bytes = 0;
        }
        self.socket.as_mut().poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.socket.as_mut().poll_shutdown(cx)
    }
}
