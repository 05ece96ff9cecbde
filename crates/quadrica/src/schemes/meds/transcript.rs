//! One hash of parts that threads finish in any order.

use std::collections::BTreeMap;
use std::sync::Mutex;

use shake::{Shake256, Update};

use super::params::MAX_THREADS;
use crate::base::threads::lock;

/// Whichever thread finds the hash idle feeds it every part that is due. The others leave theirs and
/// go on, since sleeping and waking cost as much as a part.
#[derive(Default)]
pub(super) struct Transcript {
    waiting: Mutex<BTreeMap<usize, Vec<u8>>>,
    /// The number of the part that is due, and the hash of those before it.
    hash: Mutex<(usize, Shake256)>,
    /// The memory of parts that are hashed. Using it again costs no page faults.
    spare: Mutex<Vec<Vec<u8>>>,
}

impl Transcript {
    /// Memory for a part.
    pub(super) fn buffer(&self) -> Vec<u8> {
        lock(&self.spare).pop().unwrap_or_default()
    }

    pub(super) fn add(&self, number: usize, part: Vec<u8>) {
        let backlog = {
            let mut waiting = lock(&self.waiting);
            waiting.insert(number, part);
            waiting.len()
        };
        // Where the hash cannot keep up, waiting for it saves memory.
        let hash =
            if backlog > MAX_THREADS { Some(lock(&self.hash)) } else { self.hash.try_lock().ok() };
        hash.into_iter().for_each(|mut hash| self.drain(&mut hash));
    }

    pub(super) fn finish(self) -> Shake256 {
        let mut hash = lock(&self.hash);
        self.drain(&mut hash);
        hash.1.clone()
    }

    fn drain(&self, (due, shake): &mut (usize, Shake256)) {
        let take = |number: usize| lock(&self.waiting).remove(&number);
        while let Some(part) = take(*due) {
            shake.update(&part);
            lock(&self.spare).push(part);
            *due += 1;
        }
    }
}
