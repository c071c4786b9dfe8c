/* The types of what a program reads and prints, from text such as "n: integer, a: #1=array[#1] returns real". */
#include "rw_io.h"

static const char *const WORDS[] = {"boolean", "character", "integer", "real",   "double_real",
                                    "null",    "array",     "stream",  "record", "union"};

typedef struct {
    const char *at;
    rw_type *latest;
} parser;

static bool take(parser *in, const char *token) {
    in->at += strspn(in->at, " ");
    bool found = strncmp(in->at, token, strlen(token)) == 0;
    in->at += found ? strlen(token) : 0;
    return found;
}

static rw_type *new_type(parser *in, rw_form form, long label) {
    rw_type *type = rw_new(sizeof *type);
    *type = (rw_type){form, 0, NULL, label, in->latest};
    return in->latest = type;
}

static const rw_type *parse_type(parser *in);

static void parse_part(parser *in, rw_type *whole, bool named) {
    rw_bytes name = {0};
    take(in, "");
    rw_append(&name, in->at, named ? strcspn(in->at, ":") : 0);
    in->at += name.size + named;
    struct rw_part part = {name.at, parse_type(in)};
    whole->parts = rw_resize(whole->parts, (whole->size + 1) * sizeof part);
    whole->parts[whole->size++] = part;
    in->at += strspn(in->at, ",;");
}

static const rw_type *parse_type(parser *in) {
    long label = 0;
    if (take(in, "#")) {
        char *end;
        label = strtol(in->at, &end, 10);
        in->at = end;
        if (!take(in, "=")) {
            const rw_type *known = in->latest;
            while (known->label != label) {
                known = known->earlier;
            }
            return known;
        }
    }
    int form = 0;
    while (!take(in, WORDS[form])) {
        form++;
    }
    rw_type *type = new_type(in, (rw_form) form, label);
    if (take(in, "[")) {
        while (!take(in, "]")) {
            parse_part(in, type, !rw_is_sequence(type));
        }
    }
    return type;
}

rw_signature rw_parse_signature(const char *text) {
    parser in = {text, NULL};
    rw_type *parameters = new_type(&in, RW_A_RECORD, 0), *results = new_type(&in, RW_A_RECORD, 0);
    while (!take(&in, "returns ")) {
        parse_part(&in, parameters, true);
    }
    while (*in.at) {
        parse_part(&in, results, false);
    }
    return (rw_signature){parameters, results, in.latest};
}

void rw_free_signature(rw_signature signature) {
    for (rw_type *type = signature.latest, *earlier; type; type = earlier) {
        earlier = type->earlier;
        for (int k = 0; k < type->size; k++) {
            rw_free(type->parts[k].name);
        }
        rw_free(type->parts);
        rw_free(type);
    }
}

rw_kind rw_kind_of(const rw_type *type) {
    return type->form < RW_A_NULL ? (rw_kind) type->form : type->form == RW_A_NULL ? RW_BOOLEAN : RW_COUNTED;
}

static bool encloses_itself(const rw_type *outermost, const rw_type *type, int depth) {
    for (; depth > 0 && outermost != type; depth--) {
        outermost = outermost->parts[0].type;
    }
    return depth > 0;
}

void rw_describe(rw_bytes *text, const rw_type *outermost) {
    const rw_type *type = outermost;
    int depth = 0;
    for (; rw_is_sequence(type) && !encloses_itself(outermost, type, depth); depth++) {
        rw_print(text, "%s[", WORDS[type->form]);
        type = type->parts[0].type;
    }
    rw_print(text, "%s", WORDS[type->form]);
    while (depth-- > 0) {
        rw_print(text, "]");
    }
}

int rw_npy_dimensions(const rw_type *outermost) {
    const rw_type *type = outermost;
    int depth = 0;
    for (; type->form == RW_AN_ARRAY && !encloses_itself(outermost, type, depth); depth++) {
        type = type->parts[0].type;
    }
    return type->form < RW_A_NULL ? depth : 0;
}

rw_kind rw_npy_kind(const rw_type *type) {
    return type->form == RW_AN_ARRAY ? rw_npy_kind(type->parts[0].type) : rw_kind_of(type);
}
