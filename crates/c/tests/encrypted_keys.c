/* Encrypted key files: encrypted_keys FILE, where FILE holds the mayo-1 key 0, 1, ..., 23. */

#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "quadrica.h"

#define PASSPHRASE "correct horse battery staple"

static uint8_t file[8192], key[8192];
static size_t file_len, key_len;

static int decrypt(const char *passphrase, const char *choice) {
    char name[32];
    size_t name_len = sizeof name;
    uint32_t kind;
    key_len = sizeof key;
    int code = quadrica_key_file_decrypt(name, &name_len, &kind, key, &key_len, file, file_len, passphrase,
                                         strlen(passphrase), choice);
    assert(code ? key_len == 0 : kind == QUADRICA_SECRET_KEY && !strcmp(name, "mayo-1"));
    return code;
}

static int encrypt_key(const uint8_t *secret, const char *passphrase, const char *layout) {
    file_len = sizeof file;
    return quadrica_key_file_encrypt("mayo-1", file, &file_len, secret, 24, passphrase, strlen(passphrase), layout);
}

int main(int argc, char **argv) {
    uint8_t secret[24];
    for (int i = 0; i < 24; i++) secret[i] = (uint8_t)i;
    assert(argc == 2);
    FILE *stored = fopen(argv[1], "rb");
    assert(stored);
    file_len = fread(file, 1, sizeof file, stored);
    fclose(stored);
    assert(!decrypt(PASSPHRASE, NULL) && key_len == 24 && !memcmp(key, secret, 24));
    assert(decrypt("wrong", NULL) == QUADRICA_PASSPHRASE && decrypt("", NULL) == QUADRICA_PASSPHRASE);
    assert(decrypt(PASSPHRASE, "mayo-2") == QUADRICA_MALFORMED_KEY);
    assert(quadrica_key_file_read_as("mayo-1", key, 24, QUADRICA_SECRET_KEY, file, file_len) == QUADRICA_NOT_A_KEY_FILE);

    const char *layouts[] = {NULL, "bouncy-castle"};
    for (int i = 0; i < 2; i++) {
        assert(!encrypt_key(secret, "another", layouts[i]));
        assert(!decrypt("another", "mayo-1") && !memcmp(key, secret, 24));
    }
    assert(encrypt_key(secret, "", NULL) == QUADRICA_PASSPHRASE && file_len == 0);
    assert(encrypt_key(secret, "another", "openssl") == QUADRICA_INVALID_ARGUMENT);
    return 0;
}
