/* Makes a key, signs a message and verifies it: ./sign SCHEME */
#include <stdio.h>
#include <stdlib.h>

#include <quadrica.h>

static void check(int code) {
    if (code == QUADRICA_OK) return;
    fprintf(stderr, "%s\n", quadrica_error_message(code));
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    const char *scheme = argc > 1 ? argv[1] : "gemss128";
    const uint8_t message[] = "Pay Alice 10 euros.";

    size_t pk_len, sk_len, sig_len;
    check(quadrica_sizes(scheme, &pk_len, &sk_len, &sig_len));
    uint8_t *pk = malloc(pk_len), *sk = malloc(sk_len), *sig = malloc(sig_len);

    check(quadrica_keygen(scheme, pk, pk_len, sk, sk_len, QUADRICA_ALLOW_INSECURE, NULL, NULL));
    check(quadrica_sign(scheme, sig, sig_len, message, sizeof message, sk, sk_len, NULL, NULL));
    check(quadrica_verify(scheme, sig, sig_len, message, sizeof message, pk, pk_len));
    printf("%s: a valid signature of %zu bytes\n", scheme, sig_len);

    free(pk);
    free(sk);
    free(sig);
    return EXIT_SUCCESS;
}
