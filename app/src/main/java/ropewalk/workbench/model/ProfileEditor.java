package ropewalk.workbench.model;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import ropewalk.cluster.Finding;
import ropewalk.cluster.Profile;
import ropewalk.cluster.Profiles;
import ropewalk.cluster.Progress;
import ropewalk.cost.CostModel;
import ropewalk.export.Target;

/** Edits, tests and saves the user's clusters. Each has its own draft, and no file changes until it is saved. */
public final class ProfileEditor {
    private final Workers workers;
    private final Places places;
    private final ObservableList<ProfileDraft> drafts = FXCollections.observableArrayList();
    private final ObjectProperty<ProfileDraft> current = new SimpleObjectProperty<>();
    private final ObservableList<Finding> findings = FXCollections.observableArrayList();
    private final BooleanProperty testing = new SimpleBooleanProperty();
    private final BooleanProperty saving = new SimpleBooleanProperty();
    private final StringProperty news = new SimpleStringProperty("");
    private final StringProperty failure = new SimpleStringProperty("");
    private Runnable cancelTest = () -> {};

    public ProfileEditor(Session session) {
        workers = session.workers();
        places = session.places();
        places.stored().get().profiles().forEach(profile -> drafts.add(ProfileDraft.of(profile)));
        current.addListener((property, before, now) -> {
            stopTest();
            findings.clear();
            news.set("");
            failure.set("");
        });
        drafts.stream()
                .filter(draft -> nameOf(draft).equals(places.place().get().title()))
                .findFirst()
                .ifPresentOrElse(current::set, this::showFirst);
        failure.set(String.join("\n", places.stored().get().problems()));
    }

    /** Never empty. */
    public ObservableList<ProfileDraft> drafts() {
        return drafts;
    }

    public ObjectProperty<ProfileDraft> current() {
        return current;
    }

    public ObservableList<Finding> findings() {
        return findings;
    }

    public ReadOnlyBooleanProperty testing() {
        return testing;
    }

    public ReadOnlyBooleanProperty saving() {
        return saving;
    }

    public ReadOnlyStringProperty news() {
        return news;
    }

    public ReadOnlyStringProperty failure() {
        return failure;
    }

    /** The names of the drafts in which something was typed that has not been saved. */
    public List<String> unsaved() {
        return drafts.stream()
                .filter(draft -> draft.modified().get() && !draft.isBlank())
                .map(ProfileEditor::nameOf)
                .toList();
    }

    public void add() {
        String name = "cluster";
        for (int number = 2; drafts.stream().map(ProfileEditor::nameOf).anyMatch(name::equals); number++) {
            name = "cluster " + number;
        }
        ProfileDraft draft = ProfileDraft.named(name);
        drafts.add(draft);
        current.set(draft);
    }

    /** A failed save leaves the draft and the files as they were.  */
    public void save() {
        ProfileDraft draft = current.get();
        if (!draft.problems().getValue().isEmpty()) {
            return;
        }
        Profile profile = draft.profile();
        String before = draft.saved().map(Profile::name).orElse("");
        Profiles profiles = places.clusters().profiles();
        store(
                "Not saved",
                () -> {
                    boolean renamed = !profile.name().equals(before);
                    // Some file systems take names that differ in case for one.
                    if (renamed && profiles.names().stream().anyMatch(profile.name()::equalsIgnoreCase)) {
                        throw new IOException("there is already a cluster called " + profile.name());
                    }
                    if (renamed && !before.isEmpty()) {
                        profiles.saveRenamed(before, profile);
                    } else {
                        profiles.save(profile);
                    }
                },
                () -> {
                    draft.savedAs(profile);
                    if (places.place().get() instanceof Place.Cluster chosen
                            && chosen.title().equals(before)) {
                        places.place().set(new Place.Cluster(profile));
                    }
                    news.set("Saved.");
                });
    }

    public void delete() {
        ProfileDraft draft = current.get();
        Optional<Profile> saved = draft.saved();
        store(
                "Not deleted",
                () -> {
                    if (saved.isPresent()) {
                        places.clusters().profiles().delete(saved.get().name());
                    }
                },
                () -> {
                    drafts.remove(draft);
                    showFirst();
                });
    }

    /** Checks the hosts as the draft has them, and measures them. */
    public void test() {
        ProfileDraft draft = current.get();
        if (testing.get() || !draft.problems().getValue().isEmpty()) {
            return;
        }
        Profile profile = draft.profile();
        AtomicBoolean wanted = new AtomicBoolean(true);
        Consumer<Runnable> tell = action -> workers.atHome(() -> {
            if (wanted.get()) {
                action.run();
            }
        });
        findings.clear();
        failure.set("");
        news.set("Testing…");
        testing.set(true);
        Runnable cancel = workers.submit(
                () -> places.clusters()
                        .doctor()
                        .test(profile, finding -> tell.accept(() -> findings.add(finding)), progress -> {
                            if (progress.stage() != Progress.Stage.OUTPUT) {
                                tell.accept(() -> news.set("Testing: " + progress.text() + "…"));
                            }
                        }),
                measured -> tested(draft, profile, measured),
                cause -> {
                    news.set("");
                    failure.set("The test failed: " + Failures.describe(cause));
                    testing.set(false);
                });
        cancelTest = () -> {
            wanted.set(false);
            cancel.run();
        };
    }

    public void stopTest() {
        if (testing.get()) {
            cancelTest.run();
            news.set("The test was stopped.");
            testing.set(false);
        }
    }

    /** Measurements of a profile as it is saved are stored at once; those of a changed one wait for Save. */
    private void tested(ProfileDraft draft, Profile profile, Map<Target, CostModel> measured) {
        long missing = findings.stream().filter(finding -> !finding.met()).count();
        String verdict = missing == 0
                ? "All is there."
                : missing == 1 ? "1 thing is missing." : missing + " things are missing.";
        Profile newer = profile.with(measured);
        draft.testedAs(newer);
        if (measured.isEmpty()) {
            news.set(verdict);
        } else if (draft.saved().equals(Optional.of(profile))) {
            store(
                    "The measurements were not saved",
                    () -> places.clusters().profiles().record(profile.name(), measured),
                    () -> {
                        draft.savedAs(newer);
                        news.set(verdict + " Plans for this cluster now use these costs.");
                    });
        } else {
            news.set(verdict + " Save to plan with these costs.");
        }
        testing.set(false);
    }

    private void store(String otherwise, Disk.Writing writing, Runnable then) {
        failure.set("");
        news.set("");
        saving.set(true);
        workers.submit(
                () -> {
                    writing.run();
                    return true;
                },
                done -> {
                    then.run();
                    places.refresh(() -> saving.set(false));
                },
                cause -> {
                    failure.set(otherwise + ": " + Failures.describe(cause));
                    saving.set(false);
                });
    }

    private void showFirst() {
        if (drafts.isEmpty()) {
            add();
        }
        current.set(drafts.get(0));
    }

    private static String nameOf(ProfileDraft draft) {
        return draft.text(ProfileField.NAME).get();
    }
}
