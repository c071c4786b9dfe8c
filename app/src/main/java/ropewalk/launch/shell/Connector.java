package ropewalk.launch.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Opens shells. The system's ssh is given no option about keys, authentication or known hosts, so the user's own
 * configuration decides those.
 *
 * @param prefix a command that runs ssh or bash somewhere else, such as in a container; usually empty
 * @param prompter null to let ssh ask on the terminal
 */
public record Connector(List<String> prefix, @Nullable Prompter prompter) {
    public static final Connector TERMINAL = new Connector(List.of(), null);

    private static final List<String> BASH = List.of("bash", "--noprofile", "--norc");

    public static Connector asking(Prompter prompter) {
        return new Connector(List.of(), prompter);
    }

    /**
     * Waits until the shell answers, or for an interrupt.
     *
     * @param login ssh's destination, or empty for this computer
     * @param linkTimeout the seconds of silence after which both ends give up
     */
    public Shell open(String login, int linkTimeout) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        if (login.isEmpty()) {
            command.addAll(BASH);
            // A pipe is never lost, and a laptop may sleep.
            return Shell.open(new ProcessBuilder(command), "this computer", (int) TimeUnit.DAYS.toSeconds(365));
        }
        command.addAll(List.of("ssh", "-T", "-x", "-oRemoteCommand=none", "-oConnectTimeout=" + linkTimeout));
        command.addAll(
                List.of("-oServerAliveInterval=" + (linkTimeout / 4 + 1), "-oServerAliveCountMax=3", "--", login));
        command.addAll(BASH);
        ProcessBuilder builder = new ProcessBuilder(command);
        try (Askpass askpass = prompter == null ? null : new Askpass(prompter)) {
            if (askpass != null) {
                askpass.offerTo(builder.environment());
            }
            return Shell.open(builder, login, linkTimeout);
        }
    }
}
