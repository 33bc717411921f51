//! `gridjudge health` checks that a server on this machine answers `GET /healthz`.
//!
//! It is the container's health check, because the image has no curl. One fixed request needs no
//! HTTP client, so the command writes it straight to a socket.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;

use super::{CommandResult, exit_status, print};
use crate::http::Listen;
use crate::i18n::{Lang, Message, message};
use crate::process::tell;

/// How long to wait for the connection, and then again for the reply.
const TIMEOUT: Duration = Duration::from_secs(2);
/// The whole request that is sent.
const REQUEST: &[u8] = b"GET /healthz HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n";
/// How the reply of a healthy server starts.
const HEALTHY_STATUS: &[u8] = b"HTTP/1.1 200";

/// The arguments of `gridjudge health`.
#[derive(Args)]
pub struct HealthArgs {
    #[command(flatten)]
    address: Listen,
}

impl HealthArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let mut address = self.address.listen;
        // A server that listens on `::` takes IPv4 too, and a container often has no `::1`.
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        if let Err(cause) = check_health(address) {
            tell(format!(
                "gridjudge: {}",
                not_healthy(address, &cause).get(lang)
            ));
            return Ok(ExitCode::from(exit_status::CHECK_FAILED));
        }
        print("ok\n")?;
        Ok(ExitCode::SUCCESS)
    }
}

fn check_health(address: SocketAddr) -> io::Result<()> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(REQUEST)?;
    let mut status = [0; HEALTHY_STATUS.len()];
    stream.read_exact(&mut status)?;
    if status != HEALTHY_STATUS {
        let status = status.escape_ascii();
        return Err(io::Error::other(format!("it answered {status}")));
    }
    Ok(())
}

fn not_healthy(address: SocketAddr, cause: &io::Error) -> Message {
    message!(
        "no healthy server at {address}: {cause}",
        "{address}에 정상 동작하는 서버가 없습니다: {cause}"
    )
}
