//! Stands in for the sandbox on the systems that have none.

use std::io;
use std::path::PathBuf;

use super::process::{Launch, Process, Starter};

/// This type has no value, because [`Sandbox::new`] always fails.
pub enum Sandbox {}

pub fn launch_if_asked() {}

impl Sandbox {
    pub fn new(_private: &[PathBuf]) -> io::Result<Self> {
        Err(io::Error::other("it needs Linux on x86-64 or arm64"))
    }
}

impl Starter for Sandbox {
    fn start(&self, _launch: Launch) -> io::Result<Box<dyn Process + '_>> {
        match *self {}
    }
}
