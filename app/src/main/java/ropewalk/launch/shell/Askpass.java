package ropewalk.launch.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import ropewalk.export.Words;
import ropewalk.verify.Javac;

/** Brings the questions of one ssh to a {@link Prompter}, over a socket in a private folder. No answer touches a disk. */
final class Askpass implements AutoCloseable {
    private final Prompter prompter;
    private final Path folder = Files.createTempDirectory("ropewalk");
    private final Path socket = folder.resolve("socket");
    private final boolean windows = File.separatorChar == '\\';
    private final Path script = folder.resolve(windows ? "askpass.cmd" : "askpass");
    private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final List<Thread> askers = new CopyOnWriteArrayList<>();

    Askpass(Prompter prompter) throws IOException {
        this.prompter = prompter;
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xlog:disable",
                "-cp",
                Javac.locationOf(AskpassMain.class).toString(),
                AskpassMain.class.getName(),
                socket.toString());
        Files.writeString(
                script,
                windows
                        ? "@\"" + String.join("\" \"", command) + "\" %1\r\n"
                        : "#!/bin/sh\nexec " + Words.join(command) + " \"$@\"\n");
        script.toFile().setExecutable(true);
        server.bind(UnixDomainSocketAddress.of(socket));
        Shell.unattended(this::serve);
    }

    void offerTo(Map<String, String> environment) {
        environment.put("SSH_ASKPASS", script.toString());
        environment.put("SSH_ASKPASS_REQUIRE", "force");
    }

    /** Ends by an exception, when the socket is closed. */
    private boolean serve() throws IOException {
        while (true) {
            SocketChannel channel = server.accept();
            Shell.unattended(() -> answer(channel));
        }
    }

    private boolean answer(SocketChannel channel) throws IOException, InterruptedException {
        askers.add(Thread.currentThread());
        try (channel) {
            DataInputStream question = new DataInputStream(Channels.newInputStream(channel));
            String hint = question.readUTF();
            String prompt = question.readUTF();
            Optional<String> answer = prompter.ask(kindOf(hint, prompt), prompt);
            if (answer.isPresent()) {
                Channels.newOutputStream(channel).write((answer.get() + "\n").getBytes(UTF_8));
            }
            return answer.isPresent();
        }
    }

    /** The question about a new host key comes with no hint. */
    private static Prompter.Kind kindOf(String hint, String prompt) {
        if (hint.equals("none")) {
            return Prompter.Kind.NOTICE;
        }
        return hint.equals("confirm") || prompt.contains("(yes/no") || prompt.contains("'yes'")
                ? Prompter.Kind.CONFIRMATION
                : Prompter.Kind.SECRET;
    }

    @Override
    public void close() throws IOException {
        server.close();
        askers.forEach(Thread::interrupt);
        for (Path made : List.of(socket, script, folder)) {
            Files.deleteIfExists(made);
        }
    }
}
