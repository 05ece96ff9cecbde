/* quadrica: multivariate signatures. Most of the historical schemes are broken, and nothing has
 * been audited.
 *
 * These rules hold for every function.
 *
 * - A scheme is a name, such as "gemss128", in any letter case.
 * - Keys and signatures are the bare bytes of the scheme's specification, and their buffers have
 *   exactly the lengths that quadrica_sizes reports. A length that is passed by pointer states
 *   the room in its buffer, which may be more.
 * - A buffer may have any alignment, and may be NULL if its length is 0.
 * - An output may overlap any input. Two outputs may not overlap.
 * - After a failure an output is untouched or zero: it holds no part of a result. Only the
 *   functions for key files then report the lengths that they need.
 * - Nothing but a signer or a verifier is kept between calls, and any thread may call at any time.
 * - Work of milliseconds may start threads for the length of a call, unless QUADRICA_THREADS is 1.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */

#ifndef QUADRICA_H
#define QUADRICA_H

/* header.sh generates this file from the Rust source. */

#include <stddef.h>
#include <stdint.h>

/* A secret key that is expanded once, for many signatures. Threads may share it. */
typedef struct quadrica_signer quadrica_signer;

/* A public key that is laid out once, for many verifications. Threads may share it. */
typedef struct quadrica_verifier quadrica_verifier;

// A flag that permits making keys for a set that is broken or below its claim.
#define QUADRICA_ALLOW_INSECURE 1

// A flag that makes each attempt of GeMSS, Gui and DualModeMS take one path, whatever its
// polynomial is. It is slower, and its signatures verify as any other.
#define QUADRICA_OBLIVIOUS 2

// The kind of a key file that holds a public key.
#define QUADRICA_PUBLIC_KEY 1

// The kind of a key file that holds a secret key.
#define QUADRICA_SECRET_KEY 2

// The `message_len` of a stream whose length is not known. DualModeMS, which hashes the length first,
// then holds the message in memory, and refuses more than 100 MiB.
#define QUADRICA_UNKNOWN_LENGTH UINT64_MAX

// What the functions return. Later versions may add codes: anything but 0 is a failure.
typedef enum quadrica_code {
  QUADRICA_OK = 0,
  QUADRICA_INVALID_SIGNATURE = -1,
  QUADRICA_INVALID_ARGUMENT = -2,
  QUADRICA_UNKNOWN_SCHEME = -3,
  QUADRICA_INSECURE_SCHEME = -4,
  QUADRICA_MALFORMED_KEY = -5,
  QUADRICA_BUFFER_LENGTH = -6,
  QUADRICA_RANDOMNESS = -7,
  QUADRICA_BACKEND_UNAVAILABLE = -8,
  QUADRICA_INTERNAL = -9,
  QUADRICA_NOT_A_KEY_FILE = -10,
  QUADRICA_DAMAGED_KEY_FILE = -11,
  QUADRICA_LATER_KEY_FILE = -12,
  QUADRICA_AMBIGUOUS_KEY_FILE = -13,
  QUADRICA_PASSPHRASE = -14,
  QUADRICA_COSTLY_KEY_FILE = -15,
  QUADRICA_MESSAGE_READ = -16,
} quadrica_code;

// Writes `len` random bytes to `out` and returns 0, or fails with any other value. It is called
// once for each randombytes call of the scheme's specification, on the caller's thread, and must
// return normally. Where it is NULL, randomness comes from the operating system.
typedef int (*quadrica_random_fn)(void *context, uint8_t *out, size_t len);

// One message or signature of a batch.
typedef struct quadrica_bytes {
  const uint8_t *data;
  size_t len;
} quadrica_bytes;

// Writes the next bytes of a message to `out`, at most `room` of them, sets `*len` to their number
// and returns 0; or fails with any other value. No bytes mean the end. It is called on the caller's
// thread, and must return normally.
typedef int (*quadrica_read_fn)(void *context, uint8_t *out, size_t room, size_t *len);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A static string that explains a code. Never NULL.
const char *quadrica_error_message(int code);

// The static name of the catalogue's set number `index`, from 0. NULL past the last, and for every
// index while QUADRICA_BACKEND is unusable.
const char *quadrica_scheme_name(size_t index);

// The sizes of a scheme in bytes. Each of the three pointers may be NULL.
int quadrica_sizes(const char *scheme,
                   size_t *public_key_len,
                   size_t *secret_key_len,
                   size_t *signature_len);

// Makes a key pair. `flags` is 0 or QUADRICA_ALLOW_INSECURE.
int quadrica_keygen(const char *scheme,
                    uint8_t *public_key,
                    size_t public_key_len,
                    uint8_t *secret_key,
                    size_t secret_key_len,
                    uint32_t flags,
                    quadrica_random_fn random,
                    void *random_context);

// Makes the key pair that a seed of 32 bytes stands for, as `quadrica keygen --seed` does.
int quadrica_keygen_from_seed(const char *scheme,
                              uint8_t *public_key,
                              size_t public_key_len,
                              uint8_t *secret_key,
                              size_t secret_key_len,
                              uint32_t flags,
                              const uint8_t *seed,
                              size_t seed_len);

// Computes the public key of a secret key.
int quadrica_public_key(const char *scheme,
                        uint8_t *public_key,
                        size_t public_key_len,
                        const uint8_t *secret_key,
                        size_t secret_key_len);

// Makes a detached signature. A damaged key is QUADRICA_MALFORMED_KEY. That check can cost as much
// as making a key, so use a signer for more than one signature.
int quadrica_sign(const char *scheme,
                  uint8_t *signature,
                  size_t signature_len,
                  const uint8_t *message,
                  size_t message_len,
                  const uint8_t *secret_key,
                  size_t secret_key_len,
                  quadrica_random_fn random,
                  void *random_context);

// Checks a detached signature. A bad one of any length is QUADRICA_INVALID_SIGNATURE.
int quadrica_verify(const char *scheme,
                    const uint8_t *signature,
                    size_t signature_len,
                    const uint8_t *message,
                    size_t message_len,
                    const uint8_t *public_key,
                    size_t public_key_len);

// Makes NIST's signed message: message and signature in the order of the scheme's submission.
// `signed_message_len` is exactly the sum of their lengths. It checks the key as quadrica_sign does.
int quadrica_sign_attached(const char *scheme,
                           uint8_t *signed_message,
                           size_t signed_message_len,
                           const uint8_t *message,
                           size_t message_len,
                           const uint8_t *secret_key,
                           size_t secret_key_len,
                           quadrica_random_fn random,
                           void *random_context);

// As quadrica_sign_attached, but it trusts the key as NIST's submissions do, for nist/sign.c. A
// damaged key gives a signature that can reveal it.
int quadrica_sign_attached_unchecked(const char *scheme,
                                     uint8_t *signed_message,
                                     size_t signed_message_len,
                                     const uint8_t *message,
                                     size_t message_len,
                                     const uint8_t *secret_key,
                                     size_t secret_key_len,
                                     quadrica_random_fn random,
                                     void *random_context);

// Checks a signed message, and only if it holds copies the message out. `*message_len` is the room
// in `message` on entry, and on return the message's length, or 0 after a failure.
int quadrica_open(const char *scheme,
                  uint8_t *message,
                  size_t *message_len,
                  const uint8_t *signed_message,
                  size_t signed_message_len,
                  const uint8_t *public_key,
                  size_t public_key_len);

// Opens a key file: quadrica's own, or another library's SubjectPublicKeyInfo or PKCS#8, as PEM or
// DER. It gives the scheme's name as a C string, the bare key, and in `*kind` QUADRICA_PUBLIC_KEY or
// QUADRICA_SECRET_KEY, or 0 after a failure. A key that is not for signatures is
// QUADRICA_UNKNOWN_SCHEME.
//
// `*scheme_len` and `*key_len` are the room in their buffers on entry. On return they are the lengths
// written, the name's with its NUL. After QUADRICA_BUFFER_LENGTH they are the lengths needed, so a
// call with no room asks for them. After any other failure they are 0.
int quadrica_key_file_read(char *scheme,
                           size_t *scheme_len,
                           uint32_t *kind,
                           uint8_t *key,
                           size_t *key_len,
                           const uint8_t *file,
                           size_t file_len);

// As quadrica_key_file_read, for a file that may be encrypted: quadrica's own, or another library's
// ENCRYPTED PRIVATE KEY. A wrong or empty passphrase is QUADRICA_PASSPHRASE. `choice` is NULL, or the
// scheme that the key must have, which settles a file that fits two. Each call derives the key from
// the passphrase again, and no key is longer than its file, so give that much room.
int quadrica_key_file_decrypt(char *scheme,
                              size_t *scheme_len,
                              uint32_t *kind,
                              uint8_t *key,
                              size_t *key_len,
                              const uint8_t *file,
                              size_t file_len,
                              const char *passphrase,
                              size_t passphrase_len,
                              const char *choice);

// Opens a key file that must hold a key of `scheme` and of `kind`, which is QUADRICA_PUBLIC_KEY or
// QUADRICA_SECRET_KEY. Any other key is QUADRICA_MALFORMED_KEY. This also opens a file for which
// quadrica_key_file_read returns QUADRICA_AMBIGUOUS_KEY_FILE.
int quadrica_key_file_read_as(const char *scheme,
                              uint8_t *key,
                              size_t key_len,
                              uint32_t kind,
                              const uint8_t *file,
                              size_t file_len);

// Writes quadrica's key file for a bare key, as `quadrica keygen` does. `kind` is QUADRICA_PUBLIC_KEY
// or QUADRICA_SECRET_KEY. The file is text with no NUL at its end, and is not encrypted.
//
// `*file_len` is the room in `file` on entry, and on return the length written. After
// QUADRICA_BUFFER_LENGTH it is the length needed, so a call with no room asks for that. After any
// other failure it is 0.
int quadrica_key_file_write(const char *scheme,
                            uint8_t *file,
                            size_t *file_len,
                            uint32_t kind,
                            const uint8_t *key,
                            size_t key_len);

// As quadrica_key_file_write, for a secret key that is to be encrypted under `passphrase`. `layout` is
// NULL for quadrica's own file, or "oqs-provider" or "bouncy-castle" for ENCRYPTED PRIVATE KEY.
int quadrica_key_file_encrypt(const char *scheme,
                              uint8_t *file,
                              size_t *file_len,
                              const uint8_t *secret_key,
                              size_t secret_key_len,
                              const char *passphrase,
                              size_t passphrase_len,
                              const char *layout);

// Sets `*signer` to a new signer, or to NULL after a failure. It keeps no pointer to the key.
// `flags` is 0 or QUADRICA_OBLIVIOUS.
int quadrica_signer_new(const char *scheme,
                        quadrica_signer **signer,
                        const uint8_t *secret_key,
                        size_t secret_key_len,
                        uint32_t flags);

// Wipes and frees a signer that no thread is using. NULL is ignored.
void quadrica_signer_free(quadrica_signer *signer);

// As quadrica_sign.
int quadrica_signer_sign(const quadrica_signer *signer,
                         uint8_t *signature,
                         size_t signature_len,
                         const uint8_t *message,
                         size_t message_len,
                         quadrica_random_fn random,
                         void *random_context);

// Signs `count` messages, and writes their signatures end to end. `random` is asked for 32 bytes
// for each message.
int quadrica_signer_sign_batch(const quadrica_signer *signer,
                               uint8_t *signatures,
                               size_t signatures_len,
                               const struct quadrica_bytes *messages,
                               size_t count,
                               quadrica_random_fn random,
                               void *random_context);

// Sets `*verifier` to a new verifier, or to NULL after a failure. It keeps no pointer to the key.
int quadrica_verifier_new(const char *scheme,
                          quadrica_verifier **verifier,
                          const uint8_t *public_key,
                          size_t public_key_len);

// Frees a verifier that no thread is using. NULL is ignored.
void quadrica_verifier_free(quadrica_verifier *verifier);

// As quadrica_verify.
int quadrica_verifier_verify(const quadrica_verifier *verifier,
                             const uint8_t *signature,
                             size_t signature_len,
                             const uint8_t *message,
                             size_t message_len);

// Checks `count` signatures. It returns 0 if all are valid, and QUADRICA_INVALID_SIGNATURE if any
// is not. In both cases it sets `valid[i]` to 1 or 0, unless `valid` is NULL.
int quadrica_verifier_verify_batch(const quadrica_verifier *verifier,
                                   uint8_t *valid,
                                   const struct quadrica_bytes *signatures,
                                   const struct quadrica_bytes *messages,
                                   size_t count);

// As quadrica_sign, for a message that `read` gives in pieces, in constant memory. `message_len` is
// its length or QUADRICA_UNKNOWN_LENGTH. A failure of `read`, or another length, is
// QUADRICA_MESSAGE_READ.
int quadrica_sign_stream(const char *scheme,
                         uint8_t *signature,
                         size_t signature_len,
                         quadrica_read_fn read,
                         void *read_context,
                         uint64_t message_len,
                         const uint8_t *secret_key,
                         size_t secret_key_len,
                         quadrica_random_fn random,
                         void *random_context);

// As quadrica_verify, for a message that is given as to quadrica_sign_stream. A signature that is
// plainly bad is refused before the message has been read.
int quadrica_verify_stream(const char *scheme,
                           const uint8_t *signature,
                           size_t signature_len,
                           quadrica_read_fn read,
                           void *read_context,
                           uint64_t message_len,
                           const uint8_t *public_key,
                           size_t public_key_len);

// As quadrica_sign_stream, with a signer.
int quadrica_signer_sign_stream(const quadrica_signer *signer,
                                uint8_t *signature,
                                size_t signature_len,
                                quadrica_read_fn read,
                                void *read_context,
                                uint64_t message_len,
                                quadrica_random_fn random,
                                void *random_context);

// As quadrica_verify_stream, with a verifier.
int quadrica_verifier_verify_stream(const quadrica_verifier *verifier,
                                    const uint8_t *signature,
                                    size_t signature_len,
                                    quadrica_read_fn read,
                                    void *read_context,
                                    uint64_t message_len);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUADRICA_H */
