package ropewalk.fortran;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.TypeName;

/** Carries out USE statements. */
final class Imports {
    /** The kinds that the standard's modules name, as gfortran numbers them on a 64-bit system. */
    private static final Map<String, Map<String, Integer>> KINDS = Map.of(
            "iso_fortran_env",
            Map.of("int8", 1, "int16", 2, "int32", 4, "int64", 8, "real32", 4, "real64", 8, "real128", 16),
            "iso_c_binding",
            Map.of(
                    "c_int",
                    4,
                    "c_int32_t",
                    4,
                    "c_int64_t",
                    8,
                    "c_long_long",
                    8,
                    "c_size_t",
                    8,
                    "c_float",
                    4,
                    "c_double",
                    8));

    private Imports() {}

    static void use(Phrase rest, Scope scope, Map<String, Scope> modules) {
        Phrase named = rest.find("::") < 0 ? rest : rest.from(rest.find("::") + 2);
        String name = named.word().name();
        Phrase list = named.afterWord().without(",");
        Scope module = modules.get(name);
        Map<String, Entity> offered = module != null ? exports(module) : kinds(name, scope, named);
        String unseen = module != null ? module.unseenModule : name;
        Map<String, Entity> remaining = new LinkedHashMap<>(offered);
        for (Phrase item : list.without("only:").split(",")) {
            List<Phrase> names = item.split("=>");
            if (item.find("(") < 0) {
                Phrase local = names.isEmpty() ? item : names.get(0);
                String remote = (names.size() == 2 ? names.get(1) : item).name();
                Entity entity = offered.get(remote);
                if (entity == null) {
                    entity = new Entity(local.name(), scope, local.span());
                    entity.obstruct("comes from the module " + name + (module == null ? " of another file" : ""));
                }
                scope.imported.put(local.name(), entity);
                remaining.remove(remote);
            }
        }
        if (!list.startsWith("only:")) {
            scope.imported.putAll(remaining);
            scope.unseenModule = unseen != null ? unseen : scope.unseenModule;
        }
    }

    private static Map<String, Entity> exports(Scope module) {
        Map<String, Entity> all = new LinkedHashMap<>(module.imported);
        all.putAll(module.own);
        all.keySet().removeIf(name -> !isPublic(module, name));
        return all;
    }

    static boolean isPublic(Scope module, String name) {
        Keyword usual = module.defaults.contains(Keyword.PRIVATE) ? Keyword.PRIVATE : Keyword.PUBLIC;
        return module.access.getOrDefault(name, usual) == Keyword.PUBLIC;
    }

    private static Map<String, Entity> kinds(String module, Scope scope, Phrase at) {
        Map<String, Entity> constants = new LinkedHashMap<>();
        KINDS.getOrDefault(module, Map.of()).forEach((name, kind) -> {
            Entity constant = new Entity(name, scope, at.span());
            constant.type = new TypeName(Keyword.INTEGER, null);
            constant.attributes.add(Keyword.PARAMETER);
            constant.initialiser = new Term.Numeral(kind.toString(), at.span());
            constants.put(name, constant);
        });
        return constants;
    }
}
