typedef __size_t size_t;
typedef long ptrdiff_t, ssize_t;
typedef int wchar_t;
#define NULL ((void *) 0)
#define offsetof(type, member) offsetof()
