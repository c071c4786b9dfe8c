package ropewalk.sisal.assist;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.sisal.translate.Pragmas;
import ropewalk.sisal.translate.Symbol;
import ropewalk.source.CompileError;
import ropewalk.source.Edit;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Renames one thing throughout a program, and proves by checking the result that every name still means what it did. */
public final class Renaming {
    public sealed interface Outcome {}

    /** The edits of each file that changes. */
    public record Renamed(Map<Source, List<Edit>> edits) implements Outcome {}

    public record Refused(String reason) implements Outcome {}

    private final SisalFile file;
    private final List<Source> others;
    private final Symbol symbol;
    private final String newName;

    private Renaming(SisalFile file, List<Source> others, Symbol symbol, String newName) {
        this.file = file;
        this.others = others;
        this.symbol = symbol;
        this.newName = newName;
    }

    /** Renames what the name at an offset stands for. {@code others} are the program's other files. */
    public static Outcome of(Source source, int offset, String newName, List<Source> others) {
        SisalFile file = SisalFile.of(source);
        Optional<String> fault = firstError(source);
        if (fault.isPresent()) {
            return new Refused(fault.get());
        }
        return file.symbolAt(offset)
                .map(symbol -> new Renaming(file, others, symbol, newName).outcome())
                .orElseGet(() -> new Refused("there is no name here to rename"));
    }

    private Outcome outcome() {
        List<Token> tokens = Lexing.tokens(newName);
        if (symbol.kind() == Symbol.Kind.BUILT_IN) {
            return new Refused("'" + symbol.name() + "' is built in");
        }
        if (tokens.size() == 1 && Lexing.isReservedWord(tokens.get(0))) {
            return new Refused("'" + newName + "' is a reserved word");
        }
        if (tokens.size() != 1
                || tokens.get(0).getType() != SisalLexer.NAME
                || !tokens.get(0).getText().equals(newName)) {
            return new Refused("a name is a letter followed by letters, digits and underscores");
        }
        boolean shared = file.isImported(symbol) || file.exported(symbol.name()).equals(Optional.of(symbol));
        return shared ? inAllFiles() : renamed(Map.of(file, symbol));
    }

    private Outcome inAllFiles() {
        String name = symbol.name();
        Map<SisalFile, Symbol> targets = new LinkedHashMap<>(Map.of(file, symbol));
        for (Source source : others) {
            if (source.isIf1()) {
                String text = source.text().toLowerCase(Locale.ROOT);
                if (Stream.of(name, newName)
                        .anyMatch(sought -> text.contains('"' + sought.toLowerCase(Locale.ROOT) + '"'))) {
                    return new Refused("it would have to change in " + source.name() + " too, which is not SISAL");
                }
                continue;
            }
            Optional<String> fault = firstError(source);
            if (fault.isPresent()) {
                return new Refused(fault.get());
            }
            SisalFile other = SisalFile.of(source);
            if (!newName.equalsIgnoreCase(name) && sharedBy(other, newName).isPresent()) {
                return new Refused(source.name() + " already has a function named '" + newName + "'");
            }
            sharedBy(other, name).ifPresent(found -> targets.put(other, found));
        }
        return targets.keySet().stream()
                        .anyMatch(target -> target.exported(name).isPresent())
                ? renamed(targets)
                : new Refused("'" + name + "' is defined outside the program's files");
    }

    private static Optional<Symbol> sharedBy(SisalFile file, String name) {
        return file.exported(name).or(() -> file.imported(name));
    }

    private Outcome renamed(Map<SisalFile, Symbol> targets) {
        Map<Source, List<Edit>> all = new LinkedHashMap<>();
        for (Map.Entry<SisalFile, Symbol> target : targets.entrySet()) {
            List<Edit> edits = edits(target.getKey(), target.getValue());
            Optional<String> harm = harm(target.getKey(), edits);
            if (harm.isPresent()) {
                return new Refused(harm.get());
            }
            all.put(target.getKey().source(), edits);
        }
        return new Renamed(all);
    }

    private List<Edit> edits(SisalFile target, Symbol renamed) {
        List<Edit> edits = new ArrayList<>();
        target.occurrences(renamed.span().start())
                .forEach(name -> edits.add(new Edit(name.start(), name.end(), newName)));
        if (target.defined(renamed.name()).equals(Optional.of(renamed))) {
            for (Token token : Lexing.tokens(target.source().text())) {
                for (Pragmas.Mention mention : Pragmas.mentionsIn(token.getText())) {
                    int start = token.getStartIndex() + mention.offset();
                    if (mention.name().equalsIgnoreCase(renamed.name())) {
                        edits.add(new Edit(start, start + mention.name().length(), newName));
                    }
                }
            }
        }
        return edits.stream().sorted(Comparator.comparingInt(Edit::start)).toList();
    }

    /** Why the edits would change the program, if they would. */
    private Optional<String> harm(SisalFile before, List<Edit> edits) {
        SisalFile after = SisalFile.of(
                new Source(before.source().name(), Edit.apply(before.source().text(), edits)));
        for (int i = 0;
                i < before.names().size()
                        && after.names().size() == before.names().size();
                i++) {
            Span was = before.checked().names().identityOf(before.names().get(i));
            Span now = after.checked().names().identityOf(after.names().get(i));
            if (Edit.move(was.start(), edits) != now.start()
                    && after.checked().errors().isEmpty()) {
                Span use = before.names().get(i);
                return Optional.of("'" + use.text() + "' on " + place(use) + " would then mean the '" + newName
                        + "' of " + place(now));
            }
        }
        return after.checked().errors().stream()
                .findFirst()
                .map(error -> "it would clash on " + place(error.span()) + ": " + error.message());
    }

    private String place(Span span) {
        return "line " + span.line()
                + (span.source().name().equals(file.source().name())
                        ? ""
                        : " of " + span.source().name());
    }

    /** The checker passes over what depends on an error, so some uses of a name could be missed. */
    private static Optional<String> firstError(Source source) {
        try {
            SisalFrontEnd.compile(source);
            return Optional.empty();
        } catch (CompileError e) {
            return Optional.of("first mend the error on line "
                    + e.diagnostics().get(0).span().line() + " of " + source.name());
        }
    }
}
