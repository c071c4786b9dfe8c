package ropewalk.mapping;

import java.util.Locale;

/** How the virtual processors along one dimension are dealt to the ranks along it. */
public sealed interface Mapping {
    Mapping BLOCK = new Block(0);

    /**
     * One run of virtual processors for each rank.
     *
     * @param growth blocks hold equal work where work grows as this power of the position; when negative, it shrinks so
     */
    record Block(int growth) implements Mapping {
        @Override
        public String toString() {
            return growth == 0 ? "block" : "balanced block";
        }
    }

    /** Blocks of a fixed size, dealt round in turn. Size 1 is the cyclic mapping. */
    record BlockCyclic(int size) implements Mapping {
        @Override
        public String toString() {
            return size == 1 ? "cyclic" : "block-cyclic:" + size;
        }
    }

    static Mapping parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (name.equals("block")) {
            return BLOCK;
        } else if (name.equals("cyclic")) {
            return new BlockCyclic(1);
        } else if (name.matches("block-cyclic: ?[1-9][0-9]{0,6}")) {
            return new BlockCyclic(
                    Integer.parseInt(name.substring(name.indexOf(':') + 1).strip()));
        }
        throw new IllegalArgumentException(
                "'" + text + "' is not a mapping: use block, cyclic, or block-cyclic:B with a positive block size B");
    }
}
