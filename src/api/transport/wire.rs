//! A connection's socket, metered: large transfers move a piece at a time, and take turns.
//!
//! Copying a megabyte to a socket takes as long as thirty look-ups. With only a few pieces ever
//! ahead of it, a look-up is quick however many clients are downloading or uploading.

use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::Semaphore;
use tokio::task::yield_now;

use crate::api::connections::{Activity, Buffer, Connection, SMALL_BYTES};

/// What a connection may move before the others get a turn.
const PIECE_BYTES: usize = 64 << 10;
/// The pieces that may be ready to move at once, for each thread.
pub const TURNS: usize = 4;

/// What a connection has done in its turn. Only its own task touches it.
#[derive(Default)]
pub struct Pacer {
    moved: AtomicUsize,
    has_read: AtomicBool,
}

impl Pacer {
    fn left(&self) -> usize {
        PIECE_BYTES.saturating_sub(self.moved.load(Relaxed))
    }

    fn count(&self, bytes: usize) {
        self.moved.store(self.moved.load(Relaxed) + bytes, Relaxed);
    }

    /// Runs a connection over a [`Wire`] with this pacer, and queues it whenever its piece is used.
    pub async fn pace<F: Future>(
        &self,
        mut exchange: Pin<&mut F>,
        connection: &Connection,
        turns: &Semaphore,
    ) -> F::Output {
        loop {
            let ended = poll_fn(|context| {
                self.moved.store(0, Relaxed);
                match exchange.as_mut().poll(context) {
                    Poll::Pending if self.left() == 0 => Poll::Ready(None),
                    polled => polled.map(Some),
                }
            });
            if let Some(output) = ended.await {
                return output;
            }
            let next_turn = async {
                let _turn = turns.acquire().await;
                yield_now().await;
            };
            connection.held_back(next_turn).await;
        }
    }

    /// Lets other connections go first if this request came in one read with the last.
    pub async fn space_pipelined(&self) {
        if !self.has_read.swap(false, Relaxed) {
            yield_now().await;
        }
    }
}

/// When its piece is used it is pending with no waker: [`Pacer::pace`] polls it again.
pub struct Wire<'a, Socket> {
    socket: Pin<&'a mut Socket>,
    connection: &'a Connection,
    pacer: &'a Pacer,
    /// What has been read since the last reply, bodies aside.
    head_bytes: usize,
}

impl<'a, Socket> Wire<'a, Socket> {
    pub fn new(socket: Pin<&'a mut Socket>, connection: &'a Connection, pacer: &'a Pacer) -> Self {
        Self { socket, connection, pacer, head_bytes: 0 }
    }
}

impl<Socket: AsyncRead> AsyncRead for Wire<'_, Socket> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.pacer.left() == 0 {
            return Poll::Pending;
        }
        let before = buffer.filled().len();
        if buffer.remaining() <= SMALL_BYTES {
            ready!(self.socket.as_mut().poll_read(context, buffer))?;
        } else {
            // hyper doubles its buffer whenever a read fills it, and keeps it.
            let mut part = ReadBuf::new(buffer.initialize_unfilled_to(SMALL_BYTES - 1));
            ready!(self.socket.as_mut().poll_read(context, &mut part))?;
            let length = part.filled().len();
            buffer.advance(length);
        }
        let length = buffer.filled().len() - before;
        self.pacer.count(length);
        self.pacer.has_read.store(true, Relaxed);
        if !self.connection.is(Activity::Receiving) {
            self.head_bytes += length;
            if !self.connection.try_hold_head(self.head_bytes) {
                return Poll::Ready(Err(io::Error::other("no room for another long head")));
            }
        }
        Poll::Ready(Ok(()))
    }
}

impl<Socket: AsyncWrite> AsyncWrite for Wire<'_, Socket> {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let mut left = self.pacer.left();
        if left == 0 {
            return Poll::Pending;
        }
        // A reply is two slices: its head and its body.
        let piece = [0, 1].map(|index| {
            let slice = slices.get(index).map_or(&[][..], |it| &it[..it.len().min(left)]);
            left -= slice.len();
            IoSlice::new(slice)
        });
        let length = ready!(self.socket.as_mut().poll_write_vectored(context, &piece))?;
        self.pacer.count(length);
        let is_unfinished = length < slices.iter().map(|it| it.len()).sum();
        if is_unfinished && self.connection.is(Activity::Sending) {
            self.connection.enter(Activity::Sending);
        }
        Poll::Ready(Ok(length))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes only once it has written all that it holds.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.connection.is(Activity::Sending) {
            self.connection.hold(Buffer::Reply, 0);
            self.connection.enter(Activity::Idle);
            self.head_bytes = 0;
        }
        self.socket.as_mut().poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.socket.as_mut().poll_shutdown(context)
    }
}
