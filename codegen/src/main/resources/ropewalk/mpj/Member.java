package ropewalk.mpj;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs one rank of an MPJ application on the device niodev, in place of MPJ's daemon. The JVM halts as soon as the link
 * to the {@link Conductor} ends.
 */
public final class Member {
    private static final int CONNECT_MILLIS = 30_000;

    private Member() {}

    /** Takes the conductor's host, port and run, this rank, the number of ranks, the main class and its arguments. */
    public static void main(String[] arguments) {
        String rank = arguments[3];
        try (Socket socket = new Socket();
                ServerSocket starter = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            socket.connect(new InetSocketAddress(arguments[0], Integer.parseInt(arguments[1])), CONNECT_MILLIS);
            Link link = Link.over(socket);
            link.out().writeUTF(arguments[2]);
            link.out().writeInt(Integer.parseInt(rank));
            link.out().writeUTF(InetAddress.getLocalHost().getHostName());
            Link.inBackground(() -> relay(starter, link));

            String configuration = "#Number of Processes;" + arguments[4] + ";#Protocol Switch Limit;131072;#Server Name;"
                    + starter.getInetAddress().getHostAddress() + ";#Server Port;" + starter.getLocalPort();
            List<String> all = new ArrayList<>(List.of(rank, configuration, "niodev"));
            all.addAll(List.of(arguments).subList(6, arguments.length));
            Class.forName(arguments[5]).getMethod("main", String[].class).invoke(null, (Object) all.toArray(String[]::new));
            link.out().write(Conductor.FINISHED);
            Runtime.getRuntime().halt(0);
        } catch (IOException e) {
            System.err.println("error: rank " + rank + " cannot join the run at " + arguments[0] + ", port " + arguments[1]
                    + ": " + e.getMessage());
        } catch (InvocationTargetException e) {
            System.err.println("error: rank " + rank + " failed: " + e.getCause());
        } catch (ReflectiveOperationException | LinkageError e) {
            System.err.println("error: rank " + rank + " cannot start: " + e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Passes niodev's ports to the conductor, and everybody's back. Then waits for the link to end. */
    private static void relay(ServerSocket starter, Link link) {
        try (Socket device = starter.accept()) {
            DataInputStream fromDevice = new DataInputStream(device.getInputStream());
            fromDevice.readUTF();
            link.out().writeInt(fromDevice.readInt());
            link.out().writeInt(fromDevice.readInt());
            fromDevice.readInt();
            new DataOutputStream(device.getOutputStream()).writeUTF(link.in().readUTF());
            link.in().read();
        } catch (IOException e) {
            // The conductor reports it, if it is alive.
        }
        Runtime.getRuntime().halt(1);
    }
}
