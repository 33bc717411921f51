//! What a server with `--run-programs` has besides: the sandbox, and the queue of submissions.
//!
//! Submissions have slots of their own, so they never hold up a score. They get those in the order in
//! which they came. The cores are shared evenly among the submissions that are running.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Config;
use super::admission::server_busy;
use crate::error::Result;
use crate::i18n::{Message, message};
use crate::tester::{Confinement, InstalledLanguage, installed_languages};

pub struct Submissions {
    pub confinement: Confinement,
    pub languages: Vec<InstalledLanguage>,
    /// A permit for each submission that may be running.
    slots: Arc<Semaphore>,
    slot_count: usize,
    /// A permit for each submission that may be waiting.
    places: Semaphore,
    place_count: usize,
}

impl Submissions {
    /// Fails unless programs can run safely here.
    pub fn start(config: &Config) -> Result<Self, Message> {
        let confinement = Confinement::sandbox(&[]).map_err(|why| {
            message!(
                "--run-programs needs the sandbox, which does not work here: {why}",
                "--run-programs 옵션에는 샌드박스가 필요한데, 여기서는 동작하지 않습니다: {why}",
                why = why
            )
        })?;
        let slot_count = config.submission_slots();
        let place_count = config.submission_queue.into();
        Ok(Self {
            languages: installed_languages(),
            confinement,
            slots: Arc::new(Semaphore::new(slot_count)),
            slot_count,
            places: Semaphore::new(place_count),
            place_count,
        })
    }

    /// Waits for a slot. If the queue is full, it fails at once.
    pub async fn wait_for_slot(&self) -> Result<OwnedSemaphorePermit> {
        if let Ok(slot) = self.slots.clone().try_acquire_owned() {
            return Ok(slot);
        }
        let _place = self.places.try_acquire().map_err(|_| server_busy())?;
        self.slots
            .clone()
            .acquire_owned()
            .await
            .map_err(|_| server_busy())
    }

    /// Waits until no submission is running, and so all their files are removed.
    pub async fn wait_until_idle(&self) {
        let _ = self.slots.acquire_many(self.slot_count as u32).await;
    }

    pub fn running(&self) -> usize {
        self.slot_count - self.slots.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.place_count - self.places.available_permits()
    }
}
