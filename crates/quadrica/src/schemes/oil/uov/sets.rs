//! The named sets.

use super::params::Form::{self, Classic, Pkc, PkcSkc};
use super::params::Params;
use super::status::{LEVEL_I, ROUND_2, ROUND_3};
use crate::base::Security;
use crate::family::{Set, sets};

/// The round; q, n and m; and the status. A claim is the gate count that NIST asks of the level.
type Level = (u8, [usize; 3], Security);

const IP: Level = (3, [256, 119, 45], LEVEL_I.claiming(143).attacked_at(143.9));
const IS: Level = (3, [16, 160, 64], LEVEL_I.claiming(143).attacked_at(158.1));
const III: Level = (3, [256, 193, 72], ROUND_3.claiming(207).attacked_at(213.1));
const V: Level = (3, [256, 259, 96], ROUND_3.claiming(272).attacked_at(272.1));
const IP_R2: Level = (2, [256, 112, 44], ROUND_2.claiming(143).attacked_at(128.0));
const IS_R2: Level = (2, [16, 160, 64], LEVEL_I.claiming(143).attacked_at(158.1));
const III_R2: Level = (2, [256, 184, 72], ROUND_2.claiming(207).attacked_at(182.0));
const V_R2: Level = (2, [256, 244, 96], ROUND_2.claiming(272).attacked_at(223.0));

const fn set(name: &'static str, (round, [q, n, m], security): Level, form: Form) -> Set<Params> {
    let edition = if round == 3 { "UOV round 3" } else { "UOV round 2" };
    Set::named(name, Params { q, n, m, form }, security).of_edition(edition)
}

sets! { Params:
    pub(super) mod round_3 {
        Ip        = set("uov-ip",          IP,  Classic);
        IpPkc     = set("uov-ip-pkc",      IP,  Pkc);
        IpPkcSkc  = set("uov-ip-pkc-skc",  IP,  PkcSkc);
        Is        = set("uov-is",          IS,  Classic);
        IsPkc     = set("uov-is-pkc",      IS,  Pkc);
        IsPkcSkc  = set("uov-is-pkc-skc",  IS,  PkcSkc);
        Iii       = set("uov-iii",         III, Classic);
        IiiPkc    = set("uov-iii-pkc",     III, Pkc);
        IiiPkcSkc = set("uov-iii-pkc-skc", III, PkcSkc);
        V         = set("uov-v",           V,   Classic);
        VPkc      = set("uov-v-pkc",       V,   Pkc);
        VPkcSkc   = set("uov-v-pkc-skc",   V,   PkcSkc);
    }
    /// The sets of UOV in round 2. They are below their claim, but for Is, which round 3 keeps.
    pub mod round_2 {
        Ip        = set("uov-r2-ip",          IP_R2,  Classic);
        IpPkc     = set("uov-r2-ip-pkc",      IP_R2,  Pkc);
        IpPkcSkc  = set("uov-r2-ip-pkc-skc",  IP_R2,  PkcSkc);
        Is        = set("uov-r2-is",          IS_R2,  Classic);
        IsPkc     = set("uov-r2-is-pkc",      IS_R2,  Pkc);
        IsPkcSkc  = set("uov-r2-is-pkc-skc",  IS_R2,  PkcSkc);
        Iii       = set("uov-r2-iii",         III_R2, Classic);
        IiiPkc    = set("uov-r2-iii-pkc",     III_R2, Pkc);
        IiiPkcSkc = set("uov-r2-iii-pkc-skc", III_R2, PkcSkc);
        V         = set("uov-r2-v",           V_R2,   Classic);
        VPkc      = set("uov-r2-v-pkc",       V_R2,   Pkc);
        VPkcSkc   = set("uov-r2-v-pkc-skc",   V_R2,   PkcSkc);
    }
}
