package ropewalk.codegen.spread;

import java.util.Set;
import ropewalk.procedure.Storage;

/**
 * What a region's code is part of.
 *
 * @param isDropIn whether that is the user's own C file, which can time each region, and not a whole generated program,
 *     which widens narrow elements and keeps statistics
 * @param numerals the macros that the code may use as numbers
 */
record Flavour(boolean isDropIn, Set<String> numerals) {
    static final Flavour PROGRAM = new Flavour(false, Set.of());

    int bytesOf(Storage storage) {
        return (isDropIn ? storage : Storage.of(storage.type())).bytes();
    }
}
