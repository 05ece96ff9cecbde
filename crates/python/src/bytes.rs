//! Bytes-like objects and files, in forms that outlast the interpreter lock.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyMemoryView, PyString};

use crate::long::in_python;

/// Hashing this many bytes takes a tenth of a second.
const LONG_MESSAGE: usize = 32 << 20;

/// Any bytes-like object. All but `bytes` are copied, since another thread could change them.
pub(crate) struct Bytes(PyBackedBytes);

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self(bytes.to_owned().into()));
        }
        let py = object.py();
        let view = PyMemoryView::from(&object).map_err(|error| {
            // NumPy's word for an array that has no plain bytes, such as one of strings.
            match error.is_instance_of::<PyValueError>(py) {
                true => PyTypeError::new_err(error.value(py).to_string()),
                false => error,
            }
        })?;
        let format: String = view.getattr(intern!(py, "format"))?.extract()?;
        // ctypes describes a union as plain bytes, whatever it holds.
        let is_opaque = format == "B" && view.getattr(intern!(py, "itemsize"))?.ne(1)?;
        if is_opaque || has_pointers(&format) {
            let message =
                "this buffer may hold addresses and not the data there; encode it as bytes";
            return Err(PyTypeError::new_err(message));
        }
        Ok(Self(view.call_method0(intern!(py, "tobytes"))?.cast_into::<PyBytes>()?.into()))
    }
}

/// Whether a format of PEP 3118 or of ctypes has an object or any other pointer, at any depth.
fn has_pointers(format: &str) -> bool {
    // The name of a field stands between colons, and Z before a float makes it complex.
    let codes: String = format.split(':').step_by(2).collect();
    let codes =
        ["Ze", "Zf", "Zd", "Zg"].iter().fold(codes, |codes, complex| codes.replace(complex, ""));
    codes.contains(['O', 'P', '&', 'X', 'z', 'Z'])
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
            Err(_) if object.hasattr("read")? => {
                Ok(Self::File(File::new(object.to_owned().unbind())))
            }
            bytes => bytes.map(Self::Bytes),
        }
    }
}

impl Message {
    pub(crate) fn source(&self) -> quadrica::Message<'_> {
        match self {
            Self::Bytes(bytes) => bytes.into(),
            Self::File(file) => quadrica::Message::from_file(file),
        }
    }

    /// A file lets Ctrl-C in at each read.
    pub(crate) fn is_long(&self) -> bool {
        matches!(self, Self::Bytes(bytes) if is_long([bytes]))
    }
}

/// Whether hashing or parsing all these takes long.
pub(crate) fn is_long<'a>(inputs: impl IntoIterator<Item = &'a Bytes>) -> bool {
    inputs.into_iter().map(|bytes| bytes.len()).sum::<usize>() >= LONG_MESSAGE
}

/// A binary file object. Each call takes the interpreter lock again, and lets Ctrl-C in.
pub(crate) struct File(Arc<Py<PyAny>>);

impl File {
    pub(crate) fn new(object: Py<PyAny>) -> Self {
        Self(Arc::new(object))
    }

    fn call<T: Send + 'static>(
        &self,
        method: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T> + Send + 'static,
    ) -> io::Result<T> {
        let object = Arc::clone(&self.0);
        in_python(move |py| method(object.bind(py)))
    }
}

impl Read for &File {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len();
        let chunk = self.call(move |file| file.call_method1("read", (len,))?.extract::<Bytes>())?;
        buffer.write_all(&chunk).map(|()| chunk.len())
    }
}

impl Seek for &File {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let arguments: (i128, u8) = match position {
            SeekFrom::Start(offset) => (offset.into(), 0),
            SeekFrom::Current(offset) => (offset.into(), 1),
            SeekFrom::End(offset) => (offset.into(), 2),
        };
        self.call(move |file| {
            file.call_method1("seek", arguments)?;
            file.call_method0("tell")?.extract()
        })
    }
}

impl Write for &File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let copy = bytes.to_vec();
        let written =
            self.call(move |file| file.call_method1("write", (copy,))?.extract::<usize>())?;
        Ok(written.min(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
