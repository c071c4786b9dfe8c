/* Growing sequences, and a hash table. */
#include "rw_internal.h"

#include <stdarg.h>

static char *room(rw_bytes *bytes, int64_t more) {
    if (bytes->size + more >= bytes->capacity) {
        bytes->capacity = rw_max_long(2 * bytes->capacity, bytes->size + more + 64);
        bytes->at = rw_resize(bytes->at, bytes->capacity);
    }
    return bytes->at + bytes->size;
}

void rw_append(rw_bytes *bytes, const void *more, int64_t size) {
    char *end = room(bytes, size);
    if (size > 0) {
        memcpy(end, more, size);
    }
    end[size] = 0;
    bytes->size += size;
}

void rw_print(rw_bytes *bytes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = room(bytes, size);
    va_start(arguments, format);
    bytes->size += vsprintf(end, format, arguments);
    va_end(arguments);
}

void rw_push(rw_numbers *numbers, int64_t number) {
    if (numbers->size == numbers->capacity) {
        numbers->capacity = 2 * numbers->capacity + 8;
        numbers->at = rw_resize(numbers->at, numbers->capacity * sizeof(int64_t));
    }
    numbers->at[numbers->size++] = number;
}

void rw_push_all(rw_numbers *numbers, rw_list more) {
    for (int64_t k = 0; k < more.size; k++) {
        rw_push(numbers, more.at[k]);
    }
}

/* The slot that has the key's entry, counted from 1, or else the empty one where it belongs. */
static int64_t *slot_for(const rw_tally *tally, rw_numbers key) {
    uint64_t hash = 0;
    for (int64_t k = 0; k < key.size; k++) {
        hash = (hash + (uint64_t) key.at[k]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    for (hash >>= 32;; hash++) {
        int64_t *slot = &tally->slots[hash % tally->slot_count];
        const rw_numbers *there = *slot == 0 ? NULL : &tally->entries[*slot - 1].key;
        if (!there || (there->size == key.size && memcmp(there->at, key.at, key.size * sizeof(int64_t)) == 0)) {
            return slot;
        }
    }
}

int64_t rw_tally_add(rw_tally *tally, rw_numbers key) {
    if (2 * tally->size == tally->slot_count) {
        tally->slot_count = 2 * tally->slot_count + 4;
        tally->entries = rw_resize(tally->entries, tally->slot_count / 2 * sizeof(struct rw_entry));
        rw_free(tally->slots);
        tally->slots = rw_new_zeroed(tally->slot_count * sizeof(int64_t));
        for (int64_t k = 0; k < tally->size; k++) {
            *slot_for(tally, tally->entries[k].key) = k + 1;
        }
    }
    int64_t *slot = slot_for(tally, key);
    if (*slot == 0) {
        tally->entries[tally->size] = (struct rw_entry){key, 0};
        *slot = ++tally->size;
    } else {
        rw_free(key.at);
    }
    tally->entries[*slot - 1].count++;
    return *slot - 1;
}

void rw_tally_free(rw_tally *tally) {
    for (int64_t k = 0; k < tally->size; k++) {
        rw_free(tally->entries[k].key.at);
    }
    rw_free(tally->entries);
    rw_free(tally->slots);
}
