//! Client requests to Valgrind's Memcheck, on x86-64.
//!
//! A request is five instructions that do nothing on a real CPU. They are in every build, so the
//! code that is checked for constant time is the code that users run. The crates that make such
//! requests need a C compiler, which a build of quadrica must not.

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
const MAKE_MEM_DEFINED: usize = 0x4d43_0002;
const GET_VBITS: usize = 0x4d43_0008;

/// The number of errors that Valgrind has reported so far, if it is running this program.
pub fn valgrind_errors() -> Option<usize> {
    (request(RUNNING_ON_VALGRIND, [0; 3]) != 0).then(|| request(COUNT_ERRORS, [0; 3]))
}

/// How many of `bytes` Valgrind takes to be secret, if it is running this program.
pub fn count_classified(bytes: &[u8]) -> Option<usize> {
    let mut undefined = vec![0_u8; bytes.len()];
    let [from, to] =
        [bytes.as_ptr().expose_provenance(), undefined.as_mut_ptr().expose_provenance()];
    (request(GET_VBITS, [from, to, bytes.len()]) == 1)
        .then(|| undefined.iter().filter(|&&bits| bits != 0).count())
}

/// The borrow is mutable so that the compiler reads the values again afterwards.
#[inline(always)]
pub(crate) fn mark<T>(values: &mut [T], defined: bool) {
    let code = if defined { MAKE_MEM_DEFINED } else { MAKE_MEM_UNDEFINED };
    request(code, [values.as_mut_ptr().expose_provenance(), size_of_val(values), 0]);
}

/// Valgrind's answer, or zero without it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn request(code: usize, [first, second, third]: [usize; 3]) -> usize {
    let arguments = [code, first, second, third, 0, 0];
    let mut answer = 0;
    // SAFETY: the rotations add up to two whole turns and the exchange is of a register with itself,
    // so only the flags change. Valgrind reads the six words, and writes only where they ask.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") answer, options(nostack),
        );
    }
    answer
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn request(_: usize, _: [usize; 3]) -> usize {
    0
}
