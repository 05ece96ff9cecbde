//! The one rule for outputs: nothing of value is replaced, and all are written or none.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::{Folder, KEYGEN};

const RANDOM: &str = "system random --field 31 --variables 3 --equations 6";

#[test]
fn a_signature_replaces_only_a_signature_or_an_empty_file() {
    let folder = Folder::with_keys();
    folder.write("one.pdf", b"%PDF-1.7\n\xe2\xe3\xcf\xd3".repeat(9));
    folder.write("two.pdf", "%PDF-1.7");
    folder.script_fails(r#""$0" sign --key a.key --out *.pdf"#, "\"one.pdf\" already exists");
    // It has the 36 bytes of a signature.
    folder.write("note", "Remember the milk, and call Alice.\r\n");
    folder.fails("sign --key a.key --out note letter", 2, "--force");
    folder.succeeds("sign --key a.key --out note --force letter");
    folder.succeeds("sign --key a.key --out note two.pdf");
    folder.write("empty", "");
    folder.succeeds("sign --key a.key --out empty letter");
    folder.succeeds("verify --pub a.pub --sig empty letter");
}

#[test]
fn a_signature_replaces_no_text_in_an_older_encoding() {
    let folder = Folder::with_keys();
    // Each has the 36 bytes of a signature.
    let in_latin_1 = b"Caf\xe9 cr\xe8me, two croissants, 9 euros.\n".to_vec();
    let in_utf_16 = "\u{feff}Meet me at noon\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    for text in [in_latin_1[..36].to_vec(), in_utf_16.collect()] {
        assert_eq!(text.len(), 36);
        folder.write("note", text);
        folder.fails("sign --key a.key --out note letter", 2, "--force");
    }
}

#[test]
fn a_descriptor_for_reading_is_no_output() {
    let script = r#""$0" sign --key a.key --out /dev/stdin letter < a.pub"#;
    Folder::with_keys().script_fails(script, "not open for writing");
}

#[test]
fn a_link_is_judged_by_the_file_that_would_change() {
    let folder = Folder::with_keys();
    folder.succeeds(&format!("{KEYGEN} --raw --out bare"));
    symlink("bare.key", folder.path("letter.sig")).unwrap();
    folder.fails("sign --key a.key letter", 2, "--force");
    folder.write("bare.key", [0x80; 36]);
    folder.fails("sign --key a.key letter", 2, "--force");
}

#[test]
fn a_descriptor_is_appended_to() {
    let folder = Folder::with_keys();
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for redirection in ["- >>", "/dev/stdout >>", "link >>", "/proc/self/fd/1 >>", "/dev/fd/3 3>>"]
    {
        folder.write("log", "before\n");
        folder.shell(&format!(r#""$0" sign --key a.key letter --out {redirection} log"#)).success();
        let log = folder.read("log");
        folder.write("letter.sig", log.strip_prefix(b"before\n").expect(redirection));
        folder.succeeds("verify --pub a.pub letter");
    }
    folder
        .shell(r#"{ echo a; "$0" sign --key a.key --out /dev/stdout letter; echo b; } > log"#)
        .success();
    assert_eq!(folder.read("log").len(), 2 + 36 + 2);
}

#[test]
fn standard_output_is_no_way_into_an_input() {
    let folder = Folder::with_keys();
    folder.write("s", folder.succeeds(RANDOM));
    for script in [
        r#""$0" sign --key a.key --out - letter >> a.key"#,
        r#""$0" system export s --format sage >> s"#,
        r#""$0" inspect a.key >> a.key"#,
        r#""$0" verify --pub a.pub letter >> letter"#,
    ] {
        folder.script_fails(script, "also an input");
    }
}

#[test]
fn a_solution_is_a_secret_and_replaces_nothing() {
    let folder = Folder::empty();
    folder.write("b.pdf", "%PDF-1.7");
    folder.fails(&format!("{RANDOM} --solution b.pdf"), 2, "--force");
    folder.succeeds(&format!("{RANDOM} --solution b.pdf --force"));
    assert_eq!(fs::metadata(folder.path("b.pdf")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_result_with_nowhere_to_go_is_a_failure() {
    let folder = Folder::with_keys();
    folder.succeeds("keygen pmi-plus-84 --out k");
    folder.succeeds("encapsulate --pub k.pub --out capsule");
    folder.write("x", "");
    for (arguments, cause) in [
        (&*format!("{RANDOM} --solution x > x"), "written twice"),
        (&format!("{RANDOM} --solution /dev/stdout"), "written twice"),
        (&format!("{RANDOM} --solution new > /dev/full"), "No space left"),
        (&format!("{RANDOM} --solution new >&-"), "standard output is closed"),
        ("encapsulate --pub k.pub --out x > x", "written twice"),
        ("encapsulate --pub k.pub --out new >&-", "standard output is closed"),
        ("encapsulate --pub k.pub --out new > /dev/full", "No space left"),
        ("decapsulate --key k.key capsule >&-", "standard output is closed"),
        ("sign --key a.key --out - letter >&-", "standard output is closed"),
        ("list >&-", "standard output is closed"),
    ] {
        folder.script_fails(&format!(r#""$0" {arguments}"#), cause);
    }
    folder.shell(r#""$0" encapsulate --pub k.pub --out new > /dev/null"#).success();
    folder
        .shell(r#""$0" sign --key a.key letter >&- && "$0" verify --pub a.pub letter >&-"#)
        .success();
}

#[test]
fn several_signatures_are_all_written_or_none() {
    let folder = Folder::with_keys();
    let long = "n".repeat(253);
    folder.write(&long, "");
    folder.fails(&format!("sign --key a.key letter {long}"), 2, "File name too long");
    // It opens, and fails only when it is read.
    symlink("/proc/self/mem", folder.path("unreadable")).unwrap();
    folder.fails("sign --key a.key letter unreadable", 2, "cannot read");
}

/// The last input is a pipe, whose writer takes the place of a signature after it was checked.
#[test]
fn a_late_failure_puts_the_earlier_files_back() {
    let folder = Folder::with_keys();
    folder.succeeds("sign --key a.key letter");
    let old = folder.read("letter.sig");
    folder.write("note", "");
    let script = r#"mkfifo pipe; { echo rival > pipe.sig; } > pipe & "$0" sign --key a.key letter note pipe"#;
    folder.shell(script).code(2);
    fs::remove_file(folder.path("pipe")).unwrap();
    assert_eq!(folder.read("letter.sig"), old);
    assert_eq!(folder.read_text("pipe.sig"), "rival\n");
    assert_eq!(folder.snapshot().len(), 6, "a new file is left");
}

#[test]
fn more_files_are_signed_than_can_be_open() {
    let folder = Folder::empty();
    folder.succeeds("keygen uov-ip --out a");
    let script = r#"mkdir d; touch d/{1..100}; ulimit -n 40
        "$0" sign --key a.key d/* && "$0" sign --key a.key d/* && "$0" verify --pub a.pub d/* | wc -l"#;
    folder.shell(script).success().stdout("100\n");
    assert_eq!(fs::read_dir(folder.path("d")).unwrap().count(), 200);
}
