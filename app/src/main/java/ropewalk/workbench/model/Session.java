package ropewalk.workbench.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.cluster.Clusters;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.export.Target;
import ropewalk.launch.Launcher;
import ropewalk.launch.shell.Connector;
import ropewalk.launch.shell.Prompter;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** All the models of one window, wired together. It starts on a sample. */
public final class Session implements AutoCloseable {
    private static final String FIRST_SAMPLE = "thesis/jacobi";

    private static final int LINES_IN_SIGHT = 25;
    /** Lets the window draw its first stage undisturbed. */
    private static final long MILLIS_BEFORE_WARMING = 1000;

    private final Workers workers;
    private final Preferences preferences;
    private final List<Sample> samples = Sample.bundled();
    private final Document document = new Document();
    private final Selection selection = new Selection();
    private final Tabs tabs = new Tabs(document);
    private final Disk disk;
    private final ProgramModel program;
    private final PlanModel plan;
    private final Places places;
    private final RunModel run;
    private final Problems problems;
    private final Course course;

    public Session(Workers workers, Preferences preferences, Launcher launcher) {
        this(workers, preferences, launcher, Connector::asking);
    }

    /** {@code connector} gives the way to clusters, given what answers the questions of ssh. */
    public Session(
            Workers workers, Preferences preferences, Launcher launcher, Function<Prompter, Connector> connector) {
        this.workers = workers;
        this.preferences = preferences;
        places = new Places(
                workers, launcher, prompter -> new Clusters(preferences.folder(), connector.apply(prompter)));
        disk = new Disk(workers);
        document.onOpen(selection::clear);
        program = new ProgramModel(workers, document, selection, preferences);
        plan = new PlanModel(workers, document, program, selection, places.costs());
        selection.onReveal(span -> plan.regions().asWritten(span).ifPresent(tabs::reveal));
        document.imperative().subscribe(imperative -> {
            plan.pictureSize().set(imperative ? PlanModel.FIRST_REGION_PICTURE : PlanModel.FIRST_PICTURE);
            if (!Phase.of(imperative).contains(selection.phase().get())) {
                selection.phase().set(Phase.SOURCE);
            }
            if (!Places.targets(imperative).contains(places.target().get())) {
                places.target().set(Target.JAVA);
            }
        });
        // A long file, just opened, is turned to its region.
        plan.regions()
                .region()
                .subscribe((before, now) -> now.map(region -> region.scop().span())
                        .filter(span ->
                                before.isEmpty() && tabs.active().get().caret() == 0 && span.line() > LINES_IN_SIGHT)
                        .ifPresent(selection::goTo));
        selection.follow(workers, plan);
        run = new RunModel(workers, document, plan, places);
        problems = new Problems(program, plan, run);
        course = new Course(this, launcher);
        plan.ranks().addListener((property, before, now) -> selection.rank().set(OptionalInt.empty()));
        run.running().addListener((property, before, running) -> {
            if (running) {
                selection.phase().set(Phase.RUN);
            }
        });
        run.fault()
                .addListener((property, before, fault) -> fault.ifPresent(failed -> selection.reveal(failed.span())));
        document.open(Document.Contents.of(firstSample()));
    }

    /** Takes the cost of a first compilation while the user is still looking round, and not when they press Run. */
    public void warmUp() {
        Sample sample = firstSample();
        Compiled program = Compiled.of(List.of(new Source(sample.fileName(), sample.text())), Settings.DEFAULT);
        Launcher launcher = places.launcher();
        // A missing compiler is reported by the first real run.
        workers.submit(
                () -> {
                    Thread.sleep(MILLIS_BEFORE_WARMING);
                    launcher.warmUp(program);
                    return program;
                },
                warm -> {},
                failure -> {});
    }

    private Sample firstSample() {
        return samples.stream()
                .filter(sample -> FIRST_SAMPLE.equals(sample.topic() + "/" + sample.name()))
                .findFirst()
                .orElseThrow();
    }

    public Workers workers() {
        return workers;
    }

    public Preferences preferences() {
        return preferences;
    }

    public Map<String, List<Sample>> samplesByTopic() {
        return samples.stream().collect(Collectors.groupingBy(Sample::topic, TreeMap::new, Collectors.toList()));
    }

    public Document document() {
        return document;
    }

    public Tabs tabs() {
        return tabs;
    }

    Disk disk() {
        return disk;
    }

    public Selection selection() {
        return selection;
    }

    public ProgramModel program() {
        return program;
    }

    public PlanModel plan() {
        return plan;
    }

    public RegionModel regions() {
        return plan.regions();
    }

    public Places places() {
        return places;
    }

    public RunModel run() {
        return run;
    }

    public Course course() {
        return course;
    }

    public Problems problems() {
        return problems;
    }

    /** Turns every stage to a nest, and the editor to its start. */
    public void choose(Nest nest) {

        selection.nest().set(nest.id());
        selection.goTo(nest.span());
    }

    /** Selects the nest and the reference at a place in the editor's text. */
    public void selectAt(int offset) {
        if (document.imperative().getValue()) {
            plan.regions().selectAt(tabs.active().get().source(), offset);
            return;
        }
        Predicate<Span> covers = span ->
                span.source().text().equals(tabs.text().getValue()) && span.start() <= offset && offset <= span.end();
        Optional<Nest> nest = Stream.concat(program.nest().getValue().stream(), program.nests().stream())
                .filter(candidate -> covers.test(candidate.span()))
                .findFirst();
        nest.ifPresent(found -> selection.nest().set(found.id()));
        selection
                .span()
                .set(nest.stream()
                        .flatMap(found -> found.references().stream())
                        .map(Reference::span)
                        .filter(covers)
                        .min(Comparator.comparingInt(span -> span.end() - span.start()))
                        .orElse(Span.NONE));
    }

    @Override
    public void close() {
        run.stop();
        workers.close();
    }
}
