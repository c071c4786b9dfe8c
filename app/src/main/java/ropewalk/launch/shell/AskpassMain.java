package ropewalk.launch.shell;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Objects;

/** What ssh runs to ask a question. It passes the question to an {@link Askpass}, and prints the answer. */
public final class AskpassMain {
    private AskpassMain() {}

    /** Takes the socket and the prompt. */
    public static void main(String[] arguments) throws IOException {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(arguments[0]))) {
            DataOutputStream question = new DataOutputStream(Channels.newOutputStream(channel));
            question.writeUTF(Objects.requireNonNullElse(System.getenv("SSH_ASKPASS_PROMPT"), ""));
            question.writeUTF(String.join(" ", List.of(arguments).subList(1, arguments.length)));
            long length = Channels.newInputStream(channel).transferTo(System.out);
            System.out.flush();
            System.exit(length > 0 ? 0 : 1);
        }
    }
}
