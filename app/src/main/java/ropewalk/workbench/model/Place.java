package ropewalk.workbench.model;

import ropewalk.cluster.Profile;
import ropewalk.launch.EngineKind;

/** Where a program runs. */
public sealed interface Place {
    Place HERE = new Local(EngineKind.EMBEDDED);

    String title();

    /** This computer. The engine is for Java; C runs under mpirun. */
    record Local(EngineKind engine) implements Place {
        @Override
        public String title() {
            return engine == EngineKind.EMBEDDED
                    ? "This computer"
                    : engine.isInstalled() ? "MPJ Express" : "MPJ Express (not installed)";
        }
    }

    record Cluster(Profile profile) implements Place {
        @Override
        public String title() {
            return profile.name();
        }
    }
}
