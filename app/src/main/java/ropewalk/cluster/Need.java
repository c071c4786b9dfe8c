package ropewalk.cluster;

import ropewalk.export.Target;

/** Something that a host may lack, and how to get it. */
public enum Need {
    SSH("ssh", "Install OpenSSH's client (Debian: openssh-client). Only clusters need it."),
    LOGIN("a login with bash", "Check the name, the network and your key, until ssh reaches it from a terminal."),
    SCRATCH("the scratch folder", "Set scratch to a folder that you may write to, at the same path on every host."),
    HOP(
            "ssh from the first host",
            "The first host starts the others. Log in to it, and make ssh reach this host from there with no prompt:"
                    + " accept the host's key once, and use a key of yours there or a forwarded agent."),
    SHARING("the shared scratch folder", "Set scratch to a folder that all hosts share, or set shared = false."),
    SETUP("the set-up lines", "Correct the line that fails."),
    TAR("tar", "Install tar, which copies the program to hosts that share no folder."),
    SLURM("Slurm's commands", "Set login to a node that has sbatch and srun, or load Slurm's module in a set-up line."),
    JDK(
            "a JDK, 17 or later",
            "Install one (Debian: openjdk-17-jdk-headless). On a cluster, a set-up line can load its module or export"
                    + " JAVA_HOME. C runs without it."),
    MPJ(
            "MPJ Express 0.44",
            "Install Debian's libmpj-java, or unpack MPJ Express and export MPJ_HOME. Java needs it on a cluster, and for"
                    + " --engine mpj."),
    OWN_NAME("an address for the host's own name", "Add the name to /etc/hosts or to DNS. MPJ Express needs it."),
    OPENMP(
            "a C compiler with OpenMP",
            "Install gcc, and name it in CC unless it is cc. Apple's clang has no OpenMP: use Homebrew's gcc. Only"
                    + " --target openmp and tune need it."),
    FORTRAN("a Fortran compiler", "Install gfortran, or name another in FC. Only Fortran's drop-ins need it."),
    COMPILER(
            "MPI's C compiler",
            "Install Open MPI (Debian: libopenmpi-dev) or MPICH, or load its module. Only C needs it."),
    LAUNCHER("MPI's launcher", "Install Open MPI (Debian: openmpi-bin) or MPICH, or load its module. Only C needs it."),
    JAVA_RUN("a trial run in Java", "Check java-flags, and that the hosts can open TCP connections to each other."),
    C_RUN(
            "a trial run in C",
            "Check c-flags, that the launcher and the compiler belong to one MPI, and that the hosts can open TCP"
                    + " connections to each other.");

    private final String title;
    private final String remedy;

    Need(String title, String remedy) {
        this.title = title;
        this.remedy = remedy;
    }

    public String title() {
        return title;
    }

    public String remedy() {
        return remedy;
    }

    /** Whether a language cannot run without it. */
    boolean isFor(Target target) {
        return switch (this) {
            case JDK, MPJ, OWN_NAME, JAVA_RUN -> target == Target.JAVA;
            case COMPILER, LAUNCHER, C_RUN -> target == Target.C;
            default -> true;
        };
    }
}
