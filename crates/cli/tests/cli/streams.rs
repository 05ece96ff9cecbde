//! The one rule for inputs: no two share a stream, under any name.

use crate::Folder;

#[test]
fn two_inputs_cannot_share_a_stream() {
    let folder = Folder::with_keys();
    folder.succeeds("sign --key a.key letter");
    folder.write("s", folder.succeeds("system random --field 2 --variables 3 --equations 3"));
    for script in [
        r#"cat a.key letter | "$0" sign --key - -"#,
        r#"cat a.key letter | "$0" sign --key /dev/stdin -"#,
        r#"cat a.key letter | "$0" sign --key - --out new /dev/fd/0"#,
        r#"cat a.key letter | "$0" sign --key /dev/fd/3 - 3<&0"#,
        r#""$0" sign --key /dev/stdin - < a.key"#,
        r#"cat a.pub letter | "$0" verify --pub /dev/stdin --sig letter.sig -"#,
        r#"cat letter.sig | "$0" verify --pub a.pub --sig /proc/self/fd/0 -"#,
        r#"cat s | "$0" system eval - --at /dev/stdin"#,
        r#"mkfifo p; cat a.key > p & "$0" sign --key p --out new ./p; s=$?; rm p; exit $s"#,
    ] {
        folder.script_fails(script, "one stream");
    }
}

#[test]
fn two_streams_serve_two_inputs() {
    let script = r#"cat letter | "$0" sign --key <(cat a.key) - | "$0" verify --pub <(cat a.pub) --sig - letter"#;
    Folder::with_keys().shell(script).success();
}

#[test]
fn a_closed_input_is_no_empty_message() {
    Folder::with_keys().script_fails(r#""$0" sign --key a.key - <&-"#, "standard input is closed");
}

#[test]
fn a_file_on_standard_input_is_read_from_where_it_stands() {
    let folder = Folder::with_keys();
    folder.write("both", "skip\nDear Bob");
    let script = r#"{ read line; "$0" sign --key a.key --out letter.sig /dev/stdin; } < both"#;
    folder.shell(script).success();
    folder.succeeds("verify --pub a.pub letter");
}
