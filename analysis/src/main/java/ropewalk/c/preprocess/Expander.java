package ropewalk.c.preprocess;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.anarres.cpp.InternalException;
import org.anarres.cpp.LexerException;
import org.anarres.cpp.Macro;
import org.anarres.cpp.Preprocessor;
import org.anarres.cpp.Token;
import org.anarres.cpp.VirtualFile;
import org.jspecify.annotations.Nullable;
import ropewalk.c.preprocess.Preprocessed.Author;
import ropewalk.c.preprocess.Preprocessed.Change;
import ropewalk.c.preprocess.Preprocessed.Mark;
import ropewalk.c.syntax.CLexer;
import ropewalk.c.syntax.CParser;
import ropewalk.c.syntax.Limits;
import ropewalk.c.syntax.Word;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** JCPP, with hooks that follow its macro calls, bound its work and find its headers. */
public final class Expander extends Preprocessor {
    /** JCPP hands back the search path that it was given, which tells the two kinds of include apart. */
    private static final List<String> QUOTED = List.of("quoted");

    private static final List<String> ANGLED = List.of("angled");

    private final Trail trail = new Trail();
    private final Headers headers;
    private final List<Word> words = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();
    private final Map<String, List<Change>> history = new HashMap<>();
    private final List<String> unread = new ArrayList<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final Set<Source> once = new HashSet<>();
    private final Set<String> stoodIn = new HashSet<>();
    private int openSources;

    private Expander(List<Path> includes) {
        headers = new Headers(includes);
        setQuoteIncludePath(QUOTED);
        setSystemIncludePath(ANGLED);
    }

    public static Preprocessed expand(Source source, List<Path> includes, Map<String, String> defines) {
        StringBuilder options = new StringBuilder();
        new TreeMap<>(defines)
                .forEach((name, value) -> options.append(("#define " + name + " " + value).replaceAll("\\R", " "))
                        .append(" \n"));
        Expander expander = new Expander(includes);
        expander.add(Headers.standIn("predefined.h").orElseThrow(), Author.SYSTEM);
        expander.add(new Source("<command line>", options.toString()), Author.COMMAND_LINE);
        expander.add(source, Author.USER);
        return expander.run(
                new Span(source, source.text().length(), source.text().length()));
    }

    private void add(Source file, Author author) {
        addInput(new FileTokens(file, author, Set.of(), trail));
    }

    private Preprocessed run(Span end) {
        for (Word word = nextWord(); word != null; word = nextWord()) {
            if (word.getType() == CLexer.ATTRIBUTE) {
                skipAttribute(word);
            } else {
                words.add(word);
            }
        }
        words.add(new Word(CLexer.EOF, "", new Word.Origin(end, end, 0, null, null, Set.of())));
        return new Preprocessed(words, marks, trail.directives(), history, trail.expanded(), unread, warnings);
    }

    private @Nullable Word nextWord() {
        try {
            while (true) {
                Token token = token();
                switch (token.getType()) {
                    case Token.EOF -> {
                        return null;
                    }
                    case Token.WHITESPACE, Token.NL, Token.CCOMMENT, Token.CPPCOMMENT -> {}
                    default -> {
                        return trail.word(token);
                    }
                }
            }
        } catch (IOException e) {
            throw new CompileError(trail.here(), "cannot read " + e.getMessage());
        } catch (CompileError e) {
            throw e;
        } catch (LexerException | InternalException | IllegalStateException | NumberFormatException e) {
            // JCPP has no message for a misplaced # or ##, nor for pasting that gives no token.
            throw new CompileError(trail.here(), "a '#' or '##' here, or in this macro, gives nothing that C can read");
        }
    }

    /** Drops an attribute, but for a trace of those that make a type other than it reads. */
    private void skipAttribute(Word attribute) {
        int depth = 0;
        do {
            Word word = nextWord();
            if (word == null || (depth == 0 && !word.is("("))) {
                throw new CompileError(attribute.origin().own(), attribute.getText() + " needs a list in brackets");
            } else if (word.getText().matches("(__)?(vector_size|ext_vector_type|mode)(__)?")) {
                words.add(new Word(CParser.VECTOR, word.getText(), word.origin()));
            }
            depth += word.is("(") ? 1 : word.is(")") ? -1 : 0;
        } while (depth > 0);
    }

    @Override
    public @Nullable Macro getMacro(String name) {
        Macro macro = super.getMacro(name);
        if (macro != null) {
            if (getSource() instanceof FileTokens file) {
                Directive directive = file.directive();
                if (directive != null && directive.name().equals("undef")) {
                    change(name, null, file);
                }
                trail.beginCall();
            }
            trail.use(name);
        }
        return macro;
    }

    @Override
    public void addMacro(Macro macro) throws LexerException {
        super.addMacro(macro);
        if (getSource() instanceof FileTokens file) {
            change(macro.getName(), file.directive(), file);
        }
    }

    private void change(String macro, @Nullable Directive definition, FileTokens file) {
        history.computeIfAbsent(macro, unused -> new ArrayList<>())
                .add(new Change(words.size(), definition, file.author(), file.tested()));
    }

    @Override
    protected void push_source(org.anarres.cpp.Source source, boolean autopop) {
        boolean expansion = autopop && !(source instanceof FileTokens);
        if (expansion && getSource() instanceof FileTokens) {
            trail.endCall();
        }
        openSources += expansion ? 2 : 1;
        if (openSources > Limits.OPEN_SOURCES) {
            throw new CompileError(
                    trail.here(),
                    source instanceof FileTokens
                            ? "headers include each other too deeply; does one include itself?"
                            : "macros are nested too deeply here");
        }
        super.push_source(source, autopop);
        if (expansion) {
            super.push_source(new Metered(source), true);
        }
    }

    @Override
    protected @Nullable Token pop_source(boolean linemarker) throws IOException {
        openSources--;
        return super.pop_source(linemarker);
    }

    @Override
    protected boolean include(VirtualFile absolute) throws IOException {
        return include(QUOTED, absolute.getPath());
    }

    @Override
    protected boolean include(Iterable<String> path, String name) throws IOException {
        boolean quoted = path instanceof List<String> kind && kind.equals(QUOTED);
        boolean angled = path instanceof List<String> kind && kind.equals(ANGLED);
        if (!(getSource() instanceof FileTokens from) || !(quoted || angled)) {
            return false;
        }
        Optional<Source> own =
                from.author() == Author.SYSTEM ? Optional.empty() : headers.find(name, quoted ? from.file() : null);
        Optional<Source> header = own.or(() -> Headers.standIn(name));
        if (header.isEmpty() && quoted) {
            throw new CompileError(place(), "cannot find the header \"" + name + "\"; name its folder with -I");
        } else if (header.isEmpty()) {
            unread.add(name);
        } else if (own.isPresent() ? !once.contains(own.get()) : stoodIn.add(name)) {
            Author author = own.isPresent() ? Author.USER : Author.SYSTEM;
            push_source(new FileTokens(header.get(), author, from.tested(), trail), true);
        }
        return true;
    }

    @Override
    protected void pragma(Token name, List<Token> value) {
        if (getSource() instanceof FileTokens file) {
            switch (name.getText()) {
                case "once" -> once.add(file.file());
                case "scop", "endscop" -> marks.add(new Mark(name.getText().equals("scop"), words.size(), place()));
                default -> {}
            }
        }
    }

    @Override
    protected void error(int line, int column, String message) {
        throw new CompileError(place(), PreprocessorMessages.reword(message));
    }

    @Override
    protected void warning(int line, int column, String message) {
        if (message.startsWith("#warning")) {
            warnings.add(Diagnostic.warning(place(), message));
        }
    }

    private Span place() {
        Directive directive = getSource() instanceof FileTokens file ? file.directive() : null;
        return directive == null ? trail.here() : directive.span();
    }

    /** Counts the tokens of an expansion. It stands above the expansion, which JCPP must still find to stop recursion. */
    private final class Metered extends org.anarres.cpp.Source {
        private final org.anarres.cpp.Source expansion;

        Metered(org.anarres.cpp.Source expansion) {
            this.expansion = expansion;
        }

        @Override
        public Token token() throws IOException, LexerException {
            Token token = expansion.token();
            trail.spend(1 + token.getText().length() / 8);
            return token;
        }
    }
}
