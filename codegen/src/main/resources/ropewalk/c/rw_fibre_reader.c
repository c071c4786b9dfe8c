/* Reads a function's arguments from FIBRE text. */
#include "rw_io.h"

static rw_value value(rw_scanner *in, const rw_type *type);

/* The names of a type's parts, for a fault's message. */
static const char *names(const char *before, const rw_type *type, const char *separator, const char *after) {
    rw_bytes text = {0};
    for (int k = 0; k < type->size; k++) {
        rw_print(&text, "%s%s", k == 0 ? before : separator, type->parts[k].name);
    }
    rw_print(&text, "%s", after);
    return text.at;
}

static rw_compound *record(rw_scanner *in, const rw_type *type) {
    if (!rw_accept(in, '<')) {
        rw_expected(in, names("a record, as <", type, " ", ">"));
    }
    rw_compound *result = rw_new_compound(0, type->size);
    for (int k = 0; k < type->size; k++) {
        result->fields[k] = value(in, type->parts[k].type);
    }
    if (!rw_accept(in, '>')) {
        rw_expected(in, names("'>' to end the record <", type, " ", ">"));
    }
    return result;
}

static rw_compound *tagged(rw_scanner *in, const rw_type *type) {
    rw_expect(in, '(', "a union, as (0: value)");
    int32_t tag = rw_scan_integer(in, "the number of a tag, counted from 0");
    if (tag < 0 || tag >= type->size) {
        rw_mismatch(in, "the union has no tag %d: its tags, from 0, are %s", tag, names("", type, ", ", ""));
    }
    rw_expect(in, ':', "':' after the number of the tag");
    rw_value payload = value(in, type->parts[tag].type);
    rw_expect(in, ')', "')' to end the union");
    return rw_union(tag, payload);
}

static rw_array *elements(rw_scanner *in, const rw_type *element, int32_t low, char close) {
    rw_kind kind = rw_kind_of(element);
    rw_bytes collected = {0};
    int64_t size = 0;
    for (; !rw_accept(in, close); size++) {
        if (in->at == in->end) {
            rw_expected(in, close == ']' ? "an element or ']'" : "an element or '}'");
        } else if (low + size > INT32_MAX || size == RW_LONGEST) {
            rw_mismatch(in, "the array is too long: its subscripts must fit in an integer");
        }
        rw_value next = value(in, element);
        rw_append(&collected, &next.as, rw_width(kind));
    }
    rw_array *array = rw_new_array(kind, low, size, size);
    if (size > 0) {
        memcpy(array->data, collected.at, collected.size);
    }
    rw_free(collected.at);
    return array;
}

static rw_array *sequence(rw_scanner *in, const rw_type *type) {
    bool is_stream = type->form == RW_A_STREAM;
    if (type->parts[0].type->form == RW_A_CHARACTER && rw_next_token(in) == '"') {
        return rw_scan_string(in);
    }
    char close = is_stream && rw_accept(in, '{') ? '}' : ']';
    if (close == ']' && !rw_accept(in, '[')) {
        rw_bytes what = {0};
        rw_print(&what, "%s", is_stream ? "a " : "an ");
        rw_describe(&what, type);
        rw_print(&what, ", as %s", is_stream ? "{1: ...}" : "[1: ...]");
        rw_expected(in, what.at);
    }
    int32_t low = rw_scan_integer(in, "the lower bound, as in [1: ...]");
    if (rw_accept(in, ',')) {
        rw_scan_integer(in, "the upper bound, as in [1,3: ...]");
    }
    rw_expect(in, ':', "':' after the bounds, as in [1: ...]");
    return elements(in, type->parts[0].type, is_stream ? 1 : low, close);
}

static rw_value value(rw_scanner *in, const rw_type *type) {
    RW_CHECK_STACK();
    switch (type->form) {
    case RW_AN_ARRAY:
    case RW_A_STREAM: return rw_of_array(sequence(in, type));
    case RW_A_RECORD: return rw_of_compound(record(in, type));
    case RW_A_UNION: return rw_of_compound(tagged(in, type));
    default: return rw_scan_scalar(in, type->form);
    }
}

static void refuse_surplus(rw_scanner *in, const rw_npy_file *files) {
    rw_bytes read = {0};
    for (int k = 0; k < in->parameters->size; k++) {
        if (!files[k].name) {
            rw_print(&read, "%s%s: ", read.size == 0 ? "only " : ", ", in->parameters->parts[k].name);
            rw_describe(&read, in->parameters->parts[k].type);
        }
    }
    rw_fault(rw_position(in), "surplus input %s: the program reads %s", rw_found(in), read.at ? read.at : "nothing");
}

void rw_read_fibre(rw_bytes text, const char *name, const rw_type *parameters, const rw_npy_file *files,
                   rw_value *arguments) {
    const unsigned char *start = (const unsigned char *) text.at, *end = start + text.size;
    start += strncmp(text.at, "\357\273\277", 3) == 0 ? 3 : 0;
    rw_scanner in = {name, start, start, end, 0, parameters, {0}};
    for (; in.argument < parameters->size; in.argument++) {
        if (!files[in.argument].name) {
            arguments[in.argument] = value(&in, parameters->parts[in.argument].type);
        }
    }
    if (rw_next_token(&in) != EOF) {
        refuse_surplus(&in, files);
    }
    rw_free(in.word.at);
}
