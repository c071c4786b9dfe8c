package ropewalk.sisal.syntax;

import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import ropewalk.sisal.syntax.SisalParser.UnitContext;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/**
 * A file without syntax errors.
 *
 * @param comments their texts, in order, each with its percent sign
 */
public record ParsedFile(Source source, UnitContext unit, List<String> comments) {
    /** Parses a file, or throws a {@link CompileError} with its syntax errors. */
    public static ParsedFile of(Source source) {
        CommonTokenStream tokens = new CommonTokenStream(Lexing.lexer(source.text()));
        tokens.fill();
        Recovery recovery = new Recovery(source);
        SisalParser parser = new ShallowParser(tokens, source);
        parser.setErrorHandler(recovery);
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        UnitContext unit = parser.unit();
        if (!recovery.errors().isEmpty()) {
            throw new CompileError(recovery.errors());
        }
        List<String> comments = tokens.getTokens().stream()
                .filter(token -> token.getType() == SisalLexer.COMMENT)
                .map(Token::getText)
                .toList();
        return new ParsedFile(source, unit, comments);
    }
}
