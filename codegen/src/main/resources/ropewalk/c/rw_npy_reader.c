/* Reads an array from a NumPy .npy file. The file is mapped, so only the pages with wanted elements are ever read.
   A value is converted only if it stays the same. */
#include "rw_io.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_DIMENSIONS 64

typedef struct {
    rw_source source;
    const rw_npy_file *file;
    const char *name;
    rw_kind kind;
    unsigned char *mapped;
    int64_t size;
    const unsigned char *elements;
    /* NumPy's: b for booleans, i and u for signed and unsigned integers, f for floating point, S for bytes. */
    char letter;
    int width;
    bool is_swapped, in_fortran_order;
    int64_t shape[MOST_DIMENSIONS], strides[MOST_DIMENSIONS];
} reader;

static void map(reader *in) {
    struct stat status;
    int descriptor = open(in->file->name, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        rw_fault(in->file->name, "cannot read the file: %s", strerror(errno));
    } else if (!S_ISREG(status.st_mode)) {
        rw_fault(in->file->name, "cannot read the file: it is not an ordinary file");
    }
    in->size = status.st_size;
    in->mapped = mmap(NULL, rw_max_long(1, in->size), PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (in->mapped == MAP_FAILED) {
        rw_fault(in->file->name, "cannot read the file: %s", strerror(errno));
    }
    close(descriptor);
}

/* The header's Python dictionary. It follows a magic string, a version and its own length. */
static char *dictionary(reader *in) {
    const unsigned char *at = in->mapped;
    if (in->size < 6 || memcmp(at, "\223NUMPY", 6) != 0) {
        rw_fault(in->file->name, "this is %snot a .npy file, which numpy.save writes",
                 in->size > 1 && memcmp(at, "PK", 2) == 0 ? "a .npz archive, " : "");
    } else if (in->size >= 8 && (at[6] < 1 || at[6] > 3 || at[7] != 0)) {
        rw_fault(in->file->name, "the format's version is %d.%d, not 1.0, 2.0 or 3.0", at[6], at[7]);
    }
    int64_t start = in->size >= 8 && at[6] == 1 ? 10 : 12, length = 0;
    for (int64_t k = start - 1; k >= 8 && start <= in->size; k--) {
        length = length << 8 | at[k];
    }
    if (start + length > in->size) {
        rw_fault(in->file->name, "the file is cut short: it ends within its header");
    }
    rw_bytes text = {0};
    rw_append(&text, at + start, length);
    in->elements = at + start + length;
    return text.at;
}

static char *value_of(const reader *in, char *text, const char *key, const char *starts) {
    char *found = strstr(text, key);
    found = found ? found + strlen(key) + (found[strlen(key)] != 0) : NULL;
    found = found ? found + strspn(found, " :") : NULL;
    if (!found || !*found || !strchr(starts, *found)) {
        rw_fault(in->file->name, "the header is damaged: it gives no '%s'", key);
    }
    return found;
}

static void parse_type(reader *in, const char *quoted) {
    int length = (int) strcspn(quoted + 1, "'\"");
    if (*quoted == '[') {
        rw_fault(in->file->name, "the elements are records, not integers, float32, float64, bool or single bytes");
    } else if (length != 3 || !strchr("<>|=", quoted[1])
               || !strstr(" b1 S1 i1 i2 i4 i8 u1 u2 u4 u8 f4 f8 ", (char[]){' ', quoted[2], quoted[3], ' ', 0})) {
        rw_fault(in->file->name,
                 "the elements are of NumPy's type '%.*s', not integers, float32, float64, bool or single bytes",
                 length, quoted + 1);
    }
    in->is_swapped = quoted[1] == (rw_byte_order() == '<' ? '>' : '<');
    in->letter = quoted[2];
    in->width = quoted[3] - '0';
}

/* Python 2 wrote an L after a long integer. */
static void parse_shape(reader *in, char *at) {
    int *dimensions = &in->source.dimensions;
    for (at++; at += strspn(at, " ,L"), *at != ')'; ++*dimensions) {
        if (*at < '0' || *at > '9' || *dimensions == MOST_DIMENSIONS) {
            rw_fault(in->file->name, "the header is damaged: it gives no 'shape'");
        } else if ((in->shape[*dimensions] = strtoll(at, &at, 10)) > RW_LONGEST) {
            rw_fault(in->file->name, "a dimension of %lld is too long for integer subscripts",
                     (long long) in->shape[*dimensions]);
        }
    }
}

/* NumPy's name for the elements, for a fault's message. */
static const char *type_name(const reader *in) {
    rw_bytes text = {0};
    rw_print(&text, "%s%d", in->letter == 'f' ? "float" : in->letter == 'i' ? "int" : "uint", 8 * in->width);
    return in->letter == 'b' ? "bool" : in->letter == 'S' ? "S1" : text.at;
}

static bool suits(const reader *in) {
    switch (in->kind) {
    case RW_BOOLEAN: return in->letter == 'b';
    case RW_CHARACTER: return in->letter == 'S' || (in->letter == 'u' && in->width == 1);
    default: return strchr(in->kind == RW_INTEGER ? "iu" : "iuf", in->letter);
    }
}

static void check(reader *in, const rw_type *type) {
    int dimensions = in->source.dimensions;
    rw_bytes shape = {0}, described = {0};
    rw_print_shape(&shape, (rw_list){dimensions, in->shape});
    if (dimensions != rw_npy_dimensions(type) || !suits(in)) {
        rw_describe(&described, type);
        rw_fault(in->file->name, "%s is an %s, but the file holds %s of shape %s", in->name, described.at,
                 type_name(in), shape.at);
    }
    double bytes = in->width;
    for (int k = 0; k < dimensions; k++) {
        int d = in->in_fortran_order ? k : dimensions - 1 - k;
        int64_t high = in->file->lows.at[d] + in->shape[d] - 1;
        if (high != (int32_t) high) {
            rw_fault(in->file->name, "from the lower bound %lld, the subscripts do not fit in an integer",
                     (long long) in->file->lows.at[d]);
        }
        in->strides[d] = bytes <= in->size ? (int64_t) bytes : 0;
        bytes *= in->shape[d];
    }
    long long left = in->mapped + in->size - in->elements;
    if (bytes > left) {
        rw_fault(in->file->name, "the file is cut short: %s %s takes %.0f bytes, and only %lld follow the header",
                 shape.at,
                 type_name(in), bytes, left);
    }
    rw_free(shape.at);
}

/* The element at an address as a double, and whether that is exactly it. */
static bool decode(const reader *in, const unsigned char *address, double *number) {
    union { unsigned char bytes[8]; float single; double full; } native;
    uint64_t bits = 0;
    for (int k = 0; k < in->width; k++) {
        native.bytes[k] = address[in->is_swapped ? in->width - 1 - k : k];
        bits |= (uint64_t) native.bytes[k] << 8 * (rw_byte_order() == '<' ? k : in->width - 1 - k);
    }
    if (in->letter == 'f') {
        *number = in->width == 4 ? native.single : native.full;
        return true;
    }
    bool negative = in->letter == 'i' && bits >> (8 * in->width - 1);
    uint64_t magnitude = negative ? -bits & UINT64_MAX >> (64 - 8 * in->width) : bits;
    *number = negative ? -(double) magnitude : (double) magnitude;
    return fabs(*number) < 0x1p64 && (uint64_t) fabs(*number) == magnitude;
}

static void misfit(const reader *in, const int64_t *path, int64_t index, double number) {
    rw_bytes element = {0};
    rw_print(&element, "%s[", in->name);
    for (int d = 0; d + 1 < in->source.dimensions; d++) {
        rw_print(&element, "%lld,", (long long) path[d]);
    }
    rw_fault(in->file->name, "%s%lld] is the %s %.17g, which %s", element.at, (long long) index, type_name(in), number,
             in->kind == RW_INTEGER ? "does not fit in a 32-bit integer"
             : in->kind == RW_REAL  ? "a real cannot hold exactly; to round, save the array with .astype('float32')"
                                    : "a double_real cannot hold exactly; to round, save the array with .astype('float64')");
}

static void read_row(const rw_source *source, const int64_t *path, int64_t from, int64_t to, void *elements) {
    const reader *in = (const reader *) source;
    int depth = source->dimensions - 1;
    int64_t width = rw_width(in->kind), offset = (from - in->file->lows.at[depth]) * in->strides[depth];
    for (int d = 0; d < depth; d++) {
        offset += (path[d] - in->file->lows.at[d]) * in->strides[d];
    }
    if (in->letter != 'b' && in->letter == rw_npy_letter(in->kind) && in->width == width && in->strides[depth] == width
        && !in->is_swapped) {
        memcpy(elements, in->elements + offset, (to - from + 1) * width);
        return;
    }
    for (int64_t index = from; index <= to; index++, offset += in->strides[depth]) {
        double number;
        bool exact = decode(in, in->elements + offset, &number);
        if (!exact || (in->kind == RW_INTEGER && rw_truncate(number) != number)
            || (in->kind == RW_REAL && (float) number != number && number == number)) {
            misfit(in, path, index, number);
        }
        rw_put_number(in->kind, (char *) elements + (index - from) * width, number);
    }
}

rw_array *rw_open_npy(const rw_npy_file *file, const struct rw_part *parameter) {
    reader *in = rw_new(sizeof *in);
    *in = (reader){.source.read = read_row, .file = file, .name = parameter->name, .kind = rw_npy_kind(parameter->type)};
    map(in);
    char *text = dictionary(in);
    parse_type(in, value_of(in, text, "descr", "'\"["));
    in->in_fortran_order = *value_of(in, text, "fortran_order", "TF") == 'T';
    parse_shape(in, value_of(in, text, "shape", "("));
    rw_free(text);
    check(in, parameter->type);
    int64_t bounds[2 * MOST_DIMENSIONS];
    for (int d = 0; d < in->source.dimensions; d++) {
        bounds[2 * d] = file->lows.at[d];
        bounds[2 * d + 1] = file->lows.at[d] + in->shape[d] - 1;
    }
    rw_array *array = rw_hollow(in->kind, (rw_list){2 * in->source.dimensions, bounds});
    array->source = &in->source;
    return array;
}

void rw_close_npy(const rw_source *source) {
    reader *in = (reader *) source;
    if (in) {
        munmap(in->mapped, in->size);
        rw_free(in);
    }
}
