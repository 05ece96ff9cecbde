//! Signatures for JavaScript, which fills and reads numbered byte strings in the module's memory.
//! `quadrica.mjs` is the other side.

use std::cell::RefCell;
use std::convert::Infallible;
use std::error::Error;
use std::num::NonZeroUsize;

use quadrica::rand_core::{TryCryptoRng, TryRng, utils};
use quadrica::zeroize::Zeroizing;
use quadrica::{Backend, PreparedPublicKey, PublicKey, Scheme, nist};

/// The set's name, the back end's, and then the arguments or the results. [`verify_with`] takes only
/// its arguments.
type Strings = [Zeroizing<Vec<u8>>; 5];

thread_local! {
    static STRINGS: RefCell<Strings> = RefCell::default();
    /// The public keys that JavaScript has loaded, which it knows by their places.
    static KEYS: RefCell<Vec<PreparedPublicKey>> = RefCell::default();
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn random(bytes: *mut u8, len: usize);
}

/// `crypto.getRandomValues`.
struct Host;

impl TryRng for Host {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        // SAFETY: the host writes only these bytes.
        unsafe { random(bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }
}

impl TryCryptoRng for Host {}

/// Makes string `index` this many zeros, and wipes what it held.
#[unsafe(no_mangle)]
extern "C" fn reset(index: usize, len: usize) {
    STRINGS.with_borrow_mut(|strings| strings[index] = vec![0; len].into());
}

#[unsafe(no_mangle)]
extern "C" fn address(index: usize) -> *mut u8 {
    STRINGS.with_borrow_mut(|strings| strings[index].as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn length(index: usize) -> usize {
    STRINGS.with_borrow(|strings| strings[index].len())
}

/// Replaces the arguments by the results and gives their number, or by a message and gives −1.
fn call<const N: usize>(
    operation: impl FnOnce(Scheme, [&[u8]; 3]) -> quadrica::Result<[Vec<u8>; N]>,
) -> isize {
    STRINGS.with_borrow_mut(|[name, backend, strings @ ..]| {
        let run = || -> Result<_, Box<dyn Error>> {
            let scheme = Scheme::by_name(str::from_utf8(name)?)?.with_threads(NonZeroUsize::MIN);
            let scheme = scheme.with_backend(Backend::by_name(str::from_utf8(backend)?)?);
            Ok(operation(scheme, strings.each_ref().map(|string| &string[..]))?)
        };
        let (results, count) = match run() {
            Ok(results) => (results.into(), N as isize),
            Err(error) => (vec![error.to_string().into_bytes()], -1),
        };
        let mut results = results.into_iter();
        strings.fill_with(|| results.next().unwrap_or_default().into());
        count
    })
}

#[unsafe(no_mangle)]
extern "C" fn generate() -> isize {
    call(|scheme, _| {
        let (secret_key, public_key) = scheme.generate_with_rng(&mut Host)?;
        Ok([secret_key.as_bytes().to_vec(), public_key.as_bytes().to_vec()])
    })
}

#[unsafe(no_mangle)]
extern "C" fn sign() -> isize {
    call(|scheme, [key, message, _]| Ok([scheme.sign_with_rng(key, message, &mut Host)?]))
}

#[unsafe(no_mangle)]
extern "C" fn verify() -> isize {
    call(|scheme, [key, message, signature]| scheme.verify(key, message, signature).map(|()| []))
}

/// Keeps a public key, so that a verification neither copies nor expands it.
#[unsafe(no_mangle)]
extern "C" fn load_key() -> isize {
    call(|scheme, [key, _, _]| {
        let key = PublicKey::from_bytes(&scheme, key)?.prepare()?;
        KEYS.with_borrow_mut(|keys| keys.push(key));
        Ok([])
    })
}

#[unsafe(no_mangle)]
extern "C" fn verify_with(key: usize) -> bool {
    STRINGS.with_borrow(|[message, signature, ..]| {
        KEYS.with_borrow(|keys| keys[key].verify(&message[..], signature).is_ok())
    })
}

/// The keys and the signed message of NIST's first record.
#[unsafe(no_mangle)]
extern "C" fn known_answer() -> isize {
    call(|scheme, _| {
        let first =
            nist::records(&scheme, &nist::STANDARD_ENTROPY).next().expect("they never end")?;
        Ok([first.public_key, first.secret_key, first.signed_message])
    })
}
