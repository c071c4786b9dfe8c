package ropewalk.runtime;

/**
 * A sum, product, least or greatest of one kind of scalar. Values pass as doubles, which hold those of every kind
 * exactly; false is 0 and true is 1.
 */
record Reduction(String name, Kind kind) {
    double identity() {
        return switch (name) {
            case "sum" -> 0;
            case "product" -> 1;
            case "least" -> kind == Kind.INTEGER ? Integer.MAX_VALUE : Double.POSITIVE_INFINITY;
            default -> kind == Kind.INTEGER ? Integer.MIN_VALUE : Double.NEGATIVE_INFINITY;
        };
    }

    double apply(double a, double b) {
        boolean sum = name.equals("sum");
        if (kind == Kind.BOOLEAN || !(sum || name.equals("product"))) {
            return sum || name.equals("greatest") ? Math.max(a, b) : Math.min(a, b);
        }
        return switch (kind) {
            case INTEGER -> sum ? ((int) a) + ((int) b) : ((int) a) * ((int) b);
            case REAL -> sum ? ((float) a) + ((float) b) : ((float) a) * ((float) b);
            default -> sum ? a + b : a * b;
        };
    }

    double get(Object buffer, int slot) {
        return switch (kind) {
            case BOOLEAN -> ((boolean[]) buffer)[slot] ? 1 : 0;
            case INTEGER -> ((int[]) buffer)[slot];
            case REAL -> ((float[]) buffer)[slot];
            default -> ((double[]) buffer)[slot];
        };
    }

    void set(Object buffer, int slot, double value) {
        switch (kind) {
            case BOOLEAN -> ((boolean[]) buffer)[slot] = value != 0;
            case INTEGER -> ((int[]) buffer)[slot] = (int) value;
            case REAL -> ((float[]) buffer)[slot] = (float) value;
            default -> ((double[]) buffer)[slot] = value;
        }
    }
}
