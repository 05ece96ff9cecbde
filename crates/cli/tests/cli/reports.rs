//! The commands that only print.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{BINARY, FINGERPRINT, Folder, SECRET_KEY, stderr};

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.succeeds(arguments)).unwrap()
}

#[test]
fn demo_says_what_is_insecure_and_writes_no_file() {
    let folder = Folder::empty();
    let text = folder.succeeds("demo");
    for part in ["GeMSS", "INSECURE", "valid for", "refused for", "verify"] {
        assert!(text.contains(part), "{part} is missing from:\n{text}");
    }
    assert!(text.lines().count() < 24 && text.find("MAYO") < text.find("INSECURE"), "{text}");
    assert_eq!(folder.snapshot(), []);
}

#[test]
fn list_takes_a_family() {
    let folder = Folder::empty();
    // The specifications have 30 sets of QR-UOV, and four for each round of MAYO.
    for (family, count) in [("qr-uov", 30), ("QRUOV", 30), ("mayo", 8)] {
        let sets = json(&folder, &format!("list {family} --json"));
        assert_eq!(sets.as_array().unwrap().len(), count);
    }
    folder.fails("list rsa", 2, "UOV, MAYO, SNOVA");
}

#[test]
fn list_gives_sizes_and_status() {
    let folder = Folder::empty();
    let sets = json(&folder, "list --json");
    let sets = sets.as_array().unwrap();
    let set = sets.iter().find(|set| set["name"] == "gemss128").unwrap();
    assert_eq!(set["public_key_bytes"], 352_188);
    assert_eq!(set["signature_bytes"], 33);
    assert_eq!(set["insecure"], true);
    let table = folder.succeeds("list");
    assert_eq!(table.lines().filter(|line| !line.is_empty()).count(), 1 + sets.len());
}

#[test]
fn inspect_shows_one_fingerprint_for_a_pair_and_no_secret() {
    let folder = Folder::with_keys();
    for (file, kind) in [("a.key", "secret key"), ("a.pub", "public key")] {
        let object = json(&folder, &format!("inspect {file} --json"));
        assert_eq!(
            [&object["scheme"], &object["kind"], &object["fingerprint"]],
            ["redgemss128", kind, FINGERPRINT]
        );
        let text = folder.succeeds(&format!("inspect {file}"));
        assert!(text.contains(FINGERPRINT) && !format!("{text}{object}").contains(SECRET_KEY));
    }
}

#[test]
fn bench_runs_on_the_back_end_that_the_environment_names() {
    let folder = Folder::empty();
    let backends = folder.succeeds("backends");
    assert_eq!(backends.lines().last(), Some("portable"));
    let default = backends.lines().next().unwrap();
    assert!(
        folder.succeeds("bench redgemss128 --seconds 0").contains(&format!("back end {default}\n"))
    );

    let prepared = folder.succeeds("bench uov:q=16,n=24,m=8 --seconds 0 --prepared --threads 2");
    assert!(prepared.contains("verify-batch") && prepared.contains("prepare-secret"));

    let mut bench = folder.command("bench redgemss128 --seconds 0 --json");
    let run = bench.env("QUADRICA_BACKEND", "portable").assert().success();
    let results: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(results[0]["backend"], "portable");
    assert!(results[0]["sign"]["median_us"].as_f64().unwrap() > 0.0);

    let refusal = bench.env("QUADRICA_BACKEND", "abacus").assert().code(2);
    assert!(stderr(&refusal).contains("abacus"));
}

#[test]
fn bench_takes_every_kind_of_set_and_the_steps_of_the_papers() {
    let folder = Folder::empty();
    let timed = [
        ("quad-16-40", "keystream-kib"),
        ("pmi-plus-84", "decapsulate"),
        ("frobenius:n=185,d=130,sparse=1", "frobenius"),
        ("gcd:n=185,d=33", "gcd"),
        ("roots:n=185,d=32", "roots"),
        ("evaluate:q=2,n=64,m=64", "evaluate-vartime"),
        ("evaluate:q=31,n=20,m=10", "evaluate"),
    ];
    let names = timed.map(|(name, _)| name).join(" ");
    let text = folder.succeeds(&format!("bench {names} --seconds 0 --json"));
    let results: Value = serde_json::from_str(&text).unwrap();
    for (index, (name, operation)) in timed.into_iter().enumerate() {
        assert_eq!(results[index]["name"], name);
        assert!(results[index][operation]["median_us"].as_f64().unwrap() > 0.0, "{name}");
    }
    folder.fails("bench roots:n=600", 2, "from 1 to 576");
    folder.fails("bench gcd:sparse=1", 2, "only n, d");
    folder.fails("bench frobenius:d=514,sparse=11", 2, "at most 10");
    folder.fails("bench evaluate:n=5000", 2, "from 1 to 4096");
}

#[test]
fn kat_writes_and_checks_responses() {
    let folder = Folder::empty();
    let text = folder.succeeds("kat redgemss128 --count 2");
    // The signature of record 0 in the submitters' file.
    assert!(
        text.contains(
            "sm = EAB827B8D0F3A7B1FE3A31D9E019F70FF5CE8498E40187B2B85BCB722B0549BDED31E002"
        )
    );
    folder.write("good.rsp", &text);
    folder.write("bad.rsp", text.replace("sm = EAB8", "sm = EAB9"));
    folder.write("empty.rsp", "");
    assert!(folder.succeeds("kat redgemss128 --check good.rsp").contains("2 checked"));
    folder.fails("kat redgemss128 --check bad.rsp", 1, "record 0 differs in sm");
    folder.fails("kat magentagemss128 --check good.rsp", 1, "record 0 differs in pk");
    folder.fails("kat redgemss128 --check empty.rsp", 2, "not a response file");
    folder.fails("kat redgemss128 --entropy 00", 2, "96 hexadecimal digits");

    let other =
        folder.succeeds(&format!("kat redgemss128 --count 1 --entropy {}", "a5".repeat(48)));
    assert!(!text.starts_with(&other));
}

#[test]
fn a_closed_pipe_ends_a_report_quietly() {
    let mut command = Command::new(BINARY);
    command.args(["kat", "redgemss128"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_limit_on_threads_changes_no_answer_and_must_be_a_number() {
    let folder = Folder::empty();
    let kat = |limit| {
        folder.command("kat dualmodems-toy --count 1").env("QUADRICA_THREADS", limit).assert()
    };
    let [one, many] = ["1", "64"].map(|limit| kat(limit).success());
    assert!(one.get_output().stdout == many.get_output().stdout);
    for limit in ["0", "-1", "many"] {
        assert!(stderr(&kat(limit).code(2)).contains("QUADRICA_THREADS must be a whole number"));
    }
}
