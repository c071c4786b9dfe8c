#ifdef NDEBUG
#define assert(condition) ((void) 0)
#endif
