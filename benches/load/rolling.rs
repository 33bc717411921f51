//! The `rolling` scenario: two replicas behind nginx restart in turn while clients keep sending.
//! No request may fail or be refused.
//!
//! It tests `deploy/nginx.conf` as it stands, so it needs nginx, and the ports that the file names
//! must be free.

use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tokio::time::sleep;

use crate::calls;
use crate::support::{Client, Server};
use crate::traffic::Traffic;

const NGINX_ADDRESS: &str = "127.0.0.1:8000";
const REPLICA_ADDRESSES: [&str; 2] = ["127.0.0.1:8081", "127.0.0.1:8082"];
const CLIENTS: usize = 16;
const RESTARTS: usize = 6;
const TIME_BETWEEN_RESTARTS: Duration = Duration::from_secs(2);
/// The traffic goes on until after the last restart.
const DURATION: Duration = Duration::from_secs(14);

/// Runs the scenario.
pub async fn run() {
    let mut replicas = REPLICA_ADDRESSES.map(Server::gridjudge);
    let folder = tempfile::tempdir().unwrap();
    let _nginx = Nginx::start(folder.path());
    wait_for_nginx().await;

    let mut calls = calls::mixed(&replicas[0]).await;
    calls.push(calls::score(&replicas[0], "16932", 1000).await);
    let traffic = tokio::spawn(Traffic::flood(CLIENTS, calls, DURATION).send_to(NGINX_ADDRESS));
    for turn in 0..RESTARTS {
        sleep(TIME_BETWEEN_RESTARTS).await;
        restart(&mut replicas[turn % REPLICA_ADDRESSES.len()]);
    }

    let tally = traffic.await.unwrap();
    assert_eq!(tally.busy, 0, "a request was refused");
    tally.report(&format!("through {RESTARTS} restarts"));
}

/// Shuts a replica down with SIGTERM, and starts a new one on the same port.
fn restart(replica: &mut Server) {
    kill_process(Pid::from_child(&replica.process), Signal::TERM).unwrap();
    assert!(replica.process.wait().unwrap().success());
    *replica = Server::gridjudge(&replica.address);
}

/// Waits until nginx answers, but for no more than five seconds.
async fn wait_for_nginx() {
    let request = calls::health().request;
    for _ in 0..100 {
        if Client::new(NGINX_ADDRESS).send(&request).await.is_ok() {
            return;
        }
        sleep(Duration::from_millis(50)).await;
    }
}

/// A running nginx. Dropping it shuts nginx down.
struct Nginx(Child);

impl Nginx {
    /// Starts nginx with `deploy/nginx.conf`. It keeps all its own files in `folder`, so it needs
    /// no special rights.
    fn start(folder: &Path) -> Self {
        let site = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/nginx.conf");
        let temp_paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|name| format!("{name}_temp_path {name};"))
            .concat();
        let config = format!(
            "daemon off;
            pid nginx.pid;
            events {{}}
            http {{ access_log off; {temp_paths} include {site}; }}"
        );
        let config_path = folder.join("nginx.conf");
        std::fs::write(&config_path, config).unwrap();

        let process = Command::new("nginx")
            .args(["-e", "error.log", "-p"])
            .arg(folder)
            .arg("-c")
            .arg(config_path)
            .spawn()
            .expect("nginx is installed");
        Self(process)
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // SIGKILL would leave nginx's worker processes running.
        let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}
