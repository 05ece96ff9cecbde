//! Real solvers read the exports, and `eval` confirms their answers. These tests are ignored by
//! default, since they need Debian's `singular-ui`, `singular-modules` and `cryptominisat`.

use assert_cmd::Command;

use crate::{Folder, SEED};

/// Writes the solver's output for the system that `source` names to the file `answer`.
fn solve(folder: &Folder, source: &str, format: &str) {
    let export = folder.succeeds(&format!("system export {source} --format {format}"));
    let output = match format {
        "singular" => {
            Command::new("Singular").arg("-q").write_stdin(export + "findpoint(I);").output()
        }
        _ => Command::new("cryptominisat5").write_stdin(export).output(),
    };
    folder.write("answer", output.expect("the solver is installed").stdout);
}

#[test]
#[ignore = "needs solvers"]
fn solvers_find_planted_solutions() {
    let folder = Folder::empty();
    for (q, n, formats) in [
        (2, 12, &["singular", "cnf-xor"][..]),
        (16, 3, &["singular", "cnf-xor"]),
        (256, 2, &["singular", "cnf-xor"]),
        (31, 6, &["singular"]),
    ] {
        let random = format!("system random --field {q} --variables {n} --equations {}", 3 * n);
        folder.write("s", folder.succeeds(&format!("{random} --seed 1")));
        folder.write("none", folder.succeeds(&format!("{random} --seed 1 --unplanted")));
        for format in formats {
            solve(&folder, "s", format);
            folder.succeeds("system eval s --at answer");
            solve(&folder, "none", format);
            let cause = if *format == "singular" { "found 0" } else { "found nothing" };
            folder.fails("system eval none --at answer", 2, cause);
        }
    }
}

#[test]
#[ignore = "needs solvers"]
fn solvers_forge_signatures_for_toy_keys() {
    for name in ["gemss:n=12,d=17,delta=2,v=2,rounds=1", "uov:q=16,n=8,m=2", "uov:q=256,n=4,m=2"] {
        let folder = Folder::empty();
        folder.write("letter", "Dear Bob");
        folder.succeeds(&format!("keygen {name} --allow-insecure --seed {SEED} --out a"));
        for format in ["singular", "cnf-xor"] {
            solve(&folder, "--pub a.pub --message letter", format);
            folder.succeeds("system eval --pub a.pub --message letter --at answer");
            folder.succeeds("system forge --pub a.pub --message letter --at answer");
            folder.succeeds("verify --pub a.pub letter");
        }
    }
}

#[test]
#[ignore = "needs solvers"]
fn the_worked_example_runs() {
    let output = Folder::empty().run_blocks(include_str!("../../../../docs/forgery.md"));
    assert_eq!(output.matches("valid ").count(), 2, "{output}");
}
