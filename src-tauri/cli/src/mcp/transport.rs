//! rmcp's transport, which passes over a line that is not JSON, with an answer to such a request.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::{AsyncRwTransport, DEFAULT_MAX_LINE_LENGTH};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::{pipes, unreadable};

struct Answering<T> {
    inner: T,
    refusals: UnboundedReceiver<ServerJsonRpcMessage>,
}

/// Hands the input on unchanged, and looks at each line as it goes by.
struct Watched<R> {
    input: R,
    line: Vec<u8>,
    refusals: UnboundedSender<ServerJsonRpcMessage>,
}

pub(super) fn open() -> impl Transport<RoleServer, Error = io::Error> {
    let ((input, output), (sender, refusals)) = (pipes::open(), mpsc::unbounded_channel());
    let input = Watched { input, line: Vec::new(), refusals: sender };
    Answering { inner: AsyncRwTransport::new_server(input, output), refusals }
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for Answering<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.inner.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            tokio::select! {
                biased;
                // A task of its own, since rmcp drops this future whenever it has other work.
                Some(refusal) = self.refusals.recv() => drop(tokio::spawn(self.inner.send(refusal))),
                message = self.inner.receive() => return message,
            }
        }
    }

    async fn close(&mut self) -> Result<(), T::Error> {
        while let Ok(refusal) = self.refusals.try_recv() {
            self.inner.send(refusal).await?;
        }
        self.inner.close().await
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Watched<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let known = buffer.filled().len();
        ready!(Pin::new(&mut self.input).poll_read(context, buffer))?;
        buffer.filled()[known..]
            .split_inclusive(|&byte| byte == b'\n')
            .for_each(|part| self.note(part));
        Poll::Ready(Ok(()))
    }
}

impl<R> Watched<R> {
    /// rmcp answers a line that is too long itself.
    fn note(&mut self, part: &[u8]) {
        let fits = |line: &[u8]| line.len() <= DEFAULT_MAX_LINE_LENGTH;
        if fits(&self.line) {
            self.line.extend_from_slice(part);
        }
        if part.ends_with(b"\n") {
            let line = std::mem::take(&mut self.line);
            if let Some(refusal) = fits(&line).then(|| unreadable::refusal(&line)).flatten() {
                // The receiver goes only with the transport.
                let _ = self.refusals.send(refusal);
            }
        }
    }
}
