package ropewalk.fortran;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.fortran.syntax.Header;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.ProgramUnit;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.TypeName;
import ropewalk.procedure.Step;
import ropewalk.source.CompileError;

/** The names of one program unit: its own, those that it takes from modules, and its host's. */
final class Scope {
    final ProgramUnit unit;
    final @Nullable Scope host;

    /** Unique in the file. */
    final String name;

    final Map<String, Entity> own = new LinkedHashMap<>();
    final Map<String, Entity> imported = new LinkedHashMap<>();
    final Map<Character, TypeName> implicit = new HashMap<>();
    final List<Entity> dummies = new ArrayList<>();
    final Map<String, List<Entity>> commons = new LinkedHashMap<>();
    final List<Statement> dataStatements = new ArrayList<>();
    final List<Statement> executable = new ArrayList<>();

    /** SAVE and PRIVATE, where they stand with no names. */
    final Set<Keyword> defaults = new HashSet<>();

    /** PUBLIC or PRIVATE, for each name of a module that is given one. */
    final Map<String, Keyword> access = new HashMap<>();

    /** The names that its internal procedures use without declaring them. */
    final Set<String> captured = new HashSet<>();

    /** What runs before its first statement. */
    final List<Step> entry = new ArrayList<>();

    @Nullable
    Entity result;

    /** A module of another file, from which any name might come. */
    @Nullable
    String unseenModule;

    Scope(ProgramUnit unit, @Nullable Scope host, String name) {
        this.unit = unit;
        this.host = host;
        this.name = name;
        if (host != null) {
            implicit.putAll(host.implicit);
            unseenModule = host.unseenModule;
        } else {
            for (char letter = 'a'; letter <= 'z'; letter++) {
                implicit.put(
                        letter, new TypeName(letter >= 'i' && letter <= 'n' ? Keyword.INTEGER : Keyword.REAL, null));
            }
        }
    }

    boolean has(Keyword prefix) {
        Header header = unit.header();
        return header != null && header.prefixes().contains(prefix);
    }

    Optional<Entity> find(String wanted) {
        Entity near = own.getOrDefault(wanted, imported.get(wanted));
        return near != null || host == null ? Optional.ofNullable(near) : host.find(wanted);
    }

    /** What each name means here, the nearest first. */
    Map<String, Entity> visible() {
        Map<String, Entity> visible = new LinkedHashMap<>(own);
        imported.forEach(visible::putIfAbsent);
        if (host != null) {
            host.visible().forEach(visible::putIfAbsent);
        }
        return visible;
    }

    /** The entity that a declaration here adds to. */
    Entity declare(Phrase written) {
        return declare(new Term.Name(written.name(), written.span()));
    }

    Entity declare(Term.Name written) {
        return own.computeIfAbsent(written.name(), key -> new Entity(key, this, written.span()));
    }

    /** What a name means where it is used, which declares it if nothing has. */
    Entity resolve(Term.Name used) {
        return find(used.name()).orElseGet(() -> {
            Entity entity = declare(used);
            if (unseenModule != null) {
                entity.obstruct("may come from the module " + unseenModule + " of another file");
            }
            return entity;
        });
    }

    TypeName typeOf(Entity entity) {
        TypeName type = entity.type != null ? entity.type : implicit.get(entity.name.charAt(0));
        if (type == null) {
            throw new CompileError(entity.span, entity.name + " is not declared, and IMPLICIT NONE gives it no type");
        }
        return type;
    }

    /** Whether an internal procedure uses one of its variables, which must then be global. */
    boolean shares(Entity entity) {
        return unit.kind() != Keyword.MODULE && captured.contains(entity.name);
    }
}
