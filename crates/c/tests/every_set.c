/* What must hold for every set, whatever its caller does. every_set.sh compiles and runs it.
 *
 *     every_set [--brief] NAME...
 *
 * With --brief, a set signs only once. Each set runs on a thread with a small stack. The status
 * is 3 if this CPU lacks the back end that QUADRICA_BACKEND names.
 */
#define _DEFAULT_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "guarded.h"
#include "quadrica.h"

enum { MESSAGE_LEN = 33, THREADS = 8, BATCH = 70, STACK_KIB = 128 };

/* The set under test. Once made, its keys and its signed message are read-only. */
static const char *name;
static size_t pk_len, sk_len, sig_len, sm_len;
static uint8_t *pk, *sk, *sm;
static quadrica_signer *signer;
static quadrica_verifier *verifier;
static const uint8_t message[MESSAGE_LEN] = "a message of 32 bytes and a zero";
static int is_brief;

#define CHECK(holds) ((holds) ? (void)0 : fail(#holds, __LINE__))

static void fail(const char *condition, int line) {
    fprintf(stderr, "%s: line %d: %s\n", name, line, condition);
    exit(1);
}

/* Gives the same bytes every time it starts from zero, and fails at the call `fails_at`. */
typedef struct {
    uint64_t state;
    size_t calls, fails_at;
} generator;

static int draw(void *context, uint8_t *out, size_t len) {
    generator *self = context;
    while (len--) {
        self->state = self->state * 6364136223846793005u + 1442695040888963407u;
        *out++ = (uint8_t)(self->state >> 56);
    }
    return ++self->calls == self->fails_at;
}

#define WORKING draw, &(generator){0, 0, 0}
#define FAILING_AT(call) draw, &(generator){0, 0, call}

static int stuck(void *byte, uint8_t *out, size_t len) {
    memset(out, *(uint8_t *)byte, len);
    return 0;
}

/* What the header promises of an output after a failure. */
static int holds_no_result(const uint8_t *bytes, size_t len) {
    return all_equal(bytes, len, BLANK) || all_equal(bytes, len, 0);
}

static int keygen(uint8_t *public, uint8_t *secret, quadrica_random_fn random, void *context) {
    return quadrica_keygen(name, public, pk_len, secret, sk_len, QUADRICA_ALLOW_INSECURE, random, context);
}

static int sign(uint8_t *sig, const uint8_t *key, quadrica_random_fn random, void *context) {
    return quadrica_sign(name, sig, sig_len, message, MESSAGE_LEN, key, sk_len, random, context);
}

static int verify(const uint8_t *sig, const uint8_t *key) {
    return quadrica_verify(name, sig, sig_len, message, MESSAGE_LEN, key, pk_len);
}

/* The signature inside `sm`. */
static const uint8_t *signature(void) {
    return memcmp(sm, message, MESSAGE_LEN) ? sm : sm + MESSAGE_LEN;
}

static void test_keygen(void) {
    generator counter = {0, 0, 0};
    CHECK(keygen(pk, sk, draw, &counter) == QUADRICA_OK);
    const size_t failing_calls[] = {1, counter.calls};
    for (size_t i = 0; i < 2; i++) {
        uint8_t *public = guarded(pk_len), *secret = guarded(sk_len);
        CHECK(keygen(public, secret, FAILING_AT(failing_calls[i])) == QUADRICA_RANDOMNESS);
        CHECK(holds_no_result(public, pk_len) && holds_no_result(secret, sk_len));
        CHECK(release(public, pk_len) && release(secret, sk_len));
    }
}

/* Makes `sm`, and returns how many calls of the generator that took. */
static size_t test_in_place(void) {
    generator counter = {0, 0, 0};
    uint8_t *both = guarded(sm_len);
    size_t len = sm_len;
    memcpy(both, message, MESSAGE_LEN);
    CHECK(quadrica_sign_attached(name, both, sm_len, both, MESSAGE_LEN, sk, sk_len, draw, &counter) == QUADRICA_OK);
    memcpy(sm, both, sm_len);
    CHECK(quadrica_open(name, both, &len, both, sm_len, pk, pk_len) == QUADRICA_OK);
    CHECK(len == MESSAGE_LEN && !memcmp(both, message, len) && release(both, sm_len));
    return counter.calls;
}

static void check_refused(const uint8_t *signed_message, size_t signed_len) {
    uint8_t opened[MESSAGE_LEN];
    size_t len = MESSAGE_LEN;
    memset(opened, BLANK, len);
    CHECK(quadrica_open(name, opened, &len, signed_message, signed_len, pk, pk_len) == QUADRICA_INVALID_SIGNATURE);
    CHECK(len == 0 && holds_no_result(opened, MESSAGE_LEN));
}

static void test_refusals(void) {
    uint8_t *changed = guarded(sm_len);
    memcpy(changed, sm, sm_len);
    changed[signature() == sm ? sig_len : 0] ^= 1;
    check_refused(changed, sm_len);

    /* Each of these ends where the buffer does, so reading on is a crash. */
    const uint8_t *end = changed + sm_len;
    for (size_t len = 0; len < sig_len; len++) check_refused(end - len, len);
    CHECK(quadrica_verify(name, end - (sig_len - 1), sig_len - 1, NULL, 0, pk, pk_len) == QUADRICA_INVALID_SIGNATURE);

    check_refused(NULL, 0);
    CHECK(quadrica_verify(name, NULL, 0, NULL, 0, pk, pk_len) == QUADRICA_INVALID_SIGNATURE);
    CHECK(quadrica_verify(name, sm, sig_len, NULL, 0, NULL, 0) == QUADRICA_MALFORMED_KEY);
    CHECK(quadrica_sign(name, changed, sig_len, NULL, 0, NULL, 0, WORKING) == QUADRICA_MALFORMED_KEY);
    CHECK(quadrica_sign(name, NULL, 0, NULL, 0, sk, sk_len, WORKING) == QUADRICA_BUFFER_LENGTH);
    CHECK(release(changed, sm_len));
}

static void check_failing_signer(size_t call) {
    uint8_t *sig = guarded(sig_len);
    CHECK(sign(sig, sk, FAILING_AT(call)) == QUADRICA_RANDOMNESS);
    CHECK(holds_no_result(sig, sig_len) && release(sig, sig_len));
}

static void test_overlaps(void) {
    /* The message starts just before the signed one, or ends just after it. */
    const size_t offsets[] = {0, sig_len + 2};
    for (size_t i = 0; i < 2; i++) {
        uint8_t *buffer = guarded(sm_len + 2), *whole = buffer + 1, *part = buffer + offsets[i];
        size_t len = MESSAGE_LEN;
        memcpy(part, message, len);
        CHECK(quadrica_sign_attached(name, whole, sm_len, part, len, sk, sk_len, WORKING) == QUADRICA_OK);
        CHECK(!memcmp(whole, sm, sm_len));
        CHECK(quadrica_open(name, part, &len, whole, sm_len, pk, pk_len) == QUADRICA_OK);
        CHECK(len == MESSAGE_LEN && !memcmp(part, message, len) && release(buffer, sm_len + 2));
    }

    /* Results that go over the secret key. */
    const size_t room = sk_len + pk_len + sig_len;
    uint8_t *key = guarded(room);
    memcpy(key, sk, sk_len);
    CHECK(sign(key, key, WORKING) == QUADRICA_OK && !memcmp(key, signature(), sig_len));
    memcpy(key, sk, sk_len);
    if (strstr(name, "-cz"))
        CHECK(quadrica_public_key(name, key, pk_len, key, sk_len) == QUADRICA_MALFORMED_KEY);
    else
        CHECK(quadrica_public_key(name, key, pk_len, key, sk_len) == QUADRICA_OK && !memcmp(key, pk, pk_len));
    CHECK(release(key, room));
}

static void test_empty_message(void) {
    uint8_t *sig = guarded(sig_len);
    size_t len = 0;
    CHECK(quadrica_sign_attached(name, sig, sig_len, NULL, 0, sk, sk_len, NULL, NULL) == QUADRICA_OK);
    CHECK(quadrica_open(name, NULL, &len, sig, sig_len, pk, pk_len) == QUADRICA_OK && len == 0);
    CHECK(release(sig, sig_len));
}

/* A stuck generator, and keys and signatures of one repeated byte, give a result or a known error. */
static void test_constant_bytes(uint8_t byte) {
    uint8_t *public = guarded(pk_len), *secret = guarded(sk_len), *sig = guarded(sig_len);
    int code = sign(sig, sk, stuck, &byte);
    CHECK(code == QUADRICA_OK ? verify(sig, pk) == QUADRICA_OK : code == QUADRICA_RANDOMNESS);
    code = keygen(public, secret, stuck, &byte);
    CHECK(code == QUADRICA_OK || code == QUADRICA_RANDOMNESS);

    memset(secret, byte, sk_len);
    code = sign(sig, secret, WORKING);
    CHECK(code == QUADRICA_OK || code == QUADRICA_MALFORMED_KEY);
    memset(public, byte, pk_len);
    code = verify(signature(), public);
    CHECK(code == QUADRICA_INVALID_SIGNATURE || code == QUADRICA_MALFORMED_KEY);
    memset(sig, byte, sig_len);
    CHECK(verify(sig, pk) == QUADRICA_INVALID_SIGNATURE);
    CHECK(release(public, pk_len) && release(secret, sk_len) && release(sig, sig_len));
}

static void run_on_small_stacks(void *(*work)(void *), size_t count) {
    pthread_t threads[THREADS];
    pthread_attr_t small;
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, STACK_KIB << 10));
    for (size_t i = 0; i < count; i++) CHECK(!pthread_create(&threads[i], &small, work, (void *)i));
    for (size_t i = 0; i < count; i++) CHECK(!pthread_join(threads[i], NULL));
    CHECK(!pthread_attr_destroy(&small));
}

/* Made from copies that are gone before they are used. */
static void prepare(void) {
    uint8_t *public = memcpy(guarded(pk_len), pk, pk_len), *secret = memcpy(guarded(sk_len), sk, sk_len);
    CHECK(quadrica_signer_new(name, &signer, NULL, 0, 0) == QUADRICA_MALFORMED_KEY && !signer);
    CHECK(quadrica_verifier_new(name, &verifier, NULL, 0) == QUADRICA_MALFORMED_KEY && !verifier);
    CHECK(quadrica_signer_new(name, &signer, secret, sk_len, 0) == QUADRICA_OK);
    CHECK(quadrica_verifier_new(name, &verifier, public, pk_len) == QUADRICA_OK);
    CHECK(release(public, pk_len) && release(secret, sk_len));
}

/* Where verification is quick, the batch is large enough to be verified side by side. */
static void test_verifying_a_batch(void) {
    const size_t count = sig_len < 1000 ? BATCH : 3;
    quadrica_bytes signatures[BATCH], messages[BATCH];
    uint8_t *valid = guarded(count), *sig = memcpy(guarded(sig_len), signature(), sig_len);
    for (size_t i = 0; i < count; i++) {
        signatures[i] = (quadrica_bytes){sig, sig_len};
        messages[i] = (quadrica_bytes){message, MESSAGE_LEN};
    }
    signatures[0] = (quadrica_bytes){sig + 1, sig_len - 1};
    messages[1] = (quadrica_bytes){NULL, 0};
    CHECK(quadrica_verifier_verify_batch(verifier, valid, signatures, messages, count) == QUADRICA_INVALID_SIGNATURE);
    CHECK(all_equal(valid, 2, 0) && all_equal(valid + 2, count - 2, 1));
    CHECK(quadrica_verifier_verify_batch(verifier, NULL, NULL, NULL, 0) == QUADRICA_OK);
    CHECK(release(valid, count) && release(sig, sig_len));
}

static void test_signing_a_batch(void) {
    uint8_t *sigs = guarded(2 * sig_len);
    const quadrica_bytes messages[] = {{NULL, 0}, {message, MESSAGE_LEN}};
    const quadrica_bytes signatures[] = {{sigs, sig_len}, {sigs + sig_len, sig_len}};
    CHECK(quadrica_signer_sign_batch(signer, NULL, 0, NULL, 0, WORKING) == QUADRICA_OK);
    CHECK(quadrica_signer_sign_batch(signer, sigs, 2 * sig_len, messages, 2, FAILING_AT(1)) == QUADRICA_RANDOMNESS);
    CHECK(holds_no_result(sigs, 2 * sig_len));
    CHECK(quadrica_signer_sign_batch(signer, sigs, 2 * sig_len, messages, 2, WORKING) == QUADRICA_OK);
    CHECK(quadrica_verifier_verify_batch(verifier, NULL, signatures, messages, 2) == QUADRICA_OK);
    CHECK(release(sigs, 2 * sig_len));
}

static void test_oblivious_signer(void) {
    quadrica_signer *oblivious;
    uint8_t *sig = guarded(sig_len);
    CHECK(quadrica_signer_new(name, &oblivious, sk, sk_len, QUADRICA_OBLIVIOUS) == QUADRICA_OK);
    CHECK(quadrica_signer_sign(oblivious, sig, sig_len, message, MESSAGE_LEN, WORKING) == QUADRICA_OK);
    CHECK(verify(sig, pk) == QUADRICA_OK && release(sig, sig_len));
    quadrica_signer_free(oblivious);
}

/* Half of the threads share the keys' bytes, and half the prepared keys. */
static void *sign_and_verify(void *number) {
    uint8_t *sig = guarded(sig_len);
    if ((uintptr_t)number % 2) {
        CHECK(sign(sig, sk, WORKING) == QUADRICA_OK && verify(sig, pk) == QUADRICA_OK);
    } else {
        CHECK(quadrica_signer_sign(signer, sig, sig_len, message, MESSAGE_LEN, WORKING) == QUADRICA_OK);
        CHECK(quadrica_verifier_verify(verifier, sig, sig_len, message, MESSAGE_LEN) == QUADRICA_OK);
    }
    CHECK(!memcmp(sig, signature(), sig_len) && release(sig, sig_len));
    return NULL;
}

static void *test_set(void *unused) {
    CHECK(quadrica_sizes(name, &pk_len, &sk_len, &sig_len) == QUADRICA_OK);
    sm_len = sig_len + MESSAGE_LEN;
    pk = guarded(pk_len), sk = guarded(sk_len), sm = guarded(sm_len);
    test_keygen();
    CHECK(freeze(pk, pk_len) && freeze(sk, sk_len));
    const size_t calls = test_in_place();
    CHECK(freeze(sm, sm_len));
    test_refusals();
    if (calls) check_failing_signer(1);
    prepare();
    test_verifying_a_batch();
    if (!is_brief) {
        if (calls > 1) check_failing_signer(calls);
        test_overlaps();
        test_empty_message();
        test_constant_bytes(0x00);
        test_constant_bytes(0xff);
        test_signing_a_batch();
        test_oblivious_signer();
        run_on_small_stacks(sign_and_verify, THREADS);
    }
    quadrica_signer_free(signer);
    quadrica_verifier_free(verifier);
    CHECK(release(pk, pk_len) && release(sk, sk_len) && release(sm, sm_len));
    return unused;
}

int main(int count, char **arguments) {
    name = "every_set";
    is_brief = count > 1 && !strcmp(arguments[1], "--brief");
    CHECK(count > 1 + is_brief);
    if (!quadrica_scheme_name(0)) return 3;
    for (int i = 1 + is_brief; i < count; i++) {
        name = arguments[i];
        run_on_small_stacks(test_set, 1);
    }
    return 0;
}
