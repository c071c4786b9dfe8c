/* Runs a program from its command line: rank 0 reads the input, all ranks run, and rank 0 prints the results. */
#include "rw_channel.h"
#include "rw_io.h"

#include <pthread.h>

/* 5 KiB for each of 100,000 calls. A stack takes memory only as it is used. */
#define STACK_BYTES (512L << 20)
#define LEAST_STACK_BYTES (1L << 20)

typedef struct {
    const rw_program *program;
    int argc;
    char **argv;
    long stack_bytes;
    rw_signature signature;
    rw_options options;
    const rw_source **sources;
    rw_value *arguments, *results;
    rw_bytes record;
    bool wrong_call;
    int status;
} job;

static bool runs_here(const job *run) {
    return rw_rank == 0 || run->program->on_every_rank;
}

static FILE *opened(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    if (!file) {
        rw_fault(NULL, "cannot use %s (%s)", name, strerror(errno));
    }
    return file;
}

static void read_text(job *run, bool needed) {
    const char *name = run->options.input;
    FILE *file = name ? opened(name, "rb") : stdin;
    rw_bytes text = {0};
    char block[1 << 16] = "";
    /* Nobody expects to have to end the input of a program that reads none. */
    do {
        rw_append(&text, block, name || needed ? fread(block, 1, sizeof block, file) : 0);
    } while ((name || needed) && !feof(file) && !ferror(file));
    int problem = ferror(file) ? errno : 0;
    if (name) {
        fclose(file);
    }
    name = name ? name : "stdin";
    if (problem) {
        rw_fault(name, "cannot read the input: %s", strerror(problem));
    }
    rw_read_fibre(text, name, run->signature.parameters, run->options.arguments, run->arguments);
    rw_free(text.at);
}

/* What a rank other than 0 passes for an argument, until it is shared. */
static rw_value placeholder(const rw_type *type) {
    if (rw_is_sequence(type)) {
        return rw_of_array(rw_empty(rw_kind_of(type->parts[0].type), 1));
    }
    return rw_kind_of(type) == RW_COUNTED ? rw_of_compound(rw_new_compound(0, 0))
                                          : rw_load(rw_kind_of(type), &(int64_t){0});
}

static void read_input(void *context) {
    job *run = context;
    run->signature = rw_parse_signature(run->program->signature);
    run->options = rw_parse_options(run->argc, run->argv, run->signature, &run->wrong_call);
    const rw_type *parameters = run->signature.parameters;
    run->arguments = rw_new_zeroed(parameters->size * sizeof(rw_value));
    run->sources = rw_new_zeroed(parameters->size * sizeof(rw_source *));
    run->results = rw_new_zeroed(run->signature.results->size * sizeof(rw_value));
    bool needs_text = false;
    for (int k = 0; k < parameters->size && runs_here(run); k++) {
        const rw_npy_file *file = &run->options.arguments[k];
        needs_text |= !file->name;
        if (file->name) {
            rw_array *array = rw_open_npy(file, &parameters->parts[k]);
            run->arguments[k] = rw_of_array(array);
            run->sources[k] = array->source;
            if (!run->program->on_every_rank) {
                rw_fetch(array, array->source);
            }
        } else if (rw_rank != 0) {
            run->arguments[k] = placeholder(parameters->parts[k].type);
        }
    }
    if (rw_rank == 0) {
        read_text(run, needs_text);
    }
    for (int k = 0; k < run->signature.results->size && rw_rank == 0; k++) {
        if (run->options.results[k].name) {
            rw_try_npy(&run->options.results[k], k + 1);
        }
    }
}

static void compute(void *context) {
    job *run = context;
    rw_start_journal(run->options.record, run->options.trace);
    if (runs_here(run)) {
        run->program->run(run->arguments, run->results);
    }
    for (int k = 0; k < run->signature.results->size; k++) {
        if (run->options.results[k].name) {
            rw_draft_npy(&run->options.results[k], k + 1);
        }
    }
    for (int k = 0; k < run->signature.results->size && runs_here(run); k++) {
        const rw_type *type = run->signature.results->parts[k].type;
        if (run->options.results[k].name) {
            rw_write_npy(&run->options.results[k], rw_as_array(run->results[k]), type);
        } else if (rw_is_sequence(type)) {
            rw_assemble(rw_as_array(run->results[k]));
        }
    }
    run->record = rw_finish_journal(runs_here(run));
}

static void finish_file(FILE *file) {
    bool failed = fflush(file) != 0 || ferror(file);
    if ((file != stdout && fclose(file) != 0) || failed) {
        rw_fault(NULL, "cannot write the output: %s", strerror(errno));
    }
}

static void print_results(void *context) {
    job *run = context;
    if (rw_rank != 0) {
        return;
    }
    FILE *output = run->options.output ? opened(run->options.output, "wb") : stdout;
    rw_write_fibre(output, run->signature.results, run->options.results, run->results, run->options.exact);
    finish_file(output);
    if (run->options.record) {
        FILE *record = opened(run->options.record, "wb");
        fputs(run->record.at, record);
        finish_file(record);
    }
    for (int k = 0; k < run->signature.results->size; k++) {
        if (run->options.results[k].name) {
            rw_commit_npy(&run->options.results[k]);
        }
    }
}

static void discard_drafts(const job *run) {
    for (int k = 0; run->options.results && k < run->signature.results->size; k++) {
        if (run->options.results[k].draft.at) {
            remove(run->options.results[k].draft.at);
        }
    }
}

static void tidy_up(job *run) {
    for (int k = 0; k < run->signature.parameters->size; k++) {
        rw_close_npy(run->sources[k]);
    }
    for (int k = 0; k < run->signature.results->size; k++) {
        rw_release_value(run->results[k]);
    }
    rw_free(run->arguments);
    rw_free(run->sources);
    rw_free(run->results);
    rw_free(run->record.at);
    rw_free_options(run->options, run->signature);
    rw_free_signature(run->signature);
}

/* This thread starts MPI, and so is the one that may call it. */
static void *on_deep_stack(void *context) {
    job *run = context;
    int provided;
    rw_limit_stack(run->stack_bytes);
    MPI_Init_thread(&run->argc, &run->argv, MPI_THREAD_FUNNELED, &provided);
    rw_open_channel(MPI_COMM_WORLD, true);
    bool finished = rw_attempt(read_input, run) && rw_attempt(compute, run) && rw_attempt(print_results, run);
    if (finished) {
        tidy_up(run);
    } else if (rw_rank == 0) {
        fprintf(stderr, "%s\n", rw_failure());
        discard_drafts(run);
    }
    run->status = finished ? 0 : run->wrong_call ? 2 : 1;
    rw_close_channel();
    rw_end_memory(finished);
    MPI_Finalize();
    return NULL;
}

int rw_main(const rw_program *program, int argc, char **argv) {
    /* A launcher may give the program a terminal, which would be written line by line. */
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    for (long bytes = STACK_BYTES; bytes >= LEAST_STACK_BYTES; bytes /= 2) {
        job run = {.program = program, .argc = argc, .argv = argv, .stack_bytes = bytes - bytes / 16};
        pthread_attr_t attributes;
        pthread_t thread;
        pthread_attr_init(&attributes);
        bool started = pthread_attr_setstacksize(&attributes, bytes) == 0
                    && pthread_create(&thread, &attributes, on_deep_stack, &run) == 0;
        pthread_attr_destroy(&attributes);
        if (started) {
            pthread_join(thread, NULL);
            return run.status;
        }
    }
    fputs("error: cannot start a thread\n", stderr);
    return 1;
}
