/* One rank's storage. It counts the bytes of live arrays, and hands the buffers of dead ones out again. */
#include "rw_internal.h"

/* Precedes each block, and links it to the others. */
typedef struct header {
    struct header *previous, *next;
} header;

/* A sanitizer can see a use after free only if the buffer is really freed. */
#ifdef __SANITIZE_ADDRESS__
#define POOLING false
#else
#define POOLING true
#endif
#define SMALLEST_SPARE 256
#define SHELVES 1021
/* A buffer that may become a spare starts on a cache line, so that no vector of it straddles two. */
#define LINE 64
#define GRAIN 8
#define SLAB (64 * 1024)

/* The start of a dead array's buffer. */
typedef struct spare {
    struct spare *next;
    int64_t lines;
} spare;

static header blocks = {&blocks, &blocks};
static spare *shelves[SHELVES];
/* For each size of small block: the list of the dead, and the rest of its latest slab. */
static struct bin {
    void *dead;
    char *next;
    int64_t unused;
} bins[SMALLEST_SPARE / GRAIN];
/* Each starts with the address of the one before. */
static void *slabs;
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
    /* Pages that are never touched take no memory this way. Its size goes first, in the room of a second header. */
    header *block = elements <= INT32_MAX ? calloc(1, 2 * sizeof(header) + elements * width) : NULL;
    if (!block) {
        rw_fault(NULL, "out of memory (rank %d asked for an array of %lld elements)", rw_rank, (long long) elements);
    }
    int64_t *bytes = linked(block);
    *bytes = elements * width;
    live_bytes += *bytes;
    peak_bytes = rw_max_long(peak_bytes, live_bytes);
    return block + 2;
}

void rw_free_dense(void *storage) {
    void *bytes = (header *) storage - 1;
    live_bytes -= *(int64_t *) bytes;
    rw_free(bytes);
}

/* The address of the whole block is kept just before the part that is handed out. */
static void *new_aligned(int64_t bytes) {
    char *block = rw_new(bytes + LINE + sizeof block), *start = block + sizeof block;
    start += -(uintptr_t) start % LINE;
    memcpy(start - sizeof block, &block, sizeof block);
    return start;
}

static void free_aligned(void *start) {
    void *block;
    memcpy(&block, (char *) start - sizeof block, sizeof block);
    rw_free(block);
}

/* Small blocks lie side by side in slabs, so that the short rows of an array are read as one stream. */
void *rw_new_small(int64_t bytes) {
    if (!POOLING) {
        return rw_new(bytes);
    }
    struct bin *bin = &bins[(bytes - 1) / GRAIN];
    void *first = bin->dead;
    if (first) {
        memcpy(&bin->dead, first, sizeof first);
        return first;
    }
    int64_t size = (bytes + GRAIN - 1) / GRAIN * GRAIN;
    if (bin->unused < size) {
        slabs = memcpy(rw_new(GRAIN + SLAB), &slabs, sizeof slabs);
        bin->next = (char *) slabs + GRAIN;
        bin->unused = SLAB;
    }
    bin->unused -= size;
    bin->next += size;
    return bin->next - size;
}

void rw_free_small(void *block, int64_t bytes) {
    if (POOLING) {
        struct bin *bin = &bins[(bytes - 1) / GRAIN];
        bin->dead = memcpy(block, &bin->dead, sizeof block);
    } else {
        rw_free(block);
    }
}

static void drop_slabs(void) {
    while (slabs) {
        void *first = slabs;
        memcpy(&slabs, first, sizeof slabs);
        rw_free(first);
    }
    memset(bins, 0, sizeof bins);
}

static void drop_spares(void) {
    for (int shelf = 0; shelf < SHELVES; shelf++) {
        while (shelves[shelf]) {
            spare *first = shelves[shelf];
            shelves[shelf] = first->next;
            free_aligned(first);
        }
    }
    spare_bytes = 0;
}

/* Buffers are kept by their number of cache lines, so that rows of many lengths need few shelves. */
static int64_t lines_for(int64_t bytes) {
    return (bytes + LINE - 1) / LINE;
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
    if (bytes < SMALLEST_SPARE || !POOLING) {
        return rw_new_small(bytes);
    }
    int64_t lines = lines_for(bytes);
    spare *first = shelves[lines % SHELVES];
    if (!first || first->lines != lines) {
        return new_aligned(lines * LINE);
    }
    shelves[lines % SHELVES] = first->next;
    spare_bytes -= lines * LINE;
    return first;
}

void rw_free_buffer(void *buffer, rw_kind kind, int64_t length) {
    if (kind == RW_COUNTED || length == 0) {
        rw_free(length == 0 ? NULL : buffer);
        return;
    }
    int64_t bytes = length * rw_width(kind);
    live_bytes -= bytes;
    if (bytes < SMALLEST_SPARE || !POOLING) {
        rw_free_small(buffer, bytes);
        return;
    }
    if (spare_bytes + bytes > peak_bytes + peak_bytes / 4) {
        /* So many spares can only be of sizes that the program has stopped asking for. */
        drop_spares();
    }
    int64_t lines = lines_for(bytes);
    spare dead = {shelves[lines % SHELVES], lines};
    shelves[lines % SHELVES] = memcpy(buffer, &dead, sizeof dead);
    spare_bytes += lines * LINE;
}

int64_t rw_peak_bytes(void) {
    return peak_bytes;
}

void rw_end_memory(bool finished) {
    drop_spares();
    drop_slabs();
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
