//! `quadrica convert`, and standard key files. `clients` compares them with the libraries' own.

use crate::{Folder, SEED};

/// Holds the pair `a`, and its bare bytes as `bare`.
fn with_keys(name: &str) -> Folder {
    let folder = Folder::empty();
    folder.succeeds(&format!("keygen {name} --allow-insecure --seed {SEED} --out a"));
    folder.succeeds(&format!("keygen {name} --allow-insecure --seed {SEED} --raw --out bare"));
    folder
}

fn to_der(folder: &Folder, file: &str, layout: &str) -> Vec<u8> {
    folder.succeeds(&format!("convert {file} --to {layout} --der --force --out der"));
    folder.read("der")
}

#[test]
fn each_layout_has_its_own_identifier_and_wrapping() {
    let folder = with_keys("uov-r2-is-pkc-skc");
    let secret = folder.read("bare.key");
    let public = folder.read("bare.pub");
    let both = [&secret[..], &public].concat();
    for (file, layout, header, key) in [
        ("a.key", "bouncy-castle", "3034 020100 300d060b2b0601040181b01a020e03 0420", &secret),
        (
            "a.pub",
            "bouncy-castle",
            "3083010425 300d060b2b0601040181b01a020e03 038301041100",
            &public,
        ),
        (
            "a.key",
            "oqs-provider",
            "3083010447 020100 300806062bce0f090901 0483010435 0483010430",
            &both,
        ),
        ("a.pub", "oqs-provider", "3083010420 300806062bce0f090901 038301041100", &public),
    ] {
        let expected = [&hex::decode(header.replace(' ', "")).unwrap()[..], key].concat();
        assert!(to_der(&folder, file, layout) == expected, "{file} for {layout}");
    }
}

/// The headers are worked out from the identifiers and layouts in docs/other-libraries.md.
#[test]
fn mayo_has_two_layouts_under_one_identifier() {
    let folder = with_keys("mayo-1");
    for (half, layout, header) in [
        ("pub", "oqs-provider", "308205bf 300806062bce0f080105 038205b100"),
        ("pub", "bouncy-castle", "308205c3 300806062bce0f080105 038205b500 048205b0"),
        ("key", "bouncy-castle", "3029 020100 300806062bce0f080105 041a 0418"),
    ] {
        let header = hex::decode(header.replace(' ', "")).unwrap();
        let expected = [header, folder.read(&format!("bare.{half}"))].concat();
        assert!(to_der(&folder, &format!("a.{half}"), layout) == expected, "{half} for {layout}");
    }
}

#[test]
fn a_key_of_a_round_that_is_not_offered_is_named() {
    let folder = with_keys("snova-i-k");
    // 1.3.9999.10.1, and then the arc of the round.
    let der = |round: &str| {
        let header = hex::decode(format!("30820187300806062bce0f0a01{round}0382017900")).unwrap();
        [header, folder.read("bare.pub")].concat()
    };
    assert!(to_der(&folder, "a.pub", "oqs-provider") == der("03"));
    folder.write("snova", der("01"));
    folder.fails("inspect snova", 2, "round 2 of SNOVA");
    // Bouncy Castle's 1.3.6.1.4.1.22554.2.17.1, around a key of one byte.
    folder.write("qr-uov", hex::decode("3013300d060b2b0601040181b01a02110103020000").unwrap());
    folder.fails("inspect qr-uov", 2, "round 2 of QR-UOV");
    // oqs-provider's 1.3.9999.8.1.1, and then the same byte as a key of round 2.
    let mayo = |round: &str| hex::decode(format!("300e300806062bce0f0801{round}03020000")).unwrap();
    folder.write("mayo", mayo("01"));
    folder.fails("inspect mayo", 2, "round 1 of MAYO");
    folder.write("mayo", mayo("03"));
    folder.fails("inspect mayo", 2, "wrong length for mayo-r2-1");
}

#[test]
fn every_form_leads_back_to_the_same_key() {
    for (name, forms) in [
        ("mayo-3", &["oqs-provider", "bouncy-castle"][..]),
        ("mayo-r2-3", &["oqs-provider --der", "bouncy-castle --der"]),
        ("snova-i-s", &["oqs-provider"]),
        ("uov-r2-ip-pkc", &["oqs-provider", "oqs-provider --der", "bouncy-castle", "raw"]),
        ("uov-ip-pkc-skc", &["bouncy-castle --der"]),
        ("rainbow-iii-compressed", &["bouncy-castle"]),
    ] {
        let folder = with_keys(name);
        for (form, file) in forms.iter().flat_map(|form| [(form, "a.key"), (form, "a.pub")]) {
            folder.succeeds(&format!("convert {file} --to {form} --force --out b"));
            let scheme = if *form == "raw" { format!(" --scheme {name}") } else { String::new() };
            let back = folder.succeeds(&format!("convert b{scheme} --to quadrica --out -"));
            assert!(back == folder.read_text(file), "{file} of {name} as {form}");
        }
    }
}

#[test]
fn a_key_never_passes_for_one_of_the_other_round() {
    let folder = with_keys("uov-iii-pkc-skc");
    let mut der = to_der(&folder, "a.key", "bouncy-castle");
    assert_eq!(der[18..21], [14, 9, 3]);
    der[20] = 2;
    folder.write("der", der);
    folder.fails("inspect der --scheme uov-iii-pkc-skc", 2, "uov-r2-iii-pkc-skc (UOV round 2)");
}

#[test]
fn the_key_decides_the_round_under_the_identifiers_of_oqs_provider() {
    for name in
        ["uov-ip", "uov-ip-pkc-skc", "uov-r2-ip-pkc", "uov-iii-pkc-skc", "uov-r2-iii-pkc-skc"]
    {
        let folder = with_keys(name);
        for file in ["a.key", "a.pub"] {
            to_der(&folder, file, "oqs-provider");
            let expected = folder.succeeds(&format!("inspect {file}"));
            assert_eq!(folder.succeeds(&format!("inspect der --scheme {name}")), expected);
            if name.contains("iii") && file == "a.pub" {
                let rounds = "uov-iii-pkc-skc (UOV round 3) or uov-r2-iii-pkc-skc (UOV round 2)";
                folder.fails("inspect der", 2, &format!("{rounds}; choose with --scheme"));
            } else {
                assert_eq!(folder.succeeds("inspect der"), expected);
            }
        }
    }
}

#[test]
fn a_seed_alone_does_not_say_its_round_unless_the_rounds_are_one() {
    let folder = with_keys("uov-is-pkc-skc");
    // PKCS#8 around a seed, under 1.3.9999.9.k.1 for Is and then Ip.
    let der = |k: &str| {
        let header = hex::decode(format!("3031020100300806062bce0f09{k}0104220420")).unwrap();
        [header, folder.read("bare.key")].concat()
    };
    folder.write("is", der("09"));
    assert!(folder.succeeds("inspect is").contains("uov-r2-is-pkc-skc"));
    assert_eq!(
        folder.succeeds("inspect is --scheme uov-is-pkc-skc"),
        folder.succeeds("inspect a.key")
    );
    folder.write("ip", der("0a"));
    folder.fails(
        "inspect ip",
        2,
        "uov-ip-pkc-skc (UOV round 3) or uov-r2-ip-pkc-skc (UOV round 2)",
    );
    folder.succeeds("inspect ip --scheme uov-ip-pkc-skc");
}

#[test]
fn untidy_text_opens_and_damage_is_named() {
    let folder = with_keys("uov-r2-is-pkc-skc");
    let pem = folder.succeeds("convert a.key --to bouncy-castle --out -");
    assert!(pem.starts_with("-----BEGIN PRIVATE KEY-----\n"));
    folder.write("b", format!("\u{feff}Bag Attributes\n\n{pem}\n").replace('\n', "\r\n"));
    assert_eq!(folder.succeeds("inspect b"), folder.succeeds("inspect a.key"));

    let der = to_der(&folder, "a.key", "oqs-provider");
    let flipped = |at: usize| [&der[..at], &[der[at] ^ 1], &der[at + 1..]].concat();
    for (bytes, cause) in [
        (der[..20_000].to_vec(), "cut short"),
        ([&der[..], &[0]].concat(), "malformed"),
        (flipped(17), "the algorithm 1.3.9999.9.9.0"),
        (flipped(30), "its public key is not that of its secret key"),
        (pem.replace("PRIVATE", "PUBLIC").into_bytes(), "malformed"),
        (pem.replace("PRIVATE", "ENCRYPTED PRIVATE").into_bytes(), "encryption is malformed"),
    ] {
        folder.write("b", bytes);
        folder.fails("inspect b", 2, cause);
    }
}

#[test]
#[cfg(unix)]
fn a_converted_secret_key_is_guarded_like_any_other() {
    use std::os::unix::fs::PermissionsExt;

    let folder = with_keys("uov-r2-is-pkc-skc");
    to_der(&folder, "a.key", "oqs-provider");
    assert_eq!(folder.path("der").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    folder.fails("convert a.pub --to raw --out der", 2, "--force");
    folder.fails("sign --key a.key --out der a.pub", 2, "--force");
}
