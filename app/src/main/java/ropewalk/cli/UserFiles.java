package ropewalk.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ropewalk.cluster.Clusters;
import ropewalk.cluster.Profile;
import ropewalk.files.SafeFiles;
import ropewalk.runtime.FileFault;
import ropewalk.source.Source;

/** Reads and writes the files that a call names, and says in plain words why it cannot. */
final class UserFiles {
    private UserFiles() {}

    static Source source(Path file) {
        try {
            return Source.read(file);
        } catch (CharacterCodingException e) {
            throw new Failure(Failure.FAULT, file + ": error: the file is not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            throw unusable(file, "read", e);
        }
    }

    static Profile profile(Clusters clusters, String name) {
        try {
            return clusters.profiles().load(name);
        } catch (IOException e) {
            throw Failure.wrongCall(String.valueOf(e.getMessage()));
        }
    }

    static Failure unwritable(Path folder, IOException cause) {
        Path file = cause instanceof FileSystemException system && system.getFile() != null
                ? Path.of(system.getFile())
                : folder;
        String why = cause instanceof FileAlreadyExistsException ? "it is not a folder" : reason(file, cause);
        return new Failure(Failure.FAULT, file + ": error: cannot write there: " + why);
    }

    static InputStream open(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new FileSystemException(file.toString());
            }
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw unusable(file, "read", e);
        }
    }

    /** Refuses, before any long work, a place that cannot take a file or that holds one of the call's own inputs. */
    static void checkWritable(Path file, List<Path> inputs) {
        try {
            if (Files.isDirectory(file)
                    || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
                throw new NoSuchFileException(file.toString());
            }
            for (Path input : inputs) {
                if (Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                    throw new FileSystemException(file.toString(), null, "this call reads it");
                }
            }
        } catch (IOException e) {
            throw unusable(file, "write", e);
        }
    }

    /** Refuses a call that would write two things to one file. */
    static void checkDistinct(List<Path> written) {
        Set<Path> seen = new HashSet<>();
        for (Path file : written) {
            boolean device = Files.exists(file) && !Files.isRegularFile(file);
            if (!device && !seen.add(file.toAbsolutePath().normalize())) {
                throw unusable(file, "write", new IOException("this call writes something else to it"));
            }
        }
    }

    static void write(Path file, String text) {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    static void write(Path file, byte[] bytes) {
        try {
            SafeFiles.write(file, bytes);
        } catch (IOException e) {
            throw new Failure(Failure.FAULT, file + ": error: cannot write the file: " + reason(file, e));
        }
    }

    private static Failure unusable(Path file, String action, IOException cause) {
        return new Failure(
                Failure.WRONG_CALL, file + ": error: cannot " + action + " the file: " + reason(file, cause));
    }

    private static String reason(Path file, IOException cause) {
        return Files.isDirectory(file) ? "it is a folder" : FileFault.reason(cause);
    }
}
