//! `keygen`, `pubkey`, `sign` and `verify`.

use crate::{Folder, KEYGEN, SECRET_KEY, SEED, stderr, stdout};

#[test]
fn a_signature_holds_for_its_own_file_and_key_only() {
    let folder = Folder::with_keys();
    let signing = folder.command("sign --key a.key letter").assert().success().stdout("");
    assert!(stderr(&signing).starts_with("warning: redgemss128 is insecure"));
    assert_eq!(folder.read("letter.sig").len(), 36);
    assert!(folder.succeeds("verify --pub a.pub letter").starts_with("valid"));

    folder.succeeds(&format!("{KEYGEN} --out b"));
    folder.fails("verify --pub b.pub letter", 1, "invalid signature");
    folder.write("letter", "Dear Rob");
    folder.fails("verify --pub a.pub letter", 1, "invalid signature");
}

#[test]
fn a_misshapen_signature_is_invalid() {
    let folder = Folder::with_keys();
    folder.succeeds("sign --key a.key --out good letter");
    let good = folder.read("good");
    for (bytes, cause) in [
        (Vec::new(), "shorter than the 36 bytes"),
        (good[..35].to_vec(), "shorter than the 36 bytes"),
        ([&good[..], b"\n"].concat(), "longer than the 36 bytes"),
        ([&good[..35], &[good[35] | 0x80]].concat(), "invalid signature"),
    ] {
        folder.write("bad", bytes);
        folder.fails("verify --pub a.pub --sig bad letter", 1, cause);
    }
}

#[test]
fn an_empty_file_with_a_name_outside_ascii_is_signed() {
    let folder = Folder::with_keys();
    folder.write("résumé-署名.txt", "");
    folder.succeeds("sign --key a.key résumé-署名.txt");
    let verdict = folder.succeeds("verify --pub a.pub --sig résumé-署名.txt.sig résumé-署名.txt");
    assert_eq!(verdict, "valid redgemss128 signature for \"résumé-署名.txt\"\n");
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with_keys();
    let signing = folder.command("sign --key a.key -").write_stdin("Dear Bob").assert().success();
    folder.write("letter.sig", stdout(&signing));
    folder.succeeds("verify --pub a.pub letter");
    folder
        .command("verify --pub a.pub --sig letter.sig -")
        .write_stdin("Dear Bob")
        .assert()
        .success();
    folder.fails("verify --pub a.pub -", 2, "give --sig");
}

#[test]
fn pubkey_gives_the_public_key_again() {
    let folder = Folder::with_keys();
    folder.succeeds("pubkey --key a.key --out again.pub");
    assert!(folder.read("again.pub") == folder.read("a.pub"));
    assert!(folder.succeeds("pubkey --key a.key --out -") == folder.read_text("a.pub"));
}

#[test]
fn bare_keys_are_read_with_their_scheme() {
    let folder = Folder::with_keys();
    folder.succeeds(&format!("{KEYGEN} --seed {} --raw --out bare", SEED.to_uppercase()));
    assert_eq!(hex::encode(folder.read("bare.key")), SECRET_KEY);
    folder.succeeds("pubkey --scheme redgemss128 --key bare.key --out again.pub");
    assert!(folder.read("again.pub") == folder.read("bare.pub"));

    folder.succeeds("sign --scheme RedGeMSS128 --key bare.key letter");
    folder.succeeds("verify --scheme redgemss128 --pub bare.pub letter");
    folder.succeeds("verify --scheme redgemss128 --pub a.pub letter");

    folder.fails("sign --key bare.key letter", 2, "give --scheme");
    folder.fails("sign --scheme redgemss128 --key bare.pub letter", 2, "holds a public key");
    folder.fails("verify --scheme gemss128 --pub bare.pub letter", 2, "wrong length");
    folder.fails(
        "verify --scheme gemss128 --pub a.pub letter",
        2,
        "of redgemss128, not of gemss128",
    );
}

#[test]
fn keygen_names_what_stops_it() {
    let folder = Folder::empty();
    folder.fails("keygen redgemss128 --out a", 2, "--allow-insecure");
    folder.fails("keygen redgems128 --out a", 2, "did you mean redgemss128?");
    folder.fails(&format!("{KEYGEN} --out a --seed 00"), 2, "64 hexadecimal digits");
    folder.fails(&format!("{KEYGEN} --out missing/a"), 2, "cannot write \"missing/a.key\"");
    folder.fails(&format!("{KEYGEN} --out ./"), 2, "--out takes a name");
}

#[test]
fn several_files_get_a_signature_and_a_verdict_each() {
    let folder = Folder::with_keys();
    let names: Vec<_> = (0..20).map(|i| format!("f{i}")).collect();
    for (i, name) in names.iter().enumerate() {
        folder.write(name, vec![i as u8; if i == 2 { 1 << 20 } else { i }]);
    }
    let all = names.join(" ");
    folder.fails(&format!("sign --key a.key {all} missing"), 2, "cannot open \"missing\"");
    folder.fails("sign --key a.key f0 f1 ./f0", 2, "would be written twice");
    folder.fails("sign --key a.key --out x f0 f1", 2, "only one file");
    folder.succeeds(&format!("sign --key a.key {all}"));
    let mut from_stdin = std::process::Command::new(crate::BINARY);
    from_stdin.current_dir(&folder.0).args(["sign", "--key", "a.key", "f0", "-"]);
    let refusal = from_stdin.stdin(std::fs::File::open(folder.path("f0.sig")).unwrap()).output();
    assert!(String::from_utf8(refusal.unwrap().stderr).unwrap().contains("is also an input"));
    folder.fails("verify --pub a.pub --sig f0.sig f0 f1", 2, "only one file");
    names.iter().for_each(|name| _ = folder.succeeds(&format!("verify --pub a.pub {name}")));
    let verify = format!("verify --pub a.pub {all}");
    assert_eq!(folder.succeeds(&verify).lines().count(), 20);

    folder.write("f2", "changed");
    folder.write("f7.sig", "short");
    let run = folder.command(&verify).assert().code(1);
    assert_eq!(String::from_utf8(stdout(&run)).unwrap().lines().count(), 18);
    for part in ["\"f2\": it does not belong", "\"f7\": it is shorter", "2 of 20 files"] {
        assert!(stderr(&run).contains(part), "{part}");
    }
    std::fs::remove_file(folder.path("f9.sig")).unwrap();
    let run = folder.command(&verify).assert().code(2);
    assert_eq!(String::from_utf8(stdout(&run)).unwrap().lines().count(), 17);
}

#[test]
fn an_oblivious_signature_verifies() {
    let folder = Folder::with_keys();
    folder.succeeds("sign --oblivious --key a.key letter");
    folder.succeeds("verify --pub a.pub letter");
}
