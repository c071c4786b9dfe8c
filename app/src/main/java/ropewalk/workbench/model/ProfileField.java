package ropewalk.workbench.model;

import ropewalk.cluster.Profile;

/** The typed parts of a cluster's profile. */
public enum ProfileField {
    NAME("Name", ""),
    LOGIN("Login", "user@host"),
    HOSTS("Hosts", "alpha:8 beta:8"),
    NODES("Nodes", "Slurm's choice"),
    TASKS("Tasks per node", "Slurm's choice"),
    MEMORY("Memory per node", "such as 4G"),
    TIME("Time limit", "such as 0:30:00"),
    PARTITION("Partition", "the default"),
    ACCOUNT("Account", "the default"),
    DIRECTIVES("#SBATCH lines", "--exclusive"),
    SCRATCH("Scratch folder", Profile.USUAL_SCRATCH),
    LINK_TIMEOUT("Link timeout (s)", ""),
    COMPILER("C compiler", "mpicc"),
    LAUNCHER("Launcher", "mpirun"),
    C_FLAGS("C flags", "such as -march=native"),
    JAVA_FLAGS("Java flags", "such as -Xmx4g"),
    SETUP("Set-up lines", "module load openmpi");

    private final String title;
    private final String example;

    ProfileField(String title, String example) {
        this.title = title;
        this.example = example;
    }

    public String title() {
        return title;
    }

    public String example() {
        return example;
    }

    public boolean hasLines() {
        return this == DIRECTIVES || this == SETUP;
    }

    public boolean appliesTo(boolean slurm) {
        return switch (this) {
            case HOSTS -> !slurm;
            case NODES, TASKS, MEMORY, TIME, PARTITION, ACCOUNT, DIRECTIVES -> slurm;
            default -> true;
        };
    }
}
