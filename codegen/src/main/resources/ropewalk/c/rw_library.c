/* Runs a program on the blocks of an application. A block's elements are in C's order, with no gaps. */
#include "rw_channel.h"
#include "rw_distribution.h"
#include "rw_library.h"

#include <sys/resource.h>

#define STACK_WITHOUT_LIMIT (512L << 20)

typedef struct {
    rw_call call;
    bool only_blocks;
    int unplaced;
} job;

typedef struct {
    rw_source source;
    job *job;
    rw_port *port;
} input;

typedef struct {
    int dimensions;
    bool is_empty;
    int64_t *first, *last;
} block;

static void include_piece(void *context, const int64_t *path, int owner, int64_t from, int64_t to) {
    block *own = context;
    for (int d = 0; owner == rw_rank && d < own->dimensions; d++) {
        bool along_row = d + 1 == own->dimensions;
        own->first[d] = own->is_empty ? (along_row ? from : path[d]) : own->first[d];
        own->last[d] = along_row ? to : path[d];
    }
    own->is_empty &= owner != rw_rank;
}

/* Sets a port's block, given its bounds. An empty one is low..low - 1 throughout. */
static void find_block(rw_array *array, bool in_pieces, const rw_port *port, int64_t *first, int64_t *last) {
    for (int d = 0; d < port->dimensions; d++) {
        first[d] = port->low[d];
        last[d] = in_pieces ? port->low[d] - 1 : port->high[d];
    }
    if (in_pieces) {
        rw_each_piece(array, include_piece, &(block){port->dimensions, true, first, last});
    }
}

static int64_t volume(int dimensions, const int64_t *first, const int64_t *last) {
    int64_t elements = 1;
    for (int d = 0; d < dimensions; d++) {
        elements *= rw_max_long(0, last[d] - first[d] + 1);
    }
    return elements;
}

static char *address_in(const rw_port *port, const int64_t *path, int64_t index) {
    int64_t offset = 0;
    for (int d = 0; d < port->dimensions; d++) {
        int64_t subscript = d + 1 < port->dimensions ? path[d] : index;
        offset = offset * (port->last[d] - port->first[d] + 1) + subscript - port->first[d];
    }
    return (char *) port->data + offset * rw_width(port->kind);
}

static void report_block(const rw_source *source, rw_array *array) {
    const input *self = (const input *) source;
    find_block(array, array->ownership, self->port, self->port->first, self->port->last);
    if (--self->job->unplaced == 0) {
        rw_leave_step();
    }
}

static void check_block(const rw_source *source, rw_array *array) {
    const rw_port *port = ((const input *) source)->port;
    int64_t first[port->dimensions], last[port->dimensions];
    find_block(array, array->ownership, port, first, last);
    if (volume(port->dimensions, first, last) == 0 && volume(port->dimensions, port->first, port->last) == 0) {
        return;
    }
    for (int d = 0; d < port->dimensions; d++) {
        if (first[d] != port->first[d] || last[d] != port->last[d]) {
            rw_fault(NULL, "rank %d's block of %s must be %lld..%lld in dimension %d, not %lld..%lld", rw_rank,
                     port->name,
                     (long long) first[d], (long long) last[d], d + 1, (long long) port->first[d],
                     (long long) port->last[d]);
        }
    }
    if (!port->data) {
        rw_fault(NULL, "rank %d's block of %s has a null pointer for its elements", rw_rank, port->name);
    }
}

static void read_block(const rw_source *source, const int64_t *path, int64_t from, int64_t to, void *elements) {
    const rw_port *port = ((const input *) source)->port;
    memcpy(elements, address_in(port, path, from), (to - from + 1) * rw_width(port->kind));
}

static void require_agreement(const rw_port *port, const void *value, int64_t bytes) {
    rw_bytes of_rank_zero = {0};
    rw_append(&of_rank_zero, value, bytes);
    rw_broadcast(&of_rank_zero, RW_UNREPORTED);
    if (memcmp(of_rank_zero.at, value, bytes) != 0) {
        rw_fault(NULL, "ranks 0 and %d disagree about the %s of %s", rw_rank, port->dimensions ? "bounds" : "value",
                 port->name);
    }
    rw_free(of_rank_zero.at);
}

static rw_value argument(job *run, rw_port *port, input *origin) {
    if (port->dimensions == 0) {
        require_agreement(port, port->data, rw_width(port->kind));
        return rw_load(port->kind, port->data);
    }
    int64_t bounds[2 * port->dimensions];
    for (int d = 0; d < port->dimensions; d++) {
        bounds[2 * d] = port->low[d];
        bounds[2 * d + 1] = port->high[d];
        if (port->low[d] != (int32_t) port->low[d] || port->high[d] != (int32_t) port->high[d]) {
            rw_fault(NULL, "the bounds of %s must fit in an integer, which has 32 bits", port->name);
        }
    }
    require_agreement(port, bounds, sizeof bounds);
    *origin = (input){{port->dimensions, check_block, read_block}, run, port};
    if (run->only_blocks) {
        origin->source = (rw_source){port->dimensions, report_block, NULL};
    }
    rw_array *array = rw_hollow(port->kind, (rw_list){2 * port->dimensions, bounds});
    array->source = &origin->source;
    if (!run->call.on_every_rank) {
        rw_fetch(array, array->source);
    }
    return rw_of_array(array);
}

static void copy_row_out(void *context, const int64_t *path, rw_array *row) {
    const rw_port *port = context;
    int depth = port->dimensions - 1;
    for (int d = 0; d < depth; d++) {
        if (path[d] < port->first[d] || path[d] > port->last[d]) {
            return;
        }
    }
    int64_t from = port->first[depth];
    memcpy(address_in(port, path, from), rw_address(row, from), (port->last[depth] - from + 1) * rw_width(port->kind));
}

static void deliver(rw_value result, rw_port *port) {
    if (port->dimensions == 0) {
        memcpy(port->data, &result.as, rw_width(port->kind));
        return;
    }
    rw_array *array = rw_as_array(result);
    int64_t bounds[2 * port->dimensions];
    if (!rw_rectangle(array, port->dimensions, bounds)) {
        rw_fault(NULL, "the rows of %s have different bounds, so it cannot be given in blocks", port->name);
    }
    for (int d = 0; d < port->dimensions; d++) {
        port->low[d] = bounds[2 * d];
        port->high[d] = bounds[2 * d + 1];
    }
    find_block(array, rw_is_in_pieces(array), port, port->first, port->last);
    int64_t bytes = volume(port->dimensions, port->first, port->last) * rw_width(port->kind);
    if (bytes > 0) {
        if (!(port->data = malloc(bytes))) {
            rw_fault(NULL, "out of memory (rank %d's block of %s has %lld bytes)", rw_rank, port->name,
                     (long long) bytes);
        }
        rw_each_row(array, port->dimensions - 1, copy_row_out, port);
    }
}

/* Blocks are found by starting the program, and leaving it once it has placed its last array. */
static void step(void *context) {
    job *run = context;
    rw_call call = run->call;
    input origins[call.argument_count + 1];
    rw_value arguments[call.argument_count + 1], results[call.result_count + 1];
    for (int k = 0; k < call.argument_count; k++) {
        run->unplaced += call.ports[k].dimensions > 0;
    }
    for (int k = 0; k < call.argument_count; k++) {
        arguments[k] = argument(run, &call.ports[k], &origins[k]);
    }
    if (run->only_blocks && run->unplaced == 0) {
        return;
    }
    call.run(arguments, results);
    for (int k = 0; k < call.result_count; k++) {
        deliver(results[k], &call.ports[call.argument_count + k]);
        rw_release_value(results[k]);
    }
}

static int carry_out(MPI_Comm communicator, job run) {
    struct rlimit stack;
    bool limited = getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != RLIM_INFINITY;
    /* The application has used some of it. */
    rw_limit_stack(limited ? (int64_t) stack.rlim_cur / 4 * 3 : STACK_WITHOUT_LIMIT);
    rw_open_channel(communicator, false);
    bool finished = rw_attempt(step, &run);
    rw_close_channel();
    rw_end_memory(finished && !run.only_blocks);
    for (int k = 0; !finished && k < run.call.result_count; k++) {
        rw_port *result = &run.call.ports[run.call.argument_count + k];
        if (result->dimensions > 0) {
            free(result->data);
            result->data = NULL;
        }
    }
    return finished ? 0 : 1;
}

int rw_find_blocks(MPI_Comm communicator, rw_call call) {
    return carry_out(communicator, (job){call, true, 0});
}

int rw_run_on_blocks(MPI_Comm communicator, rw_call call) {
    return carry_out(communicator, (job){call, false, 0});
}
