//! `quadrica roots`

use crate::Folder;

const AES: &str = "roots --modulus 8,4,3,1,0";

/// (X + 0x57)(X + 0x83), from the sum and the product in section 4 of FIPS 197.
const QUADRATIC: &str = "2 0x1\n1 0xd4\n0 0xc1\n";
const ROOTS: &str = "0x57\n0x83\n";

#[test]
fn roots_come_from_a_file_or_standard_input() {
    let folder = Folder::empty();
    folder.write("f", QUADRATIC);
    assert_eq!(folder.succeeds(&format!("{AES} f")), ROOTS);
    for arguments in [AES, "roots --modulus 8 -", "roots --modulus 0,1,3,4,8"] {
        folder.command(arguments).write_stdin(QUADRATIC).assert().success().stdout(ROOTS);
    }
}

#[test]
fn no_roots_is_a_success() {
    let folder = Folder::empty();
    // X² + X + 1 has its roots in GF(4), which no field of odd degree contains.
    for text in ["0 0x5", "2 0x1\n1 0x1\n0 0x1"] {
        folder.command("roots --modulus 163").write_stdin(text).assert().success().stdout("");
    }
}

#[test]
fn untidy_files_mean_the_same() {
    let folder = Folder::empty();
    for text in [
        "\u{feff}2 0x1\r\n\r\n1 0xD4\r\n0 0XC1",
        "# a comment\n0\t0x00c1 # another\n  1   0xd4  \n2 0x1\n",
        "# old line ends\r2 0x1\r1 0xd4\r0 0xc1\r",
        "9 0x7\n2 0x1\n1 0x57\n0 0xc1\n1 0x83\n9 0x7\n700 0x0\n",
    ] {
        folder.command(AES).write_stdin(text).assert().success().stdout(ROOTS);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let folder = Folder::empty();
    for (text, cause) in [
        ("", "has no terms"),
        ("3 0x1\n3 0x1\n", "zero polynomial"),
        ("1 0x1\n\n0 0x100\n", "line 3: the value does not fit GF(2^8)"),
        ("1048577 0x1\n", "line 1: the degree of a polynomial must be at most 1048576"),
        ("0 0x1\n99999999999999999999999 0x1\n", "line 2: the degree"),
        ("1 0x1\n0 17\n", "line 2: expected EXPONENT 0xCOEFFICIENT"),
        ("-1 0x1\n", "line 1: expected"),
        ("1 0x\n", "line 1: expected"),
        ("1 0x1 0 0x1\n", "line 1: expected"),
        ("1\0 \u{0}0\0x\u{0}1\0", "line 1: binary data"),
        (&"1".repeat(70_000), "line 1: longer than"),
    ] {
        folder.write("f", text);
        folder.fails(&format!("{AES} f"), 2, cause);
    }
    folder.fails(&format!("{AES} missing"), 2, "cannot open");
}

#[test]
fn a_bad_modulus_is_refused_before_the_file_is_opened() {
    for (modulus, cause) in [
        ("174,12,0", "reducible"),
        ("174,13", "reducible"),
        ("577,1,0", "from 1 to 576"),
        ("0", "from 1 to 576"),
        ("7,1,1,0", "twice"),
        ("x^7+y+1", "list of exponents"),
    ] {
        Folder::empty().fails(&format!("roots --modulus {modulus} missing"), 2, cause);
    }
}
