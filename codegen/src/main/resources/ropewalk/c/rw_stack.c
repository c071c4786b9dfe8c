/* Stops a recursion before the stack is full. */
#include "rw_internal.h"

/* Left for MPI, the C library and the functions that do not recurse. */
#define RESERVE (256 << 10)

/* Under a sanitizer a local variable need not be on the stack. */
#ifdef __GNUC__
#define PLACE_OF(local) ((void) (local), (intptr_t) __builtin_frame_address(0))
#else
#define PLACE_OF(local) ((intptr_t) (local))
#endif

static intptr_t base;
static int64_t allowed;

void rw_limit_stack(int64_t bytes) {
    base = PLACE_OF(&bytes);
    allowed = bytes - RESERVE;
}

bool rw_stack_is_full(char *frame) {
    return rw_abs_long(PLACE_OF(frame) - base) > allowed;
}

void rw_stack_overflow(void) {
    rw_fault(NULL, "the stack is full: a recursion is too deep, or never ends");
}
