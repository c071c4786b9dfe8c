package ropewalk.export;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The machines that ranks run on. A constructor throws {@link IllegalArgumentException}, with a message for the user. */
public sealed interface Nodes {
    /** Wherever run.sh is started. */
    Hosts HERE = new Hosts(List.of(), true);

    /** How many ranks there is room for, if that is stated. */
    OptionalInt capacity();

    /**
     * Hosts that the first one reaches with ssh.
     *
     * @param entries each is NAME or NAME:SLOTS; ranks are dealt in proportion to slots
     * @param shared whether all see the same scratch folder
     */
    record Hosts(List<String> entries, boolean shared) implements Nodes {
        public Hosts {
            entries = List.copyOf(entries);
            for (String entry : entries) {
                check(
                        entry,
                        "\\w[\\w.-]*(:[1-9][0-9]{0,3})?",
                        "a host is NAME or NAME:SLOTS; a user name goes in login");
            }
            if (entries.stream().map(Hosts::nameOf).distinct().count() < entries.size()) {
                throw new IllegalArgumentException("a host is listed twice; write NAME:SLOTS to give it more ranks");
            }
        }

        public List<String> names() {
            return entries.stream().map(Hosts::nameOf).toList();
        }

        @Override
        public OptionalInt capacity() {
            return entries.isEmpty() || entries.stream().anyMatch(entry -> !entry.contains(":"))
                    ? OptionalInt.empty()
                    : OptionalInt.of(entries.stream()
                            .mapToInt(entry -> Integer.parseInt(entry.substring(entry.indexOf(':') + 1)))
                            .sum());
        }

        private static String nameOf(String entry) {
            return entry.replaceFirst(":.*", "");
        }
    }

    /**
     * What a job asks of Slurm. Zero or an empty text leaves the choice to Slurm.
     *
     * @param nodes the most nodes to take
     * @param memory for each node
     * @param directives further options, one for each {@code #SBATCH} line
     */
    record Slurm(
            int nodes,
            int tasksPerNode,
            String memory,
            String partition,
            String account,
            String time,
            List<String> directives)
            implements Nodes {
        private static final int MOST = 10_000;

        public Slurm {
            if (nodes < 0 || nodes > MOST || tasksPerNode < 0 || tasksPerNode > MOST) {
                throw new IllegalArgumentException("nodes and tasks-per-node are from 1 to " + MOST);
            }
            check(memory, "|[0-9]+([KMGTkmgt][Bb]?)?", "memory is a size such as 4G");
            check(partition, "[\\w.,+@:-]*", "partition is a name, or names with commas between");
            check(account, "[\\w.,+@:-]*", "account is a name");
            check(time, "|([0-9]+-)?[0-9]+(:[0-9]+){0,2}", "time is MINUTES, HOURS:MINUTES:SECONDS or DAYS-HOURS");
            directives = directives.stream()
                    .map(line -> line.strip().replaceFirst("^#SBATCH\\s+", ""))
                    .filter(line -> !line.isEmpty())
                    .toList();
            directives.forEach(
                    line -> check(line, "-.+", "an #SBATCH line is one line of options, such as --exclusive"));
        }

        @Override
        public OptionalInt capacity() {
            return nodes * tasksPerNode > 0 ? OptionalInt.of(nodes * tasksPerNode) : OptionalInt.empty();
        }

        /** The {@code #SBATCH} lines for a number of ranks. */
        String header(int ranks) {
            if (ranks > capacity().orElse(ranks)) {
                throw new UnfitExport("the cluster's nodes (" + nodes + ") and tasks per node (" + tasksPerNode
                        + ") make room for " + nodes * tasksPerNode + " ranks, not " + ranks);
            }
            int perNode = Math.min(ranks, tasksPerNode);
            int needed = Math.min(nodes, perNode == 0 ? ranks : (ranks + perNode - 1) / perNode);
            Stream<String> fields = Stream.of(
                    option("job-name", "ropewalk"),
                    option("ntasks", Integer.toString(ranks)),
                    option("nodes", needed == 0 ? "" : Integer.toString(needed)),
                    option("ntasks-per-node", perNode == 0 ? "" : Integer.toString(perNode)),
                    option("mem", memory),
                    option("partition", partition),
                    option("account", account),
                    option("time", time));
            return Stream.concat(fields, directives.stream())
                    .filter(line -> !line.isEmpty())
                    .map(line -> "#SBATCH " + line)
                    .collect(Collectors.joining("\n"));
        }

        private static String option(String name, String value) {
            return value.isEmpty() ? "" : "--" + name + "=" + Words.quote(value);
        }
    }

    private static void check(String value, String pattern, String rule) {
        if (!value.matches(pattern)) {
            throw new IllegalArgumentException("'" + value + "' will not do: " + rule);
        }
    }
}
