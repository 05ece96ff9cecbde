/* Tests key files: key_files STORED WRITTEN. check.sh gives the folder of format 1, and one that the
 * command line has filled. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quadrica.h"

#define UOV "uov-r2-is-pkc-skc"

/* The example of docs/formats.md, and the key in it. */
static const char EXAMPLE[] =
    "-----BEGIN QUADRICA SECRET KEY-----\n"
    "AQALcmVkZ2Vtc3MxMjihV838Hw0D9d8tH5MfhhiZshC1pKEkuFI+pDOq1pM8SNUL\n"
    "L9XYAs5TTxh9YzZqULU=\n"
    "-----END QUADRICA SECRET KEY-----\n";
static const uint8_t KEY[] = "\xa1\x57\xcd\xfc\x1f\x0d\x03\xf5\xdf\x2d\x1f\x93\x1f\x86\x18\x99";
enum { EXAMPLE_LEN = sizeof EXAMPLE - 1, KEY_LEN = sizeof KEY - 1, NAME_LEN = sizeof "redgemss128" };

/* The same with good checksums, in format 2 and for a set called redgemss999. */
static const char FORMAT_2[] =
    "-----BEGIN QUADRICA SECRET KEY-----\n"
    "AgALcmVkZ2Vtc3MxMjihV838Hw0D9d8tH5MfhhiZJFufZgZQRJ0AHrPRLkvF3rG6\n"
    "sj/QRL9pOcQhf+t1UzU=\n"
    "-----END QUADRICA SECRET KEY-----\n";
static const char UNKNOWN_SET[] =
    "-----BEGIN QUADRICA SECRET KEY-----\n"
    "AQALcmVkZ2Vtc3M5OTmhV838Hw0D9d8tH5MfhhiZRLYI52SjdWh/kJpZZruJcaGr\n"
    "0ovo8/76vJZdxf4eins=\n"
    "-----END QUADRICA SECRET KEY-----\n";

static const char *stored, *written;

typedef struct {
    uint8_t *data;
    size_t len;
} buffer;

typedef struct {
    char *scheme;
    uint32_t kind;
    buffer bytes;
} key;

static buffer allocate(size_t len) {
    buffer new = {malloc(len), len};
    assert(new.data);
    return new;
}

static buffer load(const char *folder, const char *name, const char *extension) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, extension);
    FILE *stream = fopen(path, "rb");
    assert(stream && fseek(stream, 0, SEEK_END) == 0);
    buffer file = allocate((size_t)ftell(stream));
    rewind(stream);
    assert(fread(file.data, 1, file.len, stream) == file.len && fclose(stream) == 0);
    return file;
}

static int equal(buffer a, buffer b) { return a.len == b.len && !memcmp(a.data, b.data, a.len); }

static int untouched(const void *start, size_t len) {
    const uint8_t *bytes = start;
    while (len && *bytes++ == 0xee) len--;
    return len == 0;
}

/* Asks for the lengths, and gives exactly that much room. */
static key read_key(buffer file) {
    key found;
    size_t name_len = 0, key_len = 0;
    assert(quadrica_key_file_read(NULL, &name_len, &found.kind, NULL, &key_len, file.data, file.len) ==
           QUADRICA_BUFFER_LENGTH);
    found.scheme = (char *)allocate(name_len).data;
    found.bytes = allocate(key_len);
    assert(quadrica_key_file_read(found.scheme, &name_len, &found.kind, found.bytes.data, &key_len,
                                  file.data, file.len) == QUADRICA_OK);
    assert(name_len == strlen(found.scheme) + 1 && key_len == found.bytes.len);
    return found;
}

static buffer write_key(const char *scheme, uint32_t kind, buffer bytes) {
    size_t len = 0;
    assert(quadrica_key_file_write(scheme, NULL, &len, kind, bytes.data, bytes.len) ==
           QUADRICA_BUFFER_LENGTH);
    buffer file = allocate(len);
    assert(quadrica_key_file_write(scheme, file.data, &len, kind, bytes.data, bytes.len) == QUADRICA_OK);
    assert(len == file.len);
    return file;
}

/* The code for a file that does not open. Checks that nothing comes out. */
static int refusal(const void *file, size_t file_len) {
    char name[64];
    uint8_t bytes[256];
    size_t name_len = sizeof name, key_len = sizeof bytes;
    uint32_t kind = QUADRICA_SECRET_KEY;
    memset(name, 0xee, sizeof name);
    memset(bytes, 0xee, sizeof bytes);
    int code = quadrica_key_file_read(name, &name_len, &kind, bytes, &key_len, file, file_len);
    assert(name_len == 0 && key_len == 0 && kind == 0);
    assert(untouched(name, sizeof name) && untouched(bytes, sizeof bytes));
    return code;
}

static void test_stored_file(const char *name, uint32_t kind) {
    const uint8_t message[] = "message";
    buffer file = load(stored, name, kind == QUADRICA_SECRET_KEY ? "key" : "pub");
    buffer signature = load(stored, name, "sig");
    key found = read_key(file);
    assert(found.kind == kind && equal(write_key(found.scheme, kind, found.bytes), file));
    assert(!strcmp(found.scheme, name) || !strncmp(name, "custom-", 7));

    buffer public = found.bytes;
    if (kind == QUADRICA_SECRET_KEY) {
        assert(quadrica_sizes(found.scheme, &public.len, NULL, NULL) == QUADRICA_OK);
        public = allocate(public.len);
        assert(quadrica_public_key(found.scheme, public.data, public.len, found.bytes.data,
                                   found.bytes.len) == QUADRICA_OK);
    }
    assert(quadrica_verify(found.scheme, signature.data, signature.len, message, sizeof message - 1,
                           public.data, public.len) == QUADRICA_OK);
}

static void test_stored_files(void) {
    const char *public[] = {"custom-gemss", "custom-uov", "dualmodems-toy"};
    const char *secret[] = {"gui-184",     "meds-21595-parhash", "rainbow-i-compressed",
                            "redgemss128", "sflash-v2",          "uov-ip-pkc-skc"};
    for (size_t i = 0; i < sizeof public / sizeof *public; i++)
        test_stored_file(public[i], QUADRICA_PUBLIC_KEY);
    for (size_t i = 0; i < sizeof secret / sizeof *secret; i++)
        test_stored_file(secret[i], QUADRICA_SECRET_KEY);

    buffer not_for_signatures = load(stored, "pmi-plus-84", "key");
    assert(refusal(not_for_signatures.data, not_for_signatures.len) == QUADRICA_UNKNOWN_SCHEME);
}

static void test_a_seed_gives_the_command_lines_files(const char *scheme) {
    uint8_t seed[32];
    size_t pk_len, sk_len;
    for (uint8_t i = 0; i < sizeof seed; i++) seed[i] = i;
    assert(quadrica_sizes(scheme, &pk_len, &sk_len, NULL) == QUADRICA_OK);
    buffer pk = allocate(pk_len), sk = allocate(sk_len);
    assert(quadrica_keygen_from_seed(scheme, pk.data, pk.len, sk.data, sk.len, QUADRICA_ALLOW_INSECURE,
                                     seed, sizeof seed) == QUADRICA_OK);
    assert(equal(write_key(scheme, QUADRICA_PUBLIC_KEY, pk), load(written, scheme, "pub")));
    assert(equal(write_key(scheme, QUADRICA_SECRET_KEY, sk), load(written, scheme, "key")));
}

static void test_standard_files(const char *extension) {
    const char *names[] = {"oqs-provider.pem." UOV, "oqs-provider.der." UOV,
                           "bouncy-castle.pem." UOV, "bouncy-castle.der." UOV};
    key own = read_key(load(written, UOV, extension));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        buffer file = load(written, names[i], extension);
        key found = read_key(file);
        assert(!strcmp(found.scheme, UOV) && found.kind == own.kind && equal(found.bytes, own.bytes));
        assert(refusal(file.data, file.len / 2) == QUADRICA_DAMAGED_KEY_FILE);
    }
}

/* The outputs lie over the file, and have room to spare. */
static void test_windows_text_in_place(void) {
    uint8_t file[2 * EXAMPLE_LEN] = "\xef\xbb\xbf";
    size_t len = 3, name_len = 50, key_len = 50;
    uint32_t kind;
    for (const char *c = EXAMPLE; *c; c++) {
        if (*c == '\n') file[len++] = '\r';
        file[len++] = (uint8_t)*c;
    }
    char *name = (char *)file + 50;
    assert(quadrica_key_file_read(name, &name_len, &kind, file, &key_len, file, len) == QUADRICA_OK);
    assert(name_len == NAME_LEN && !strcmp(name, "redgemss128") && kind == QUADRICA_SECRET_KEY);
    assert(key_len == KEY_LEN && !memcmp(file, KEY, KEY_LEN));

    len = sizeof file;
    assert(quadrica_key_file_write(name, file, &len, kind, file, key_len) == QUADRICA_OK);
    assert(len == EXAMPLE_LEN && !memcmp(file, EXAMPLE, len));
}

static void test_bad_files(void) {
    char file[2 * EXAMPLE_LEN];
    for (size_t cut = 1; cut < EXAMPLE_LEN - 1; cut++)
        assert(refusal(EXAMPLE, cut) == QUADRICA_DAMAGED_KEY_FILE);
    memcpy(file, EXAMPLE, EXAMPLE_LEN);
    file[60] = 'A';
    assert(refusal(file, EXAMPLE_LEN) == QUADRICA_DAMAGED_KEY_FILE);
    assert(refusal(FORMAT_2, strlen(FORMAT_2)) == QUADRICA_LATER_KEY_FILE);
    assert(refusal(UNKNOWN_SET, strlen(UNKNOWN_SET)) == QUADRICA_UNKNOWN_SCHEME);

    assert(refusal(NULL, 0) == QUADRICA_NOT_A_KEY_FILE);
    assert(refusal(KEY, KEY_LEN) == QUADRICA_NOT_A_KEY_FILE);
    memcpy(file, EXAMPLE, EXAMPLE_LEN);
    memcpy(file + EXAMPLE_LEN, EXAMPLE, EXAMPLE_LEN);
    assert(refusal(file, sizeof file) == QUADRICA_NOT_A_KEY_FILE);
    assert(refusal(NULL, 1) == QUADRICA_INVALID_ARGUMENT);
}

static void test_bad_arguments_of_read(void) {
    const uint8_t *file = (const uint8_t *)EXAMPLE;
    char name[NAME_LEN];
    uint8_t bytes[KEY_LEN];
    size_t name_len, key_len;
    uint32_t kind;
    memset(name, 0xee, NAME_LEN);
    memset(bytes, 0xee, KEY_LEN);
    for (size_t name_is_short = 0; name_is_short <= 1; name_is_short++) {
        name_len = NAME_LEN - name_is_short, key_len = KEY_LEN - !name_is_short;
        assert(quadrica_key_file_read(name, &name_len, &kind, bytes, &key_len, file, EXAMPLE_LEN) ==
               QUADRICA_BUFFER_LENGTH);
        assert(name_len == NAME_LEN && key_len == KEY_LEN && kind == 0);
    }

#define ASSERT_INVALID(...)                     \
    name_len = NAME_LEN, key_len = KEY_LEN;     \
    assert(quadrica_key_file_read(__VA_ARGS__, file, EXAMPLE_LEN) == QUADRICA_INVALID_ARGUMENT)
    ASSERT_INVALID(NULL, &name_len, &kind, bytes, &key_len);
    ASSERT_INVALID(name, NULL, &kind, bytes, &key_len);
    ASSERT_INVALID(name, &name_len, NULL, bytes, &key_len);
    ASSERT_INVALID(name, &name_len, &kind, NULL, &key_len);
    ASSERT_INVALID(name, &name_len, &kind, bytes, NULL);
    ASSERT_INVALID((char *)bytes + 1, &name_len, &kind, bytes, &key_len);
    assert(name_len == 0 && key_len == 0 && untouched(name, NAME_LEN) && untouched(bytes, KEY_LEN));
}

static void test_bad_arguments_of_write(void) {
    const uint32_t secret = QUADRICA_SECRET_KEY;
    const char *scheme = "redgemss128";
    uint8_t file[EXAMPLE_LEN];
    size_t len = EXAMPLE_LEN - 1;
    memset(file, 0xee, EXAMPLE_LEN);
    assert(quadrica_key_file_write(scheme, file, &len, secret, KEY, KEY_LEN) == QUADRICA_BUFFER_LENGTH);
    assert(len == EXAMPLE_LEN);
    assert(quadrica_key_file_write(scheme, NULL, &len, secret, KEY, KEY_LEN) == QUADRICA_INVALID_ARGUMENT);
    assert(len == 0);
    assert(quadrica_key_file_write(scheme, file, NULL, secret, KEY, KEY_LEN) == QUADRICA_INVALID_ARGUMENT);
    assert(quadrica_key_file_write(scheme, file, &len, 0, KEY, KEY_LEN) == QUADRICA_INVALID_ARGUMENT);
    assert(quadrica_key_file_write("nothing", file, &len, secret, KEY, KEY_LEN) == QUADRICA_UNKNOWN_SCHEME);
    assert(quadrica_key_file_write(scheme, file, &len, QUADRICA_PUBLIC_KEY, KEY, KEY_LEN) ==
           QUADRICA_MALFORMED_KEY);
    assert(untouched(file, EXAMPLE_LEN));
}

/* PKCS#8 of oqs-provider around a seed, which fits both rounds of Ip. */
static void an_ambiguous_file_opens_as_the_chosen_scheme(void) {
    static const uint8_t file[51] = "\x30\x31\x02\x01\x00\x30\x08\x06\x06\x2b\xce\x0f\x09\x0a\x01"
                                    "\x04\x22\x04\x20seed";
    uint8_t seed[32];
    uint32_t kind;
    size_t name_len = 0, seed_len = 0;
    assert(quadrica_key_file_read(NULL, &name_len, &kind, NULL, &seed_len, file, sizeof file) ==
           QUADRICA_AMBIGUOUS_KEY_FILE);
    assert(quadrica_key_file_read_as("uov-ip-pkc-skc", seed, sizeof seed, QUADRICA_SECRET_KEY, file,
                                     sizeof file) == QUADRICA_OK);
    assert(memcmp(seed, file + 19, sizeof seed) == 0);
    assert(quadrica_key_file_read_as("uov-v-pkc-skc", seed, sizeof seed, QUADRICA_SECRET_KEY, file,
                                     sizeof file) == QUADRICA_AMBIGUOUS_KEY_FILE);
}

int main(int argc, char **argv) {
    assert(argc == 3);
    stored = argv[1], written = argv[2];
    an_ambiguous_file_opens_as_the_chosen_scheme();
    test_stored_files();
    test_a_seed_gives_the_command_lines_files("redgemss128");
    test_a_seed_gives_the_command_lines_files(UOV);
    test_a_seed_gives_the_command_lines_files("uov:q=16,n=24,m=8");
    test_standard_files("pub");
    test_standard_files("key");
    test_windows_text_in_place();
    test_bad_files();
    test_bad_arguments_of_read();
    test_bad_arguments_of_write();
    return 0;
}
