//! The names of sets, as papers, other libraries and people spell them.

use alloc::string::String;
use alloc::vec::Vec;

/// Bounds the work that an absurd name can cause.
const MAX_CHARS: usize = 64;

/// The most edits between a typing error and the name that is suggested for it.
const MOST_EDITS: usize = 2;

/// A set's canonical name, and its other spellings.
pub(crate) struct Known {
    pub(crate) name: String,
    pub(crate) spellings: Vec<String>,
}

/// What a name stands for.
pub(crate) enum Meaning {
    /// This set, and no other.
    One(String),
    /// Any of these sets, or none.
    Perhaps(Vec<String>),
}

/// Letter case and punctuation make no difference. Failing that, the candidates are the sets whose
/// names start with `typed`, or else the nearest ones, if they are near and there is `std`.
pub(crate) fn meaning(typed: &str, known: &[Known]) -> Meaning {
    let typed = squashed(typed);
    let sets_with = |fits: &dyn Fn(&str) -> bool| -> Vec<String> {
        let has_fit = |set: &&Known| set.all_spellings().any(|spelling| fits(&spelling));
        known.iter().filter(has_fit).map(|set| set.name.clone()).collect()
    };
    let mut sets = sets_with(&|spelling| spelling == typed);
    if sets.len() == 1 {
        return Meaning::One(sets.remove(0));
    }
    if sets.is_empty() && typed.len() > MOST_EDITS {
        sets = sets_with(&|spelling| spelling.starts_with(&typed));
    }
    #[cfg(feature = "std")]
    for edits in 1..=MOST_EDITS.min(typed.len() / 4) {
        if sets.is_empty() {
            sets = sets_with(&|spelling| strsim::damerau_levenshtein(spelling, &typed) == edits);
        }
    }
    Meaning::Perhaps(sets)
}

impl Known {
    fn all_spellings(&self) -> impl Iterator<Item = String> {
        [&self.name].into_iter().chain(&self.spellings).map(|spelling| squashed(spelling))
    }
}

/// The letters and digits in lower case.
pub(super) fn squashed(name: &str) -> String {
    let start: String = name.chars().take(MAX_CHARS).collect();
    start.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
