package ropewalk.aligned;

import java.util.ArrayList;
import java.util.List;
import ropewalk.compile.Compilation;
import ropewalk.nest.Nest;
import ropewalk.source.Source;

/**
 * A program with an aligned copy for each reference that has a T. It gives the results of the original, and faults only
 * if that does. Fusion joins a copy to its nest again, so it is the plain analysis of this program that shows F = L.
 *
 * @param files one for each source, in order
 * @param notes a sentence for each reference that is left as it is
 */
public record AlignedProgram(List<File> files, List<String> notes) {
    /** A source, and its whole text in the aligned program. */
    public record File(Source original, String text) {
        public boolean changed() {
            return !text.equals(original.text());
        }
    }

    /** Throws {@link ropewalk.source.CompileError} if the program does not compile. */
    public static AlignedProgram of(Compilation compilation) {
        // The nests must be those of the source, and a fused one is several.
        List<Nest> nests =
                compilation.with(compilation.settings().withPlain(true)).nests();
        Computed computed = new Computed(compilation.module());
        List<File> files = new ArrayList<>();
        Notes notes = new Notes(compilation.sources());
        for (Source source : compilation.sources()) {
            if (source.isIf1()) {
                notes.onFile(source, "is IF1, so there is no SISAL source to rewrite");
                files.add(new File(source, source.text()));
            } else {
                files.add(new File(source, new FileAligner(source, computed, notes).align(nests)));
            }
        }
        return new AlignedProgram(List.copyOf(files), notes.sentences());
    }

    /** The first file that changes, or else the first. */
    public File shown() {
        return files.stream().filter(File::changed).findFirst().orElse(files.get(0));
    }

    public String text() {
        return shown().text();
    }

    public boolean changed() {
        return shown().changed();
    }

    /** The aligned files under their original names, ready to compile. */
    public List<Source> sources() {
        return files.stream()
                .map(file -> new Source(file.original().name(), file.text()))
                .toList();
    }
}
