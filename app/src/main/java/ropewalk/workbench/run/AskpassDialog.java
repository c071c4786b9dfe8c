package ropewalk.workbench.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import javafx.application.Platform;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import ropewalk.launch.shell.Prompter;
import ropewalk.runtime.Kind;
import ropewalk.workbench.stages.Controls;

/** Shows ssh's questions. An answer goes to ssh and is kept nowhere. */
record AskpassDialog(Window owner) implements Prompter {
    @Override
    public Optional<String> ask(Kind kind, String prompt) throws InterruptedException {
        CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
        List<Dialog<?>> shown = new ArrayList<>();
        Platform.runLater(() -> shown.add(show(kind, prompt, answer)));
        try {
            return answer.get();
        } catch (ExecutionException e) {
            return Optional.empty();
        } finally {
            Platform.runLater(() -> shown.forEach(Dialog::close));
        }
    }

    private Dialog<?> show(Kind kind, String prompt, CompletableFuture<Optional<String>> answer) {
        PasswordField secret = new PasswordField();
        Controls.setShown(secret, kind == Kind.SECRET);
        Dialog<ButtonType> dialog =
                Dialogs.of(owner, "ssh asks", new VBox(10, Dialogs.text(prompt.strip()), secret), ButtonType.CANCEL);
        // Enter must not accept a host's key unread.
        ButtonType yes = kind == Kind.SECRET ? ButtonType.OK : new ButtonType("Yes", ButtonBar.ButtonData.OTHER);
        if (kind != Kind.NOTICE) {
            dialog.getDialogPane().getButtonTypes().add(yes);
        }
        dialog.setOnHidden(event -> {
            answer.complete(Optional.of(kind == Kind.SECRET ? secret.getText() : "yes")
                    .filter(text -> yes.equals(dialog.getResult())));
            secret.clear();
        });
        dialog.show();
        // Enter also presses the button that has the focus.
        (kind == Kind.SECRET ? secret : dialog.getDialogPane().lookupButton(ButtonType.CANCEL)).requestFocus();
        return dialog;
    }
}
