/* The input and output of a program that has a main function. */
#ifndef RW_IO_H
#define RW_IO_H

#include "rw_distribution.h"

/* rw_signature.c */

/* The scalars come first, in the order of rw_kind. */
typedef enum {
    RW_A_BOOLEAN, RW_A_CHARACTER, RW_AN_INTEGER, RW_A_REAL, RW_A_DOUBLE, RW_A_NULL,
    RW_AN_ARRAY, RW_A_STREAM, RW_A_RECORD, RW_A_UNION
} rw_form;

/* A recursive type is among its own parts. */
typedef struct rw_type {
    rw_form form;
    int size;
    /* The fields of a record, the tags of a union, or the nameless element of an array. */
    struct rw_part {
        char *name;
        const struct rw_type *type;
    } *parts;
    long label;
    struct rw_type *earlier;
} rw_type;

typedef struct {
    /* Each is a record. */
    const rw_type *parameters, *results;
    rw_type *latest;
} rw_signature;

rw_signature rw_parse_signature(const char *text);
void rw_free_signature(rw_signature signature);
rw_kind rw_kind_of(const rw_type *type);
/* Prints a type in SISAL's words, leaving out the insides of records and unions. */
void rw_describe(rw_bytes *text, const rw_type *type);
/* How many dimensions an array of numbers, booleans or characters has, or 0 for any other type; and their kind. */
int rw_npy_dimensions(const rw_type *type);
rw_kind rw_npy_kind(const rw_type *type);

static inline bool rw_is_sequence(const rw_type *type) {
    return type->form == RW_AN_ARRAY || type->form == RW_A_STREAM;
}

/* rw_fibre_scalars.c */

typedef struct {
    const char *name;
    /* The whole input. A zero follows its end. */
    const unsigned char *start, *at, *end;
    /* The argument that is being read, counted from 0. */
    int argument;
    const rw_type *parameters;
    rw_bytes word;
} rw_scanner;

/* Moves past blanks and comments, and returns the first byte of the next token, or EOF. */
int rw_next_token(rw_scanner *in);
/* Consumes a punctuation mark if it comes next. */
bool rw_accept(rw_scanner *in, char mark);
void rw_expect(rw_scanner *in, char mark, const char *what);
int32_t rw_scan_integer(rw_scanner *in, const char *what);
rw_value rw_scan_scalar(rw_scanner *in, rw_form form);
rw_array *rw_scan_string(rw_scanner *in);

/* These give text for a fault's message, which the fault then frees. */
const char *rw_position(const rw_scanner *in);
const char *rw_found(rw_scanner *in);
RW_NO_RETURN RW_FORMAT(2) void rw_mismatch(const rw_scanner *in, const char *format, ...);
RW_NO_RETURN void rw_expected(rw_scanner *in, const char *what);

/* rw_options.c */

/* Where an argument or a result is. It is in FIBRE if the name is null. */
typedef struct {
    char *name;
    /* An argument's lower bounds. */
    rw_numbers lows;
    /* What a result replaces, and the file in which it takes shape. */
    rw_bytes target, draft;
} rw_npy_file;

typedef struct {
    const char *input, *output, *record;
    bool exact, trace;
    rw_npy_file *arguments, *results;
} rw_options;

/* Sets *wrong_call before it faults on options that no run could take. */
rw_options rw_parse_options(int argc, char **argv, rw_signature signature, bool *wrong_call);
void rw_free_options(rw_options options, rw_signature signature);

/* rw_fibre_reader.c and rw_fibre_writer.c. Both leave out the values that have a .npy file. */

void rw_read_fibre(rw_bytes text, const char *name, const rw_type *parameters, const rw_npy_file *files,
                   rw_value *arguments);
/* Floating point has seven digits or, if exact, enough to read the same value back. */
void rw_write_fibre(FILE *output, const rw_type *types, const rw_npy_file *files, const rw_value *results, bool exact);

/* rw_npy_reader.c */

/* An array with the file's bounds, and a source that reads it. */
rw_array *rw_open_npy(const rw_npy_file *file, const struct rw_part *parameter);
void rw_close_npy(const rw_source *source);

/* rw_npy_writer.c */

/* As NumPy spells them. */
char rw_byte_order(void);
char rw_npy_letter(rw_kind kind);
void rw_print_shape(rw_bytes *text, rw_list shape);
/* Faults if two names, either of which may be null, are of one file. */
void rw_require_apart(const char *written, const char *other, bool other_is_read);
/* Faults now if a draft could not be made later. */
void rw_try_npy(rw_npy_file *file, int number);
/* All ranks draft a file and write their parts; then rank 0 commits it. */
void rw_draft_npy(rw_npy_file *file, int number);
void rw_write_npy(const rw_npy_file *file, rw_array *result, const rw_type *type);
void rw_commit_npy(const rw_npy_file *file);

#endif
