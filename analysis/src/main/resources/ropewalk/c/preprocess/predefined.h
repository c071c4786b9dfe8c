#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_VERSION__ 199901L
#define __DATE__ ""
#define __TIME__ ""
#define __func__ ""
#define __FUNCTION__ ""
#define __extension__
