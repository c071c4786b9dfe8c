package ropewalk.mpj;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Starts a run's {@link Member}s, tells each where the others listen, and stops them all when one fails. */
public final class Conductor {
    static final int FINISHED = 1;

    private static final int SECONDS_TO_JOIN = 180;
    private static final int SECONDS_TO_END = 10;

    private record Seat(Link link, String host, int writePort, int readPort) {}

    private final String run = UUID.randomUUID().toString();
    private final Seat[] seats;
    private final List<Link> links = new ArrayList<>();
    /** What went wrong first, or the empty string once every rank has finished. */
    private final CompletableFuture<String> verdict = new CompletableFuture<>();

    private int finished;

    private Conductor(int size) {
        seats = new Seat[size];
    }

    /** Takes the number of ranks, then the command that starts them, which finds the port and the run in its environment. */
    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        String failure = new Conductor(Integer.parseInt(arguments[0])).conduct(List.of(arguments).subList(1, arguments.length));
        if (!failure.isEmpty()) {
            System.err.println("error: " + failure);
        }
        System.exit(failure.isEmpty() ? 0 : 1);
    }

    private String conduct(List<String> command) throws IOException, InterruptedException, ExecutionException {
        ServerSocket door = new ServerSocket(0, seats.length);
        Link.inBackground(() -> admit(door));
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        builder.environment().put("ROPEWALK_PORT", Integer.toString(door.getLocalPort()));
        builder.environment().put("ROPEWALK_RUN", run);
        Process starter = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> starter.descendants().forEach(ProcessHandle::destroy)));
        starter.onExit().thenRun(() -> checkJoined("did not start"));
        CompletableFuture.delayedExecutor(SECONDS_TO_JOIN, TimeUnit.SECONDS)
                .execute(() -> checkJoined("did not join within " + SECONDS_TO_JOIN + " seconds"));
        String failure = verdict.get();
        door.close();
        if (!failure.isEmpty()) {
            hangUp();
        }
        // What the ranks printed last may still be on its way.
        starter.waitFor(SECONDS_TO_END, TimeUnit.SECONDS);
        return failure;
    }

    private void admit(ServerSocket door) {
        try {
            while (true) {
                Socket socket = door.accept();
                Link.inBackground(() -> attend(socket));
            }
        } catch (IOException e) {
            verdict.complete("cannot accept a rank's connection: " + e.getMessage());
        }
    }

    private void attend(Socket socket) {
        String who = "";
        try (socket) {
            Link link = Link.over(socket);
            if (!link.in().readUTF().equals(run) || !enrol(link)) {
                return;
            }
            int rank = link.in().readInt();
            who = "rank " + rank;
            String host = link.in().readUTF();
            who += " on " + host;
            seat(rank, new Seat(link, host, link.in().readInt(), link.in().readInt()));
            if (link.in().read() == FINISHED) {
                finish();
                // A rank takes the end of its link for a failure.
                link.in().read();
            } else {
                verdict.complete(who + " failed or was killed, so the run was stopped");
            }
        } catch (IOException e) {
            if (!who.isEmpty()) {
                verdict.complete("the link to " + who + " was lost, so the run was stopped");
            }
        }
    }

    private synchronized boolean enrol(Link link) {
        links.add(link);
        return !verdict.isDone();
    }

    private synchronized void seat(int rank, Seat seat) throws IOException {
        if (rank < 0 || rank >= seats.length || seats[rank] != null) {
            verdict.complete("the ranks did not form one world of " + seats.length + ": a process on " + seat.host()
                    + " joined as rank " + rank + ", which is taken or out of range");
            return;
        }
        seats[rank] = seat;
        if (absent().isEmpty()) {
            for (Seat each : seats) {
                each.link().out().writeUTF(peersOf(each));
            }
        }
    }

    private String peersOf(Seat reader) {
        StringBuilder peers = new StringBuilder("#Peer Information");
        for (int rank = 0; rank < seats.length; rank++) {
            Seat peer = seats[rank];
            InetAddress address = peer.link().socket().getInetAddress();
            if (address.isLoopbackAddress()) {
                // That rank is on this host, so it is where the reader found this host.
                address = reader.link().socket().getLocalAddress();
            }
            peers.append(";" + address.getHostAddress() + "@" + peer.readPort() + "@" + peer.writePort() + "@" + rank + "@0");
        }
        return peers.toString();
    }

    private synchronized void finish() {
        if (++finished == seats.length) {
            verdict.complete("");
        }
    }

    private synchronized void checkJoined(String complaint) {
        if (!absent().isEmpty()) {
            verdict.complete("the ranks did not form one world of " + seats.length + ": ranks " + absent() + " " + complaint);
        }
    }

    private List<Integer> absent() {
        return IntStream.range(0, seats.length).filter(rank -> seats[rank] == null).boxed().toList();
    }

    private synchronized void hangUp() throws IOException {
        for (Link link : links) {
            link.socket().close();
        }
    }
}
