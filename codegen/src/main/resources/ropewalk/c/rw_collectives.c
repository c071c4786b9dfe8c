/* Operations of all ranks together, over a binomial tree with rank 0 at its root: p - 1 messages each way. MPI's own
   may group a sum in any way, and its rounding would then depend on the library. */
#include "rw_internal.h"

double rw_identity(rw_reduction reduction, rw_kind kind) {
    switch (reduction) {
    case RW_SUM: return 0;
    case RW_PRODUCT: return 1;
    case RW_LEAST: return kind == RW_INTEGER ? (double) INT32_MAX : RW_INFINITY;
    default: return kind == RW_INTEGER ? (double) INT32_MIN : -RW_INFINITY;
    }
}

double rw_number_at(rw_kind kind, const void *address) {
    switch (kind) {
    case RW_BOOLEAN: return *(const bool *) address;
    case RW_CHARACTER: return *(const unsigned char *) address;
    case RW_INTEGER: return *(const int32_t *) address;
    case RW_REAL: return *(const float *) address;
    default: return *(const double *) address;
    }
}

void rw_put_number(rw_kind kind, void *address, double number) {
    switch (kind) {
    case RW_BOOLEAN: *(bool *) address = number > 0; break;
    case RW_CHARACTER: *(unsigned char *) address = (unsigned char) rw_max(0, rw_min(rw_truncate(number), 255)); break;
    case RW_INTEGER: *(int32_t *) address = (int32_t) number; break;
    case RW_REAL: *(float *) address = (float) number; break;
    default: *(double *) address = number; break;
    }
}

static double reduced(rw_reduction reduction, rw_kind kind, double a, double b) {
    bool sum = reduction == RW_SUM;
    if (kind == RW_BOOLEAN || reduction == RW_LEAST || reduction == RW_GREATEST) {
        return sum || reduction == RW_GREATEST ? rw_max_double(a, b) : rw_min_double(a, b);
    }
    switch (kind) {
    case RW_INTEGER: return sum ? (int32_t) a + (int32_t) b : (int32_t) a * (int32_t) b;
    case RW_REAL: return sum ? (float) a + (float) b : (float) a * (float) b;
    default: return sum ? a + b : a * b;
    }
}

void rw_reduce_into(rw_reduction reduction, rw_kind kind, void *total, double term) {
    rw_put_number(kind, total, reduced(reduction, kind, rw_number_at(kind, total), term));
}

static int parent(void) {
    return rw_rank & (rw_rank - 1);
}

static bool has_child(int step) {
    return (rw_rank & (2 * step - 1)) == 0 && rw_rank + step < rw_ranks;
}

static const rw_reason REDUCING = {RW_PAYLOAD, RW_FOR_REDUCTION};

static void send_scalar(int peer, rw_value value) {
    int64_t width = rw_width(value.kind);
    rw_send(peer, memcpy(rw_new(width), &value.as, width), width, REDUCING);
}

static rw_value receive_scalar(int peer, rw_kind kind) {
    char bytes[sizeof(double)];
    rw_receive(peer, bytes, rw_width(kind), REDUCING);
    return rw_load(kind, bytes);
}

static double number_of(rw_value value) {
    switch (value.kind) {
    case RW_BOOLEAN: return value.as.boolean;
    case RW_CHARACTER: return value.as.character;
    case RW_INTEGER: return value.as.integer;
    case RW_REAL: return value.as.real;
    default: return value.as.double_real;
    }
}

rw_value rw_combine(rw_reduction reduction, rw_value part) {
    for (int step = 1; has_child(step); step *= 2) {
        rw_reduce_into(reduction, part.kind, &part.as, number_of(receive_scalar(rw_rank + step, part.kind)));
    }
    if (rw_rank != 0) {
        send_scalar(parent(), part);
        part = receive_scalar(parent(), part.kind);
    }
    for (int step = 1; has_child(step); step *= 2) {
        send_scalar(rw_rank + step, part);
    }
    rw_flush();
    return part;
}

void rw_broadcast(rw_bytes *message, rw_reason reason) {
    if (rw_rank != 0) {
        rw_free(message->at);
        *message = rw_receive_sized(parent(), reason);
    }
    for (int step = 1; has_child(step); step *= 2) {
        rw_send_sized(rw_rank + step, *message, reason);
    }
    rw_flush();
}
