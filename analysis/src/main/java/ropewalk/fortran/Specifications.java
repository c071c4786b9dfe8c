package ropewalk.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.fortran.syntax.Header;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.Terms;
import ropewalk.fortran.syntax.TypeName;

/** Notes what a unit's declarations say of each name, and sets its executable statements apart. Nothing is evaluated. */
final class Specifications {
    private final Scope scope;
    private final Map<String, Scope> modules;

    private Specifications(Scope scope, Map<String, Scope> modules) {
        this.scope = scope;
        this.modules = modules;
    }

    static void read(Scope scope, Map<String, Scope> modules) {
        Specifications reader = new Specifications(scope, modules);
        Optional.ofNullable(scope.unit.header()).ifPresent(reader::header);
        scope.unit.interfaced().forEach(name -> scope.declare(name).attributes.add(Keyword.EXTERNAL));
        for (Statement statement : scope.unit.statements()) {
            if (statement.keyword() == Keyword.DATA) {
                scope.dataStatements.add(statement);
            } else if (statement.keyword() != Keyword.FORMAT
                    && !(scope.executable.isEmpty() && reader.take(statement))) {
                scope.executable.add(statement);
                reader.noteCall(statement.guarded().orElse(statement));
            }
        }
    }

    /** An argument that is called is a procedure, even if nothing declares it so. */
    private void noteCall(Statement statement) {
        Entity called = scope.own.get(statement.rest().word().text());
        if (statement.keyword() == Keyword.CALL && called != null && called.dummy && called.type == null) {
            called.attributes.add(Keyword.EXTERNAL);
        }
    }

    private void header(Header header) {
        for (Phrase name : header.dummies()) {
            Entity dummy = scope.declare(name);
            if (dummy.dummy) {
                throw name.error(dummy.name + " is already an argument");
            }
            dummy.dummy = true;
            scope.dummies.add(dummy);
        }
        if (header.kind() == Keyword.FUNCTION) {
            Entity result = scope.declare(header.result());
            result.type = header.type();
            scope.result = result;
        }
    }

    /** Whether the statement is a specification, which is then noted. */
    private boolean take(Statement statement) {
        Keyword keyword = statement.keyword();
        Phrase rest = statement.rest();
        switch (keyword) {
            case ASSIGNMENT -> {
                return statementFunction(rest);
            }
            case USE -> Imports.use(rest, scope, modules);
            case IMPLICIT -> implicit(rest);
            case PARAMETER ->
                rest.group().split(",").forEach(item -> entity(item).attributes.add(keyword));
            case COMMON, NAMELIST -> groups(keyword, rest);
            case EQUIVALENCE -> {
                for (Phrase set : rest.split(",")) {
                    set.group()
                            .split(",")
                            .forEach(item -> scope.declare(item.word()).obstruct("is in an EQUIVALENCE"));
                }
            }
            case INTERFACE -> {
                if (!rest.isEmpty() && rest.afterWord().isEmpty()) {
                    Entity generic = scope.declare(rest);
                    generic.attributes.add(Keyword.EXTERNAL);
                    generic.obstruct("is a generic procedure");
                }
            }
            case ENUMERATOR ->
                rest.without("::").split(",").forEach(item -> entity(item).obstruct("is an enumerator"));
            default -> {
                if (keyword.isType()) {
                    typed(statement.body());
                } else if (keyword.isAttribute()) {
                    attributeStatement(keyword, rest);
                }
            }
        }
        return keyword.isSpecification();
    }

    private void typed(Phrase declaration) {
        TypeName.Cut cut = TypeName.cut(declaration);
        Phrase rest = cut.rest().without(",");
        int colons = rest.find("::");
        List<Phrase> attributes = colons < 0 ? List.of() : rest.slice(0, colons).split(",");
        List<Phrase> items = (colons < 0 ? rest : rest.from(colons + 2)).split(",");
        if (items.isEmpty()) {
            throw declaration.error("this declaration has no names");
        }
        for (Phrase item : items) {
            Entity entity = scope.declare(item.word());
            if (entity.type != null) {
                throw item.error(entity.name + " already has a type");
            }
            entity.type = cut.type();
            attributes.forEach(attribute -> attribute(entity, Keyword.starting(attribute), attribute.afterWord()));
            entity(item);
        }
    }

    /** A name, then perhaps bounds, a length and a starting value. */
    private Entity entity(Phrase item) {
        Entity entity = scope.declare(item.word());
        Phrase rest = item.afterWord();
        if (rest.startsWith("(")) {
            entity.bounds = bounds(rest);
            rest = rest.afterGroup();
        }
        if (rest.startsWith("*")) {
            Phrase length = rest.from(1);
            if (entity.type != null && !length.digits().isEmpty()) {
                entity.type = new TypeName(entity.type.base(), Terms.expression(length.digits()));
            }
            rest = length.startsWith("(")
                    ? length.afterGroup()
                    : length.from(length.digits().length());
        }
        if (rest.startsWith("=")) {
            entity.initialiser = Terms.expression(rest.from(1).without(">"));
        } else {
            rest.requireEmpty();
        }
        return entity;
    }

    private static List<Term> bounds(Phrase parenthesised) {
        List<Term> bounds = Terms.list(parenthesised.group());
        if (bounds.isEmpty() || bounds.size() > Value.POSITIONS.size()) {
            throw parenthesised.error("an array has from 1 to " + Value.POSITIONS.size() + " dimensions");
        }
        return bounds;
    }

    private void attributeStatement(Keyword keyword, Phrase rest) {
        if (rest.isEmpty()) {
            scope.defaults.add(keyword);
        }
        for (Phrase item : (keyword == Keyword.INTENT ? rest.afterGroup() : rest)
                .without("::")
                .split(",")) {
            boolean access = keyword == Keyword.PUBLIC || keyword == Keyword.PRIVATE;
            if (access && item.afterWord().isEmpty()) {
                scope.access.put(item.name(), keyword);
            } else if (!access && !item.startsWith("/")) {
                Entity entity = entity(item);
                if (keyword != Keyword.DIMENSION) {
                    attribute(entity, keyword, rest);
                }
            }
        }
    }

    private void attribute(Entity entity, Keyword attribute, Phrase argument) {
        entity.attributes.add(attribute);
        switch (attribute) {
            case DIMENSION -> entity.bounds = bounds(argument);
            case INTENT -> entity.readOnly = argument.group().text().equals("in");
            case PUBLIC, PRIVATE -> scope.access.put(entity.name, attribute);
            case POINTER -> entity.obstruct("is a pointer");
            case VOLATILE -> entity.obstruct("is volatile");
            default -> {
                if (!attribute.isAttribute() && attribute != Keyword.PARAMETER) {
                    entity.obstruct("has an attribute that Ropewalk does not know");
                }
            }
        }
    }

    private void implicit(Phrase rules) {
        if (rules.startsWith("none")) {
            scope.implicit.clear();
            return;
        }
        for (Phrase rule : rules.split(",")) {
            int letters = rule.text().lastIndexOf('(');
            if (letters < 0 || !rule.from(letters).text().matches("\\([-a-z,]+\\)")) {
                throw rule.error("expected a type and its letters here, as in REAL (A-H, O-Z)");
            }
            TypeName.Cut cut = TypeName.cut(rule.slice(0, letters));
            cut.rest().requireEmpty();
            for (Phrase range : rule.from(letters).group().split(",")) {
                if (!range.text().matches("[a-z](-[a-z])?")) {
                    throw range.error("expected a letter or a range of letters here");
                }
                for (char c = range.text().charAt(0); c <= range.text().charAt(range.length() - 1); c++) {
                    scope.implicit.put(c, cut.type());
                }
            }
        }
    }

    /** Lists of members, each after the name of its group between slashes. */
    private void groups(Keyword keyword, Phrase text) {
        List<Phrase> parts = text.split("/");
        if (parts.size() % 2 == 0) {
            throw text.error("expected a name between slashes, and then its members");
        }
        for (int i = 0; i < parts.size(); i += 2) {
            if (keyword == Keyword.NAMELIST && i > 0) {
                Entity group = scope.declare(parts.get(i - 1));
                group.implied.add(parts.get(i));
                group.obstruct("is a namelist");
            } else if (keyword == Keyword.COMMON) {
                common(i == 0 ? "" : parts.get(i - 1).text(), parts.get(i));
            }
        }
    }

    private void common(String block, Phrase members) {
        for (Phrase item : members.split(",")) {
            if (!item.isEmpty()) {
                Entity member = entity(item);
                if (member.dummy || !member.attributes.add(Keyword.COMMON)) {
                    throw item.error(member.name + " is already an argument or in a common block");
                }
                scope.commons.computeIfAbsent(block, name -> new ArrayList<>()).add(member);
            }
        }
    }

    private boolean statementFunction(Phrase assignment) {
        int equals = assignment.find("=");
        if (!(Terms.expression(assignment.slice(0, equals)) instanceof Term.Applied left)
                || !left.arguments().stream().allMatch(Term.Name.class::isInstance)) {
            return false;
        }
        Optional<Entity> known = scope.find(left.name().name());
        if (known.map(entity -> entity.isArray() || entity.dummy || entity.obstacle != null)
                .orElse(scope.unseenModule != null)) {
            return false;
        }
        Entity function = scope.declare(left.name());
        function.formals = left.arguments().stream().map(Term.Name.class::cast).toList();
        function.initialiser = Terms.expression(assignment.from(equals + 1));
        function.implied.add(assignment.from(equals + 1));
        return true;
    }
}
