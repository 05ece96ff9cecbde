//! Work that may take longer than a user will wait for Ctrl-C.
//!
//! Python handles a signal only between calls. So long work runs on a thread of its own, while the
//! caller's thread watches for signals and does whatever needs the interpreter.

use std::any::Any;
use std::cell::OnceCell;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use quadrica::algebra::interrupt::Interrupt;

use crate::error::{Raise, Result};

/// How long a signal may go unseen.
const PATIENCE: Duration = Duration::from_millis(50);

/// What the worker wants the caller's thread to do, or `None` once it has finished.
type Request = Option<Box<dyn FnOnce(Python<'_>) + Send>>;

/// What any work returns.
type Outcome = Box<dyn Any + Send>;

thread_local! {
    /// Set on a worker.
    static CALLER: OnceCell<Sender<Request>> = const { OnceCell::new() };
}

/// Runs `work` detached from the interpreter. If it `is_long`, a signal's exception ends the call at
/// once, and the work at its next checkpoint or else its end.
pub(crate) fn run<T: Send + 'static, E: Send + 'static>(
    py: Python<'_>,
    is_long: bool,
    work: impl FnOnce() -> std::result::Result<T, E> + Send + 'static,
) -> Result<T>
where
    Raise: From<E>,
{
    if !is_long {
        return Ok(py.detach(work)?);
    }
    let result = on_a_worker(py, Box::new(move || Box::new(work())))?;
    Ok((*result.downcast::<std::result::Result<T, E>>().expect("it is what the work returned"))?)
}

/// The types are erased, so that the code for threads is compiled once.
fn on_a_worker(py: Python<'_>, work: Box<dyn FnOnce() -> Outcome + Send>) -> PyResult<Outcome> {
    let (sender, mut requests) = mpsc::channel::<Request>();
    let interrupt = Interrupt::default();
    let own_interrupt = interrupt.clone();
    let worker = thread::Builder::new().spawn(move || {
        CALLER.with(|caller| _ = caller.set(sender.clone()));
        let result = own_interrupt.run(work);
        let _ = sender.send(None);
        result
    });
    let worker = worker.map_err(PyErr::from)?;
    loop {
        let waiting = &mut requests;
        match py.detach(move || waiting.recv_timeout(PATIENCE)) {
            Ok(Some(request)) => request(py),
            Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        py.check_signals().inspect_err(|_| interrupt.raise())?;
    }
    let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
    Ok(result.expect("nothing has raised the interrupt"))
}

/// Runs `call` with the interpreter, on the thread that called into this module.
pub(crate) fn in_python<T: Send + 'static>(
    call: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
) -> io::Result<T> {
    let Some(caller) = CALLER.with(|caller| caller.get().cloned()) else {
        return Python::attach(|py| py.check_signals().and_then(|()| call(py)))
            .map_err(io::Error::other);
    };
    let (sender, answer) = mpsc::channel();
    // If the caller has left, the request is dropped, and no answer comes.
    let _ = caller.send(Some(Box::new(move |py| _ = sender.send(call(py)))));
    answer.recv().map_err(io::Error::other)?.map_err(io::Error::other)
}
