/* The record of a run: what each rank measured, the trace, and the sizes and trip counts from which Ropewalk predicts
   the traffic without those measurements. */
#include "rw_distribution.h"

#include <time.h>

/* The most numbers that the exchanges may hold in all. */
#define CAPACITY 2000000
#define MOST_EVENTS 20000
/* Parts the groups of numbers in an exchange's entry. */
#define SLASH INT64_MIN

enum { KIND, START, END, PEER, BYTES, CAUSE, NEST, EVENT_SIZE };

static struct journal {
    bool wanted, traced;
    int64_t start, iterations, payload_messages, bytes[RW_CONTROL + 1];
    /* The nest that reductions now belong to. */
    int nest;
    rw_numbers events, nest_runs, broadcasts;
    /* Whether a message has been traced as sent since the last flush. */
    bool sending;
    rw_tally exchanges, regions;
    int64_t used;
} journal;

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

void rw_start_journal(bool wanted, bool traced) {
    journal = (struct journal){.wanted = wanted, .traced = wanted && traced, .start = now(), .nest = -1};
}

int64_t rw_nanoseconds(void) {
    return journal.traced ? now() - journal.start : 0;
}

static bool has_room_for_event(void) {
    return journal.traced && journal.events.size < MOST_EVENTS * EVENT_SIZE;
}

void rw_note_message(bool received, int peer, int64_t bytes, rw_reason reason, int64_t start) {
    if (!received) {
        journal.bytes[reason.purpose] += bytes;
        journal.payload_messages += reason.purpose == RW_PAYLOAD;
    }
    if (reason.purpose != RW_CONTROL && has_room_for_event()) {
        int64_t end = rw_nanoseconds();
        rw_push_all(&journal.events, RW_LIST(received, start, end, peer, bytes, reason.cause, journal.nest));
        journal.sending |= !received;
    }
}

void rw_note_flush(void) {
    if (journal.sending && has_room_for_event()) {
        journal.events.at[journal.events.size - EVENT_SIZE + END] = rw_nanoseconds();
    }
    journal.sending = false;
}

void rw_count_iterations(rw_list bounds) {
    int64_t volume = 1;
    for (int64_t k = 0; k < bounds.size; k += 2) {
        volume *= rw_max_long(0, bounds.at[k + 1] - bounds.at[k] + 1);
    }
    journal.iterations += volume;
}

void rw_count_sequential(rw_list bounds) {
    if (rw_rank == 0) {
        rw_count_iterations(bounds);
    }
}

static bool is_kept(void) {
    return journal.wanted && rw_rank == 0 && journal.used <= CAPACITY;
}

void rw_count_run(int nest) {
    journal.nest = nest;
    if (is_kept()) {
        while (journal.nest_runs.size <= nest) {
            rw_push(&journal.nest_runs, 0);
        }
        journal.nest_runs.at[nest]++;
    }
}

void rw_note_broadcast(int64_t bytes) {
    if (is_kept()) {
        rw_push(&journal.broadcasts, bytes);
    }
}

void rw_note_region(int region, const void *parameters, int count) {
    if (is_kept()) {
        rw_numbers entry = {0};
        rw_push(&entry, region);
        for (int k = 0; k < count; k++) {
            rw_push(&entry, 0);
            memcpy(&entry.at[k + 1], (const char *) parameters + k * sizeof(int64_t), sizeof(int64_t));
        }
        int64_t known = journal.regions.size;
        journal.used += rw_tally_add(&journal.regions, entry) == known ? count + 2 : 0;
    }
}

void rw_note_instances(int64_t instances) {
    journal.iterations += instances;
}

static void push_ends(rw_numbers *entry, const rw_template *template) {
    rw_push(entry, SLASH);
    for (int d = 0; template && d < template->dimensions; d++) {
        rw_push_all(entry, RW_LIST(template->axes[d].low, template->axes[d].high));
    }
}

typedef struct {
    rw_numbers numbers;
    int depth;
} listing;

static void push_row(void *context, const int64_t *path, rw_array *row) {
    listing *entry = context;
    rw_push_all(&entry->numbers, (rw_list){entry->depth, path});
    rw_push_all(&entry->numbers, RW_LIST(row->low, rw_end(row)));
}

/* An entry has the exchange's number, the entry before it for the same array, the ends of both templates, the sizes with
   the bounds of the array, and for a ragged array the subscripts and bounds of each row. */
void rw_note_exchange(int number, rw_array *array, const rw_template *readers, rw_list sizes) {
    if (!is_kept()) {
        return;
    }
    const rw_box *box = rw_box_of(array);
    listing entry = {.depth = box->dimensions - 1};
    rw_push_all(&entry.numbers, RW_LIST(number, array->ownership->last_entry));
    push_ends(&entry.numbers, &array->ownership->owners);
    push_ends(&entry.numbers, readers);
    rw_push(&entry.numbers, SLASH);
    rw_push_all(&entry.numbers, sizes);
    for (int d = 0; d < box->dimensions; d++) {
        rw_push_all(&entry.numbers, RW_LIST(box->range[d].low, box->range[d].high));
    }
    rw_push(&entry.numbers, SLASH);
    if (box->is_ragged) {
        rw_each_row(array, entry.depth, push_row, &entry);
    }
    int64_t index = rw_tally_add(&journal.exchanges, entry.numbers);
    journal.used += journal.exchanges.entries[index].count == 1 ? entry.numbers.size - 3 : 0;
    array->ownership->last_entry = index;
}

static void print_numbers(rw_bytes *text, const char *before, rw_list numbers, const char *after) {
    rw_print(text, "%s", before);
    for (int64_t k = 0; k < numbers.size; k++) {
        if (numbers.at[k] == SLASH) {
            rw_print(text, " /");
        } else {
            rw_print(text, " %lld", (long long) numbers.at[k]);
        }
    }
    rw_print(text, "%s", after);
}

static void print_measurements(rw_bytes *text, bool ran) {
    const int64_t *bytes = journal.bytes;
    int64_t elapsed = ran ? now() - journal.start : 0;
    print_numbers(text, "rank:", RW_LIST(journal.iterations, rw_peak_bytes(), elapsed, bytes[RW_PAYLOAD],
                                         journal.payload_messages, bytes[RW_SCATTER], bytes[RW_GATHER]), "\n");
    for (int64_t at = 0, named = -1; at < journal.events.size; at += EVENT_SIZE) {
        if (journal.events.at[at + NEST] != named) {
            named = journal.events.at[at + NEST];
            print_numbers(text, "combining:", RW_LIST(rw_rank, named), "\n");
        }
        print_numbers(text, "event:", RW_LIST(rw_rank), "");
        print_numbers(text, "", (rw_list){NEST, journal.events.at + at}, "\n");
    }
}

static void print_journal(rw_bytes *text) {
    if (journal.used > CAPACITY) {
        rw_print(text, "incomplete:\n");
        return;
    }
    for (int64_t nest = 0; nest < journal.nest_runs.size; nest++) {
        if (journal.nest_runs.at[nest] > 0) {
            print_numbers(text, "nest:", RW_LIST(nest, journal.nest_runs.at[nest]), "\n");
        }
    }
    for (int64_t k = 0; k < journal.broadcasts.size; k++) {
        print_numbers(text, "broadcast:", RW_LIST(journal.broadcasts.at[k]), "\n");
    }
    for (int64_t k = 0; k < journal.regions.size; k++) {
        const struct rw_entry *entry = &journal.regions.entries[k];
        print_numbers(text, "region:", RW_LIST(entry->count), "");
        print_numbers(text, "", (rw_list){entry->key.size, entry->key.at}, "\n");
    }
    for (int64_t k = 0; k < journal.exchanges.size; k++) {
        const struct rw_entry *entry = &journal.exchanges.entries[k];
        print_numbers(text, "exchange:", RW_LIST(entry->key.at[0], entry->key.at[1], entry->count), "");
        print_numbers(text, "", (rw_list){entry->key.size - 2, entry->key.at + 2}, "\n");
    }
}

rw_bytes rw_finish_journal(bool ran) {
    rw_bytes text = {0};
    if (!journal.wanted) {
        return text;
    }
    print_measurements(&text, ran);
    if (rw_rank == 0) {
        for (int peer = 1; peer < rw_ranks; peer++) {
            rw_bytes theirs = rw_receive_sized(peer, RW_UNREPORTED);
            rw_append(&text, theirs.at, theirs.size);
            rw_free(theirs.at);
        }
        print_journal(&text);
    } else {
        rw_send_sized(0, text, RW_UNREPORTED);
        rw_flush();
    }
    rw_free(journal.events.at);
    rw_free(journal.nest_runs.at);
    rw_free(journal.broadcasts.at);
    rw_tally_free(&journal.exchanges);
    rw_tally_free(&journal.regions);
    return text;
}
