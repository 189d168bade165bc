//! Starts a child without a console window. If this process dies, the child ends when it finds its
//! pipes closed.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::Command;

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub(super) struct Tether;

impl Tether {
    pub(super) fn attach(command: &mut Command) -> io::Result<Self> {
        command.creation_flags(CREATE_NO_WINDOW);
        Ok(Self)
    }
}
