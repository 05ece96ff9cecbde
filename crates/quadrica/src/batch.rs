//! Many operations with one key, cut into tasks for threads.

use crate::Result;
use crate::algorithm::Context;
use crate::threads::Threads;

/// A message and its signature.
pub(crate) type Signed<'a> = (&'a [u8], &'a [u8]);

/// How many operations take about a millisecond, and so repay the start of a thread.
#[derive(Clone, Copy)]
pub(crate) struct Grain {
    pub(crate) signatures: usize,
    pub(crate) verifications: usize,
}

impl Grain {
    /// For operations of microseconds.
    pub(crate) const FINE: Self = Self { signatures: 32, verifications: 128 };

    /// For operations of milliseconds.
    pub(crate) const COARSE: Self = Self { signatures: 1, verifications: 1 };
}

/// The results of `work` on consecutive runs of `items`, in order. A run has at least `grain`
/// items, unless it is the only one.
pub(crate) fn spread<T: Sync, R: Send>(
    items: &[T],
    grain: usize,
    context: &Context,
    work: impl Fn(&[T], &Context) -> Result<Vec<R>> + Sync,
) -> Result<Vec<R>> {
    let count = items.len() / grain;
    if count <= 1 {
        return work(items, context);
    }
    let inner = Context { threads: Threads::ONE, ..context.clone() };
    let mut results: Vec<Vec<R>> = (0..count).map(|_| Vec::new()).collect();
    let runs = items.chunks(items.len().div_ceil(count));
    context.threads.for_each(runs.zip(&mut results).collect(), usize::MAX, || {
        |(run, results): (&[T], &mut Vec<R>)| work(run, &inner).map(|done| *results = done)
    })?;
    Ok(results.into_iter().flatten().collect())
}
