/* Writes a result to a NumPy .npy file, each rank its own part. The file takes shape as a draft beside its target, which
   it replaces only when the run has succeeded. */
#include "rw_io.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define ALIGNMENT 64
#define BUFFER_BYTES (1 << 20)

typedef struct {
    const rw_npy_file *file;
    rw_array *array;
    int dimensions, descriptor;
    int64_t *bounds;
    /* Where in the file the elements start, and where the waiting bytes belong. */
    int64_t start, position;
    rw_bytes waiting;
} writer;

char rw_byte_order(void) {
    return *(char *) &(int){1} ? '<' : '>';
}

char rw_npy_letter(rw_kind kind) {
    return "bSiff"[kind];
}

void rw_print_shape(rw_bytes *text, rw_list shape) {
    rw_print(text, "(");
    for (int64_t d = 0; d < shape.size; d++) {
        rw_print(text, "%s%lld", d == 0 ? "" : ", ", (long long) shape.at[d]);
    }
    rw_print(text, "%s", shape.size == 1 ? ",)" : ")");
}

RW_NO_RETURN static void refuse(const rw_npy_file *file, const char *cause) {
    rw_fault(file->name, "cannot write the file: %s", cause);
}

static bool is_same(const char *name, const char *other) {
    struct stat a, b;
    return other && (strcmp(name, other) == 0
                     || (stat(name, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino));
}

void rw_require_apart(const char *written, const char *other, bool other_is_read) {
    if (written && is_same(written, other)) {
        rw_fault(written, "cannot write the file: this run %s it",
                 other_is_read ? "reads" : "writes something else to");
    }
}

/* An output that is a link replaces what the link leads to. */
static void create(rw_npy_file *file, int number) {
    char *real = realpath(file->name, NULL);
    file->target.size = 0;
    rw_print(&file->target, "%s", real ? real : file->name);
    free(real);
    struct stat old;
    bool exists = stat(file->target.at, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        refuse(file, "it is not an ordinary file");
    } else if (exists && access(file->target.at, W_OK) != 0) {
        refuse(file, strerror(errno));
    }
    const char *slash = strrchr(file->target.at, '/');
    rw_bytes draft = {0};
    rw_print(&draft, "%.*sropewalk-%lld-%lld-%d.part", slash ? (int) (slash + 1 - file->target.at) : 0, file->target.at,
             (long long) time(NULL), (long long) getpid(), number);
    int descriptor = open(draft.at, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0) {
        refuse(file, strerror(errno));
    }
    file->draft = draft;
    if (exists) {
        fchmod(descriptor, old.st_mode & 0777);
    }
    close(descriptor);
}

void rw_try_npy(rw_npy_file *file, int number) {
    create(file, number);
    remove(file->draft.at);
    rw_free(file->draft.at);
    file->draft = (rw_bytes){0};
}

void rw_draft_npy(rw_npy_file *file, int number) {
    if (rw_rank == 0) {
        create(file, number);
    }
    rw_broadcast(&file->draft, RW_UNREPORTED);
    rw_append(&file->draft, "", 0);
}

static void flush(writer *out) {
    for (int64_t done = 0, written; done < out->waiting.size; done += written) {
        written = pwrite(out->descriptor, out->waiting.at + done, out->waiting.size - done, out->position + done);
        if (written < 0) {
            refuse(out->file, strerror(errno));
        }
    }
    out->position += out->waiting.size;
    out->waiting.size = 0;
}

static void put(writer *out, int64_t position, const void *bytes, int64_t size) {
    if (position != out->position + out->waiting.size || out->waiting.size >= BUFFER_BYTES) {
        flush(out);
        out->position = position;
    }
    rw_append(&out->waiting, bytes, size);
}

/* Version 1.0, padded so that the elements are aligned. */
static void put_header(writer *out, rw_kind kind) {
    int64_t shape[out->dimensions];
    for (int d = 0; d < out->dimensions; d++) {
        shape[d] = out->bounds[2 * d + 1] - out->bounds[2 * d] + 1;
    }
    rw_bytes header = {0};
    rw_append(&header, "\223NUMPY\1\0\0\0", 10);
    rw_print(&header, "{'descr': '%c%c%d', 'fortran_order': False, 'shape': ",
             rw_width(kind) == 1 ? '|' : rw_byte_order(),
             rw_npy_letter(kind), (int) rw_width(kind));
    rw_print_shape(&header, (rw_list){out->dimensions, shape});
    rw_print(&header, ", }%*s\n", (int) rw_floor_mod_long(-(header.size + 4), ALIGNMENT), "");
    header.at[8] = (char) ((header.size - 10) & 0xFF);
    header.at[9] = (char) ((header.size - 10) >> 8);
    out->start = header.size;
    if (rw_rank == 0) {
        put(out, 0, header.at, header.size);
    }
    rw_free(header.at);
}

static void put_piece(void *context, const int64_t *path, int owner, int64_t from, int64_t to) {
    writer *out = context;
    if (owner != rw_rank || from > to) {
        return;
    }
    const rw_array *row = rw_find_row(out->array, path, out->dimensions - 1);
    int64_t element = 0, width = rw_width(row->kind);
    for (int d = 0; d < out->dimensions; d++) {
        const int64_t *range = out->bounds + 2 * d;
        element = element * (range[1] - range[0] + 1) + (d + 1 < out->dimensions ? path[d] : from) - range[0];
    }
    put(out, out->start + element * width, rw_address(row, from), (to - from + 1) * width);
}

static void put_row(void *context, const int64_t *path, rw_array *row) {
    put_piece(context, path, 0, row->low, rw_end(row));
}

void rw_write_npy(const rw_npy_file *file, rw_array *result, const rw_type *type) {
    int64_t bounds[2 * rw_npy_dimensions(type)];
    writer out = {.file = file, .array = result, .dimensions = rw_npy_dimensions(type), .bounds = bounds};
    if (rw_rank != 0 && !rw_is_in_pieces(result)) {
        return;
    } else if (!rw_rectangle(result, out.dimensions, bounds)) {
        refuse(file, "the result is ragged, and a .npy file holds a rectangle");
    } else if ((out.descriptor = open(file->draft.at, O_WRONLY)) < 0) {
        refuse(file, errno == ENOENT ? "the ranks do not all see its folder" : strerror(errno));
    }
    put_header(&out, rw_npy_kind(type));
    if (rw_is_in_pieces(result)) {
        rw_each_piece(result, put_piece, &out);
    } else {
        rw_each_row(result, out.dimensions - 1, put_row, &out);
    }
    flush(&out);
    rw_free(out.waiting.at);
    if (close(out.descriptor) != 0) {
        refuse(file, strerror(errno));
    }
}

void rw_commit_npy(const rw_npy_file *file) {
    if (rename(file->draft.at, file->target.at) != 0) {
        refuse(file, strerror(errno));
    }
}
