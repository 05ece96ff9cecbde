/* NIST's three functions over quadrica.h and the caller's own randombytes. */
#include "api.h"

#include "../include/quadrica.h"

/* NIST's randombytes returns 0 for success; SUPERCOP's returns nothing. */
#ifdef QUADRICA_VOID_RANDOMBYTES
void randombytes(unsigned char *out, unsigned long long len);
#else
int randombytes(unsigned char *out, unsigned long long len);
#endif

static int draw(void *context, uint8_t *out, size_t len) {
    (void)context;
#ifdef QUADRICA_VOID_RANDOMBYTES
    randombytes(out, len);
    return 0;
#else
    return randombytes(out, len);
#endif
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    return quadrica_keygen(CRYPTO_ALGNAME, pk, CRYPTO_PUBLICKEYBYTES, sk, CRYPTO_SECRETKEYBYTES,
                           QUADRICA_ALLOW_INSECURE, draw, NULL);
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen,
                const unsigned char *m, unsigned long long mlen, const unsigned char *sk) {
    if (!smlen) return QUADRICA_INVALID_ARGUMENT;
    *smlen = 0;
    if (mlen > SIZE_MAX - CRYPTO_BYTES) return QUADRICA_INVALID_ARGUMENT;
    int code = quadrica_sign_attached_unchecked(CRYPTO_ALGNAME, sm, (size_t)mlen + CRYPTO_BYTES, m,
                                                (size_t)mlen, sk, CRYPTO_SECRETKEYBYTES, draw, NULL);
    if (code == QUADRICA_OK) *smlen = mlen + CRYPTO_BYTES;
    return code;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen,
                     const unsigned char *sm, unsigned long long smlen, const unsigned char *pk) {
    if (!mlen) return QUADRICA_INVALID_ARGUMENT;
    *mlen = 0;
    if (smlen != (size_t)smlen) return QUADRICA_INVALID_ARGUMENT;
    size_t len = smlen < CRYPTO_BYTES ? 0 : (size_t)smlen - CRYPTO_BYTES;
    int code = quadrica_open(CRYPTO_ALGNAME, m, &len, sm, (size_t)smlen, pk, CRYPTO_PUBLICKEYBYTES);
    *mlen = len;
    return code;
}
