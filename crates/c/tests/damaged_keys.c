/* A secret key with one bit flipped is refused by every function but the unchecked one. */
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>

#include "quadrica.h"

static const uint8_t SEED[32] = {1}, MESSAGE[] = "message";

static void check(const char *scheme) {
    size_t pk_len, sk_len, signature_len;
    assert(quadrica_sizes(scheme, &pk_len, &sk_len, &signature_len) == QUADRICA_OK);
    size_t signed_len = signature_len + sizeof MESSAGE, file_len = 2 * sk_len;
    uint8_t *pk = malloc(pk_len), *sk = malloc(sk_len), *out = malloc(signed_len + file_len);
    assert(pk && sk && out);
    assert(quadrica_keygen_from_seed(scheme, pk, pk_len, sk, sk_len, QUADRICA_ALLOW_INSECURE, SEED,
                                     sizeof SEED) == QUADRICA_OK);
    sk[40] ^= 1;

    quadrica_signer *signer;
    assert(quadrica_signer_new(scheme, &signer, sk, sk_len, 0) == QUADRICA_MALFORMED_KEY);
    assert(quadrica_public_key(scheme, pk, pk_len, sk, sk_len) == QUADRICA_MALFORMED_KEY);
    assert(quadrica_key_file_write(scheme, out, &file_len, QUADRICA_SECRET_KEY, sk, sk_len) ==
           QUADRICA_MALFORMED_KEY);
    assert(quadrica_sign(scheme, out, signature_len, MESSAGE, sizeof MESSAGE, sk, sk_len, NULL,
                         NULL) == QUADRICA_MALFORMED_KEY);
    assert(quadrica_sign_attached(scheme, out, signed_len, MESSAGE, sizeof MESSAGE, sk, sk_len, NULL,
                                  NULL) == QUADRICA_MALFORMED_KEY);
    assert(quadrica_sign_attached_unchecked(scheme, out, signed_len, MESSAGE, sizeof MESSAGE, sk,
                                            sk_len, NULL, NULL) == QUADRICA_OK);
    free(pk);
    free(sk);
    free(out);
}

int main(void) {
    check("uov-ip");
    check("rainbow-i");
    check("meds-13220");
    return 0;
}
