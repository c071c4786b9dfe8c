/* Prints results as FIBRE text. Scalars and arrays are laid out as OSC does; records and unions stay on their line. */
#include "rw_io.h"

/* Without a limit, a deep value would print in quadratic space. */
#define MOST_INDENT 32

typedef struct {
    FILE *file;
    bool exact;
    int depth;
} writer;

static void print(writer *out, rw_value value, const rw_type *type);

static void floating(writer *out, double number, bool single) {
    int width = single || out->exact ? 0 : 15;
    if (number != number || fabs(number) == RW_INFINITY) {
        fprintf(out->file, "%*s", width, number != number ? "nan" : number > 0 ? "inf" : "-inf");
    } else {
        fprintf(out->file, "%*.*e", width, !out->exact ? 6 : single ? 8 : 16, number);
    }
}

static void escaped(writer *out, unsigned char code, char quote) {
    const char *named = quote != '"' ? NULL : code == '\n' ? "\\n" : code == '\t' ? "\\t" : code == '\r' ? "\\r" : NULL;
    if (named) {
        fputs(named, out->file);
    } else {
        fprintf(out->file, code < ' ' || code > '~' ? "\\%03o" : code == quote || code == '\\' ? "\\%c" : "%c", code);
    }
}

static void new_line(writer *out) {
    fprintf(out->file, "\n%*s", rw_min(out->depth, MOST_INDENT), "");
}

static void string(writer *out, const rw_array *array) {
    putc('"', out->file);
    for (int64_t index = array->low; index <= rw_end(array); index++) {
        escaped(out, *rw_address(array, index), '"');
    }
    putc('"', out->file);
}

static void sequence(writer *out, const rw_array *array, const rw_type *type) {
    const rw_type *element = type->parts[0].type;
    bool nested = rw_kind_of(element) == RW_COUNTED;
    int32_t low = type->form == RW_A_STREAM ? 1 : array->low;
    if (element->form == RW_A_CHARACTER && low == 1) {
        string(out, array);
        return;
    }
    fprintf(out->file, "[ %d,%d:%s", low, low + rw_size(array) - 1, nested ? "" : " ");
    out->depth++;
    for (int64_t index = array->low; index <= rw_end(array); index++) {
        if (nested) {
            new_line(out);
        } else if (element->form != RW_AN_INTEGER) {
            putc(' ', out->file);
        }
        print(out, rw_load(array->kind, rw_address(array, index)), element);
        fputs(nested ? "" : " ", out->file);
    }
    out->depth--;
    if (nested) {
        new_line(out);
    }
    putc(']', out->file);
}

static void compound(writer *out, const rw_compound *value, const rw_type *type) {
    bool is_union = type->form == RW_A_UNION;
    if (is_union) {
        fprintf(out->file, "( %d: ", value->tag);
    } else {
        fputs("< ", out->file);
    }
    for (int32_t k = 0; k < value->size; k++) {
        print(out, value->fields[k], type->parts[is_union ? value->tag : k].type);
        putc(' ', out->file);
    }
    putc(is_union ? ')' : '>', out->file);
}

static void print(writer *out, rw_value value, const rw_type *type) {
    RW_CHECK_STACK();
    switch (type->form) {
    case RW_A_BOOLEAN: putc(rw_as_bool(value) ? 'T' : 'F', out->file); break;
    case RW_AN_INTEGER: fprintf(out->file, "%d", rw_as_int(value)); break;
    case RW_A_REAL: floating(out, rw_as_float(value), true); break;
    case RW_A_DOUBLE: floating(out, rw_as_double(value), false); break;
    case RW_A_NULL: fputs("nil", out->file); break;
    case RW_AN_ARRAY:
    case RW_A_STREAM: sequence(out, rw_as_array(value), type); break;
    case RW_A_RECORD:
    case RW_A_UNION: compound(out, rw_as_compound(value), type); break;
    case RW_A_CHARACTER:
        putc('\'', out->file);
        escaped(out, rw_as_char(value), '\'');
        putc('\'', out->file);
        break;
    }
}

void rw_write_fibre(FILE *output, const rw_type *types, const rw_npy_file *files, const rw_value *results, bool exact) {
    for (int k = 0; k < types->size; k++) {
        if (!files[k].name) {
            print(&(writer){output, exact, 0}, results[k], types->parts[k].type);
            putc(results[k].kind == RW_COUNTED ? '\n' : ' ', output);
        }
    }
    putc('\n', output);
}
