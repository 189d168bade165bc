//! Standard input and output, as the server's transport.

use tokio::io::{AsyncRead, AsyncWrite};

type Pipes = (Box<dyn AsyncRead + Send + Unpin>, Box<dyn AsyncWrite + Send + Unpin>);

/// tokio's own hand each read, write and flush to another thread, which takes longer than a lookup.
/// So a client's pipes are polled directly, which a file or a terminal cannot be.
pub(super) fn open() -> Pipes {
    #[cfg(unix)]
    if let Ok(Some(pipes)) = polled() {
        return pipes;
    }
    (Box::new(tokio::io::stdin()), Box::new(tokio::io::stdout()))
}

#[cfg(unix)]
fn polled() -> std::io::Result<Option<Pipes>> {
    use std::fs::File;
    use std::io::{stdin, stdout};
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;

    use tokio::net::unix::pipe::{Receiver, Sender};

    let (input, output) = (
        File::from(stdin().as_fd().try_clone_to_owned()?),
        File::from(stdout().as_fd().try_clone_to_owned()?),
    );
    // Node.js gives its children sockets.
    let is_pipe = |end: &File| {
        end.metadata().is_ok_and(|end| end.file_type().is_fifo() || end.file_type().is_socket())
    };
    if !(is_pipe(&input) && is_pipe(&output)) {
        return Ok(None);
    }
    rustix::io::ioctl_fionbio(&input, true)?;
    rustix::io::ioctl_fionbio(&output, true)?;
    Ok(Some((
        Box::new(Receiver::from_file_unchecked(input)?),
        Box::new(Sender::from_file_unchecked(output)?),
    )))
}
