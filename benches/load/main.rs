//! Load tests, which show how the server behaves when it is busy.
//!
//! Each scenario starts its own servers on loopback, ends by itself, and fails if any answer is
//! wrong. Run one scenario at a time:
//!
//! ```sh
//! cargo bench --bench load -- fairness
//! ```
//!
//! | Scenario | Question |
//! |---|---|
//! | `fairness` | Are quick requests still served while slow ones fill the server? |
//! | `overload` | Does memory stay bounded when clients send more than the server can take? |
//! | `class` | Can a whole class download the page's runtimes at once? |
//! | `submissions` | What does it cost to test a class's programs? |
//! | `burst` | Does each of many submissions at once get its verdict? |
//! | `soak` | Does memory grow over a million requests? |
//! | `rolling` | Is any request lost while replicas restart behind nginx? |

mod burst;
mod calls;
mod class;
mod fairness;
mod overload;
#[cfg(unix)]
mod rolling;
mod soak;
mod submissions;
#[path = "../support/mod.rs"]
mod support;
mod traffic;

#[tokio::main]
async fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("fairness") => fairness::run().await,
        Some("overload") => overload::run().await,
        Some("class") => class::run().await,
        Some("submissions") => submissions::run().await,
        Some("burst") => burst::run().await,
        Some("soak") => soak::run().await,
        #[cfg(unix)]
        Some("rolling") => rolling::run().await,
        _ => println!(
            "usage: cargo bench --bench load -- fairness|overload|class|submissions|burst|soak|rolling"
        ),
    }
}
