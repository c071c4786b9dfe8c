package ropewalk.bench;

import java.util.List;
import java.util.Locale;

/** A table of times at the usual size and at ten times it. It shows the rows whose titles hold all of some words. */
record Growth(List<String> words) {
    void printHeading() {
        System.out.printf(Locale.ROOT, "%-54s %8s %9s %6s%n", "Seconds", "usual", "tenfold", "ratio");
    }

    static String title(Workload.Kind kind, Workload.Axis axis, String work) {
        return kind.title + ": " + work + " (" + axis.name().toLowerCase(Locale.ROOT) + ")";
    }

    boolean shows(String title) {
        return words.stream().allMatch(title::contains);
    }

    void print(String title, double usual, double tenfold) {
        System.out.printf(Locale.ROOT, "  %-52s %8.2f %9.2f %6.1f%n", title, usual, tenfold, tenfold / usual);
    }
}
