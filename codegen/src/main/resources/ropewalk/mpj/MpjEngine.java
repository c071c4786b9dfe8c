package ropewalk.mpj;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.regex.Pattern;
import ropewalk.runtime.Engine;
import ropewalk.runtime.Transport;
import xdev.smpdev.SMPDevProcess;

/**
 * MPJ Express on one machine, through its device smpdev, which needs no daemon and opens no ports. MPJ keeps a rank's
 * state in static fields, so each rank loads those classes for itself.
 */
public final class MpjEngine implements Engine {
    private static final String TRANSPORT = "ropewalk.mpj.MpjTransport";
    private static final Pattern PER_RANK = Pattern.compile(Pattern.quote(TRANSPORT)
            + "|mpi\\.(?!MPIException$).*|mpjdev\\.(javampjdev\\..*|natmpjdev\\..*|MPJDev|Comm|Group|Constants)");

    private final AutoCloseable[] joined;

    public MpjEngine(int size) {
        joined = new AutoCloseable[size];
    }

    @Override
    public int size() {
        return joined.length;
    }

    @Override
    public ThreadGroup threadGroup(int rank) {
        return new SMPDevProcess("rank " + rank);
    }

    @Override
    public Transport join(int rank) {
        ClassLoader loader = new RankLoader();
        Thread.currentThread().setContextClassLoader(loader);
        Object arguments = new String[] {Integer.toString(rank), Integer.toString(size()), "smpdev"};
        try {
            Object transport = loader.loadClass(TRANSPORT).getConstructor(String[].class).newInstance(arguments);
            joined[rank] = (AutoCloseable) transport;
            return (Transport) transport;
        } catch (InvocationTargetException e) {
            throw new IllegalStateException("MPJ Express did not start: " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void leave(int rank) {
        try {
            joined[rank].close();
        } catch (Exception e) {
            throw new IllegalStateException("MPJ Express did not finish: " + e, e);
        }
    }

    private static final class RankLoader extends ClassLoader {
        RankLoader() {
            super(MpjEngine.class.getClassLoader());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!PER_RANK.matcher(name).matches()) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
