package ropewalk.launch;

/** What carries the messages of a Java program. */
public enum EngineKind {
    /** Ranks are threads. Nothing to install. */
    EMBEDDED,
    /** MPJ Express, on this machine. */
    MPJ;

    public boolean isInstalled() {
        return this == EMBEDDED || Mpj.find().isPresent();
    }
}
