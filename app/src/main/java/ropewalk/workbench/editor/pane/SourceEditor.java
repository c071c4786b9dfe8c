package ropewalk.workbench.editor.pane;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.event.MouseOverTextEvent;
import ropewalk.workbench.assist.Assistant;
import ropewalk.workbench.assist.Completer;
import ropewalk.workbench.assist.Search;
import ropewalk.workbench.assist.TextCommands;
import ropewalk.workbench.editor.Gutter;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.PreprocessorFlags;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;

/** The tabs and the text of the active one, with the bars and overlays that help to edit it. */
public final class SourceEditor extends BorderPane {
    private final Tabs tabs;
    private final PreprocessorFlags flags;
    private final Assistant assistant;
    private final Completer completer;
    private final Search search;
    private final TextCommands commands;
    private final Gutter gutter;
    private final Map<Buffer, Sheet> sheets = new HashMap<>();
    private final BorderPane page = new BorderPane();
    private final Overlay overlay;
    private final Decorator decorator;
    private final FindBar findBar;
    private final QuestionBar questionBar = new QuestionBar(this::requestFocus);

    public SourceEditor(Session session, FileCommands files) {
        tabs = session.tabs();
        flags = session.program().flags();
        assistant = new Assistant(session);
        completer = new Completer(session);
        search = new Search(session);
        commands = new TextCommands(tabs);
        gutter = new Gutter(session.selection());
        overlay = new Overlay(completer, this::area);
        findBar = new FindBar(search, this::requestFocus);
        decorator = new Decorator(session, assistant, search, gutter, this::area);
        TabStrip strip = new TabStrip(session, files);
        strip.setOnMouseClicked(event -> requestFocus());
        setTop(new VBox(strip, new NoticeBar(tabs, files), findBar, questionBar));
        setCenter(new StackPane(page, overlay));
        setMinSize(0, 0);

        tabs.active().subscribe(buffer -> show());
        tabs.all().subscribe(() -> sheets.keySet().retainAll(tabs.all()));

        page.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        page.addEventFilter(KeyEvent.KEY_TYPED, this::keyTyped);
        page.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> dismiss());
        page.addEventFilter(ScrollEvent.SCROLL, event -> dismiss());

        page.addEventFilter(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.getButton() == MouseButton.PRIMARY && area().isHover()) {
                session.selectAt(area().getCaretPosition());
                if (event.isShortcutDown()) {
                    assistant.goToDefinition();
                }
            }
        });
        page.addEventFilter(MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN, event -> explain(event.getCharacterIndex()));
        page.addEventFilter(MouseOverTextEvent.MOUSE_OVER_TEXT_END, event -> overlay.hideCard());
    }

    /** The text control of the active tab. */
    public CodeArea area() {
        return sheet().getContent();
    }

    public Assistant assistant() {
        return assistant;
    }

    public TextCommands commands() {
        return commands;
    }

    public Search search() {
        return search;
    }

    @Override
    public void requestFocus() {
        area().requestFocus();
    }

    public void find(boolean toReplace) {
        findBar.begin(toReplace);
    }

    public void complete() {
        requestFocus();
        completer.request();
    }

    public void explainCaret() {
        requestFocus();
        explain(tabs.active().get().caret());
    }

    public void rename() {
        String word = assistant.wordAtCaret();
        Buffer.Range place = tabs.active().get().selected().get();
        questionBar.ask("Rename " + word + " to", word, (name, then) -> {
            if (tabs.active().get().selected().get().equals(place)) {
                assistant.rename(name, then);
            } else {
                rename();
            }
        });
    }

    public void editFlags() {
        questionBar.ask("-I and -D options", flags.text().get(), (typed, then) -> then.accept(flags.set(typed)));
    }

    public void goToLine() {
        questionBar.ask("Go to line", "", (number, then) -> then.accept(commands.goToLine(number)));
    }

    private Sheet sheet() {
        return sheets.computeIfAbsent(tabs.active().get(), buffer -> {
            Sheet sheet = new Sheet(buffer, gutter);
            sheet.getContent().focusedProperty().addListener((property, before, now) -> dismiss());
            sheet.estimatedScrollYProperty().addListener((property, before, now) -> decorator.decorateSoon());
            return sheet;
        });
    }

    private void show() {
        boolean hadFocus = questionBar.isVisible()
                || (page.getCenter() instanceof Sheet old && old.getContent().isFocused());
        questionBar.setVisible(false);
        overlay.hideCard();
        gutter.mark(List.of(), List.of());
        page.setCenter(sheet());
        if (hadFocus) {
            requestFocus();
        }
    }

    private void explain(int offset) {
        if (completer.shown().get().isEmpty()) {
            assistant.explain(offset).ifPresent(explanation -> overlay.explain(offset, explanation));
        }
    }

    private void dismiss() {
        overlay.hideCard();
        completer.close();
    }

    private void keyPressed(KeyEvent event) {
        overlay.hideCard();
        boolean plain = !event.isControlDown() && !event.isAltDown() && !event.isMetaDown();
        if (plain && (steersCompletion(event) || edits(event))) {
            event.consume();
        }
    }

    private boolean steersCompletion(KeyEvent event) {
        if (completer.shown().get().isEmpty() || event.isShiftDown()) {
            return false;
        }
        switch (event.getCode()) {
            case UP -> completer.step(-1);
            case DOWN -> completer.step(1);
            case ESCAPE -> completer.close();
            case ENTER, TAB -> {
                return completer.accept();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean edits(KeyEvent event) {
        if (event.getCode() == KeyCode.ENTER) {
            commands.newLine();
        } else if (event.getCode() == KeyCode.TAB && event.isShiftDown()) {
            commands.outdent();
        } else if (event.getCode() == KeyCode.TAB) {
            commands.indent();
        } else if (event.getCode() == KeyCode.ESCAPE && search.open().get()) {
            search.open().set(false);
        } else {
            return false;
        }
        return true;
    }

    private void keyTyped(KeyEvent event) {
        if (event.isShortcutDown() && !event.isAltDown()) {
            return;
        }
        if (event.getCharacter().equals(" ")) {
            commands.endWord();
        } else if (event.getCharacter().matches("[{}]")) {
            Platform.runLater(commands::endWord);
        } else if (event.getCharacter().matches("[\\w.]")) {
            // The text control has yet to insert the character.
            Platform.runLater(completer::typed);
        }
    }
}
