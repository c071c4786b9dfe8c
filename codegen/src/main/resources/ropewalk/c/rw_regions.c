/* The blocks and the messages of loop regions. */
#ifndef RW_DROP_IN
#include "rw_internal.h"
#endif

typedef union {
    long long whole;
    double real;
} rw_scalar;

typedef struct {
    char *origin;
    int64_t width;
} rw_bound;

typedef struct {
    int64_t low, high;
    int cycle, growth, places, stride;
} rw_dealt;

typedef struct {
    int array;
    int64_t offset, count;
} rw_stretch;

/* The next message's stretches lie in runs, each in order and apart, and over twice as long as the one after it. */
static struct region_state {
    rw_scalar *slots;
    rw_bound *arrays;
    rw_dealt *axes;
    rw_stretch *stretches, *spare;
    int64_t slot_count, array_room, axis_room, stretch_room, spare_room, stretch_count;
    int64_t run_starts[64];
    int last_run;
} state;

static void *with_room(void *items, int64_t *room, int64_t index, int64_t width) {
    if (index < *room) {
        return items;
    }
    *room = 2 * index + 16;
    return rw_resize(items, *room * width);
}

int rw_region_rank(void) {
    return rw_rank;
}

int rw_region_ranks(void) {
    return rw_ranks;
}

void rw_region_bind(int array, const void *buffer, long long start, int bytes) {
    state.arrays = with_room(state.arrays, &state.array_room, array, sizeof(rw_bound));
    state.arrays[array] = (rw_bound){(char *) buffer + start * bytes, bytes};
}

void rw_region_reserve(int count) {
    state.slot_count = count;
    state.slots = rw_resize(state.slots, (count + 1) * sizeof(rw_scalar));
    memset(state.slots, 0, count * sizeof(rw_scalar));
    rw_region_bind(0, state.slots, 0, sizeof(rw_scalar));
}

void rw_region_set_whole(int slot, long long value) {
    state.slots[slot].whole = value;
}

void rw_region_set_real(int slot, double value) {
    state.slots[slot].real = value;
}

long long rw_region_whole(int slot) {
    return state.slots[slot].whole;
}

double rw_region_real(int slot) {
    return state.slots[slot].real;
}

int rw_region_side(int ranks, int dimensions) {
    for (int side = 1;; side++) {
        double volume = 1;
        for (int d = 0; d < dimensions; d++) {
            volume *= side;
        }
        if (ranks % side == 0 && volume >= ranks) {
            return side;
        }
    }
}

void rw_region_deal(int axis, long long low, long long high, int cycle, int growth, int places, int stride) {
    state.axes = with_room(state.axes, &state.axis_room, axis, sizeof(rw_dealt));
    state.axes[axis] = (rw_dealt){low, high < low ? low - 1 : high, cycle, growth, places, stride};
}

/* The shortest stretch at the light end of an axis that holds the work of so many places. */
static int64_t light_end(const rw_dealt *axis, int places) {
    int64_t length = axis->high - axis->low + 1, shortest = 0, longest = length;
    while (shortest < longest) {
        int64_t middle = (shortest + longest) / 2;
        long double held = axis->places, wanted = places;
        for (int power = 0; power <= abs(axis->growth); power++) {
            held *= middle;
            wanted *= length;
        }
        if (held >= wanted) {
            longest = middle;
        } else {
            shortest = middle + 1;
        }
    }
    return shortest;
}

static int64_t start_of(const rw_dealt *axis, int place, int64_t round) {
    int64_t length = axis->high - axis->low + 1, offset;
    if (axis->cycle > 0) {
        offset = (round * axis->places + place) * axis->cycle;
    } else if (axis->growth == 0) {
        offset = place * ((length + axis->places - 1) / axis->places);
    } else {
        offset = axis->growth > 0 ? light_end(axis, place) : length - light_end(axis, axis->places - place);
    }
    return axis->low + (offset < 0 ? 0 : offset < length ? offset : length);
}

long long rw_region_round(int axis, long long processor) {
    const rw_dealt *dealt = &state.axes[axis];
    int64_t period = (int64_t) dealt->cycle * dealt->places, past = processor - dealt->low;
    return past / period - (past % period < 0);
}

long long rw_region_first(int axis, int rank, long long round) {
    const rw_dealt *dealt = &state.axes[axis];
    return start_of(dealt, rank / dealt->stride % dealt->places, round);
}

long long rw_region_last(int axis, int rank, long long round) {
    const rw_dealt *dealt = &state.axes[axis];
    return start_of(dealt, rank / dealt->stride % dealt->places + 1, round) - 1;
}

int rw_region_sender(int turn) {
    return turn < rw_ranks ? rw_rank : (rw_rank + 2 * rw_ranks - 1 - turn) % rw_ranks;
}

int rw_region_receiver(int turn) {
    return turn < rw_ranks ? (rw_rank + turn) % rw_ranks : rw_rank;
}

static inline bool precedes(const rw_stretch *one, const rw_stretch *other) {
    return one->array != other->array ? one->array < other->array : one->offset < other->offset;
}

/* Lengthens a stretch by a later one, if that starts within it or just after it. */
static inline bool absorbs(rw_stretch *last, const rw_stretch *next) {
    if (last->array != next->array || next->offset > last->offset + last->count) {
        return false;
    }
    int64_t count = next->offset + next->count - last->offset;
    last->count = count > last->count ? count : last->count;
    return true;
}

/* Merging as they come drops repeats early. Under a cyclic mapping, most stretches are repeats. */
static void merge_last_runs(void) {
    int64_t middle = state.run_starts[state.last_run--], start = state.run_starts[state.last_run];
    state.spare = with_room(state.spare, &state.spare_room, middle - start, sizeof(rw_stretch));
    rw_stretch *first = state.stretches + start, *out = first;
    const rw_stretch *one = memcpy(state.spare, first, (middle - start) * sizeof(rw_stretch));
    const rw_stretch *one_end = one + (middle - start);
    const rw_stretch *other = state.stretches + middle, *other_end = state.stretches + state.stretch_count;
    while (one < one_end || other < other_end) {
        const rw_stretch *next = one == one_end || (other < other_end && precedes(other, one)) ? other++ : one++;
        if (out == first || !absorbs(out - 1, next)) {
            *out++ = *next;
        }
    }
    state.stretch_count = out - state.stretches;
}

static void start_run(void) {
    const int64_t *starts = state.run_starts;
    while (state.last_run > 0
           && 2 * (state.stretch_count - starts[state.last_run]) >= starts[state.last_run] - starts[state.last_run - 1]) {
        merge_last_runs();
    }
    state.run_starts[++state.last_run] = state.stretch_count;
}

void rw_region_add(int array, long long offset, long long count) {
    rw_stretch next = {array, offset, count};
    if (count <= 0) {
        return;
    }
    if (state.stretch_count > 0) {
        rw_stretch *last = &state.stretches[state.stretch_count - 1];
        if (precedes(&next, last)) {
            start_run();
        } else if (absorbs(last, &next)) {
            return;
        }
    }
    state.stretches = with_room(state.stretches, &state.stretch_room, state.stretch_count, sizeof next);
    state.stretches[state.stretch_count++] = (rw_stretch){array, offset, count};
}

/* Leaves the stretches in one run, and gives their size. */
static int64_t merged_bytes(void) {
    int64_t bytes = 0;
    while (state.last_run > 0) {
        merge_last_runs();
    }
    for (int64_t k = 0; k < state.stretch_count; k++) {
        bytes += state.stretches[k].count * state.arrays[state.stretches[k].array].width;
    }
    return bytes;
}

static char *address_of(const rw_stretch *stretch) {
    return state.arrays[stretch->array].origin + stretch->offset * state.arrays[stretch->array].width;
}

static void copy_stretches(char *message, bool packing) {
    for (int64_t k = 0; k < state.stretch_count; k++) {
        const rw_stretch *stretch = &state.stretches[k];
        int64_t bytes = stretch->count * state.arrays[stretch->array].width;
        memcpy(packing ? message : address_of(stretch), packing ? address_of(stretch) : message, bytes);
        message += bytes;
    }
}

static void move_stretches(int sender, int receiver, rw_reason reason) {
    int64_t bytes = merged_bytes();
#ifdef RW_DROP_IN
    if (bytes >= RW_LEAST_IN_PLACE && bytes / state.stretch_count >= RW_LEAST_PIECE) {
        for (int64_t k = 0; k < state.stretch_count; k++) {
            const rw_stretch *stretch = &state.stretches[k];
            add_piece(sender, receiver, address_of(stretch), stretch->count * state.arrays[stretch->array].width);
        }
        move_pieces(sender, receiver);
        state.stretch_count = 0;
        return;
    }
#endif
    if (bytes > 0 && sender == rw_rank) {
        char *message = rw_new(bytes);
        copy_stretches(message, true);
        rw_send(receiver, message, bytes, reason);
    } else if (state.stretch_count == 1) {
        rw_receive(sender, address_of(state.stretches), bytes, reason);
    } else if (bytes > 0) {
        char *message = rw_new(bytes);
        rw_receive(sender, message, bytes, reason);
        copy_stretches(message, false);
        rw_free(message);
    }
    state.stretch_count = 0;
}

void rw_region_move(int sender, int receiver, int cause) {
    rw_purpose purpose = cause == RW_FOR_INPUT ? RW_SCATTER : cause == RW_FOR_GATHER ? RW_GATHER : RW_PAYLOAD;
    move_stretches(sender, receiver, (rw_reason){purpose, cause});
}

void rw_region_flush(void) {
    rw_flush();
}

static void announce(int region) {
    for (int peer = 1; peer < rw_ranks; peer++) {
        int64_t *header = rw_new(2 * sizeof(int64_t));
        header[0] = region;
        header[1] = state.slot_count;
        rw_send(peer, header, 2 * sizeof(int64_t), RW_UNREPORTED);
        rw_region_add(0, 0, state.slot_count);
        move_stretches(0, peer, RW_UNREPORTED);
    }
    rw_flush();
}

static void forget_regions(void) {
    rw_free(state.slots);
    rw_free(state.arrays);
    rw_free(state.axes);
    rw_free(state.stretches);
    rw_free(state.spare);
    state = (struct region_state){0};
}

void rw_region_start(int region, int parameters) {
    rw_note_region(region, state.slots, parameters);
    announce(region);
}

void rw_region_dismiss(void) {
    rw_region_reserve(0);
    announce(-1);
    forget_regions();
}

int rw_region_await(void) {
    int64_t header[2];
    rw_receive(0, header, sizeof header, RW_UNREPORTED);
    rw_region_reserve((int) header[1]);
    rw_region_add(0, 0, header[1]);
    move_stretches(0, rw_rank, RW_UNREPORTED);
    if (header[0] < 0) {
        forget_regions();
    }
    return (int) header[0];
}

void rw_region_finish(long long instances) {
    rw_note_instances(instances);
}
