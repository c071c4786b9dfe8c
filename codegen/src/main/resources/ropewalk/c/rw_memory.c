/* One rank's storage. It counts the bytes of live arrays, and hands the buffers of dead ones out again. */
#include "rw_internal.h"

/* Precedes each block, and links it to the others. */
typedef struct header {
    struct header *previous, *next;
} header;

/* A sanitizer can see a use after free only if the buffer is really freed. */
#ifdef __SANITIZE_ADDRESS__
#define SMALLEST_SPARE INT64_MAX
#else
#define SMALLEST_SPARE 256
#endif
#define SHELVES 251

/* The start of a dead array's buffer. */
typedef struct spare {
    struct spare *next;
    int64_t bytes;
} spare;

static header blocks = {&blocks, &blocks};
static spare *shelves[SHELVES];
static int64_t live_bytes, peak_bytes, spare_bytes;

static void *linked(header *block) {
    *block = (header){&blocks, blocks.next};
    blocks.next->previous = block;
    blocks.next = block;
    return block + 1;
}

static header *unlinked(void *contents) {
    header *block = (header *) contents - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    return block;
}

void *rw_resize(void *contents, int64_t bytes) {
    header *old = contents ? unlinked(contents) : NULL;
    header *block = (uint64_t) bytes < SIZE_MAX / 2 ? realloc(old, sizeof(header) + bytes) : NULL;
    if (!block) {
        if (old) {
            linked(old);
        }
        rw_fault(NULL, "out of memory (rank %d asked for %lld more bytes)", rw_rank, (long long) bytes);
    }
    return linked(block);
}

void *rw_new(int64_t bytes) {
    return rw_resize(NULL, bytes);
}

void *rw_new_zeroed(int64_t bytes) {
    return memset(rw_new(bytes), 0, bytes);
}

void rw_free(void *contents) {
    if (contents) {
        free(unlinked(contents));
    }
}

void *rw_new_dense(int64_t elements, int64_t width) {
    /* Pages that are never touched take no memory this way. */
    header *block = elements <= INT32_MAX ? calloc(1, sizeof(header) + elements * width) : NULL;
    if (!block) {
        rw_fault(NULL, "out of memory (rank %d asked for an array of %lld elements)", rw_rank, (long long) elements);
    }
    return linked(block);
}

void rw_free_dense(void *storage) {
    rw_free(storage);
}

static void drop_spares(void) {
    for (int shelf = 0; shelf < SHELVES; shelf++) {
        while (shelves[shelf]) {
            spare *first = shelves[shelf];
            shelves[shelf] = first->next;
            rw_free(first);
        }
    }
    spare_bytes = 0;
}

void *rw_new_buffer(rw_kind kind, int64_t length) {
    /* An empty buffer is a real address, so that copying nothing from it is defined. */
    if (length == 0) {
        return &blocks;
    }
    int64_t bytes = length * rw_width(kind);
    if (kind == RW_COUNTED) {
        return rw_new_zeroed(bytes);
    }
    live_bytes += bytes;
    peak_bytes = rw_max_long(peak_bytes, live_bytes);
    spare *first = shelves[bytes % SHELVES];
    if (!first || first->bytes != bytes) {
        return rw_new(bytes);
    }
    shelves[bytes % SHELVES] = first->next;
    spare_bytes -= bytes;
    return first;
}

void rw_free_buffer(void *buffer, rw_kind kind, int64_t length) {
    int64_t bytes = kind == RW_COUNTED ? 0 : length * rw_width(kind);
    live_bytes -= bytes;
    if (bytes < SMALLEST_SPARE) {
        rw_free(length == 0 ? NULL : buffer);
        return;
    }
    if (spare_bytes + bytes > peak_bytes) {
        /* So many spares can only be of sizes that the program has stopped asking for. */
        drop_spares();
    }
    spare dead = {shelves[bytes % SHELVES], bytes};
    shelves[bytes % SHELVES] = memcpy(buffer, &dead, sizeof dead);
    spare_bytes += bytes;
}

int64_t rw_peak_bytes(void) {
    return peak_bytes;
}

void rw_end_memory(bool finished) {
    drop_spares();
    while (blocks.next != &blocks) {
        header *left = unlinked(blocks.next + 1);
        if (finished) {
            *left = (header){NULL, NULL};
        } else {
            free(left);
        }
    }
    live_bytes = peak_bytes = 0;
}
