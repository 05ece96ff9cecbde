//! What each solver prints is read as a point. `solvers.rs` asks real solvers.

use quadrica::{SecretKey, hazmat};

use crate::{Folder, SEED};

fn check(system: &str, answers: &[&str]) {
    let folder = Folder::empty();
    folder.write("s", folder.succeeds(&format!("system random {system} --seed 1")));
    for answer in answers {
        folder.write("p", answer);
        let run = folder.command("system eval s --at p").assert();
        assert!(run.get_output().status.success(), "{answer}\n{}", crate::stderr(&run));
    }
}

/// The bases and parametrisations are what Singular 4.3.1 and msolve printed for these systems.
#[test]
fn answers_over_a_prime_field() {
    check(
        "--field 31 --variables 3 --equations 6",
        &[
            "(18, 12, -1)",
            "_[1]=x(3)+1\n_[2]=x(2)-12\n_[3]=x(1)+13\n",
            "x(3)+1,\nx(2)-12,\nx(1)+13\n",
            "[0, [31, \n3, \n1, \n['x1', 'x2', 'x3'],\n[0, 0, 1],\n[1,\n[[1,\n[1, 1]],\n[0,\n[1]],\n\
             [\n[[0,\n[13]]],\n[[0,\n[19]]]\n]]]]]:\n",
            "[{x3: 30, x2: 12, x1: 18}]",
            "[ <18, 12, 30> ]",
            "x2 + 1\nx1 + 19\nx0 + 13\n",
        ],
    );
    check(
        "--field 31 --variables 3 --equations 3",
        &[
            "[0, [31, 3, 8, ['x1', 'x2', 'x3'], [0, 0, 1], [1, [[8, [10, 22, 9, 28, 18, 19, 25, 23, 1]],\n\
           [0, [1]], [[[7, [20, 30, 20, 22, 19, 3, 29, 26]]], [[7, [1, 26, 28, 22, 12, 7, 29, 30]]]]]]]]:",
        ],
    );
}

/// The solution is [05, 63, 42], and a²⁵ = a + 1 modulo 0x11d.
#[test]
fn answers_over_an_extension() {
    check(
        "--field 256 --variables 3 --equations 6",
        &[
            "_[1]=x(3)+(a^6+a)\n_[2]=x(2)+(a^6+a^5+a+1)\n_[3]=x(1)+(a^2+1)\n",
            "[{x3: a^6 + a, x2: a^6 + a^5 + a + 1, x1: a^2 + 1}]",
            "[\n    <a^50, a^6 + a^5 + a^25, a^6 + a>\n]",
            "x2 + 66\nx1 + 99\nx0 + 5\n",
        ],
    );
}

/// The solution is [02, 02]. Bosphorus's forms are those of its manual.
#[test]
fn answers_in_bits() {
    check(
        "--field 4 --variables 2 --equations 4",
        &[
            "c a comment\ns ANF-SATISFIABLE\nv x(0) 1+x(1) x(2) x(3)+1\n",
            "s ANF-SATISFIABLE\nv x(0) 1+x(1) x(2) 1+x(3)\ns ANF-UNSATISFIABLE\n",
            "Solution SAT\nv -0 1 -2 3\n",
            "v -0 1 -2 3\n",
            "SAT\n-1 2 -3 4 5 0\n",
            "#Reduced Groebner basis data\n[1*x4^1+1,\n1*x3^1,\n1*x2^1+1,\n1*x1^1]:\n",
            "[0, [2, 4, 1, ['x1', 'x2', 'x3', 'x4'], [0, 0, 0, 1],\n\
             [1, [[1, [1, 1]], [0, [1]], [[[-1, [0]]], [[0, [1]]], [[-1, [0]]]]]]]]:",
        ],
    );
}

#[test]
fn an_answer_without_a_point_is_named() {
    let folder = Folder::empty();
    folder.write("s", folder.succeeds("system random --field 2 --variables 2 --equations 2"));
    for (answer, cause) in [
        ("s ANF-UNSATISFIABLE", "found nothing"),
        ("Solution UNSAT", "found nothing"),
        ("[-1]:", "found nothing"),
        ("_[1]=1", "found nothing"),
        ("[]", "found nothing"),
        ("[1, 3, -1, []]:", "infinitely many"),
        ("_[1]=x(1)+x(2)\n_[2]=x(2)^2+x(2)", "not a variable plus a constant"),
        ("[{x1: 1, x3: 0}]", "not each given once"),
    ] {
        folder.write("p", answer);
        folder.fails("system eval s --at p", 2, cause);
    }
}

/// The trapdoor stands in for a solver.
#[test]
fn an_answer_in_the_field_of_the_challenge_is_converted_back() {
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    folder.succeeds(&format!("keygen uov:q=256,n=6,m=2 --allow-insecure --seed {SEED} --out t"));
    let export = "system export --pub t.pub --message letter --format challenge";
    folder.write("s", folder.succeeds(export));

    // The challenge's x is 0x03 in the field of UOV, and these are its powers.
    const POWERS: [u8; 8] = [0x01, 0x03, 0x05, 0x0f, 0x11, 0x33, 0x55, 0xff];
    let in_uov = |c: &u8| (0..8).fold(0, |sum, i| sum ^ (POWERS[i] * (c >> i & 1)));
    let key = SecretKey::from_pem(folder.read("t.key")).unwrap();
    let preimage =
        hazmat::invert(&key, &hazmat::target(key.scheme(), "Dear Bob").unwrap()).unwrap();
    let point: Vec<u8> =
        preimage.iter().flat_map(|x| (0..=255).find(|c| in_uov(c) == *x)).collect();
    folder.write("p", format!("{point:02x?}"));

    folder.succeeds("system eval s --at p");
    folder.succeeds("system eval --pub t.pub --message letter --at p");
    let forge = "system forge --pub t.pub --message letter --at p";
    folder.write("letter.sig", "A note that is no signature.");
    folder.fails(forge, 2, "--force");
    // As a signature of `uov-ip`.
    folder.write("letter.sig", [1; 135]);
    folder.fails(forge, 2, "--force");
    // As a signature of another toy set.
    folder.write("letter.sig", [0x80; 3]);
    folder.succeeds(forge);
    folder.succeeds("verify --pub t.pub letter");
}

/// The trapdoor stands in for a solver.
#[test]
fn an_answer_over_an_odd_prime_is_a_signature_of_qr_uov() {
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    folder.write("other", "Dear Eve");
    let name = "qr-uov:q=31,l=3,v=9,m=6";
    folder.succeeds(&format!("keygen {name} --allow-insecure --seed {SEED} --out t"));
    let export = "system export --pub t.pub --message letter --format challenge";
    folder.write("s", folder.succeeds(export));

    let key = SecretKey::from_pem(folder.read("t.key")).unwrap();
    let target = hazmat::odd_prime::target(&key.public_key().unwrap(), "Dear Bob").unwrap();
    folder.write("p", format!("{:?}", hazmat::odd_prime::invert(&key, &target).unwrap()));

    folder.succeeds("system eval s --at p");
    folder.fails("system forge --pub t.pub --message other --at p", 1, "not a signature");
    folder.succeeds("system forge --pub t.pub --message letter --at p");
    folder.succeeds("verify --pub t.pub letter");
}
