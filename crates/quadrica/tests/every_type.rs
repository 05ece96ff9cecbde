//! Every set has a type, under the path that the manual gives.

use quadrica::signature::Verifier;
use quadrica::{ParameterSet, Scheme, Signature, VerifyingKey, VerifyingKeyRef};

/// The set's name, and whether its two kinds of verifying key accept a signature of "message".
type Typed = (&'static str, fn(key: &[u8], signature: &[u8]) -> [bool; 2]);

fn typed<P: ParameterSet>() -> Typed {
    (P::NAME, |key, signature| {
        let signature = Signature::<P>::try_from(signature).unwrap();
        let prepared = VerifyingKey::<P>::from_bytes(key).unwrap().verify(b"message", &signature);
        let borrowed =
            VerifyingKeyRef::<P>::from_bytes(key).unwrap().verify(b"message", &signature);
        [prepared.is_ok(), borrowed.is_ok()]
    })
}

macro_rules! types {
    ($($($module:ident)::+: $($type:ident)+;)+) => {
        [$({
            use quadrica::$($module)::+ as module;
            vec![$(typed::<module::$type>()),+]
        }),+].concat()
    };
}

fn every_type() -> Vec<Typed> {
    types! {
        uov: Ip IpPkc IpPkcSkc Is IsPkc IsPkcSkc Iii IiiPkc IiiPkcSkc V VPkc VPkcSkc;
        insecure::uov_r2: Ip IpPkc IpPkcSkc Is IsPkc IsPkcSkc Iii IiiPkc IiiPkcSkc V VPkc VPkcSkc;
        mayo: Mayo1 Mayo2 Mayo3 Mayo5;
        insecure::mayo_r2: Mayo1 Mayo2 Mayo3 Mayo5;
        snova: IK IKAes IB IBAes IS ISAes IiiK IiiKAes IiiB IiiBAes IiiS IiiSAes VK VKAes VB VBAes
            VS VSAes;
        qr_uov: IQ127L3Aes IQ127L3Shake IiiQ127L3Aes IiiQ127L3Shake VQ127L3Aes VQ127L3Shake
            IQ127L10Aes IQ127L10Shake IiiQ127L10Aes IiiQ127L10Shake VQ127L10Aes VQ127L10Shake
            IQ31L3Aes IQ31L3Shake IiiQ31L3Aes IiiQ31L3Shake VQ31L3Aes VQ31L3Shake IQ31L10Aes
            IQ31L10Shake IiiQ31L10Aes IiiQ31L10Shake VQ31L10Aes VQ31L10Shake IQ7L10Aes IQ7L10Shake
            IiiQ7L10Aes IiiQ7L10Shake VQ7L10Aes VQ7L10Shake;
        insecure::gemss: Gemss128 Gemss192 Gemss256 BlueGemss128 BlueGemss192 BlueGemss256
            RedGemss128 RedGemss192 RedGemss256 WhiteGemss128 WhiteGemss192 WhiteGemss256
            CyanGemss128 CyanGemss192 CyanGemss256 MagentaGemss128 MagentaGemss192 MagentaGemss256
            Gemss128Sparse Gemss128Eufcma Fgemss128 Fgemss192 Fgemss256 InnerDualModeMs128
            InnerDualModeMs192 InnerDualModeMs256 MqsoftGui184 MqsoftGui185 MqsoftGui312
            MqsoftGui313 MqsoftGui448 MqsoftGui184Eufcma MqsoftGui185Eufcma MqsoftGui312Eufcma
            MqsoftGui313Eufcma MqsoftGui448Eufcma;
        meds: Meds21595 Meds21595Parhash Meds55520 Meds55520Parhash Meds122000 Meds122000Parhash;
        insecure::meds_r1: Meds9923 Meds13220 Meds41711 Meds55604 Meds134180 Meds167717;
        insecure::gui: Gui184 Gui312 Gui448;
        insecure::dualmodems: DualModeMsToy DualModeMs128 DualModeMs192 DualModeMs256;
        insecure::rainbow: RainbowI RainbowICz RainbowICompressed RainbowIii RainbowIiiCz
            RainbowIiiCompressed RainbowV RainbowVCz RainbowVCompressed Rainbow2005;
        insecure::sflash: SflashV2;
    }
}

#[test]
fn the_types_are_the_catalogue() {
    let names: Vec<_> = every_type().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, Scheme::all().unwrap().iter().map(Scheme::name).collect::<Vec<_>>());
}

#[test]
fn each_type_verifies_what_its_name_signs() {
    // Keys of these take seconds.
    let is_slow = |name: &str| name.starts_with("dualmodems") && name != "dualmodems-toy";
    for (name, accepts) in every_type().into_iter().filter(|(name, _)| !is_slow(name)) {
        let scheme = Scheme::by_name(name).unwrap().allow_insecure();
        let (secret_key, public_key) = scheme.generate_from_seed(&[1; 32]).unwrap();
        let mut signature = secret_key.sign("message").unwrap();
        assert_eq!(accepts(public_key.as_bytes(), &signature), [true; 2], "{name}");
        signature[0] ^= 1;
        assert_eq!(accepts(public_key.as_bytes(), &signature), [false; 2], "{name}");
    }
}
