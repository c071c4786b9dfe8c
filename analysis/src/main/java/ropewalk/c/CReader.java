package ropewalk.c;

import ropewalk.c.preprocess.Expander;
import ropewalk.c.preprocess.Preprocessed;
import ropewalk.c.syntax.Parsing;
import ropewalk.c.translate.Translator;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;

/** Reads C. Its methods throw {@link ropewalk.source.CompileError} if the file is not valid. */
public final class CReader {
    private CReader() {}

    public static Unit read(Source source, Preprocessing preprocessing) {
        Preprocessed text = Expander.expand(source, preprocessing.includes(), preprocessing.defines());
        return Translator.translate(source, text, Parsing.parse(text.words())).unit();
    }
}
