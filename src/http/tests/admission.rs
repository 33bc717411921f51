use std::pin::{Pin, pin};
use std::task::{Context, Waker};
use std::time::Duration;

use crate::http::admission::{Admission, Claim, Resource};
use crate::work::{Cost, MIB};

const PATIENCE: Duration = Duration::from_secs(600);

fn is_ready(future: Pin<&mut impl Future>) -> bool {
    future
        .poll(&mut Context::from_waker(Waker::noop()))
        .is_ready()
}

#[tokio::test]
async fn a_request_that_does_not_fit_holds_up_none_that_does() {
    let admission = Admission::new(&super::config(&["--memory-budget", "128MiB"]));
    let claim = |mib: usize| admission.claim(0, Cost::new(mib * MIB, 0)).unwrap();
    let [mut holder, mut big, mut modest] = [(); 3].map(|()| admission.lease());
    assert!(holder.try_hold(claim(30)));
    let mut big = pin!(big.hold(claim(100), 0, PATIENCE));
    assert!(!is_ready(big.as_mut()));
    assert!(is_ready(pin!(modest.hold(claim(10), 0, PATIENCE))));
    drop(holder);
    assert!(is_ready(big));
}

#[tokio::test]
async fn the_cheaper_of_two_waiters_goes_first_and_one_that_leaves_holds_nothing() {
    let admission = Admission::new(&super::config(&[]));
    let slot = admission.claim(0, Cost::new(0, 1 << 30)).unwrap();
    let [mut holder, mut costly, mut cheap] = [(); 3].map(|()| admission.lease());
    assert!(holder.try_hold(slot));
    {
        let (mut costly, mut cheap) = (
            pin!(costly.hold(slot, u64::MAX, PATIENCE)),
            pin!(cheap.hold(slot, 0, PATIENCE)),
        );
        assert!(!is_ready(costly.as_mut()) && !is_ready(cheap.as_mut()));
        drop(holder);
        assert!(!is_ready(costly));
    }
    // The cheap one was granted its slot, and left without hearing of it.
    assert_eq!(admission.in_use().of(Resource::LargeSlots), 1);
    assert!(cheap.held() == slot);
    drop((costly, cheap));
    assert!(admission.in_use() == Claim::default());
}
