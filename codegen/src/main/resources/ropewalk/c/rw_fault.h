/* Faults. One on any rank stops all, and its message is all that the user sees. */
#ifndef RW_FAULT_H
#define RW_FAULT_H

#ifdef __GNUC__
#define RW_NO_RETURN __attribute__((noreturn))
#define RW_FORMAT(place) __attribute__((format(printf, place, place + 1)))
#else
#define RW_NO_RETURN
#define RW_FORMAT(place)
#endif

/* The position is FILE:LINE:COL, a file's name, or null. */
RW_NO_RETURN RW_FORMAT(2) void rw_fault(const char *position, const char *format, ...);

#endif
