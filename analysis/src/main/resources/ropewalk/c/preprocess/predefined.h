#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_VERSION__ 199901L
#define __DATE__ ""
#define __TIME__ ""
#define __func__ ""
#define __FUNCTION__ ""
#define __extension__
#define __SIZE_TYPE__ __size_t
#define __PTRDIFF_TYPE__ long
#define __INTPTR_TYPE__ long
#define __UINTPTR_TYPE__ unsigned long
