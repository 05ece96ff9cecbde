//! Keys and signatures go to other libraries and back. These tests are ignored by default: those
//! for Bouncy Castle need Java and Maven, and the other needs OpenSSL with oqs-provider.

use assert_cmd::Command;

use crate::Folder;

/// Runs `Client.java` on one family of a release.
struct BouncyCastle {
    version: &'static str,
    package: &'static str,
    prefix: &'static str,
    /// Each set's name there, and here.
    sets: Vec<(String, String)>,
}

impl BouncyCastle {
    fn run(&self, folder: &Folder, action: &str) {
        Command::new("java")
            .args(["-cp", &jar(folder, "bcprov", self.version)])
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/clients/Client.java"))
            .args([&format!("org.bouncycastle.pqc.{}", self.package), self.prefix, action])
            .args(self.sets.iter().map(|(theirs, _)| theirs))
            .current_dir(&folder.0)
            .assert()
            .success();
    }

    /// `form` is how `convert` writes what the library reads.
    fn exchange(&self, form: &str) {
        let folder = with_letter();
        self.run(&folder, "make");
        for (set, name) in &self.sets {
            folder.succeeds(&format!(
                "verify --scheme {name} --pub {set}.pub --sig {set}.sig letter"
            ));
            folder.succeeds(&format!("sign --scheme {name} --key {set}.key --force letter"));
            folder.succeeds(&format!("verify --scheme {name} --pub {set}.pub letter"));
            // A `-cz` secret key does not determine the public key that the library stores with it.
            for half in if name.ends_with("-cz") { &["pub"][..] } else { &["pub", "key"] } {
                let file = format!("{set}.{half}");
                let to = format!("{form} --force --out copy");
                folder.succeeds(&format!("convert --scheme {name} {file} --to {to}"));
                assert!(folder.read("copy") == folder.read(&file), "{file} changed");
            }
            let own = if name.ends_with("-cz") {
                format!("{set}.key")
            } else {
                folder.succeeds(&format!("keygen {name} --allow-insecure --force --out own"));
                for half in ["pub", "key"] {
                    folder.succeeds(&format!(
                        "convert own.{half} --to {form} --force --out {set}.{half}"
                    ));
                }
                "own.key".to_owned()
            };
            folder.succeeds(&format!("sign --key {own} --out {set}.sig letter"));
        }
        self.run(&folder, "check");
        for (set, name) in &self.sets {
            folder.succeeds(&format!(
                "verify --scheme {name} --pub {set}.pub --sig {set}.again letter"
            ));
        }
    }
}

/// Fetches a part of Bouncy Castle, and returns its path.
fn jar(folder: &Folder, part: &str, version: &str) -> String {
    let jars = env!("CARGO_TARGET_TMPDIR");
    Command::new("mvn")
        .args(["--quiet", "--batch-mode", "dependency:copy"])
        .arg(format!("-Dartifact=org.bouncycastle:{part}-jdk18on:{version}"))
        .arg(format!("-DoutputDirectory={jars}"))
        .current_dir(&folder.0)
        .assert()
        .success();
    format!("{jars}/{part}-jdk18on-{version}.jar")
}

fn with_letter() -> Folder {
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    folder
}

/// The sets of round 2, as `Ip_pkc` and as `uov-r2-ip-pkc`.
fn uov_sets() -> impl Iterator<Item = (String, String)> {
    let forms = |level| ["", "_pkc", "_pkc_skc"].map(|form| format!("{level}{form}"));
    let sets = ["Is", "Ip", "III", "V"].into_iter().flat_map(forms);
    sets.map(|set| (set.clone(), format!("uov-r2-{}", set.to_lowercase().replace('_', "-"))))
}

#[test]
#[ignore = "needs Java and Maven"]
fn bouncy_castle_exchanges_uov() {
    let sets = uov_sets().map(|(theirs, ours)| (format!("uov_{theirs}"), ours)).collect();
    BouncyCastle { version: "1.87", package: "crypto.uov", prefix: "UOV", sets }
        .exchange("bouncy-castle --der");
}

#[test]
#[ignore = "needs Java and Maven"]
fn bouncy_castle_exchanges_mayo() {
    let sets = [1, 2, 3, 5].map(|k| (format!("mayo{k}"), format!("mayo-r2-{k}"))).into();
    BouncyCastle { version: "1.87", package: "crypto.mayo", prefix: "Mayo", sets }
        .exchange("bouncy-castle --der");
}

#[test]
#[ignore = "needs Java and Maven"]
fn bouncy_castle_exchanges_rainbow() {
    let forms = [("classic", ""), ("circumzenithal", "-cz"), ("compressed", "-compressed")];
    let sets = ["III", "V"].into_iter().flat_map(|level| {
        forms.map(|(theirs, ours)| {
            (format!("rainbow{level}{theirs}"), format!("rainbow-{level}{ours}").to_lowercase())
        })
    });
    BouncyCastle {
        version: "1.81",
        package: "crypto.rainbow",
        prefix: "Rainbow",
        sets: sets.collect(),
    }
    .exchange("bouncy-castle --der");
}

#[test]
#[ignore = "needs Java and Maven"]
fn bouncy_castle_exchanges_gemss() {
    let names =
        ["", "blue", "red", "white", "cyan", "magenta", "f"].map(|c| format!("{c}gemss128"));
    let names = names.into_iter().chain(["redgemss192", "redgemss256"].map(str::to_owned));
    let mut sets: Vec<_> = names.map(|name| (name.clone(), name)).collect();
    sets.push(("dualmodems128".to_owned(), "inner-dualmodems128".to_owned()));
    BouncyCastle { version: "1.81", package: "legacy.crypto.gemss", prefix: "GeMSS", sets }
        .exchange("raw");
}

#[test]
#[ignore = "needs Java and Maven"]
fn bouncy_castle_exchanges_encrypted_keys() {
    let folder = Folder::empty();
    folder.write("p", "sesame");
    folder.succeeds("keygen mayo-r2-1 --out a");
    folder.succeeds("convert a.key --to bouncy-castle --passphrase-file p --out ours.pem");
    let jars = ["bcprov", "bcutil", "bcpkix"].map(|part| jar(&folder, part, "1.81")).join(":");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/clients/Encrypted.java");
    Command::new("java")
        .args(["-cp", &jars, source, "sesame"])
        .current_dir(&folder.0)
        .assert()
        .success();
    for file in ["plain.der", "scrypt.der", "pbkdf2.der"] {
        let own =
            folder.succeeds(&format!("convert {file} --passphrase-file p --no-passphrase --out -"));
        assert_eq!(own, folder.read_text("a.key"), "{file}");
    }
}

/// These are the sets that its default build has.
#[test]
#[ignore = "needs OpenSSL with oqs-provider"]
fn oqs_provider_exchanges_uov() {
    for (set, name) in
        uov_sets().filter(|(set, _)| set.starts_with("Is_") || set.starts_with("Ip_"))
    {
        with_letter().run_script(&format!(
            "oqs() {{ openssl \"$@\" -provider default -provider oqsprovider; }}
            oqs genpkey -algorithm OV_{set} -out theirs.key
            oqs pkey -in theirs.key -pubout -out theirs.pub
            oqs pkeyutl -sign -rawin -inkey theirs.key -in letter -out letter.sig
            quadrica verify --scheme {name} --pub theirs.pub letter
            quadrica sign --key theirs.key letter
            oqs pkeyutl -verify -rawin -pubin -inkey theirs.pub -in letter -sigfile letter.sig

            quadrica keygen {name} --allow-insecure --out own
            for half in key pub; do
                quadrica convert theirs.$half --to oqs-provider --out - | cmp - theirs.$half
                quadrica convert own.$half --to oqs-provider --der --out der.$half
            done
            oqs pkeyutl -sign -rawin -keyform DER -inkey der.key -in letter -out letter.sig
            quadrica verify --pub own.pub letter
            quadrica sign --key own.key letter
            oqs pkeyutl -verify -rawin -pubin -keyform DER -inkey der.pub -in letter -sigfile letter.sig"
        ));
    }
}
