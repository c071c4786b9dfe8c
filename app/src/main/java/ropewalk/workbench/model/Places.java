package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.cluster.Clusters;
import ropewalk.cluster.Profile;
import ropewalk.cluster.QueuedJob;
import ropewalk.cost.CostModel;
import ropewalk.export.Target;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Launcher;
import ropewalk.launch.shell.Prompter;

/** The user's clusters and the jobs left on them, and the choice of where and in which language to run. */
public final class Places {
    /** What the configuration folder holds, with a sentence for each file that cannot be read. */
    public record Stored(List<Profile> profiles, List<QueuedJob> jobs, List<String> problems) {}

    private final Workers workers;
    private final Launcher launcher;
    private final Clusters clusters;
    private final ObjectProperty<Target> target = new SimpleObjectProperty<>(Target.JAVA);
    private final ObjectProperty<Place> place = new SimpleObjectProperty<>(Place.HERE);
    private final ObjectProperty<List<Path>> cFiles = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Stored> stored =
            new SimpleObjectProperty<>(new Stored(List.of(), List.of(), List.of()));
    private final ObservableValue<List<Place>> options;
    private final ObservableValue<CostModel> costs;
    private final List<Runnable> afterReading = new ArrayList<>();
    private volatile Prompter prompter = (kind, prompt) -> Optional.empty();
    private Runnable cancelReading = () -> {};

    Places(Workers workers, Launcher launcher, Function<Prompter, Clusters> connect) {
        this.workers = workers;
        this.launcher = launcher;
        clusters = connect.apply((kind, prompt) -> prompter.ask(kind, prompt));
        options = Bindings.createObjectBinding(this::listOptions, stored, target);
        costs = Bindings.createObjectBinding(
                () -> place.get() instanceof Place.Cluster cluster
                        ? cluster.profile().costModel(target.get())
                        : CostModel.DEFAULT,
                place,
                target);
        target.addListener((property, before, now) -> followOptions());
        refresh(() -> {});
    }

    /** The languages in which a program can run. */
    public static List<Target> targets(boolean imperative) {
        return imperative
                ? List.of(Target.JAVA, Target.C, Target.OPENMP, Target.OPENACC)
                : List.of(Target.JAVA, Target.C);
    }

    public ObjectProperty<Target> target() {
        return target;
    }

    public ObjectProperty<Place> place() {
        return place;
    }

    /** The user's C sources and headers, which define the program's {@code %$c=} globals. */
    public ObjectProperty<List<Path>> cFiles() {
        return cFiles;
    }

    /** The places where the chosen language can run. */
    public ObservableValue<List<Place>> options() {
        return options;
    }

    public ReadOnlyObjectProperty<Stored> stored() {
        return stored;
    }

    /** What a test measured on the chosen cluster for the chosen language, or else the usual costs. */
    public ObservableValue<CostModel> costs() {
        return costs;
    }

    /** Until this is called, ssh's questions are refused. */
    public void askThrough(Prompter other) {
        prompter = other;
    }

    /** Reads the configuration folder again, which runs nothing and connects to nothing. */
    public void refresh(Runnable then) {
        afterReading.add(then);
        cancelReading.run();
        cancelReading = workers.submit(
                this::read,
                this::take,
                failure -> take(new Stored(List.of(), List.of(), List.of(Failures.describe(failure)))));
    }

    public Launcher launcher() {
        return launcher;
    }

    Clusters clusters() {
        return clusters;
    }

    Route route() {
        return new Route(target.get(), place.get(), cFiles.get(), launcher, clusters);
    }

    private Stored read() throws IOException {
        List<Profile> profiles = new ArrayList<>();
        List<QueuedJob> jobs = List.of();
        List<String> problems = new ArrayList<>();
        for (String name : clusters.profiles().names()) {
            try {
                profiles.add(clusters.profiles().load(name));
            } catch (IOException e) {
                problems.add(Failures.describe(e));
            }
        }
        try {
            jobs = clusters.jobs().list();
        } catch (IOException e) {
            problems.add(Failures.describe(e));
        }
        return new Stored(profiles, jobs, problems);
    }

    private void take(Stored found) {
        stored.set(found);
        followOptions();
        List<Runnable> waiting = List.copyOf(afterReading);
        afterReading.clear();
        waiting.forEach(Runnable::run);
    }

    private List<Place> listOptions() {
        List<Place> all = new ArrayList<>(List.of(Place.HERE));
        if (target.get().sharesMemory()) {
            return all;
        } else if (target.get() != Target.C) {
            all.add(new Place.Local(EngineKind.MPJ));
        }
        stored.get().profiles().forEach(profile -> all.add(new Place.Cluster(profile)));
        return all;
    }

    /** The choice moves on to a profile's newer version, or back to this computer if it is gone. */
    private void followOptions() {
        Place chosen = place.get();
        Place next = listOptions().stream()
                .filter(option ->
                        option.getClass() == chosen.getClass() && option.title().equals(chosen.title()))
                .findFirst()
                .orElse(Place.HERE);
        if (!next.equals(chosen)) {
            place.set(next);
        }
    }
}
