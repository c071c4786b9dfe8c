package ropewalk.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value. {@link Recursive} appears only where a type refers back to one that encloses it, and the
 * accessors of arrays, streams and fields look through it, so a type that a value has is never itself {@code Recursive}.
 */
public sealed interface Type {
    enum Scalar implements Type {
        BOOLEAN,
        /** One byte, 0 to 255. */
        CHARACTER,
        /** 32 bits, wrapping. */
        INTEGER,
        /** 64 bits. SISAL has none; generated index arithmetic does. */
        LONG,
        REAL,
        DOUBLE,
        NULL
    }

    record ArrayOf(Type declaredElement) implements Type {
        public Type element() {
            return declaredElement.resolved();
        }
    }

    record StreamOf(Type declaredElement) implements Type {
        public Type element() {
            return declaredElement.resolved();
        }
    }

    record RecordOf(List<Field> fields) implements Type {}

    record UnionOf(List<Field> tags) implements Type {}

    /** IF1 only: the values that one name takes over all iterations of a loop. */
    record Multiple(Type element) implements Type {}

    /** IF1 only: the type of a function, and of the literal that names it. */
    record Signature(List<Type> parameters, List<Type> results) implements Type {}

    /** Loop IR only: an object of the support library, named by its class. */
    record Handle(String className) implements Type {}

    /** Loop IR only: the bare storage of an array's scalars, indexed from 0. */
    record Buffer(Scalar element) implements Type {}

    /** An array of C, Fortran or the loop language: rectangular, and changed in place. Its declaration has its bounds. */
    record Dense(Scalar element, int rank) implements Type {}

    /** A back reference, tied once to its target. Equal only to itself, so that hashing a type ends. */
    final class Recursive implements Type {
        private final String name;
        private @Nullable Type target;

        public Recursive(String name) {
            this.name = name;
        }

        public void tie(Type enclosing) {
            target = enclosing;
        }

        @Override
        public Type resolved() {
            if (target == null) {
                throw new IllegalStateException("the type " + name + " is not tied yet");
            }
            return target.resolved();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A field of a record or a tag of a union. */
    record Field(String name, Type declaredType) {
        public Type type() {
            return declaredType.resolved();
        }
    }

    default Type resolved() {
        return this;
    }
}
