//! Input past a limit is refused soon, and in little memory.

use crate::{Folder, stderr};

/// 256 MiB of address space. Two seconds of CPU time leave room for a slow machine and a debug build.
const QUADRICA: &str = r#"ulimit -v 262144 -t 2; exec "$0""#;

/// `source` writes standard input.
#[track_caller]
fn assert_refused(folder: &Folder, source: &str, arguments: &str, code: i32, cause: &str) {
    let message = stderr(&folder.shell(&format!("{source} | ({QUADRICA} {arguments})")).code(code));
    assert!(message.contains(cause), "`{arguments}` said {message:?}, and not {cause:?}");
}

#[test]
fn endless_devices_are_refused() {
    let folder = Folder::with_keys();
    folder.succeeds("keygen pmi-plus-84 --out b");
    for device in ["/dev/zero", "/dev/urandom"] {
        for (arguments, code, cause) in [
            ("sign --key FILE letter", 2, "not a key file"),
            ("verify --pub FILE letter", 2, "not a key file"),
            ("sign --scheme redgemss128 --key FILE letter", 2, "wrong length"),
            ("verify --pub a.pub --sig FILE letter", 1, "longer"),
            ("decapsulate --key b.key FILE", 2, "longer"),
            ("kat redgemss128 --check FILE", 2, "line "),
            ("roots --modulus 576 FILE", 2, "line "),
        ] {
            assert_refused(&folder, "true", &arguments.replace("FILE", device), code, cause);
        }
    }
}

#[test]
fn endless_text_is_refused() {
    let folder = Folder::empty();
    let one_line = r"tr '\0' 1 < /dev/zero";
    assert_refused(&folder, "yes", "inspect -", 2, "the limit is 128 MiB");
    assert_refused(&folder, "yes", "inspect --scheme dualmodems256 -", 2, "the limit is 128 MiB");
    assert_refused(&folder, one_line, "kat dualmodems256 --check -", 2, "line 1: too long");
    assert_refused(&folder, one_line, "roots --modulus 576", 2, "line 1: longer than");
}

#[test]
fn a_long_line_is_held_only_once() {
    let line = r"head -c 100000000 /dev/zero | tr '\0' '\377'";
    let arguments = "kat dualmodems256 --check -";
    assert_refused(&Folder::empty(), line, arguments, 2, "not a response file");
}

#[test]
fn a_message_that_must_be_held_has_a_limit() {
    let folder = Folder::empty();
    folder.succeeds("keygen dualmodems-toy --allow-insecure --out a");
    folder.write("zeros.sig", [0; 5072]);
    for arguments in
        ["sign --key a.key --out sig -", "verify --pub a.pub --sig zeros.sig /dev/zero"]
    {
        assert_refused(&folder, "yes", arguments, 2, "at most 100 MiB");
    }
}
