package ropewalk.workbench.assist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.sisal.assist.Completion;
import ropewalk.source.Edit;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Desk;

class EditingTest {
    private static final String MAIN =
            "define main\nglobal one(returns real)\nfunction main(size: real returns real) one() + size end function\n";
    private static final String LIBRARY = "define one\nfunction one(returns real) 1.0 end function\n";

    private Desk desk;

    @TempDir
    Path folder;

    @BeforeEach
    void launch() {
        desk = new Desk(folder.resolve(".settings"));
    }

    @AfterEach
    void close() {
        desk.close();
    }

    @Test
    void definitionAndRenameReachALinkedFile() throws IOException {
        Buffer main = open(MAIN);
        desk.link(Files.writeString(folder.resolve("one.sis"), LIBRARY));
        Buffer library = desk.session.tabs().program().get(1);
        Assistant assistant = new Assistant(desk.session);

        main.moveTo(MAIN.indexOf("one()"));
        assistant.goToDefinition();
        desk.runUntil(() -> desk.session.tabs().active().get().equals(library));
        assertThat(library.caret()).isEqualTo(LIBRARY.indexOf("one("));

        List<Optional<String>> refusals = new ArrayList<>();
        assistant.rename("unit", refusals::add);
        desk.runUntil(() -> refusals.size() == 1);
        assistant.rename("late", refusals::add);
        main.text().set(main.text().get() + "% typed meanwhile");
        desk.runUntil(() -> refusals.size() == 2);
        assertThat(refusals).containsExactly(Optional.empty(), Optional.of("the text has changed meanwhile"));
        assertThat(main.text().get()).startsWith(MAIN.replace("one", "unit"));
        assertThat(library.text().get()).isEqualTo(LIBRARY.replace("one", "unit"));

        assistant.goBack();
        assertThat(desk.session.tabs().active().get()).isEqualTo(main);
    }

    @Test
    void theListNarrowsAsTheWordGrowsAndClosesWhenItEnds() throws IOException {
        Buffer buffer = open(MAIN);
        Completer completer = new Completer(desk.session);
        buffer.moveTo(MAIN.indexOf(" end function"));
        type(buffer, " * s");
        completer.typed();
        desk.runUntil(() -> !completer.shown().get().isEmpty());
        type(buffer, "iz");
        assertThat(completer.shown().get())
                .extracting(Completion.Proposal::text)
                .containsExactly("size", "array_size", "stream_size");
        type(buffer, " ");
        assertThat(completer.shown().get()).isEmpty();
    }

    @Test
    void searchGoesRoundAndReplacesOneOrAll() throws IOException {
        Buffer buffer = open("a A ab a");
        Search search = new Search(desk.session);
        search.sought().set("a");
        search.wholeWords().set(true);
        search.previous();
        desk.runUntil(() -> !search.isBusy());
        assertThat(search.status().getValue()).isEqualTo("3 of 3");

        search.replacement().set("$a");
        search.replace();
        search.replace();
        desk.runUntil(() -> !search.isBusy());
        assertThat(buffer.text().get()).isEqualTo("$a A ab $a");

        search.pattern().set(true);
        search.sought().set("(a)(b");
        desk.runUntil(() -> !search.isBusy());
        assertThat(search.status().getValue()).isEqualTo("Unclosed group");
        search.sought().set("(a)(b)");
        search.replacement().set("$2$1");
        search.replaceAll();
        desk.runUntil(() -> !search.isBusy());
        assertThat(buffer.text().get()).isEqualTo("$a A ba $a");
    }

    @Test
    void theTreeListsFoldersFirstAndOnlyPrograms() throws IOException {
        Folder files = new Folder(desk.session);
        Path inner = Files.createDirectory(folder.resolve("zoo"));
        Files.writeString(inner.resolve("b.IF1"), "");
        Files.writeString(folder.resolve("a.in"), "");
        open(MAIN);
        files.setUnfolded(inner, true);
        desk.runUntil(() -> !files.tree().busy().get());
        assertThat(files.tree().get().orElseThrow().contents())
                .containsExactly(
                        new Folder.Entry(
                                inner, true, List.of(new Folder.Entry(inner.resolve("b.IF1"), false, List.of()))),
                        new Folder.Entry(folder.resolve("a.sis"), false, List.of()));
    }

    private Buffer open(String text) throws IOException {
        return desk.open(Files.writeString(folder.resolve("a.sis"), text));
    }

    private static void type(Buffer buffer, String text) {
        buffer.edit(List.of(new Edit(buffer.caret(), buffer.caret(), text)));
    }
}
