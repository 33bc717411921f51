//! Tests of the order in which waiting requests are admitted.
//!
//! They poll the futures by hand, so the order does not depend on timing.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Waker};
use std::time::Duration;

use super::ONE_SECOND;
use crate::http::admission::{Admission, Claim, Lease, Resource};
use crate::work::{Cost, MIB};

/// Long enough that no wait in these tests times out.
const MAX_WAIT: Duration = Duration::from_secs(600);

fn admission(flags: &[&str]) -> Arc<Admission> {
    Arc::new(Admission::new(&super::config(flags)))
}

fn is_ready(future: Pin<&mut impl Future>) -> bool {
    let mut context = Context::from_waker(Waker::noop());
    future.poll(&mut context).is_ready()
}

#[tokio::test]
async fn a_request_that_does_not_fit_holds_up_none_that_does() {
    let admission = admission(&["--memory-budget", "128MiB"]);
    let claim = |mib: usize| admission.claim_for(Cost::memory(mib * MIB), 0).unwrap();
    let mut holder = Lease::new(&admission);
    let mut large = Lease::new(&admission);
    let mut small = Lease::new(&admission);
    assert!(holder.try_hold(claim(30)));

    let mut large_wait = pin!(large.hold(claim(100), 0, MAX_WAIT));
    assert!(!is_ready(large_wait.as_mut()));
    assert!(is_ready(pin!(small.hold(claim(10), 0, MAX_WAIT))));
    drop(holder);
    assert!(is_ready(large_wait));
}

#[tokio::test]
async fn the_cheaper_of_two_waiters_goes_first_and_one_that_leaves_holds_nothing() {
    let admission = admission(&[]);
    let only_slot = admission.claim_for(ONE_SECOND, 0).unwrap();
    let mut holder = Lease::new(&admission);
    let mut costly = Lease::new(&admission);
    let mut cheap = Lease::new(&admission);
    assert!(holder.try_hold(only_slot));
    {
        let mut costly_wait = pin!(costly.hold(only_slot, u64::MAX, MAX_WAIT));
        let mut cheap_wait = pin!(cheap.hold(only_slot, 0, MAX_WAIT));
        assert!(!is_ready(costly_wait.as_mut()));
        assert!(!is_ready(cheap_wait.as_mut()));
        drop(holder);
        assert!(!is_ready(costly_wait));
    }
    // The cheap request was granted the slot, and stopped waiting before it heard of that.
    assert_eq!(admission.in_use().of(Resource::LargeSlots), 1);
    assert_eq!(cheap.held(), only_slot);
    drop(costly);
    drop(cheap);
    assert_eq!(admission.in_use(), Claim::default());
}
