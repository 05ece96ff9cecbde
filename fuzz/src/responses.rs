//! Response files, of a set so small that a whole record is a few lines.

use quadrica::Scheme;
use quadrica::nist::{self, STANDARD_ENTROPY};

use crate::{Target, assert_fit_to_show};

pub(crate) struct Responses(Scheme);

impl Responses {
    pub(crate) fn new() -> Self {
        Self(Scheme::by_name("uov:q=256,n=5,m=2,pkc=1,skc=1").unwrap())
    }

    fn verdict(&self, text: &[u8]) -> Result<usize, String> {
        nist::check_responses(&self.0, text).map_err(|error| error.to_string())
    }
}

impl Target for Responses {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let file = |count| {
            let mut text = Vec::new();
            nist::write_responses(&self.0, &STANDARD_ENTROPY, count, &mut text).unwrap();
            text
        };
        vec![file(1), file(2), ["\u{feff}".into(), file(1)].concat()]
    }

    fn check(&self, input: &[u8]) {
        let verdict = self.verdict(input);
        let lines: Vec<_> = input.split(|&byte| byte == b'\n').collect();
        match &verdict {
            Ok(records) => assert!((1..=lines.len() / 8).contains(records)),
            Err(error) => assert_fit_to_show(error),
        }
        assert_eq!(self.verdict(&lines.join(&b"\r\n"[..]).to_ascii_uppercase()), verdict);
    }
}
