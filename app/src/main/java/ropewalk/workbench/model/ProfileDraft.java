package ropewalk.workbench.model;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.cluster.Profile;
import ropewalk.cost.CostModel;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.export.UnfitExport;

/** A profile as it is being typed. It keeps the fields of both kinds, so that a change of kind loses nothing. */
public final class ProfileDraft {
    private static final Profile EXAMPLE = new Profile(
            "cluster", "", Profile.USUAL_SCRATCH, Site.on(new Nodes.Hosts(List.of("host"), true)), Map.of());

    private final Map<ProfileField, StringProperty> texts = new EnumMap<>(ProfileField.class);
    private final BooleanProperty slurm = new SimpleBooleanProperty();
    private final BooleanProperty shared = new SimpleBooleanProperty(true);
    private final ObjectProperty<Optional<Profile>> saved = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Profile> tested = new SimpleObjectProperty<>(EXAMPLE);
    private final ObjectBinding<Map<ProfileField, String>> problems;
    private final BooleanBinding modified;

    private ProfileDraft(Profile start) {
        textsOf(start).forEach((field, text) -> texts.put(field, new SimpleStringProperty(text)));
        slurm.set(start.site().nodes() instanceof Nodes.Slurm);
        shared.set(!(start.site().nodes() instanceof Nodes.Hosts hosts) || hosts.shared());
        tested.set(start);
        Observable[] inputs = Stream.<Observable>concat(
                        texts.values().stream(), Stream.<Observable>of(slurm, shared, saved, tested))
                .toArray(Observable[]::new);
        problems = Bindings.createObjectBinding(this::check, inputs);
        modified = Bindings.createBooleanBinding(
                () -> saved.get().isEmpty()
                        || !check().isEmpty()
                        || !saved.get().equals(Optional.of(profile())),
                inputs);
    }

    static ProfileDraft of(Profile profile) {
        ProfileDraft draft = new ProfileDraft(profile);
        draft.savedAs(draft.profile());
        return draft;
    }

    static ProfileDraft named(String name) {
        ProfileDraft draft = new ProfileDraft(EXAMPLE);
        draft.text(ProfileField.NAME).set(name);
        draft.text(ProfileField.HOSTS).set("");
        return draft;
    }

    public StringProperty text(ProfileField field) {
        return Objects.requireNonNull(texts.get(field));
    }

    public BooleanProperty slurm() {
        return slurm;
    }

    public BooleanProperty shared() {
        return shared;
    }

    /** What is wrong with each field that has something wrong, in the fields' order. */
    public ObservableValue<Map<ProfileField, String>> problems() {
        return problems;
    }

    public BooleanBinding modified() {
        return modified;
    }

    /** The costs of the last test, unless the draft now names other machines. */
    public Map<Target, CostModel> measured() {
        return check().isEmpty() ? profile().measured() : Map.of();
    }

    /** Whether it is new, and nothing but its name differs from the start. */
    boolean isBlank() {
        Map<ProfileField, String> start = textsOf(EXAMPLE);
        start.put(ProfileField.HOSTS, "");
        start.remove(ProfileField.NAME);
        return saved.get().isEmpty()
                && start.entrySet().stream()
                        .allMatch(field -> text(field.getKey()).get().equals(field.getValue()));
    }

    Optional<Profile> saved() {
        return saved.get();
    }

    void savedAs(Profile profile) {
        saved.set(Optional.of(profile));
    }

    void testedAs(Profile profile) {
        tested.set(profile);
    }

    /** For a draft with no problems. */
    Profile profile() {
        Profile typed = build(field -> text(field).get());
        return machines(typed).equals(machines(tested.get()))
                ? typed.with(tested.get().measured())
                : typed;
    }

    private static List<Object> machines(Profile profile) {
        Nodes nodes = profile.site().nodes();
        return List.of(
                profile.login(), nodes instanceof Nodes.Slurm job ? job.partition() : ((Nodes.Hosts) nodes).names());
    }

    /** Each field is tried alone in a sound profile, so the rules are the profile's own and the blame is exact. */
    private Map<ProfileField, String> check() {
        Map<ProfileField, String> sound = textsOf(EXAMPLE);
        Map<ProfileField, String> found = new EnumMap<>(ProfileField.class);
        for (ProfileField tried : ProfileField.values()) {
            try {
                build(field -> field == tried ? text(field).get() : sound.getOrDefault(field, ""));
            } catch (IllegalArgumentException | UnfitExport e) {
                found.put(tried, Failures.describe(e));
            }
        }
        return found;
    }

    private Profile build(Function<ProfileField, String> typed) {
        Function<ProfileField, String> text = typed.andThen(String::strip);
        Nodes nodes = slurm.get()
                ? new Nodes.Slurm(
                        whole(text.apply(ProfileField.NODES)),
                        whole(text.apply(ProfileField.TASKS)),
                        text.apply(ProfileField.MEMORY),
                        text.apply(ProfileField.PARTITION),
                        text.apply(ProfileField.ACCOUNT),
                        text.apply(ProfileField.TIME),
                        text.apply(ProfileField.DIRECTIVES).lines().toList())
                : new Nodes.Hosts(
                        Pattern.compile("[\\s,]+")
                                .splitAsStream(text.apply(ProfileField.HOSTS))
                                .filter(host -> !host.isEmpty())
                                .toList(),
                        shared.get());
        Site site = new Site(
                nodes,
                text.apply(ProfileField.LAUNCHER),
                text.apply(ProfileField.COMPILER),
                text.apply(ProfileField.C_FLAGS),
                text.apply(ProfileField.JAVA_FLAGS),
                text.apply(ProfileField.SETUP).lines().toList(),
                whole(text.apply(ProfileField.LINK_TIMEOUT)));
        return new Profile(
                text.apply(ProfileField.NAME),
                text.apply(ProfileField.LOGIN),
                text.apply(ProfileField.SCRATCH),
                site,
                Map.of());
    }

    private static int whole(String text) {
        if (!text.matches("[0-9]{0,9}")) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number");
        }
        return text.isEmpty() ? 0 : Integer.parseInt(text);
    }

    private static Map<ProfileField, String> textsOf(Profile profile) {
        Site site = profile.site();
        Nodes.Slurm job =
                site.nodes() instanceof Nodes.Slurm given ? given : new Nodes.Slurm(0, 0, "", "", "", "", List.of());
        Map<ProfileField, String> texts = new EnumMap<>(ProfileField.class);
        for (ProfileField field : ProfileField.values()) {
            texts.put(
                    field,
                    switch (field) {
                        case NAME -> profile.name();
                        case LOGIN -> profile.login();
                        case HOSTS ->
                            site.nodes() instanceof Nodes.Hosts hosts ? String.join(" ", hosts.entries()) : "";
                        case NODES -> job.nodes() == 0 ? "" : Integer.toString(job.nodes());
                        case TASKS -> job.tasksPerNode() == 0 ? "" : Integer.toString(job.tasksPerNode());
                        case MEMORY -> job.memory();
                        case TIME -> job.time();
                        case PARTITION -> job.partition();
                        case ACCOUNT -> job.account();
                        case DIRECTIVES -> String.join("\n", job.directives());
                        case SCRATCH -> profile.scratch();
                        case LINK_TIMEOUT -> Integer.toString(site.linkTimeout());
                        case COMPILER -> site.compiler();
                        case LAUNCHER -> site.launcher();
                        case C_FLAGS -> site.cFlags();
                        case JAVA_FLAGS -> site.javaFlags();
                        case SETUP -> String.join("\n", site.setup());
                    });
        }
        return texts;
    }
}
