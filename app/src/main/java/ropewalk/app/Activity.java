package ropewalk.app;

import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a command is busy with, read off its threads' stacks, so that no stage has to report on itself. One that serves
 * another comes before it.
 */
enum Activity {
    /** A cluster reports its own progress, and may be asking for a password. */
    CLUSTER("", "cluster.ClusterRun", "cluster.Doctor", "cli.JobsCommand"),
    /** These print as they go. */
    MEASURING("", "cli.TuneCommand", "cli.ScaleCommand"),
    TYPING("", "app.Commentary$Keyboard"),
    JAVAC("compiling the generated Java", "verify.Javac"),
    CC("compiling the generated code", "launch.NativeBuild"),
    INTERPRETING("running the reference interpreter", "interpret.", "execute."),
    AUDITING("checking the schedules", "audit."),
    RUNNING("running the program", "runtime.Harness", "launch.Child", "launch.ChildJvm", "launch.ExportedRun"),
    DEPENDENCES("finding dependences", "dependence."),
    CLOSURE("computing a transitive closure", "closure."),
    DISTRIBUTING("planning the distribution", "planner.", "spread."),
    SCHEDULING("choosing schedules", "scheduler."),
    GENERATING("generating code", "codegen."),
    DRAWING("drawing", "viz."),
    READING("reading the source", "sisal.", "c.", "fortran.", "looplanguage."),
    ANALYSING("analysing the program", "compile.", "report.");

    /** Empty where it is better to say nothing. */
    final String words;

    private final String places;

    Activity(String words, String... places) {
        this.words = words;
        this.places = String.join(" ", places);
    }

    /** Classes, and packages, which end in a dot. */
    Stream<String> places() {
        return Pattern.compile(" ").splitAsStream(places).map(place -> "ropewalk." + place);
    }

    static Optional<Activity> of(Collection<String> runningClasses) {
        return Stream.of(values())
                .filter(activity -> runningClasses.stream().anyMatch(activity::isDoneBy))
                .findFirst();
    }

    private boolean isDoneBy(String type) {
        return places().anyMatch(place -> place.endsWith(".") ? type.startsWith(place) : type.equals(place));
    }
}
