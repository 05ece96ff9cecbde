//! Stream ciphers.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::bytes::Bytes;
use crate::error::{Raise, Result};

/// The bytes after which Ctrl-C is let in.
const BETWEEN_SIGNALS: usize = 16 << 10;

/// The keystream of one key and IV. It has a position, so one thread uses it at a time.
#[pyclass(module = "quadrica")]
pub(crate) struct Keystream(quadrica::Keystream);

impl From<quadrica::Keystream> for Keystream {
    fn from(stream: quadrica::Keystream) -> Self {
        Self(stream)
    }
}

#[pymethods]
impl Keystream {
    /// The next `size` bytes.
    fn read<'py>(&mut self, py: Python<'py>, size: usize) -> Result<Bound<'py, PyBytes>> {
        self.add_to(py, size, &[])
    }

    /// `data` plus the next bytes, which encrypts or decrypts it.
    fn apply<'py>(&mut self, py: Python<'py>, data: Bytes) -> Result<Bound<'py, PyBytes>> {
        self.add_to(py, data.len(), &data)
    }
}

impl Keystream {
    /// `start` is padded with zeros. Python allocates, so that an absurd size is a `MemoryError`.
    fn add_to<'py>(
        &mut self,
        py: Python<'py>,
        len: usize,
        start: &[u8],
    ) -> Result<Bound<'py, PyBytes>> {
        self.0.check_len(len as u64)?;
        Ok(PyBytes::new_with(py, len, |bytes| {
            bytes[..start.len()].copy_from_slice(start);
            bytes.chunks_mut(BETWEEN_SIGNALS).try_for_each(|chunk| {
                py.check_signals()?;
                Ok(py.detach(|| self.0.apply(chunk)).map_err(Raise::from)?)
            })
        })?)
    }
}
