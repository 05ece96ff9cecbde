//! Many operations with one key, cut into tasks for threads.

use alloc::vec::Vec;

use crate::base::Result;
use crate::base::threads::Threads;
use crate::family::Context;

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
