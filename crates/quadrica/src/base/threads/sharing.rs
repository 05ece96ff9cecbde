//! What the tasks of one operation can share, whichever threads run them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem;

use shake::Update;

use super::system::Lock;
use crate::base::Result;

/// A value that is completed by the first task to need it, while any others wait.
pub(crate) struct FirstCome<'a, T: ?Sized>(Lock<Stage<'a, T>>);

enum Stage<'a, T: ?Sized> {
    Open(&'a mut T),
    Complete(&'a T),
    Failed,
}

impl<'a, T: ?Sized> FirstCome<'a, T> {
    pub(crate) fn new(value: &'a mut T) -> Self {
        Self(Lock::new(Stage::Open(value)))
    }

    /// The complete value. Only the task that fails to complete it gets the error; others get `None`.
    pub(crate) fn get(&self, complete: impl FnOnce(&mut T) -> Result<()>) -> Result<Option<&'a T>> {
        let mut stage = self.0.lock();
        let value = match mem::replace(&mut *stage, Stage::Failed) {
            Stage::Open(value) => complete(value).map(|()| &*value)?,
            Stage::Complete(value) => value,
            Stage::Failed => return Ok(None),
        };
        *stage = Stage::Complete(value);
        Ok(Some(value))
    }
}

/// One hash of numbered parts that tasks finish in any order.
///
/// Whichever thread finds the hash idle feeds it every part that is due. The others leave theirs and
/// go on, since sleeping and waking cost as much as a part.
pub(crate) struct InOrder<H> {
    waiting: Lock<BTreeMap<usize, Vec<u8>>>,
    /// The number of the part that is due, and the hash of those before it.
    hash: Lock<(usize, H)>,
    /// The memory of parts that are hashed. Using it again costs no page faults.
    spare: Lock<Vec<Vec<u8>>>,
}

impl<H: Update + Clone> InOrder<H> {
    /// Past this many parts the hash cannot keep up, and waiting for it saves memory.
    const MOST_WAITING: usize = 8;

    pub(crate) fn new(hash: H) -> Self {
        let waiting = Lock::new(BTreeMap::new());
        Self { waiting, hash: Lock::new((0, hash)), spare: Lock::new(Vec::new()) }
    }

    /// Takes `part`, and leaves memory for the next one in its place.
    pub(crate) fn add(&self, number: usize, part: &mut Vec<u8>) {
        let mut waiting = self.waiting.lock();
        waiting.insert(number, mem::take(part));
        let must_wait = waiting.len() > Self::MOST_WAITING;
        drop(waiting);
        if let Some(mut hash) =
            if must_wait { Some(self.hash.lock()) } else { self.hash.try_lock() }
        {
            self.drain(&mut hash);
        }
        *part = self.spare.lock().pop().unwrap_or_default();
    }

    pub(crate) fn finish(self) -> H {
        let mut hash = self.hash.lock();
        self.drain(&mut hash);
        hash.1.clone()
    }

    fn drain(&self, (due, hash): &mut (usize, H)) {
        let take = |number: usize| self.waiting.lock().remove(&number);
        while let Some(part) = take(*due) {
            hash.update(&part);
            self.spare.lock().push(part);
            *due += 1;
        }
    }
}
