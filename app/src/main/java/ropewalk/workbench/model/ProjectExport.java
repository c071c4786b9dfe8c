package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.cluster.Profile;
import ropewalk.compile.Compiled;
import ropewalk.cost.CostModel;
import ropewalk.export.Bundle;
import ropewalk.export.Export;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
import ropewalk.viz.draw.Quantities;

/** Writes the program, as it is planned now, to a folder as a project that builds without Ropewalk. */
public final class ProjectExport {
    public enum Form {
        JAVA("Java", Target.JAVA, "For MPJ Express 0.44. It also runs on a laptop that has only a JDK."),
        C(
                "C",
                Target.C,
                "C99 with MPI. A C file comes back with only its loop regions replaced, and any other as a program that reads FIBRE or .npy."),
        C_LIBRARY(
                "C library", Target.C, "A header and no main: the entry takes a communicator and each rank's blocks."),
        SISAL("SPMD SISAL", Target.SISAL, "SISAL that calls the sm_ globals, its IF1, and Java that runs it."),
        OPENMP("OpenMP", Target.OPENMP, "Your own files, with only their loop regions replaced."),
        OPENACC("OpenACC", Target.OPENACC, "Your own files, with only their loop regions replaced.");

        private final String title;
        private final Target target;
        private final String purpose;

        Form(String title, Target target, String purpose) {
            this.title = title;
            this.target = target;
            this.purpose = purpose;
        }

        public String title() {
            return title;
        }

        public String purpose() {
            return purpose;
        }
    }

    public enum State {
        READY,
        WORKING,
        /** Nothing has been written, as the user's files are in the way. */
        OCCUPIED,
        FAILED,
        WRITTEN
    }

    public record Outcome(State state, String text, List<String> conflicts) {}

    private static final Outcome READY = new Outcome(State.READY, "", List.of());

    private final Session session;
    private final ObjectProperty<Form> form = new SimpleObjectProperty<>();
    private final ObjectProperty<Place> place = new SimpleObjectProperty<>();
    private final StringProperty folder = new SimpleStringProperty();
    private final ObjectProperty<Outcome> outcome = new SimpleObjectProperty<>(READY);

    /** It starts from the run controls' choices, and a new folder beside the program. */
    public ProjectExport(Session session) {
        this.session = session;
        Places places = session.places();
        form.set(forms().stream()
                .filter(one -> one.target == places.target().get())
                .findFirst()
                .orElse(Form.JAVA));
        place.set(places.place().get() instanceof Place.Cluster cluster ? cluster : Place.HERE);
        folder.set(usualFolder(form.get()));
        form.addListener((property, before, now) -> {
            if (folder.get().equals(usualFolder(before))) {
                folder.set(usualFolder(now));
            }
        });
        Stream.<ObservableValue<?>>of(form, place, folder)
                .forEach(choice -> choice.subscribe(() -> outcome.set(READY)));
    }

    /** Those that suit the program's language. */
    public List<Form> forms() {
        return session.document().imperative().getValue()
                ? List.of(Form.JAVA, Form.C, Form.OPENMP, Form.OPENACC)
                : List.of(Form.JAVA, Form.C, Form.C_LIBRARY, Form.SISAL);
    }

    public ObjectProperty<Form> form() {
        return form;
    }

    /** A cluster's settings go into the scripts, and its measured costs decide the plan. */
    public ObjectProperty<Place> place() {
        return place;
    }

    public StringProperty folder() {
        return folder;
    }

    public ReadOnlyObjectProperty<Outcome> outcome() {
        return outcome;
    }

    /** Writes nothing if that would replace a file. */
    public void export() {
        write(List.of());
    }

    /** Replaces the files that the outcome lists, and no others. */
    public void replace() {
        write(outcome.get().conflicts());
    }

    private void write(List<String> agreed) {
        Callable<Compiled> current = session.plan().current();
        Form chosen = form.get();
        Optional<Profile> profile =
                place.get() instanceof Place.Cluster cluster ? Optional.of(cluster.profile()) : Optional.empty();
        List<Path> cFiles = session.places().cFiles().get();
        String typed = folder.get().strip();
        Path base = base();
        outcome.set(new Outcome(State.WORKING, "Exporting…", List.of()));
        session.workers()
                .submit(
                        () -> {
                            if (typed.isEmpty()) {
                                throw new IllegalArgumentException("name a folder");
                            }
                            Compiled program = current.call();
                            CostModel costs = profile.map(cluster -> cluster.costModel(chosen.target))
                                    .orElse(CostModel.DEFAULT);
                            Compiled planned = costs.equals(program.settings().costModel())
                                    ? program
                                    : program.with(program.settings().withCostModel(costs));
                            Site site = profile.map(Profile::site).orElse(Site.HERE);
                            Export export = Route.export(chosen.target, chosen == Form.C_LIBRARY, cFiles, site)
                                    .check(planned);
                            return write(export, planned, resolve(base, typed), agreed);
                        },
                        outcome::set,
                        failure -> outcome.set(
                                new Outcome(State.FAILED, "Cannot export: " + describe(failure), List.of())));
    }

    private static Outcome write(Export export, Compiled planned, Path folder, List<String> agreed) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException(folder + " is a file, not a folder");
        }
        Bundle bundle = export.project(planned);
        List<String> conflicts = bundle.conflicts(folder);
        if (!agreed.containsAll(conflicts)) {
            return new Outcome(
                    State.OCCUPIED,
                    "Nothing was written, as this would replace " + Quantities.count(conflicts.size(), "file") + ":\n"
                            + String.join("\n", conflicts),
                    conflicts);
        }
        bundle.writeTo(folder, !conflicts.isEmpty());
        String notes = export.sisal(planned).stream()
                .flatMap(spmd -> spmd.notes().stream())
                .map(note -> "\n" + note.message())
                .collect(Collectors.joining());
        return new Outcome(
                State.WRITTEN,
                "Wrote " + Quantities.count(bundle.files().size(), "file") + " to " + folder
                        + ".\nREADME.md says how to build and run them." + notes,
                List.of());
    }

    private static String describe(Throwable failure) {
        Diagnostic cause = Failures.diagnose(failure).get(0);
        return cause.message()
                + (cause.span().equals(Span.NONE) ? "" : " (" + cause.span().position() + ")");
    }

    private static Path resolve(Path base, String typed) {
        return base.resolve(typed.startsWith("~/") ? System.getProperty("user.home") + typed.substring(1) : typed);
    }

    private String usualFolder(Form of) {
        String suffix = of.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return base().resolve(Document.stem(session.document().name()) + "-" + suffix)
                .toString();
    }

    private Path base() {
        return session.document()
                .file()
                .map(file -> file.toAbsolutePath().getParent())
                .orElse(Path.of(System.getProperty("user.home")));
    }
}
