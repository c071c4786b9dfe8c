#include <stddef.h>
typedef struct div_t div_t;
typedef struct ldiv_t ldiv_t;
typedef struct lldiv_t lldiv_t;
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
/* Their values differ from one system to another. */
#undef RAND_MAX
extern struct system RAND_MAX;
