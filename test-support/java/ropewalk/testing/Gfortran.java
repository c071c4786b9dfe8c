package ropewalk.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles and runs Fortran with gfortran. */
public final class Gfortran {
    private Gfortran() {}

    /** What a program prints. The extension of the file's name chooses the source form. */
    public static String run(Path file, String text, String... options) throws IOException {
        OutsideProgram.require("gfortran", Finished.canRun("gfortran"));
        String program = file + ".out";
        List<String> command =
                new ArrayList<>(List.of("gfortran", "-w", "-J", file.getParent().toString(), "-o", program));
        command.addAll(List.of(options));
        command.add(Files.writeString(file, text).toString());
        Finished.run(command, "").result();
        return Finished.run(List.of("env", "OMP_NUM_THREADS=3", "OMP_WAIT_POLICY=passive", program), "")
                .result();
    }
}
