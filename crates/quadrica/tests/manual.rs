//! The manual's sizes and statuses are the catalogue's. `QUADRICA_REWRITE=1` brings `sets.md` up to
//! date.

use std::path::{Path, PathBuf};
use std::{env, fs};

use quadrica::AnyScheme;

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

fn with_commas(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

fn sizes(set: &AnyScheme) -> Vec<(&'static str, usize)> {
    let pair = set
        .key_pair_lens()
        .map(|[secret, public]| [("Public key", public), ("Secret key", secret)]);
    let last = match set {
        AnyScheme::Signature(set) => ("Signature", set.signature_len()),
        AnyScheme::Kem(set) => ("Ciphertext", set.ciphertext_len()),
        AnyScheme::Cipher(set) => ("IV", set.iv_len()),
        _ => panic!("{set} is of a new kind"),
    };
    pair.into_iter().flatten().chain([last]).collect()
}

fn status(set: &AnyScheme) -> String {
    let security = set.security();
    let attack = security.attack_bits.map(|bits| format!(" ({bits})"));
    format!("{}{}", security.status, attack.unwrap_or_default())
}

/// Whether two sets differ only in how their keys are stored or expanded.
fn are_forms(first: &AnyScheme, other: &AnyScheme) -> bool {
    let facts = |set: &AnyScheme| (set.parameters(), sizes(set).pop(), status(set));
    facts(first) == facts(other)
}

fn row(forms: &[AnyScheme]) -> String {
    let first = &forms[0];
    let stem = first.name().trim_end_matches("-aes");
    let endings = forms[1..].iter().map(|set| set.name().trim_start_matches(stem));
    let names: Vec<_> = [first.name()].into_iter().chain(endings).collect();
    let parameters: Vec<_> =
        first.parameters().iter().map(|(_, value)| value.to_string()).collect();
    let mut cells = vec![format!("`{}`", names.join("`, `")), parameters.join(", ")];
    for column in 0..sizes(first).len() {
        let mut lens: Vec<_> = forms.iter().map(|set| with_commas(sizes(set)[column].1)).collect();
        if lens.iter().all(|len| *len == lens[0]) {
            lens.truncate(1);
        }
        cells.push(lens.join("; "));
    }
    cells.push(first.security().claimed_bits.map(|bits| bits.to_string()).unwrap_or_default());
    cells.push(status(first));
    format!("| {} |\n", cells.join(" | "))
}

fn section(family: &[AnyScheme]) -> String {
    let parameter_names = |set: &AnyScheme| {
        set.parameters().into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ")
    };
    let mut text = format!("\n## {}\n", family[0].family());
    for sets in family.chunk_by(|one, next| parameter_names(one) == parameter_names(next)) {
        let sizes: Vec<_> = sizes(&sets[0]).into_iter().map(|(name, _)| name).collect();
        let parameters = parameter_names(&sets[0]);
        let numbers = " ---: |".repeat(sizes.len() + 1);
        text += &format!("\n| Set | {parameters} | {} | Claim | Status |\n", sizes.join(" | "));
        text += &format!("| --- | --- |{numbers} --- |\n");
        text.extend(sets.chunk_by(are_forms).map(row));
    }
    text
}

#[test]
fn the_tables_of_sets_are_current() {
    let written = fs::read_to_string(page("sets.md")).unwrap();
    let introduction = written.split("\n## ").next().unwrap();
    let sets = AnyScheme::all().unwrap();
    let tables: String = sets.chunk_by(|a, b| a.family() == b.family()).map(section).collect();
    let current = format!("{introduction}{tables}");
    if env::var_os("QUADRICA_REWRITE").is_some() {
        fs::write(page("sets.md"), current).unwrap();
    } else {
        assert!(written == current, "run this test with QUADRICA_REWRITE=1");
    }
}

#[test]
fn the_advice_quotes_the_sizes_of_its_sets() {
    let advice = fs::read_to_string(page("choosing.md")).unwrap();
    let tables = advice.split("\n\n").filter(|table| table.contains("| Public key | Signature |"));
    let rows: Vec<_> = tables.flat_map(|table| table.lines().skip(2)).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let set = quadrica::Scheme::by_name(row.split('`').nth(1).unwrap()).unwrap();
        let [key, signature] = [set.public_key_len(), set.signature_len()].map(with_commas);
        assert!(row.contains(&format!("| {key} | {signature} |")), "{row}");
    }
}
