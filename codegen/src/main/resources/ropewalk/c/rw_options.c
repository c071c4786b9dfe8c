/* The options that every generated program takes. */
#include "rw_io.h"

#include <strings.h>

/* A positive number that is the whole of the text up to the mark, or else 0. */
static long count_before(const char *text, char mark) {
    size_t digits = strspn(text, "0123456789");
    return digits <= 9 && text[digits] == mark ? strtol(text, NULL, 10) : 0;
}

static void assign(rw_npy_file *file, const char *option, const char *value, size_t length, const rw_type *type) {
    int subject = (int) strcspn(value, "=");
    rw_bytes text = {0};
    if (rw_npy_dimensions(type) == 0) {
        rw_describe(&text, type);
        rw_fault(NULL, "%s%.*s is of type %s, but a file holds an array of numbers, booleans or characters", option,
                 subject,
                 value, text.at);
    } else if (file->name) {
        rw_fault(NULL, "%s%.*s is given two files", option, subject, value);
    }
    rw_append(&text, value + subject + 1, length - subject - 1);
    file->name = text.at;
}

/* Takes any @LOW,LOW... from the end of a value, and returns the length of the rest. */
static size_t take_lows(const char *value, rw_numbers *lows) {
    const char *mark = strrchr(value, '@');
    if (!mark || mark[-1] == '=' || !mark[1] || mark[1 + strspn(mark + 1, "-,0123456789")]) {
        return strlen(value);
    }
    for (char *at = (char *) mark; *at;) {
        const char *start = at + 1;
        long long low = strtoll(start, &at, 10);
        if (at == start || low != (int32_t) low || *at == '-') {
            rw_fault(NULL, "--npy: the lower bounds %s are not 32-bit integers", mark + 1);
        }
        rw_push(lows, low);
    }
    return mark - value;
}

static void argument_file(rw_options *options, const char *value, const rw_type *parameters) {
    size_t length = strcspn(value, "=");
    if (length == 0 || !value[length] || !value[length + 1]) {
        rw_fault(NULL, "--npy: '%s' is not NAME=FILE[@LOW,...], as in a=grid.npy@0,0", value);
    }
    int k = 0;
    while (k < parameters->size
           && (strncasecmp(parameters->parts[k].name, value, length) != 0 || parameters->parts[k].name[length])) {
        k++;
    }
    if (k == parameters->size) {
        rw_fault(NULL, "--npy: the program has no argument %.*s", (int) length, value);
    }
    rw_npy_file *file = &options->arguments[k];
    assign(file, "--npy: ", value, take_lows(value, &file->lows), parameters->parts[k].type);
    int dimensions = rw_npy_dimensions(parameters->parts[k].type), given = (int) file->lows.size;
    if (given != 0 && given != dimensions) {
        rw_fault(NULL, "--npy: %s takes a lower bound for each dimension: %d, not %d", parameters->parts[k].name,
                 dimensions, given);
    }
    while (file->lows.size < dimensions) {
        rw_push(&file->lows, 1);
    }
}

static void result_file(rw_options *options, const char *value, const rw_type *results) {
    long position = count_before(value, '=');
    if (position == 0 || !strchr(value, '=')[1]) {
        rw_fault(NULL, "--npy-out: '%s' is not K=FILE, as in 1=result.npy", value);
    } else if (position > results->size) {
        rw_fault(NULL, "--npy-out: there is no result %ld; the program has %d, counted from 1", position,
                 results->size);
    }
    assign(&options->results[position - 1], "--npy-out: result ", value, strlen(value),
           results->parts[position - 1].type);
}

/* No .npy file is also written under another option. */
static void check_apart(rw_options options, rw_signature signature) {
    for (int k = 0; k < signature.parameters->size; k++) {
        rw_require_apart(options.output, options.arguments[k].name, true);
        rw_require_apart(options.record, options.arguments[k].name, true);
    }
    for (int k = 0; k < signature.results->size; k++) {
        const char *name = options.results[k].name;
        rw_require_apart(name, options.input, true);
        rw_require_apart(name, options.output, false);
        rw_require_apart(name, options.record, false);
        for (int other = 0; other < signature.parameters->size; other++) {
            rw_require_apart(name, options.arguments[other].name, true);
        }
        for (int other = 0; other < k; other++) {
            rw_require_apart(name, options.results[other].name, false);
        }
    }
}

static const char *value_of(char **argv, int *at) {
    if (!argv[*at + 1]) {
        rw_fault(NULL, "%s needs a value", argv[*at]);
    }
    return argv[++*at];
}

rw_options rw_parse_options(int argc, char **argv, rw_signature signature, bool *wrong_call) {
    rw_options options = {.arguments = rw_new_zeroed(signature.parameters->size * sizeof(rw_npy_file)),
                          .results = rw_new_zeroed(signature.results->size * sizeof(rw_npy_file))};
    long ranks = rw_ranks;
    *wrong_call = true;
    for (int at = 1; at < argc; at++) {
        if (strcmp(argv[at], "--input") == 0) {
            options.input = value_of(argv, &at);
        } else if (strcmp(argv[at], "--output") == 0) {
            options.output = value_of(argv, &at);
        } else if (strcmp(argv[at], "--record") == 0) {
            options.record = value_of(argv, &at);
        } else if (strcmp(argv[at], "--exact") == 0) {
            options.exact = true;
        } else if (strcmp(argv[at], "--trace") == 0) {
            options.trace = true;
        } else if (strcmp(argv[at], "--npy") == 0) {
            argument_file(&options, value_of(argv, &at), signature.parameters);
        } else if (strcmp(argv[at], "--npy-out") == 0) {
            result_file(&options, value_of(argv, &at), signature.results);
        } else if (strcmp(argv[at], "--ranks") != 0) {
            rw_fault(NULL, "unknown option '%s'", argv[at]);
        } else if ((ranks = count_before(value_of(argv, &at), 0)) == 0) {
            rw_fault(NULL, "--ranks needs a positive number, not '%s'", argv[at]);
        }
    }
    *wrong_call = false;
    if (ranks != rw_ranks) {
        rw_fault(NULL, "%ld ranks were asked for, but they formed a world of %d", ranks, rw_ranks);
    }
    if (rw_rank == 0) {
        check_apart(options, signature);
    }
    return options;
}

static void free_files(rw_npy_file *files, int count) {
    for (int k = 0; k < count; k++) {
        rw_free(files[k].name);
        rw_free(files[k].lows.at);
        rw_free(files[k].target.at);
        rw_free(files[k].draft.at);
    }
    rw_free(files);
}

void rw_free_options(rw_options options, rw_signature signature) {
    free_files(options.arguments, signature.parameters->size);
    free_files(options.results, signature.results->size);
}
