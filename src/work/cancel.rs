//! A flag with which one thread stops the work on another.
//!
//! Rust cannot interrupt a thread. So every long loop in the solvers and the judge calls
//! [`Cancel::check`], and returns its error. The server sets the flag when a request times out or
//! its client leaves. The tester sets it to stop runs that are no longer needed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Code, Error, Result};
use crate::i18n::message;

/// A cancel flag. Its clones share one flag, and the default is not set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Returns an error if the work is cancelled. Long loops call it once per row, round or case.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) {
            return Err(cancelled());
        }
        Ok(())
    }

    /// Returns a guard that sets the flag when it is dropped. A future that holds the guard stops
    /// its blocking work when the future is dropped.
    pub fn on_drop(&self) -> CancelOnDrop {
        CancelOnDrop(self.0.clone())
    }
}

/// The guard that [`Cancel::on_drop`] returns.
pub struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[cold]
fn cancelled() -> Error {
    let detail = message!("the work was cancelled", "작업이 취소되었습니다");
    Error::new(Code::Deadline, detail)
}
