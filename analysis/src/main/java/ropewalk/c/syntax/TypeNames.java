package ropewalk.c.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Marks the names that stand for types, which C's grammar cannot tell from others. They are those that a typedef in
 * scope declares, and those that stand where only a type can, as the types of a header that was not read do.
 */
final class TypeNames {
    private static final Set<String> BEFORE_NO_TYPE = Set.of(".", "->", "struct", "union", "enum", "goto");
    private static final Set<String> TAGS = Set.of("struct", "union", "enum");
    private static final Set<String> BEFORE_DECLARATION =
            Set.of("", ";", "{", "}", "const", "static", "extern", "typedef", "inline");
    private static final Set<String> AFTER_DECLARED = Set.of("=", ";", ",", "[");
    private static final Set<String> BEFORE_CONDITION = Set.of("if", "while", "switch");

    /** One pair of braces. */
    private static final class Scope {
        final Map<String, Boolean> types = new HashMap<>();
        boolean members;
        boolean inTypedef;
        boolean wantsName;
        boolean inInitialiser;
        int brackets;
        int subscripts;
    }

    private final List<Word> words;
    private final Deque<Scope> scopes = new ArrayDeque<>(List.of(new Scope()));
    private final Map<String, Boolean> parameters = new HashMap<>();

    private TypeNames(List<Word> words) {
        this.words = words;
    }

    static void mark(List<Word> words) {
        TypeNames names = new TypeNames(words);
        for (int at = 0; at < words.size(); at++) {
            if (names.type(at) == CLexer.NAME) {
                names.name(at);
            } else {
                names.punctuate(at);
            }
        }
    }

    private void punctuate(int at) {
        Scope scope = scopes.element();
        switch (text(at)) {
            case "{" -> {
                Scope inner = new Scope();
                inner.members = TAGS.contains(text(at - 1)) || TAGS.contains(text(at - 2));
                inner.inInitialiser = scope.inInitialiser;
                inner.types.putAll(parameters);
                parameters.clear();
                scopes.push(inner);
            }
            case "}" -> {
                if (scopes.size() > 1) {
                    scopes.pop();
                }
            }
            case "(" -> scope.brackets++;
            case ")" -> scope.brackets--;
            case "[" -> scope.subscripts++;
            case "]" -> scope.subscripts--;
            case "=" -> scope.inInitialiser = true;
            case "typedef" -> {
                scope.inTypedef = true;
                scope.wantsName = true;
            }
            case "," -> scope.wantsName |= scope.inTypedef && scope.brackets == 0;
            case ";" -> {
                scope.inTypedef = false;
                scope.wantsName = false;
                scope.inInitialiser = false;
                if (scope.brackets == 0) {
                    parameters.clear();
                }
            }
            default -> {}
        }
        if (text(at).equals(")") && scope.brackets == 0) {
            scope.inInitialiser &= !text(at + 1).equals("{") || scopes.size() == 1;
        }
    }

    private void name(int at) {
        if (BEFORE_NO_TYPE.contains(text(at - 1))) {
            return;
        }
        Scope scope = scopes.element();
        String name = text(at);
        int before = at - 1;
        while (isPointerPart(before) || (scope.wantsName && text(before).equals("("))) {
            before--;
        }
        boolean declared = type(before) == CLexer.BASIC_TYPE
                || type(before) == CParser.TYPE_NAME
                || (type(before) == CLexer.NAME && TAGS.contains(text(before - 1)));
        if (scope.wantsName && (declared || Set.of("}", ",", ")").contains(text(before)))) {
            scope.types.put(name, true);
            scope.wantsName = false;
        } else if (declared) {
            if (!scope.members) {
                (scope.brackets > 0 ? parameters : scope.types).put(name, false);
            }
        } else if (isType(name, at)) {
            words.get(at).setType(CParser.TYPE_NAME);
        }
    }

    private boolean isType(String name, int at) {
        if (parameters.containsKey(name)) {
            return false;
        }
        for (Scope scope : scopes) {
            Boolean known = scope.types.get(name);
            if (known != null) {
                return known;
            }
        }
        boolean type = canOnlyBeType(at);
        if (type) {
            scopes.getLast().types.put(name, true);
        }
        return type;
    }

    private boolean canOnlyBeType(int at) {
        Scope scope = scopes.element();
        int after = at + 1;
        while (isPointerPart(after)) {
            after++;
        }
        boolean outside = scopes.size() == 1 && !scope.inInitialiser && scope.subscripts == 0;
        boolean begins = BEFORE_DECLARATION.contains(text(at - 1))
                && !(scope.brackets > 0 && text(at - 1).equals(";"));
        if (after > at + 1) {
            return outside
                    || text(after).equals(")")
                    || (begins && !scope.inInitialiser && AFTER_DECLARED.contains(text(after + 1)));
        } else if (type(after) == CLexer.NAME) {
            return begins || outside || text(at - 2).equals("for");
        } else if (outside && scope.brackets > 0 && beginsParameter(at - 1) && endsParameter(after)) {
            // A parameter without a name. In an old-style list of names, its neighbours are bare names too.
            return (text(at - 1).equals(",") && !(type(at - 2) == CLexer.NAME && beginsParameter(at - 3)))
                    || (text(after).equals(",") && !(type(after + 1) == CLexer.NAME && endsParameter(after + 2)));
        }
        return text(at - 1).equals("(")
                && text(after).equals(")")
                && !outside
                && !BEFORE_CONDITION.contains(text(at - 2))
                && type(at - 2) != CLexer.NAME
                && type(at - 2) != CLexer.TYPEOF
                && (type(after + 1) == CLexer.NAME || type(after + 1) == CLexer.NUMBER);
    }

    private boolean beginsParameter(int at) {
        return text(at).equals("(") || text(at).equals(",");
    }

    private boolean endsParameter(int at) {
        return text(at).equals(")") || text(at).equals(",");
    }

    private boolean isPointerPart(int at) {
        int type = type(at);
        return type == CLexer.CONST || type == CLexer.RESTRICT || type == CLexer.VOLATILE || text(at).equals("*");
    }

    private int type(int at) {
        return at >= 0 && at < words.size() ? words.get(at).getType() : CLexer.EOF;
    }

    private String text(int at) {
        return at >= 0 && at < words.size() ? words.get(at).getText() : "";
    }
}
