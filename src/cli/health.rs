//! `gridjudge health`: the container's health check, as its image has no curl.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;

use super::{CommandResult, print};
use crate::http::Listen;
use crate::i18n::{Lang, message};

const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct HealthArgs {
    #[command(flatten)]
    address: Listen,
}

impl HealthArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let mut address = self.address.listen;
        // A server on `::` takes IPv4 too, and a container often has no `::1`.
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        match ask(address) {
            Ok(()) => print("ok\n").map(|()| ExitCode::SUCCESS),
            Err(error) => {
                let what = message!(
                    "no healthy server at {address}",
                    "{address}에 정상 동작하는 서버가 없습니다"
                );
                eprintln!("gridjudge: {}: {error}", what.get(lang));
                Ok(ExitCode::FAILURE)
            }
        }
    }
}

fn ask(address: SocketAddr) -> io::Result<()> {
    const HEALTHY: [u8; 12] = *b"HTTP/1.1 200";
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n")?;
    let mut status = [0; HEALTHY.len()];
    stream.read_exact(&mut status)?;
    if status == HEALTHY {
        Ok(())
    } else {
        Err(io::Error::other(format!(
            "it answered {}",
            status.escape_ascii()
        )))
    }
}
