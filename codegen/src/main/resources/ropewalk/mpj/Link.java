package ropewalk.mpj;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import jdk.net.ExtendedSocketOptions;

/**
 * The connection between a {@link Member} and its {@link Conductor}, which lasts as long as the run. The kernel probes
 * it, so a read fails if the other end dies or cannot be reached, however busy either JVM is.
 */
record Link(Socket socket, DataInputStream in, DataOutputStream out) {
    private static final int PROBES = 3;

    static Link over(Socket socket) throws IOException {
        int seconds = Integer.getInteger("ropewalk.linkTimeout", 60);
        socket.setKeepAlive(true);
        if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
            socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, Math.max(1, seconds / (PROBES + 1)));
            socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, Math.max(1, seconds / (PROBES + 1)));
            socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
        }
        return new Link(socket, new DataInputStream(socket.getInputStream()), new DataOutputStream(socket.getOutputStream()));
    }

    static void inBackground(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }
}
