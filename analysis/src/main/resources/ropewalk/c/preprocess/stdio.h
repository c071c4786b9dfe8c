#include <stddef.h>
typedef struct FILE FILE;
typedef struct fpos_t fpos_t;
#define EOF (-1)
/* Their values differ from one system to another. */
#undef stdin
#undef stdout
#undef stderr
#undef BUFSIZ
#undef FILENAME_MAX
#undef SEEK_SET
#undef SEEK_CUR
#undef SEEK_END
#undef _IOFBF
#undef _IOLBF
#undef _IONBF
extern struct system stdin, stdout, stderr, BUFSIZ, FILENAME_MAX, SEEK_SET, SEEK_CUR, SEEK_END, _IOFBF, _IOLBF, _IONBF;
