#include <stddef.h>
typedef struct FILE FILE;
typedef struct fpos_t fpos_t;
#define EOF (-1)
/* Their values differ from one system to another. */
extern struct system stdin, stdout, stderr, BUFSIZ, FILENAME_MAX, SEEK_SET, SEEK_CUR, SEEK_END, _IOFBF, _IOLBF, _IONBF;
