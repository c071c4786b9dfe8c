package ropewalk.workbench;

import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import ropewalk.workbench.assist.Assistant;
import ropewalk.workbench.assist.TextCommands;
import ropewalk.workbench.editor.pane.SourceEditor;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Preferences;
import ropewalk.workbench.model.Tabs;
import ropewalk.workbench.stages.Controls;

/** The menu items, and so the shortcuts, of tabs, searching and the commands on code. */
final class EditorMenus {
    private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

    private EditorMenus() {}

    static Menu recent(Preferences preferences, FileCommands files) {
        Menu menu = new Menu("Open recent");
        preferences.watchPaths(FileCommands.RECENT).subscribe(paths -> {
            menu.setDisable(paths.isEmpty());
            menu.getItems()
                    .setAll(paths.stream()
                            .map(file -> Controls.item(
                                    file.getFileName() + "  –  " + file.getParent(), () -> files.open(file)))
                            .toList());
        });
        return menu;
    }

    static Menu code(SourceEditor editor) {
        TextCommands commands = editor.commands();
        return new Menu(
                "_Code",
                null,
                Menus.item("Find…", "Shortcut+F", () -> editor.find(false)),
                Menus.item("Replace…", MAC ? "Shortcut+Alt+F" : "Shortcut+H", () -> editor.find(true)),
                Menus.item("Find next", "F3", editor.search()::next),
                Menus.item("Find previous", "Shift+F3", editor.search()::previous),
                new SeparatorMenuItem(),
                Menus.item("Complete", "Ctrl+Space", editor::complete),
                Menus.item("Show the type or problem", "Shortcut+I", editor::explainCaret),
                Menus.item("Rename…", "F2", editor::rename),
                new SeparatorMenuItem(),
                Menus.item("Comment or uncomment", "Shortcut+Slash", commands::toggleComment),
                Menus.item("Indent afresh", "Shortcut+Shift+I", commands::reindent),
                new SeparatorMenuItem(),
                Controls.item("Headers and macros for C (-I, -D)…", editor::editFlags));
    }

    static Menu go(SourceEditor editor, Tabs tabs, WindowCommands window) {
        Assistant assistant = editor.assistant();
        return new Menu(
                "_Go",
                null,
                inText("Definition", "F12", editor, assistant::goToDefinition),
                inText("Matching bracket or end", "Shortcut+Shift+M", editor, assistant::goToPartner),
                inText("Back", "Shift+F12", editor, assistant::goBack),
                inText("Next problem", "F8", editor, () -> {
                    assistant.goToNextProblem();
                    editor.explainCaret();
                }),
                Menus.item("Line…", "Shortcut+L", editor::goToLine),
                new SeparatorMenuItem(),
                inText("Next tab", "Ctrl+Tab", editor, () -> tabs.step(1)),
                inText("Previous tab", "Ctrl+Shift+Tab", editor, () -> tabs.step(-1)),
                new SeparatorMenuItem(),
                Menus.item("The editor", "Shortcut+E", editor::requestFocus),
                Menus.item("Next part of the window", "F6", () -> window.moveFocus(1)),
                Menus.item("Previous part of the window", "Shift+F6", () -> window.moveFocus(-1)),
                Menus.item("Any command…", "Shortcut+Shift+P", window::findCommand));
    }

    private static MenuItem inText(String text, String keys, SourceEditor editor, Runnable action) {
        return Menus.item(text, keys, () -> {
            editor.requestFocus();
            action.run();
        });
    }
}
