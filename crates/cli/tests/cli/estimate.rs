//! `quadrica estimate`

use serde_json::Value;

use crate::Folder;

/// The attacks with this evidence whose name has `words` in it.
fn costs(scheme: &str, evidence: &str, words: &str) -> Vec<f64> {
    let text = Folder::empty().succeeds(&format!("estimate {scheme} --json"));
    let report: Value = serde_json::from_str(&text).unwrap();
    let attacks = report["attacks"].as_array().unwrap().iter();
    attacks
        .filter(|row| {
            row["evidence"] == evidence && row["attack"].as_str().unwrap().contains(words)
        })
        .map(|row| row["bits"].as_f64().unwrap())
        .collect()
}

/// The sources round down.
#[test]
fn computed_costs_are_those_of_their_sources() {
    for (scheme, attack, bits) in [
        ("gui-184", "generic", 112.0),
        ("gemss128", "exhaustive", 166.0),
        ("gemss128", "BooleanSolve", 128.0),
        ("gemss192", "BooleanSolve", 192.0),
        ("gemss256", "BooleanSolve", 256.0),
        ("gemss128", "Gröbner", 124.0),
        ("gemss192", "Gröbner", 185.0),
        ("gemss256", "Gröbner", 253.0),
        ("gemss128", "Kipnis", 521.0),
        ("meds-9923", "invariants", 84.0),
        ("pmi-plus-84", "search", 84.0),
    ] {
        let found = costs(scheme, "computed", attack);
        assert!((bits..=bits + 1.0).contains(&found[0]), "{scheme}, {attack}: {found:?}");
    }
}

#[test]
fn remembered_formulas_are_never_called_published() {
    for (scheme, minrank, published) in [
        ("gemss128", [68.8, 138.5], &[72.0][..]),
        ("gemss:n=174,d=513,delta=12,v=12,rounds=3", [68.8, 138.5], &[]),
        ("bluegemss128", [57.6, 118.8], &[]),
        ("redgemss128", [40.9, 86.1], &[]),
    ] {
        assert_eq!(costs(scheme, "unverified", "MinRank"), minrank, "{scheme}");
        assert_eq!(costs(scheme, "published", ""), published, "{scheme}");
    }
    assert_eq!(costs("uov-r2-iii", "published", ""), [182.0, 207.0]);
}

#[test]
fn the_report_has_sizes_and_says_when_it_has_no_figure() {
    let folder = Folder::empty();
    let report = folder.succeeds("estimate gemss128");
    assert!(report.contains("public key   352188 bytes") && report.contains(" 72.0  published"));
    assert!(folder.succeeds("estimate rainbow-i").contains("no formula covers the simple attack"));
    assert!(folder.succeeds("estimate sflash-v2").contains("no figure"));
    // From the manuscript of Thaler, Zhang, Kominers and Dao.
    assert!(folder.succeeds("estimate qr-uov-v-q127-l3-aes").contains("247.1  published"));
    let smallest = costs("gemss:n=9,d=3,delta=8,v=0,rounds=1", "computed", "");
    assert!(smallest.len() == 5 && smallest.iter().all(|&bits| bits >= 0.0), "{smallest:?}");
}
