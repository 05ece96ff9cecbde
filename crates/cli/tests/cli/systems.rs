//! `quadrica system`. The expected texts were worked out by hand; `solvers.rs` asks real solvers.

use quadrica::exchange::{Field, System};
use quadrica::{SecretKey, hazmat};

use crate::{Folder, SEED};

const GF256: &str = "GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1";

fn challenge(field: &str, n: usize, rows: &[&str]) -> String {
    format!(
        "Galois Field : {field}\nNumber of variables (n) : {n}\nNumber of polynomials (m) : {}\n\
         Seed : 0\nOrder : graded reverse lex order\n\n*********************\n{} ;\n",
        rows.len(),
        rows.join(" ;\n"),
    )
}

/// x₁² + x₁x₂ + x₁ + x₂ + 1, then x₂, then 0, then 1.
fn binary() -> String {
    challenge("GF(2)", 2, &["1 1 0 1 1 1", "0 0 0 0 1 0", "0 0 1 0 1 0", "0 0 0 0 0 1"])
}

/// It vanishes at (0x80, 0x02), where x⁸ = 0x1d.
fn extension() -> String {
    challenge(GF256, 2, &["00 01 00 00 00 1d", "00 00 01 01 00 84"])
}

/// It vanishes at (2, 3): 4 + 12 + 27 + 8 + 15 + 27 = 3 · 31.
fn prime() -> String {
    challenge("GF(31)", 2, &["1 2 3 4 5 27"])
}

fn with_system(text: &str, point: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("s", text);
    folder.write("p", point);
    folder
}

#[test]
fn values_are_printed_and_decide_the_status() {
    for (text, point, values, status) in [
        (prime(), "[2, 3]", "[0]\n", 0),
        (prime(), "[1, 31]", "[1]\n", 1),
        (extension(), "[80, 02]", "[00, 00]\n", 0),
        (extension(), "[01, 03]", "[1e, 80]\n", 1),
        (binary(), "[1, 0]", "[1, 0, 0, 1]\n", 1),
    ] {
        let folder = with_system(&text, point);
        folder.command("system eval s --at p").assert().code(status).stdout(values);
        folder.write("y", values);
        folder.succeeds("system eval s --at p --target y");
        assert_eq!(folder.succeeds("system export s --format challenge"), text);
    }
}

#[test]
#[cfg(unix)]
fn the_manual_s_example_runs() {
    let output = Folder::empty().run_blocks(include_str!("../../../../docs/solvers.md"));
    assert_eq!(output, format!("{:?}\n", [0; 16]));
}

#[test]
fn untidy_files_mean_the_same() {
    let clean = extension();
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.to_uppercase().replace('\n', " \n\n"),
        format!("Type II: a toy\n*****\n# by hand\n{}", clean.trim_end()),
        clean.replace("polynomials", "equations").replace("00", "0").replace(' ', "\t"),
    ] {
        let folder = with_system(&text, "");
        assert_eq!(folder.succeeds("system export s --format CHALLENGE"), clean, "{text:?}");
    }
    let model = "c a [comment]\ns SATISFIABLE\nv -1 -2 -3 -4 -5 -6 -7 8 -9 10\nv -11 -12 -13 -14 -15 -16 17 0\n";
    for point in ["\u{feff}[80, 02]\r\n\r\n", "Answer:\n[0X80,\n2]", "80 02", "80\n02\n", model] {
        assert_eq!(with_system(&clean, point).succeeds("system eval s --at p"), "[00, 00]\n");
    }
}

#[test]
fn a_bad_system_is_refused_with_its_line() {
    let clean = extension();
    let edit = |from, to| clean.replace(from, to);
    for (text, cause) in [
        (String::new(), "line 1: not an MQ Challenge file"),
        (clean[..81].to_owned(), "line 3: the file is cut short in its header"),
        (clean[..clean.len() - 4].to_owned(), "line 9: the polynomial is cut short"),
        (edit("(m) : 2", "(m) : 3"), "line 9: the file is cut short after 2 of 3"),
        (edit("(m) : 2", "(m) : 1"), "line 9: text follows"),
        (edit("1d", "1d 00"), "line 8: expected 6 coefficients, found 7"),
        (edit("84", "184"), "line 9: \"184\" is not an element of GF(256)"),
        (edit("84", "\x1b[2J"), r#"line 9: "\u{1b}[2j" is not"#),
        (edit("(n) : 2", "(n) : 4097"), "line 2: 4097 variables are more than the limit of 4096"),
        (edit("(n) : 2", "(n) : 99999999999999999999"), "line 2: more variables than the limit"),
        (edit(") : 2", ") : 4000"), "line 3: 32024004000 coefficients are more than the limit"),
        (edit("(m) : 2", "(m) : 0"), "line 3: a system cannot have 0 equations"),
        (edit("graded reverse ", ""), "line 5: only graded reverse lex"),
        (edit("Seed", "Number of variables (n)"), "line 4: the header gives this twice"),
        (edit("x^2 + ", ""), "line 1: the modulus is reducible"),
        (edit(GF256, "GF(256)"), "line 1: \"gf(256)\" is neither"),
        (edit(GF256, "GF(33)"), "line 1: the order of a field"),
        (clean.chars().flat_map(|c| [c, '\0']).collect(), "line 1: binary data, or UTF-16 without"),
        ("1".repeat(5000), "line 1: longer than"),
    ] {
        with_system(&text, "[80, 02]").fails("system eval s --at p", 2, cause);
    }
}

#[test]
fn a_bad_point_is_refused_with_its_line() {
    for (point, cause) in [
        ("[80]", "line 1: expected 2 elements, found 1"),
        ("[80, 0", "line 1: the list is cut short"),
        ("[80, 02]\n[80, 02]", "line 2: text follows"),
        ("\n[80, g]", "line 2: \"g\" is not an element"),
        ("s UNSATISFIABLE", "line 1: the solver found nothing"),
        ("s SATISFIABLE\nv 1 2 0", "line 2: the model lacks"),
        ("v 1 0\nv -1 0", "line 2: a variable has a second value"),
    ] {
        with_system(&extension(), point).fails("system eval s --at p", 2, cause);
    }
}

#[test]
fn exports_have_the_expected_text() {
    let export = |text: String, format| {
        with_system(&text, "").succeeds(&format!("system export s --format {format}"))
    };
    assert_eq!(export(binary(), "anf"), "x(0)*x(1) + x(1) + 1\nx(1)\n0\n1\n");
    assert_eq!(
        export(binary(), "cnf-xor"),
        "p cnf 3 7\n1 -3 0\n2 -3 0\n-1 -2 3 0\nx3 2 0\nx-2 0\n1 0\n-1 0\n"
    );
    assert_eq!(export(prime(), "msolve"), "x1,x2\n31\nx1^2+2*x1*x2+3*x2^2+4*x1+5*x2+27\n");
    // In GF(4), (u + va)² + a = u + v + (v + 1)a.
    let gf4 = challenge("GF(2)[x] / x^2 + x + 1", 1, &["01 00 02"]);
    assert_eq!(export(gf4.clone(), "msolve"), "x1,x2\n2\nx1+x2,\nx2+1,\nx1^2+x1,\nx2^2+x2\n");
    assert_eq!(
        export(gf4.clone(), "magma"),
        "F<a> := ext<GF(2) | Polynomial(GF(2), [1, 1, 1])>;\n\
         R<x1> := PolynomialRing(F, 1, \"grevlex\");\nI := ideal<R |\nx1^2+(a)\n>;\n\
         elements := [F | 0, 1, (a), (a+1)];\n"
    );
    assert!(export(gf4.clone(), "sage").contains("polynomials = [\nR(sum([x1**2, (a)]))\n]\n"));
    let start = "ring r = (2,a),(x(1..1)),dp;\nminpoly = a^2+a+1;\nideal I =\nx(1)^2+(a);\n";
    assert!(export(gf4, "singular").starts_with(start));
    with_system(&prime(), "").fails("system export s --format anf", 2, "needs a binary field");
}

#[test]
fn a_random_system_has_its_solution_and_follows_its_seed() {
    let folder = Folder::empty();
    for q in [2, 16, 31, 256] {
        let random = format!("system random --field {q} --variables 9 --equations 40");
        let text = folder.succeeds(&format!("{random} --seed 5 --solution p --force"));
        folder.write("s", &text);
        folder.succeeds("system eval s --at p");
        assert_eq!(folder.succeeds(&format!("{random} --seed 5")), text);
        assert_ne!(folder.succeeds(&random), folder.succeeds(&random));
        folder.write("s", folder.succeeds(&format!("{random} --seed 5 --unplanted")));
        folder.command("system eval s --at p").assert().code(1);
    }
    folder.fails("system random --field 6 --variables 2 --equations 2", 2, "a prime or a power");
    folder.fails("system random --field 2 --variables 5000 --equations 2", 2, "the limit");

    // From Python's hashlib, by the rule in the manual.
    let (system, solution) = System::planted(Field::of_order(31).unwrap(), 3, 2, 1).unwrap();
    assert_eq!(
        system.coefficients(),
        [21, 17, 23, 2, 27, 29, 26, 13, 21, 9, 10, 13, 13, 12, 2, 11, 9, 19, 29, 4]
    );
    assert_eq!(solution, [3, 6, 17]);
}

/// The trapdoor stands in for a solver.
#[test]
fn a_preimage_of_a_message_is_its_signature() {
    for name in [
        "uov:q=16,n=12,m=4",
        "uov:q=256,n=7,m=3,pkc=1",
        "rainbow-2005",
        "sflash-v2",
        "gemss:n=21,d=17,delta=3,v=4,rounds=1",
        "gemss:n=21,d=17,delta=3,v=4,rounds=1,salted=1",
    ] {
        let folder = Folder::empty();
        folder.write("letter", "Dear Bob");
        folder.write("other", "Dear Eve");
        folder.succeeds(&format!("keygen {name} --allow-insecure --seed {SEED} --out a"));
        let key = SecretKey::from_pem(folder.read("a.key")).unwrap();
        let target = hazmat::target(key.scheme(), "Dear Bob").unwrap();
        let preimage = hazmat::invert(&key, &target).unwrap();
        folder.write("p", Field::from(preimage.field()).format_point(&preimage));

        folder.succeeds("system eval --pub a.pub --message letter --at p");
        folder.fails("system forge --pub a.pub --message other --at p", 1, "not a signature");
        folder.succeeds("system forge --pub a.pub --message letter --at p");
        folder.succeeds("verify --pub a.pub letter");
    }
    let cause = "is not one preimage";
    Folder::with_keys().fails("system export --pub a.pub --message letter --format anf", 2, cause);
}
