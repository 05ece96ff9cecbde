/* Buffers at odd addresses, between guard bytes and pages that cannot be touched. At most one byte
 * follows a buffer before such a page, so reading past its end is caught as well as writing. */
#ifndef GUARDED_H
#define GUARDED_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* What a new buffer and its guard bytes hold. */
enum { BLANK = 0xa5 };

static int all_equal(const uint8_t *bytes, size_t len, uint8_t value) {
    return len == 0 || (bytes[0] == value && !memcmp(bytes, bytes + 1, len - 1));
}

static size_t page_len(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t guard_after(size_t len) {
    return 1 - len % 2;
}

/* The whole pages that hold a buffer and its guard bytes. */
static size_t span(size_t len) {
    return (len / page_len() + 2) * page_len();
}

static size_t guard_before(size_t len) {
    return span(len) - len - guard_after(len);
}

static uint8_t *guarded(size_t len) {
    uint8_t *map = mmap(NULL, span(len) + 2 * page_len(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (map == MAP_FAILED || mprotect(map + page_len(), span(len), PROT_READ | PROT_WRITE)) abort();
    memset(map + page_len(), BLANK, span(len));
    return map + page_len() + guard_before(len);
}

/* Makes a buffer read-only, and says whether that worked. */
static int freeze(uint8_t *buffer, size_t len) {
    return !mprotect(buffer - guard_before(len), span(len), PROT_READ);
}

/* Frees a buffer, and says whether its guard bytes were intact. */
static int release(uint8_t *buffer, size_t len) {
    uint8_t *start = buffer - guard_before(len);
    int intact = all_equal(start, guard_before(len), BLANK) && all_equal(buffer + len, guard_after(len), BLANK);
    return !munmap(start - page_len(), span(len) + 2 * page_len()) && intact;
}

#endif
