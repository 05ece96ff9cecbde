//! The names of sets, and the status that each stands for.

use serde_json::Value;

use crate::{Folder, stderr};

fn report(name: &str) -> Value {
    serde_json::from_str(&Folder::empty().succeeds(&format!("estimate {name} --json"))).unwrap()
}

#[test]
fn a_spelling_that_can_mean_one_set_is_accepted() {
    for (spelling, name) in [
        ("Rainbow-I-Classic", "rainbow-i"),
        ("Rainbow-III-Circumzenithal", "rainbow-iii-cz"),
        ("Rainbow-V-Compressed", "rainbow-v-compressed"),
        ("uov-Ip-classic", "uov-ip"),
        ("uov-Is-pkc+skc", "uov-is-pkc-skc"),
        ("uov_r2_iii_pkc", "uov-r2-iii-pkc"),
        ("MAYO-1", "mayo-1"),
        ("SNOVA_III_B_AES", "snova-iii-b-aes"),
        ("SNOVA_29_3_16_4_8_5_96", "snova-i-k"),
        ("QRUOV-1q127L3-aes", "qr-uov-i-q127-l3-aes"),
        ("QRUOV-5q31L10-shake", "qr-uov-v-q31-l10-shake"),
        ("RedGeMSS-128", "redgemss128"),
        ("MEDS9923", "meds-9923"),
        ("QUAD(2,160)", "quad-2-160"),
        ("PMI+84", "pmi-plus-84"),
    ] {
        assert_eq!(report(spelling)["name"], name);
    }
}

#[test]
fn otherwise_every_candidate_is_named_and_no_far_one() {
    let folder = Folder::empty();
    folder.fails("estimate OV_Ip_pkc", 2, "did you mean uov-ip-pkc or uov-r2-ip-pkc?");
    folder.fails("estimate Gui", 2, "did you mean gui-184, gui-312 or gui-448?");
    for name in ["dilithium2", "sphincs", "x"] {
        let message = stderr(&folder.command(&format!("estimate {name}")).assert().code(2));
        assert_eq!(message, format!("error: unknown scheme \"{name}\"\n"));
    }
}

#[test]
fn a_custom_set_has_the_status_of_the_named_one_that_it_equals() {
    for (custom, named) in [
        ("uov:q=256,n=112,m=44", "uov-r2-ip"),
        ("uov:q=256,n=119,m=45,pkc=1", "uov-ip-pkc"),
        ("gemss:n=174,d=513,delta=12,v=12,rounds=4", "gemss128"),
    ] {
        let [custom, named] = [custom, named].map(report);
        for field in ["status", "claimed_bits", "best_attack", "attacks"] {
            assert_eq!(custom[field], named[field]);
        }
    }
    assert_eq!(report("uov:q=256,n=113,m=44")["status"], "not studied");
}

/// The cheapest first. Of UOV only the published ones, since its formulas count gates in another way.
fn known_costs(name: &str) -> Vec<f64> {
    let report = report(name);
    let attacks = report["attacks"].as_array().unwrap().iter();
    let known = attacks.filter(|row| !name.starts_with("uov") || row["evidence"] == "published");
    known.map(|row| row["bits"].as_f64().unwrap()).collect()
}

/// The figures are those of the sources that `estimate` names.
#[test]
fn the_cheapest_attack_is_the_known_one() {
    for (name, attack, bits) in [
        ("uov-ip", "key recovery", 143.9),
        ("uov-is", "key recovery", 158.1),
        ("uov-r2-ip", "intersection attack", 128.0),
        ("pmi-plus-84", "Dinur", 79.3),
        ("meds-21595", "guessing the challenge", 128.4),
        ("meds-122000-parhash", "guessing the challenge", 256.0),
    ] {
        assert!(report(name)["best_attack"].as_str().unwrap().contains(attack), "{name}");
        assert_eq!(known_costs(name)[0], bits, "{name}");
    }
    assert_eq!(known_costs("uov-r2-ip")[1], 141.0);
    assert_eq!(known_costs("quad-16-40")[1], 110.4);
}
