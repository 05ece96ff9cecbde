//! Bytes-like objects and files, in forms that outlast the interpreter lock.

use std::io::{self, Read, Write};
use std::ops::Deref;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyMemoryView, PyString};

/// Any bytes-like object. All but `bytes` are copied, since another thread could change them.
pub(crate) struct Bytes(PyBackedBytes);

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self(bytes.to_owned().into()));
        }
        let copy = PyMemoryView::from(&object)?.call_method0(intern!(object.py(), "tobytes"))?;
        Ok(Self(copy.cast_into::<PyBytes>()?.into()))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// The contents of a file, as `str` or as bytes.
pub(crate) struct Text(pub(crate) Bytes);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.cast::<PyString>() {
            Ok(text) => Ok(Self(Bytes(text.encode_utf8()?.into()))),
            Err(_) => object.extract().map(Self),
        }
    }
}

/// What is signed: a bytes-like object, or the rest of a binary file.
pub(crate) enum Message {
    Bytes(Bytes),
    File(File),
}

impl FromPyObject<'_, '_> for Message {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract() {
            Err(_) if object.hasattr("read")? => Ok(Self::File(File(object.to_owned().unbind()))),
            bytes => bytes.map(Self::Bytes),
        }
    }
}

impl Message {
    pub(crate) fn source(&self) -> quadrica::Message<'_> {
        match self {
            Self::Bytes(bytes) => bytes.into(),
            Self::File(file) => quadrica::Message::from_reader(file),
        }
    }
}

/// A binary file object. Each call takes the interpreter lock again, and lets Ctrl-C in.
pub(crate) struct File(pub(crate) Py<PyAny>);

impl Read for &File {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let chunk = Python::attach(|py| {
            py.check_signals()?;
            self.0.bind(py).call_method1(intern!(py, "read"), (buffer.len(),))?.extract::<Bytes>()
        });
        let chunk = chunk.map_err(io::Error::other)?;
        buffer.write_all(&chunk).map(|()| chunk.len())
    }
}

impl Write for &File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = Python::attach(|py| {
            py.check_signals()?;
            self.0.bind(py).call_method1(intern!(py, "write"), (bytes,))?.extract::<usize>()
        });
        Ok(written.map_err(io::Error::other)?.min(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
