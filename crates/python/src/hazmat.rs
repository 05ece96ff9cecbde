//! What `quadrica.hazmat` calls, on bytes.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use quadrica::algebra::small::{SmallField, Vector};
use quadrica::hazmat::Part;
use quadrica::hazmat::odd_prime;
use quadrica::{KemSecretKey, exchange, hazmat};

use crate::bytes::{Bytes, Message};
use crate::error::{Result, value_error};
use crate::field::{Arithmetic, Field};
use crate::keys::{PublicKey, SecretKey};
use crate::long;
use crate::matrix::Dense;
use crate::polynomial::Polynomial;
use crate::scheme::Scheme;
use crate::system::System;

#[derive(FromPyObject)]
pub(crate) enum AnyKey<'py> {
    Public(Bound<'py, PublicKey>),
    Secret(Bound<'py, SecretKey>),
}

#[pyfunction]
pub(crate) fn key_system(py: Python<'_>, key: AnyKey<'_>) -> Result<System> {
    let key = match key {
        AnyKey::Public(key) => key.get().key.clone(),
        AnyKey::Secret(key) => key.get().key.clone(),
    };
    // A short key can stand for a system of hundreds of megabytes.
    long::run(py, true, || exchange::System::try_from(key)).map(System::from)
}

/// A part's name, its field and its native form.
type NamedPart = (String, Py<Field>, Py<PyAny>);

#[pyfunction]
pub(crate) fn trapdoor(py: Python<'_>, key: &SecretKey) -> Result<Vec<NamedPart>> {
    let key = key.key.clone();
    let parts = long::run(py, true, || hazmat::trapdoor(key))?;
    let small = |field| Field::object(py, Arithmetic::of_small(field)?);
    let convert = |(name, part)| -> Result<_> {
        let (field, native) = match part {
            Part::Matrix(matrix) => (small(matrix.field())?, Dense::from(matrix).into_py_any(py)),
            Part::PrimeMatrix(matrix) => {
                let field = Field::object(py, Arithmetic::Prime(matrix.field()))?;
                (field, Dense::from(matrix).into_py_any(py))
            }
            Part::Vector(vector) => (small(vector.field())?, vector.to_vec().into_py_any(py)),
            Part::System(system) => {
                let field = small(system.field())?;
                let system = long::run(py, true, move || exchange::System::try_from(&system))?;
                (field, System::from(system).into_py_any(py))
            }
            Part::Polynomial(f) => {
                let field = Field::object(py, Arithmetic::Binary(f.field().clone(), None))?;
                (field.clone_ref(py), Polynomial::over(field, f.into()).into_py_any(py))
            }
            _ => return Err(value_error(format!("Python has no form for the part {name}"))),
        };
        Ok((name, field, native?))
    };
    parts.into_iter().map(convert).collect()
}

#[pyfunction]
pub(crate) fn system_field(py: Python<'_>, scheme: &Scheme) -> Result<Py<Field>> {
    let scheme = scheme.signing()?;
    if let Ok(field) = odd_prime::field(scheme) {
        return Field::object(py, Arithmetic::Prime(field));
    }
    Field::object(py, Arithmetic::of_small(hazmat::field(scheme)?)?)
}

#[pyfunction]
pub(crate) fn cipher_systems(py: Python<'_>, scheme: &Scheme) -> Result<Vec<System>> {
    let cipher = scheme.cipher()?;
    let convert = |system| Ok(exchange::System::try_from(system)?.into());
    py.detach(|| hazmat::cipher_systems(cipher).iter().map(convert).collect())
}

#[pyfunction]
pub(crate) fn invert(py: Python<'_>, key: &SecretKey, target: Bytes) -> Result<Vec<u8>> {
    let key = quadrica::SecretKey::try_from(key.key.clone())?;
    if odd_prime::field(key.scheme()).is_ok() {
        let target = widen(&target);
        return Ok(narrow(py.detach(|| odd_prime::invert(&key, &target))?));
    }
    let target = Vector::new(hazmat::field(key.scheme())?, &target)?;
    let is_slow = key.scheme().signs_slowly();
    Ok(long::run(py, is_slow, move || hazmat::invert(&key, &target))?.to_vec())
}

#[pyfunction]
pub(crate) fn preimages(py: Python<'_>, key: &SecretKey, image: Bytes) -> Result<Vec<Vec<u8>>> {
    let key = KemSecretKey::try_from(key.key.clone())?;
    let image = Vector::new(SmallField::gf2(key.scheme().backend()), &image)?;
    let found = py.detach(|| hazmat::preimages_vartime(&key, &image))?;
    Ok(found.iter().map(|point| point.to_vec()).collect())
}

#[pyfunction]
pub(crate) fn target(py: Python<'_>, scheme: &Scheme, message: Message) -> Result<Vec<u8>> {
    let scheme = scheme.signing()?.clone();
    if odd_prime::field(&scheme).is_ok() {
        return Err(value_error(format!(
            "the targets of {scheme} depend on the public key; pass that"
        )));
    }
    Ok(long::run(py, message.is_long(), move || hazmat::target(&scheme, message.source()))?
        .to_vec())
}

#[pyfunction]
pub(crate) fn key_target(py: Python<'_>, key: &PublicKey, message: Message) -> Result<Vec<u8>> {
    let key = quadrica::PublicKey::try_from(key.key.clone())?;
    long::run(py, message.is_long(), move || {
        if odd_prime::field(key.scheme()).is_ok() {
            return odd_prime::target(&key, message.source()).map(narrow);
        }
        Ok(hazmat::target(key.scheme(), message.source())?.to_vec())
    })
}

#[pyfunction]
pub(crate) fn signature(scheme: &Scheme, preimage: Bytes) -> Result<Vec<u8>> {
    let scheme = scheme.signing()?;
    if odd_prime::field(scheme).is_ok() {
        return Ok(odd_prime::signature(scheme, &widen(&preimage))?);
    }
    Ok(hazmat::signature(scheme, &Vector::new(hazmat::field(scheme)?, &preimage)?)?)
}

fn widen(elements: &[u8]) -> Vec<u16> {
    elements.iter().map(|&element| element.into()).collect()
}

/// The primes of schemes are below 128.
fn narrow(elements: Vec<u16>) -> Vec<u8> {
    elements.into_iter().map(|element| element as u8).collect()
}
