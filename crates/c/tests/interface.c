/* Tests quadrica.h and the NIST folder, built for redgemss128. check.sh compiles and runs it. */
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "api.h"
#include "quadrica.h"

#define SCHEME CRYPTO_ALGNAME
enum { PK = CRYPTO_PUBLICKEYBYTES, SK = CRYPTO_SECRETKEYBYTES, SIG = CRYPTO_BYTES, LEN = 100 };

static uint8_t pk[PK], sk[SK], other_pk[PK], message[LEN];
static int generator_fails;

/* Not random, but varied enough that retries end. */
int randombytes(unsigned char *out, unsigned long long len) {
    static uint64_t state;
    while (len--) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        *out++ = (uint8_t)(state >> 56);
    }
    return generator_fails;
}

static int fill_with(void *byte, uint8_t *out, size_t len) {
    memset(out, *(uint8_t *)byte, len);
    return 0;
}

static int all_equal(const uint8_t *bytes, size_t len, uint8_t value) {
    while (len && *bytes++ == value) len--;
    return len == 0;
}

static void test_catalogue(void) {
    size_t pk_len, sk_len, sig_len, count = 0;
    assert(PK == 375213 && SK == 16 && SIG == 36);
    assert(quadrica_sizes("RedGeMSS128", &pk_len, &sk_len, &sig_len) == QUADRICA_OK);
    assert(pk_len == PK && sk_len == SK && sig_len == SIG);
    assert(quadrica_sizes("nothing", NULL, NULL, NULL) == QUADRICA_UNKNOWN_SCHEME);
    assert(quadrica_sizes("\xff", NULL, NULL, NULL) == QUADRICA_UNKNOWN_SCHEME);
    assert(quadrica_sizes(NULL, NULL, NULL, NULL) == QUADRICA_INVALID_ARGUMENT);
    for (; quadrica_scheme_name(count); count++)
        assert(quadrica_sizes(quadrica_scheme_name(count), NULL, NULL, NULL) == QUADRICA_OK);
    assert(count >= 18);
}

/* One key in 256 of this set cannot sign. */
static void test_every_new_key_signs(void) {
    const char *tiny = "uov:q=256,n=2,m=1";
    size_t pk_len, sk_len, sig_len;
    uint8_t public_key[64], secret_key[64], signature[64];
    assert(quadrica_sizes(tiny, &pk_len, &sk_len, &sig_len) == QUADRICA_OK);
    for (int i = 0; i < 5000; i++) {
        assert(quadrica_keygen(tiny, public_key, pk_len, secret_key, sk_len, QUADRICA_ALLOW_INSECURE,
                               NULL, NULL) == QUADRICA_OK);
        assert(quadrica_sign(tiny, signature, sig_len, NULL, 0, secret_key, sk_len, NULL, NULL) ==
               QUADRICA_OK);
    }
}

static void test_keygen(void) {
    const uint32_t allow = QUADRICA_ALLOW_INSECURE;
    assert(quadrica_keygen(SCHEME, pk, PK, sk, SK, 0, NULL, NULL) == QUADRICA_INSECURE_SCHEME);
    assert(quadrica_keygen(SCHEME, pk, PK, sk, SK, 2, NULL, NULL) == QUADRICA_INVALID_ARGUMENT);
    assert(quadrica_keygen(SCHEME, pk, PK - 1, sk, SK, allow, NULL, NULL) == QUADRICA_BUFFER_LENGTH);
    assert(quadrica_keygen(SCHEME, NULL, PK, sk, SK, allow, NULL, NULL) == QUADRICA_INVALID_ARGUMENT);
    assert(quadrica_keygen(SCHEME, pk, PK, pk + 99, SK, allow, NULL, NULL) == QUADRICA_INVALID_ARGUMENT);

    /* A GeMSS secret key is the generator's first draw. */
    uint8_t byte = 0x5a;
    assert(quadrica_keygen(SCHEME, pk, PK, sk, SK, allow, fill_with, &byte) == QUADRICA_OK);
    assert(all_equal(sk, SK, byte));

    /* The seed 0, 1, ..., 31, placed where the public key is to go. */
    for (uint8_t i = 0; i < 32; i++) pk[i] = i;
    assert(quadrica_keygen_from_seed(SCHEME, pk, PK, sk, SK, allow, pk, 31) == QUADRICA_INVALID_ARGUMENT);
    assert(quadrica_keygen_from_seed(SCHEME, pk, PK, sk, SK, allow, pk, 32) == QUADRICA_OK);
    assert(!memcmp(sk, "\xa1\x57\xcd\xfc\x1f\x0d\x03\xf5\xdf\x2d\x1f\x93\x1f\x86\x18\x99", SK));
    assert(quadrica_public_key(SCHEME, other_pk, PK, sk, SK) == QUADRICA_OK);
    assert(!memcmp(pk, other_pk, PK));
}

static void test_detached(void) {
    uint8_t sig[SIG];
    assert(quadrica_sign(SCHEME, sig, SIG, NULL, 0, sk, SK, NULL, NULL) == QUADRICA_OK);
    assert(quadrica_verify(SCHEME, sig, SIG, NULL, 0, pk, PK) == QUADRICA_OK);
    assert(quadrica_verify(SCHEME, sig, SIG, message, 1, pk, PK) == QUADRICA_INVALID_SIGNATURE);
    assert(quadrica_verify(SCHEME, NULL, 0, NULL, 0, pk, PK) == QUADRICA_INVALID_SIGNATURE);
    assert(quadrica_verify(SCHEME, sig, SIG, NULL, 1, pk, PK) == QUADRICA_INVALID_ARGUMENT);
    assert(quadrica_verify(SCHEME, sig, SIG, NULL, 0, pk, PK - 1) == QUADRICA_MALFORMED_KEY);
    assert(quadrica_sign(SCHEME, sig, SIG - 1, NULL, 0, sk, SK, NULL, NULL) == QUADRICA_BUFFER_LENGTH);

    memcpy(sig, message, SIG);
    assert(quadrica_sign(SCHEME, sig, SIG, sig, SIG, sk, SK, NULL, NULL) == QUADRICA_OK);
    assert(quadrica_verify(SCHEME, sig, SIG, message, SIG, pk, PK) == QUADRICA_OK);
}

static void test_every_overlap(void) {
    for (size_t offset = 0; offset <= 2 * SIG; offset++) {
        uint8_t buffer[2 * SIG + LEN], *sm = buffer + SIG, *m = buffer + offset;
        unsigned long long smlen, mlen;
        memcpy(m, message, LEN);
        assert(crypto_sign(sm, &smlen, m, LEN, sk) == 0 && smlen == SIG + LEN);
        assert(crypto_sign_open(m, &mlen, sm, smlen, pk) == 0 && mlen == LEN);
        assert(!memcmp(m, message, LEN));
    }
}

static void test_refusal_releases_nothing(void) {
    uint8_t sm[SIG + LEN], m[LEN];
    unsigned long long smlen, mlen;
    assert(crypto_sign(sm, &smlen, NULL, 0, sk) == 0);
    assert(crypto_sign_open(NULL, &mlen, sm, smlen, pk) == 0 && mlen == 0);

    assert(crypto_sign(sm, &smlen, message, LEN, sk) == 0);
    memset(m, 0xee, LEN);
    for (size_t cut = 0; cut < smlen; cut++) {
        mlen = 1;
        assert(crypto_sign_open(m, &mlen, sm, cut, pk) == QUADRICA_INVALID_SIGNATURE && mlen == 0);
    }
    size_t room = LEN - 1;
    assert(quadrica_open(SCHEME, m, &room, sm, sizeof sm, pk, PK) == QUADRICA_BUFFER_LENGTH);
    assert(room == 0 && all_equal(m, LEN, 0xee));
}

static void test_failing_generator(void) {
    uint8_t sm[SIG] = {0};
    unsigned long long smlen = 1;
    generator_fails = 1;
    assert(crypto_sign(sm, &smlen, NULL, 0, sk) == QUADRICA_RANDOMNESS);
    assert(smlen == 0 && all_equal(sm, SIG, 0));
    assert(crypto_sign_keypair(pk, sk) == QUADRICA_RANDOMNESS);
    assert(all_equal(pk, PK, 0) && all_equal(sk, SK, 0));
}

int main(void) {
    randombytes(message, LEN);
    test_catalogue();
    test_keygen();
    test_every_new_key_signs();
    test_detached();
    assert(crypto_sign_keypair(pk, sk) == 0);
    test_every_overlap();
    test_refusal_releases_nothing();
    test_failing_generator();
    return 0;
}
