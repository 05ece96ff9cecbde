/* Each set's sizes in bytes (public key, secret key, signature) and its name.
 * Generated from the catalogue by
 *     QUADRICA_REWRITE=1 cargo test -p quadrica-c --test sets_header
 */
