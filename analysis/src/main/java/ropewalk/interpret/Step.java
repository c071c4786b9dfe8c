package ropewalk.interpret;

import java.util.List;
import java.util.function.Consumer;

/** A node ready to run on a frame, and where it leaves its results. */
record Step(Consumer<Value[]> action, List<? extends Input> results) {}
