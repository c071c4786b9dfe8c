package ropewalk.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a script that makes bash or zsh complete commands and options.",
        footer = {"  ropewalk completion > ~/.ropewalk-completion", "  echo '. ~/.ropewalk-completion' >> ~/.bashrc"})
final class CompletionCommand implements Runnable {
    private final Terminal terminal;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    CompletionCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        terminal.result(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
    }
}
