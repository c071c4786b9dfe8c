package ropewalk.workbench.assist;

import java.util.List;
import java.util.Optional;
import ropewalk.sisal.assist.Comments;
import ropewalk.sisal.assist.Indentation;
import ropewalk.sisal.assist.Lines;
import ropewalk.source.Edit;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Tabs;

/** The commands that lay text out. They read tokens only, and are quick enough to run between two keys. */
public final class TextCommands {
    private interface OnSelection {
        List<Edit> edits(String text, int from, int to);
    }

    private interface OnSource {
        List<Edit> edits(Source source, int from, int to);
    }

    private final Tabs tabs;

    public TextCommands(Tabs tabs) {
        this.tabs = tabs;
    }

    public void newLine() {
        settle();
        if (buffer().language() == Language.IF1) {
            apply((text, from, to) -> List.of(new Edit(from, to, "\n")));
        }
        byLanguage(
                (text, from, to) -> List.of(Indentation.newLine(text, from, to)),
                (source, from, to) -> List.of(ImperativeLayout.newLine(source, from, to)));
        buffer().moveTo(buffer().selected().get().end());
    }

    /** Before a space is typed: a first word such as {@code end} or {@code else} is now complete, and finds its place. */
    public void endWord() {
        String text = buffer().text().get();
        int caret = buffer().selected().get().start();
        if (text.substring(Lines.start(text, caret), caret).matches("\\s*(\\w+|[{}])")) {
            settle();
        }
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
        byLanguage(Indentation::reindent, ImperativeLayout::reindent);
    }

    public void toggleComment() {
        byLanguage(Comments::toggle, ImperativeLayout::toggleComment);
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

    private void settle() {
        byLanguage(
                (text, from, to) -> Indentation.settle(text, from),
                (source, from, to) -> ImperativeLayout.settle(source, from));
    }

    private void byLanguage(OnSelection sisal, OnSource imperative) {
        if (buffer().isSisal()) {
            apply(sisal);
        } else if (buffer().language().isImperative()) {
            apply((text, from, to) -> imperative.edits(buffer().source(), from, to));
        }
    }

    private void apply(OnSelection command) {
        Buffer.Range range = buffer().selected().get();
        buffer().edit(command.edits(buffer().text().get(), range.start(), range.end()));
    }

    private Buffer buffer() {
        return tabs.active().get();
    }
}
