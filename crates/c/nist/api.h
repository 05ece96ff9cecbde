/* The signature interface of NIST's post-quantum project, for the set that QUADRICA_SCHEME names.
 * Compile with, for example, -DQUADRICA_SCHEME=gemss128: a set's name, with _ for each -.
 *
 * Most sets are broken, and naming one here accepts the risk.
 */
#ifndef QUADRICA_NIST_API_H
#define QUADRICA_NIST_API_H

#include "sets.h"

/* Each macro has a second level, so that its arguments are expanded first. */
#define QUADRICA_ROW(scheme) QUADRICA_ROW_(scheme)
#define QUADRICA_ROW_(scheme) QUADRICA_SET_##scheme
#define QUADRICA_PICK(column, row) column(row, 0, 0, 0, 0)
#define QUADRICA_COLUMN(column) QUADRICA_PICK(column, QUADRICA_ROW(QUADRICA_SCHEME))

#define QUADRICA_PUBLIC_KEY_COLUMN(public_key, ...) public_key
#define QUADRICA_SECRET_KEY_COLUMN(public_key, secret_key, ...) secret_key
#define QUADRICA_SIGNATURE_COLUMN(public_key, secret_key, signature, ...) signature
#define QUADRICA_NAME_COLUMN(public_key, secret_key, signature, name, ...) name

#define CRYPTO_PUBLICKEYBYTES QUADRICA_COLUMN(QUADRICA_PUBLIC_KEY_COLUMN)
#define CRYPTO_SECRETKEYBYTES QUADRICA_COLUMN(QUADRICA_SECRET_KEY_COLUMN)
#define CRYPTO_BYTES QUADRICA_COLUMN(QUADRICA_SIGNATURE_COLUMN)
#define CRYPTO_ALGNAME QUADRICA_COLUMN(QUADRICA_NAME_COLUMN)

#if CRYPTO_BYTES == 0
#error "define QUADRICA_SCHEME as one of the sets in sets.h, such as -DQUADRICA_SCHEME=gemss128"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Each returns 0, or one of the negative codes of quadrica.h. */

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);

int crypto_sign(unsigned char *sm, unsigned long long *smlen,
                const unsigned char *m, unsigned long long mlen, const unsigned char *sk);

int crypto_sign_open(unsigned char *m, unsigned long long *mlen,
                     const unsigned char *sm, unsigned long long smlen, const unsigned char *pk);

#ifdef __cplusplus
}
#endif

#endif
