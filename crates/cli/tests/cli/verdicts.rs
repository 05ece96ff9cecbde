//! Signatures as text, and the verdicts that scripts read.

use serde_json::{Value, json};

use crate::{FINGERPRINT, Folder, KEYGEN, stderr, stdout};

/// `a.key` has signed `letter` as text.
fn signed() -> Folder {
    let folder = Folder::with_keys();
    folder.succeeds("sign --key a.key --armor letter");
    folder
}

#[test]
fn text_verifies_after_mail_and_can_be_inspected() {
    let folder = signed();
    let text = folder.read_text("letter.sig");
    folder.write("mail", format!("\u{feff}Here it is:\n\n{text}\nAlice").replace('\n', "\r\n"));
    folder.succeeds("verify --pub a.pub --sig mail letter");
    let report: Value = serde_json::from_str(&folder.succeeds("inspect mail --json")).unwrap();
    let found = ["kind", "scheme", "fingerprint"].map(|field| report[field].as_str().unwrap());
    assert_eq!(found, ["signature", "redgemss128", FINGERPRINT]);
}

#[test]
fn either_form_replaces_the_other_but_not_a_letter() {
    let folder = signed();
    folder.write("mail", format!("Here it is:\n{}", folder.read_text("letter.sig")));
    folder.succeeds("sign --key a.key letter");
    assert_eq!(folder.read("letter.sig").len(), 36);
    folder.succeeds("sign --key a.key --armor letter");
    folder.fails("sign --key a.key --armor --out mail letter", 2, "--force");
}

#[test]
fn text_tells_why_it_does_not_hold() {
    let folder = signed();
    folder.succeeds(&format!("{KEYGEN} --out b"));
    folder.succeeds("keygen mayo-1 --out c");
    folder.fails(
        "verify --pub b.pub letter",
        1,
        &format!("another key, whose fingerprint is {FINGERPRINT}"),
    );
    folder.fails(
        "verify --pub c.pub letter",
        1,
        "made with redgemss128, but the key is for mayo-1",
    );
    folder.write("cut", &folder.read("letter.sig")[..100]);
    folder.fails("verify --pub a.pub --sig cut letter", 1, "cut short");
    folder.write("letter", "Dear Eve");
    folder.fails("verify --pub a.pub letter", 1, "the file has changed");
}

#[test]
fn json_has_a_verdict_for_each_file() {
    let folder = signed();
    for file in ["changed", "bare", "unsigned"] {
        folder.write(file, "text");
    }
    folder.write("changed.sig", folder.read("letter.sig"));
    folder.write("bare.sig", [0; 36]);
    let report = |files: &str, code: i32| {
        let run = folder.command(&format!("verify --pub a.pub --json {files}")).assert().code(code);
        serde_json::from_slice::<Value>(&stdout(&run)).unwrap()
    };
    let valid = json!({ "file": "letter", "valid": true, "reason": null, "message": null });
    assert_eq!(
        report("letter", 0),
        json!({ "valid": true, "scheme": "redgemss128", "fingerprint": FINGERPRINT, "files": [valid] })
    );
    assert_eq!(report("letter changed", 1)["valid"], false);
    let all = report("letter changed bare unsigned", 2);
    let reasons = Value::from_iter(
        all["files"].as_array().unwrap().iter().map(|file| file["reason"].clone()),
    );
    assert_eq!(reasons, json!([null, "changed", "mismatch", "error"]));
}

#[test]
fn quiet_leaves_only_the_status_and_obstacles() {
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    folder.succeeds("keygen mayo-1 --out a");
    folder.succeeds("sign --key a.key letter");
    let quiet = |file: &str| {
        folder.command(&format!("verify --quiet --pub a.pub --sig letter.sig {file}")).assert()
    };
    quiet("letter").success().stdout("").stderr("");
    quiet("a.pub").code(1).stdout("").stderr("");
    assert!(stderr(&quiet("missing").code(2)).contains("cannot open"));
}
