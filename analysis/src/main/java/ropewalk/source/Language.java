package ropewalk.source;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A language that Ropewalk reads, known by a file's extension in either case. */
public enum Language {
    SISAL("SISAL", "sis"),
    IF1("IF1", "if1"),
    C("C", "c", "h"),
    FIXED_FORTRAN("Fortran", "f", "for", "f77"),
    FREE_FORTRAN("Fortran", "f90", "f95", "f03", "f08"),
    LOOP("the loop language", "loop");

    private final String title;
    private final String extensions;

    Language(String title, String... extensions) {
        this.title = title;
        this.extensions = String.join(" ", extensions);
    }

    public static Optional<Language> ofFile(String name) {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(language -> name.contains(".") && language.extensions().contains(extension))
                .findFirst();
    }

    public String title() {
        return title;
    }

    public List<String> extensions() {
        return List.of(extensions.split(" "));
    }

    /** Whether its programs change variables in place, so that their loops need dependence analysis. */
    public boolean isImperative() {
        return this != SISAL && this != IF1;
    }

    public boolean isFortran() {
        return this == FIXED_FORTRAN || this == FREE_FORTRAN;
    }
}
