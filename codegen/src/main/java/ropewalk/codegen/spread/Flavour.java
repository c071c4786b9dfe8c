package ropewalk.codegen.spread;

import ropewalk.procedure.Storage;

/** What a region's code is part of. */
enum Flavour {
    /** A whole generated program, which widens narrow elements and keeps statistics. */
    PROGRAM,
    /** The user's own C file, which can time each region. */
    DROP_IN;

    int bytesOf(Storage storage) {
        return (this == DROP_IN ? storage : Storage.of(storage.type())).bytes();
    }
}
