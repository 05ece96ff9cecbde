//! Bad files as input, and what output never harms.

use std::fs;

use crate::{Folder, KEYGEN, stderr};

#[test]
fn a_bad_key_file_is_named_with_its_cause() {
    let folder = Folder::with_keys();
    let text = folder.read_text("a.key");
    folder.write("cut.key", &text[..60]);
    folder.write("damaged.key", text.replacen("cmVk", "cmVl", 1));
    folder.fails("sign --key cut.key letter", 2, "\"cut.key\": the key file is cut short");
    folder.fails("sign --key damaged.key letter", 2, "\"damaged.key\": the key file is damaged");
    folder.fails("sign --key a.pub letter", 2, "\"a.pub\": the file holds a public key");
    folder.fails("verify --pub a.key letter", 2, "\"a.key\": the file holds a secret key");
    folder.fails("pubkey --key cut.key --out b.pub", 2, "cut short");
}

#[test]
fn a_missing_file_is_named() {
    let folder = Folder::with_keys();
    folder.fails("sign --key b.key letter", 2, "cannot open \"b.key\"");
    folder.fails("sign --key a.key note", 2, "cannot open \"note\"");
    folder.fails("verify --pub a.pub letter", 2, "cannot open \"letter.sig\"");
    folder.fails("sign --key a.key \u{1b}[2J", 2, r#"cannot open "\u{1b}[2J""#);
}

/// As when `*` matches one file too many, or one whose name starts with a dash.
#[test]
fn a_stray_argument_is_escaped() {
    let folder = Folder::empty();
    for arguments in ["inspect a \u{1b}]0;title\u{7}", "inspect --\u{1b}]0;title\u{7}"] {
        let run = folder.command(arguments).env("CLICOLOR_FORCE", "1").assert().code(2);
        let message = stderr(&run);
        assert!(message.contains(r"\u{1b}]0;title\u{7}"), "{message:?}");
        assert!(!message.contains("\u{1b}]"), "{message:?}");
    }
}

#[test]
fn a_key_file_saved_on_windows_opens() {
    let folder = Folder::with_keys();
    folder.write(
        "b.key",
        format!("\u{feff}My key\n\n{}\n", folder.read_text("a.key")).replace('\n', "\r\n"),
    );
    assert_eq!(folder.succeeds("inspect b.key"), folder.succeeds("inspect a.key"));
}

#[test]
fn a_key_is_replaced_only_by_force() {
    let folder = Folder::with_keys();
    let old = folder.read("a.key");
    folder.write("backup", &old);
    folder.fails(&format!("{KEYGEN} --out a"), 2, "--force");
    folder.fails("pubkey --key a.key --out a.pub", 2, "--force");
    folder.fails("sign --key a.key --out a.pub letter", 2, "--force");
    folder.fails("sign --key a.key --out backup letter", 2, "--force");

    folder.succeeds(&format!("{KEYGEN} --out a --force"));
    assert_ne!(folder.read("a.key"), old);
    assert!(folder.succeeds("pubkey --key a.key --out -") == folder.read_text("a.pub"));
    assert_eq!(folder.snapshot().len(), 4, "a temporary file is left");
}

#[test]
fn keygen_writes_both_files_or_neither() {
    let folder = Folder::empty();
    folder.write("a.pub", "old");
    folder.fails(&format!("{KEYGEN} --out a"), 2, "\"a.pub\" already exists");
    fs::create_dir(folder.path("a.key")).unwrap();
    folder.fails(&format!("{KEYGEN} --out a --force"), 2, "not a regular file");
}

#[test]
fn an_old_signature_is_replaced() {
    let folder = Folder::with_keys();
    folder.succeeds("sign --key a.key letter");
    folder.write("letter", "Dear Rob");
    folder.succeeds("sign --key a.key letter");
    assert!(folder.succeeds("verify --pub a.pub letter").starts_with("valid"));
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::with_keys();
    fs::hard_link(folder.path("letter"), folder.path("alias")).unwrap();
    folder.fails("sign --key a.key --force --out ./letter letter", 2, "also an input");
    folder.fails("sign --key a.key --force --out alias letter", 2, "also an input");
    folder.fails("sign --key a.key --force --out a.key letter", 2, "also an input");
    folder.fails("pubkey --key a.key --force --out a.key", 2, "also an input");
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use crate::{Folder, KEYGEN};

    #[test]
    fn only_its_owner_can_read_a_secret_key() {
        let folder = Folder::with_keys();
        let mode = || fs::metadata(folder.path("a.key")).unwrap().permissions().mode() & 0o777;
        assert_eq!(mode(), 0o600);
        fs::set_permissions(folder.path("a.key"), fs::Permissions::from_mode(0o644)).unwrap();
        folder.succeeds(&format!("{KEYGEN} --out a --force"));
        assert_eq!(mode(), 0o600);
    }

    #[test]
    fn a_folder_is_no_input() {
        Folder::with_keys().fails("sign --key a.key .", 2, "is a directory");
    }

    #[test]
    fn a_secret_key_never_takes_the_place_of_the_public_one() {
        let folder = Folder::with_keys();
        symlink("a.pub", folder.path("b.key")).unwrap();
        symlink("a.pub", folder.path("b.pub")).unwrap();
        folder.fails(&format!("{KEYGEN} --out b --force"), 2, "are one file");
    }

    #[test]
    fn output_goes_through_a_symbolic_link() {
        let folder = Folder::with_keys();
        folder.write("target", "");
        symlink("target", folder.path("letter.sig")).unwrap();
        folder.succeeds("sign --key a.key letter");
        assert_eq!(folder.read("target").len(), 36);
    }

    /// Other systems refuse such a name.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_need_not_be_unicode() {
        use std::os::unix::ffi::OsStrExt;

        let folder = Folder::with_keys();
        let name = std::ffi::OsStr::from_bytes(b"caf\xe9\n");
        fs::write(folder.0.path().join(name), "Dear Bob").unwrap();
        folder.command("sign --key a.key").arg(name).assert().success();
        let verdict = "valid redgemss128 signature for \"caf\\xE9\\n\"\n";
        folder.command("verify --pub a.pub").arg(name).assert().success().stdout(verdict);
    }
}

/// A limit on the size of files stops a write part of the way through: with an error, as a full disk
/// does, or else by killing the process.
#[cfg(target_os = "linux")]
mod interrupted {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::Command;

    use crate::{Folder, stderr};

    /// Each with a limit in KiB. The public key has 62, and the secret one 368.
    const STOPPED: [(&str, u32); 5] = [
        ("keygen uov-ip-pkc --out b", 8),
        ("keygen uov-ip-pkc --out b", 200),
        ("keygen uov-ip-pkc --out a --force", 200),
        ("pubkey --key a.key --out a.pub --force", 200),
        ("sign --key a.key letter", 0),
    ];

    #[test]
    fn a_full_disk_changes_nothing() {
        let folder = Folder::with_keys();
        folder.succeeds("sign --key a.key letter");
        let before = folder.snapshot();
        for (arguments, limit) in STOPPED {
            let run =
                folder.shell(&format!(r#"trap "" XFSZ; ulimit -f {limit}; "$0" {arguments}"#));
            assert!(stderr(&run.code(2)).contains("cannot write"), "{arguments}");
            assert!(folder.snapshot() == before, "{arguments}");
        }
        folder.fails("pubkey --key a.key --out /dev/full", 2, "No space left");
    }

    #[test]
    fn a_kill_leaves_nothing_behind() {
        let folder = Folder::with_keys();
        let before = folder.snapshot();
        for (arguments, limit) in STOPPED {
            let run = folder.shell(&format!(r#"ulimit -c 0 -f {limit}; exec "$0" {arguments}"#));
            assert!(run.get_output().status.signal().is_some(), "{arguments}");
            assert!(folder.snapshot() == before, "{arguments}");
        }
    }

    #[test]
    fn a_read_only_folder_keeps_its_keys() {
        const NOBODY: u32 = 65_534;
        let folder = Folder::with_keys();
        // Permissions do not bind root, and another user may not reach the binary where it was built.
        folder.shell(r#"install -m 755 "$0" quadrica"#).success();
        let mut keygen = Command::new(folder.path("quadrica"));
        keygen.current_dir(&folder.0).args(["keygen", "uov-ip", "--out", "a", "--force"]);
        if folder.path("a.key").metadata().unwrap().uid() == 0 {
            keygen.uid(NOBODY);
        }
        let set_mode = |mode| fs::set_permissions(&folder.0, fs::Permissions::from_mode(mode));
        let before = folder.snapshot();
        set_mode(0o555).unwrap();
        let output = keygen.output();
        set_mode(0o700).unwrap();
        let message = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(message.contains("cannot write \"a.key\": Permission denied"), "{message}");
        assert!(folder.snapshot() == before);
    }
}
