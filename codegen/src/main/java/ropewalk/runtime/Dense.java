package ropewalk.runtime;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import ropewalk.runtime.FibreType.Form;

/** A type that a .npy file can hold: arrays, nested so deep, of a scalar. */
record Dense(int depth, FibreType element) {
    static Optional<Dense> of(FibreType type) {
        Set<FibreType> arrays = new HashSet<>();
        FibreType element = type;
        while (element.form() == Form.ARRAY && arrays.add(element)) {
            element = element.element();
        }
        return arrays.isEmpty() || !element.isScalar() || element.form() == Form.NULL
                ? Optional.empty()
                : Optional.of(new Dense(arrays.size(), element));
    }
}
