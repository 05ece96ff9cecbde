//! The examples that each command's help ends with. A test runs them all, in this order.

use clap::Command;

const EXAMPLES: &[(&str, &[&str])] = &[
    ("demo", &["quadrica demo"]),
    ("list", &["quadrica list | grep candidate"]),
    ("backends", &["quadrica backends"]),
    (
        "keygen",
        &[
            "quadrica keygen uov-ip-pkc-skc --out alice",
            "head -c 24 /dev/urandom | base64 > passphrase",
            "quadrica keygen mayo-1 --passphrase-file passphrase --out carol",
            "quadrica keygen uov:q=16,n=10,m=4 --allow-insecure --out toy",
            "quadrica keygen pmi-plus-84 --out bob",
        ],
    ),
    ("pubkey", &["quadrica pubkey --key alice.key --out again.pub"]),
    (
        "convert",
        &[
            "quadrica convert alice.pub --to raw --out alice.pk",
            "quadrica convert alice.pub --to bouncy-castle --der --out alice.der",
            "quadrica convert carol.key --passphrase-file passphrase --no-passphrase --out clear.key",
        ],
    ),
    (
        "sign",
        &[
            "quadrica sign --key alice.key report.pdf",
            "quadrica sign --key carol.key --passphrase-file passphrase --armor --out text.sig report.pdf",
            "gzip < report.pdf | quadrica sign --key alice.key - > gzip.sig",
        ],
    ),
    (
        "verify",
        &[
            "quadrica verify --pub alice.pub report.pdf",
            "quadrica verify --pub carol.pub --sig text.sig --json report.pdf",
        ],
    ),
    ("encapsulate", &["quadrica encapsulate --pub bob.pub --out capsule > secret"]),
    ("decapsulate", &["quadrica decapsulate --key bob.key capsule"]),
    (
        "keystream",
        &[
            "head -c 20 /dev/urandom > quad.key",
            "quadrica keystream quad-2-160 --key-file quad.key \\\n    \
             --iv 00000000000000000001 --length 1024 > stream",
        ],
    ),
    ("inspect", &["quadrica inspect alice.pub"]),
    (
        "estimate",
        &["quadrica estimate gemss128", "quadrica estimate gemss:n=200,d=129,delta=8,v=8,rounds=4"],
    ),
    (
        "kat",
        &["quadrica kat uov-ip --count 1 > answers.rsp", "quadrica kat uov-ip --check answers.rsp"],
    ),
    ("bench", &["quadrica bench uov-ip uov-is --seconds 0.1"]),
    ("roots", &[r"printf '2 0x1\n1 0xd4\n0 0xc1\n' | quadrica roots --modulus 8,4,3,1,0"]),
    (
        "random",
        &["quadrica system random --field 2 --variables 20 --equations 40 \\\n    \
           --solution planted > toy.mq"],
    ),
    (
        "export",
        &[
            "quadrica system export toy.mq --format cnf-xor > toy.cnf",
            "quadrica system export --pub toy.pub --message report.pdf \\\n    \
             --format singular > toy.sing",
        ],
    ),
    ("eval", &["quadrica system eval toy.mq --at planted"]),
    (
        "forge",
        &[
            "echo 'findpoint(I);' | Singular -q toy.sing > answer",
            "quadrica system forge --pub toy.pub --message report.pdf --at answer",
        ],
    ),
    (
        "completions",
        &[
            "quadrica completions bash > quadrica.bash    # then source it",
            "quadrica completions zsh > _quadrica         # into a folder of $fpath",
        ],
    ),
    ("manpage", &["quadrica manpage > quadrica.1    # then man ./quadrica.1"]),
];

/// Adds its examples to the help of `command`, and of each command under it.
pub(crate) fn add(command: Command) -> Command {
    let command = command.mut_subcommands(add);
    let Some((_, lines)) = EXAMPLES.iter().find(|(name, _)| *name == command.get_name()) else {
        return command;
    };
    let notes = command.get_after_help().map_or_else(String::new, |notes| format!("{notes}\n\n"));
    command.after_help(format!("{notes}Examples:\n  {}", lines.join("\n  ")))
}
