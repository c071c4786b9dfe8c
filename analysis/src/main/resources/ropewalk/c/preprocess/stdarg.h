typedef struct va_list va_list;
