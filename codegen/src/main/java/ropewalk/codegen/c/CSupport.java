package ropewalk.codegen.c;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The support library of generated C. Its folder must be on the include path. */
public final class CSupport {
    /** Results depend on {@code -ffp-contract=off} and {@code -fwrapv}; the rest is for speed and for the deep stack. */
    public static final List<String> FLAGS = List.of(
            "-std=c99",
            "-O3",
            "-funroll-loops",
            "-ffp-contract=off",
            "-fwrapv",
            "-fno-math-errno",
            "-fno-trapping-math",
            "-pthread");

    private static final String COMMON = """
            ropewalk.h rw_arithmetic.h rw_channel.h rw_distribution.h rw_fault.h rw_internal.h rw_regions.h rw_spmd.h
            rw_values.h
            rw_box.c rw_channel.c rw_collectives.c rw_containers.c rw_dealer.c rw_exchange.c rw_journal.c rw_memory.c
            rw_ownership.c rw_parcels.c rw_rows.c rw_runs.c rw_stack.c rw_template.c rw_update.c rw_values.c rw_wire.c
            rw_columns.c rw_pipeline.c
            """;
    private static final String PROGRAM = """
            rw_io.h rw_fibre_reader.c rw_fibre_scalars.c rw_fibre_writer.c rw_main.c rw_npy_reader.c
            rw_npy_writer.c rw_options.c rw_regions.c rw_signature.c
            """;
    private static final String LIBRARY = "rw_library.h rw_library.c";

    private CSupport() {}

    /** What {@link CTarget#generate} needs. */
    public static List<CFile> program() {
        return read(COMMON + PROGRAM);
    }

    /** What {@link CTarget#library} needs. */
    public static List<CFile> library() {
        return read(COMMON + LIBRARY);
    }

    /** What a user's own file needs once its regions run on MPI ranks: one header and one C file, with this stem. */
    public static List<CFile> dropIn(String stem) {
        return List.of(
                new CFile(stem + ".h", withIncluded("rw_drop_in.h", "rw_regions.h")),
                new CFile(stem + ".c", withIncluded("rw_drop_in.c", "rw_regions.c")));
    }

    private static String withIncluded(String outer, String inner) {
        return file(outer)
                .text()
                .replace("#include \"" + inner + "\"\n", file(inner).text());
    }

    private static List<CFile> read(String names) {
        return Pattern.compile("\\s+").splitAsStream(names).map(CSupport::file).toList();
    }

    private static CFile file(String name) {
        try (InputStream resource = Objects.requireNonNull(CSupport.class.getResourceAsStream("/ropewalk/c/" + name))) {
            return new CFile(name, new String(resource.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
