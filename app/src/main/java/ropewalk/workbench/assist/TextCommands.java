package ropewalk.workbench.assist;

import java.util.List;
import java.util.Optional;
import ropewalk.sisal.assist.Comments;
import ropewalk.sisal.assist.Edit;
import ropewalk.sisal.assist.Indentation;
import ropewalk.source.Source;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Tabs;

/** The commands that lay text out. They read tokens only, and are quick enough to run between two keys. */
public final class TextCommands {
    private interface OnSelection {
        List<Edit> edits(String text, int from, int to);
    }

    private final Tabs tabs;

    public TextCommands(Tabs tabs) {
        this.tabs = tabs;
    }

    public void newLine() {
        inSisal((text, from, to) -> Indentation.settle(text, from));
        apply((text, from, to) -> List.of(isSisal() ? Indentation.newLine(text, from, to) : new Edit(from, to, "\n")));
        buffer().moveTo(buffer().selected().get().end());
    }

    /** Before a space is typed: a first word such as {@code end} or {@code else} is now complete, and finds its place. */
    public void endWord() {
        inSisal((text, from, to) ->
                text.substring(text.lastIndexOf('\n', from - 1) + 1, from).matches("\\s*\\w+")
                        ? Indentation.settle(text, from)
                        : List.of());
    }

    /** Indents the selected lines or, with nothing selected, inserts one step. */
    public void indent() {
        apply((text, from, to) ->
                from == to ? List.of(new Edit(from, to, Indentation.step(text))) : Indentation.indent(text, from, to));
    }

    public void outdent() {
        apply(Indentation::outdent);
    }

    public void reindent() {
        inSisal(Indentation::reindent);
    }

    public void toggleComment() {
        inSisal(Comments::toggle);
    }

    /** Goes to the line with this number, or says why not. */
    public Optional<String> goToLine(String number) {
        Source source = buffer().source();
        int line = number.strip().matches("[0-9]{1,9}") ? Integer.parseInt(number.strip()) : 0;
        if (line < 1 || line > source.lineCount()) {
            return Optional.of("the lines are numbered from 1 to " + source.lineCount());
        }
        buffer().moveTo(source.line(line).start());
        return Optional.empty();
    }

    private void inSisal(OnSelection command) {
        if (isSisal()) {
            apply(command);
        }
    }

    private void apply(OnSelection command) {
        Buffer.Range range = buffer().selected().get();
        buffer().edit(command.edits(buffer().text().get(), range.start(), range.end()));
    }

    private boolean isSisal() {
        return buffer().isSisal();
    }

    private Buffer buffer() {
        return tabs.active().get();
    }
}
