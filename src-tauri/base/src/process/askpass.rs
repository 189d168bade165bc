//! Answers OpenSSH's prompts where there is no terminal.
//!
//! OpenSSH starts this same program with the prompt, and that helper asks its grandparent over
//! loopback, with a token that lasts for one child. So no answer is in an argument or a variable.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{env, thread};

use super::program::own_program;
use crate::secrets::Secret;

/// Holds the address and the token.
const VARIABLE: &str = "ALPHA_DESK_ASKPASS";
const MAX_PROMPT_BYTES: u64 = 16 << 10;

pub(super) struct Relay {
    address: SocketAddr,
    alive: Option<Arc<()>>,
}

impl Relay {
    pub(super) fn attach(
        command: &mut Command,
        mut answer: impl FnMut(&str) -> Option<Secret> + Send + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (address, token) = (listener.local_addr()?, uuid::Uuid::new_v4().to_string());
        command.env(VARIABLE, format!("{address} {token}")).env("SSH_ASKPASS", own_program()?);
        // Before 8.4, OpenSSH goes by `DISPLAY` alone.
        command
            .env("SSH_ASKPASS_REQUIRE", "force")
            .env("DISPLAY", env::var_os("DISPLAY").unwrap_or("none".into()));

        let alive = Arc::new(());
        let watched = Arc::downgrade(&alive);
        let mut serve = move |mut helper: TcpStream| {
            helper.set_read_timeout(Some(Duration::from_secs(2))).ok()?;
            let asked = io::read_to_string((&helper).take(MAX_PROMPT_BYTES)).ok()?;
            writeln!(helper, "{}", answer(asked.strip_prefix(&token)?)?.expose()).ok()
        };
        thread::spawn(move || {
            for helper in listener.incoming().flatten().take_while(|_| watched.strong_count() > 0) {
                serve(helper);
            }
        });
        Ok(Self { address, alive: Some(alive) })
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.alive = None;
        // A connection wakes the thread that waits for one.
        let _ = TcpStream::connect(self.address);
    }
}

/// Every program that may start `ssh` calls this first, since it is also the helper.
pub fn serve_askpass_if_asked() {
    let Ok(relay) = env::var(VARIABLE) else { return };
    let ask = || {
        let (address, token) = relay.split_once(' ')?;
        let mut parent = TcpStream::connect(address.parse::<SocketAddr>().ok()?).ok()?;
        write!(parent, "{token}{}", env::args_os().nth(1)?.to_string_lossy()).ok()?;
        parent.shutdown(Shutdown::Write).ok()?;
        io::copy(&mut parent, &mut io::stdout()).ok().filter(|&length| length > 0)
    };
    std::process::exit(ask().is_none().into());
}
