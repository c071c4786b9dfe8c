package ropewalk.c;

import ropewalk.procedure.Unit;
import ropewalk.source.Source;

/** Reads C. Its methods throw {@link ropewalk.source.CompileError} if the file is not valid. */
public final class CReader {
    private CReader() {}

    public static Unit read(Source source, Preprocessing preprocessing) {
        return text(source, preprocessing).unit();
    }

    public static CText text(Source source, Preprocessing preprocessing) {
        return new CText(source, preprocessing);
    }
}
