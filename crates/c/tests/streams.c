/* Streamed messages: the same signatures as from memory, and 1 GiB within 16 MiB. */

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "quadrica.h"

/* So many bytes of one letter, in pieces of at most `piece`. It fails when `fails_at` are left. */
typedef struct {
    uint64_t left, fails_at;
    size_t piece;
} letters;

static int read_letters(void *context, uint8_t *out, size_t room, size_t *len) {
    letters *source = context;
    if (source->fails_at && source->left <= source->fails_at) return 1;
    *len = room < source->piece ? room : source->piece;
    if (*len > source->left) *len = (size_t)source->left;
    memset(out, 'a', *len);
    source->left -= *len;
    return 0;
}

#define LETTERS(len) read_letters, &(letters){len, 0, 7}

static void check(const char *set, uint64_t long_len) {
    size_t pk_len, sk_len, sig_len;
    assert(!quadrica_sizes(set, &pk_len, &sk_len, &sig_len));
    uint8_t *pk = malloc(pk_len), *sk = malloc(sk_len), *sig = malloc(sig_len), message[1000];
    memset(message, 'a', sizeof message);
    assert(!quadrica_keygen(set, pk, pk_len, sk, sk_len, QUADRICA_ALLOW_INSECURE, NULL, NULL));
    quadrica_signer *signer;
    quadrica_verifier *verifier;
    assert(!quadrica_signer_new(set, &signer, sk, sk_len, 0));
    assert(!quadrica_verifier_new(set, &verifier, pk, pk_len));

    assert(!quadrica_sign_stream(set, sig, sig_len, LETTERS(1000), 1000, sk, sk_len, NULL, NULL));
    assert(!quadrica_verify(set, sig, sig_len, message, 1000, pk, pk_len));
    assert(!quadrica_signer_sign_stream(signer, sig, sig_len, LETTERS(1000), QUADRICA_UNKNOWN_LENGTH, NULL, NULL));
    assert(!quadrica_verify(set, sig, sig_len, message, 1000, pk, pk_len));
    assert(!quadrica_verify_stream(set, sig, sig_len, LETTERS(1000), QUADRICA_UNKNOWN_LENGTH, pk, pk_len));
    assert(!quadrica_verifier_verify_stream(verifier, sig, sig_len, LETTERS(1000), 1000));
    assert(quadrica_verifier_verify_stream(verifier, sig, sig_len, LETTERS(999), 999) == QUADRICA_INVALID_SIGNATURE);

    /* A stream that is too short or too long, that fails, or that is missing signs nothing. */
    memset(sig, 0, sig_len);
    assert(quadrica_signer_sign_stream(signer, sig, sig_len, LETTERS(999), 1000, NULL, NULL) == QUADRICA_MESSAGE_READ);
    assert(quadrica_signer_sign_stream(signer, sig, sig_len, LETTERS(1001), 1000, NULL, NULL) == QUADRICA_MESSAGE_READ);
    letters failing = {1000, 500, 7};
    assert(quadrica_signer_sign_stream(signer, sig, sig_len, read_letters, &failing, QUADRICA_UNKNOWN_LENGTH, NULL, NULL) ==
           QUADRICA_MESSAGE_READ);
    assert(quadrica_signer_sign_stream(signer, sig, sig_len, NULL, NULL, 0, NULL, NULL) == QUADRICA_INVALID_ARGUMENT);
    assert(sig[0] == 0 && !memcmp(sig, sig + 1, sig_len - 1));

    letters first = {long_len, 0, SIZE_MAX}, second = first;
    assert(!quadrica_sign_stream(set, sig, sig_len, read_letters, &first, long_len, sk, sk_len, NULL, NULL));
    assert(!quadrica_verify_stream(set, sig, sig_len, read_letters, &second, long_len, pk, pk_len));
    assert(first.left == 0 && second.left == 0);

    quadrica_signer_free(signer);
    quadrica_verifier_free(verifier);
    free(pk), free(sk), free(sig);
}

int main(void) {
    check("mayo-1", 1 << 30);
    check("uov-ip", 32 << 20);
    check("dualmodems-toy", 32 << 20);
    struct rusage usage;
    assert(!getrusage(RUSAGE_SELF, &usage));
    /* In KiB. */
    assert(usage.ru_maxrss <= 16 << 10);
    return 0;
}
