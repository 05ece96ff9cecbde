//! What the header and the library must agree on. `tests/check.sh` tests the calls, from C.

use std::ffi::{CStr, c_int};

use crate::code::{Code, MESSAGES, guard};
use crate::{ALLOW_INSECURE, quadrica_error_message};

const HEADER: &str = include_str!("../include/quadrica.h");

#[test]
fn the_header_has_the_same_constants() {
    let declared: Vec<(String, c_int)> = HEADER
        .lines()
        .filter_map(|line| line.trim().strip_prefix("QUADRICA_")?.split_once(" = "))
        .map(|(name, value)| (name.replace('_', ""), value.trim_end_matches(',').parse().unwrap()))
        .collect();
    assert_eq!(
        declared,
        MESSAGES.map(|(code, _)| (format!("{code:?}").to_uppercase(), code as c_int))
    );
    assert!(HEADER.contains(&format!("#define QUADRICA_ALLOW_INSECURE {ALLOW_INSECURE}\n")));
}

#[test]
fn any_number_has_a_message() {
    // SAFETY: the function returns static C strings.
    let message = |code| unsafe { CStr::from_ptr(quadrica_error_message(code)) };
    assert_eq!(message(-1), c"the signature is not valid");
    assert_eq!(message(c_int::MIN), c"unknown error code");
}

#[test]
fn a_panic_becomes_a_code() {
    assert_eq!(guard(|| panic!("a bug")), Code::Internal as c_int);
}
