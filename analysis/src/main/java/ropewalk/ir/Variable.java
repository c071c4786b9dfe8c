package ropewalk.ir;

import ropewalk.types.Type;

/** A variable, equal only to itself. Its name is the user's where there is one; printers make names unique. */
public final class Variable implements Expr {
    private final String name;
    private final Type type;

    public Variable(String name, Type type) {
        this.name = name;
        this.type = type;
    }

    public String name() {
        return name;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public String toString() {
        return name;
    }
}
