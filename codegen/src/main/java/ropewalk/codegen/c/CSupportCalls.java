package ropewalk.codegen.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.codegen.printer.Code;
import ropewalk.ir.Expr;
import ropewalk.ir.Operation;
import ropewalk.types.Type;

/** Spells a method of the support library as the C function of the same job. The rank is implicit. */
final class CSupportCalls {
    /** The methods that end in any number of integers, and how many arguments come before those. */
    private static final Map<String, Integer> BEFORE_LIST = Map.ofEntries(
            Map.entry("over", 0),
            Map.entry("covering", 0),
            Map.entry("add", 0),
            Map.entry("countIterations", 0),
            Map.entry("countSequential", 0),
            Map.entry("hollow", 1),
            Map.entry("hold", 1),
            Map.entry("place", 2),
            Map.entry("exchangeWithAll", 2),
            Map.entry("exchange", 3),
            Map.entry("scatter", 3),
            Map.entry("layOut", 3),
            Map.entry("handOver", 3),
            Map.entry("accumulate", 3));

    private CSupportCalls() {}

    static Code of(String method, Expr.Apply call, CExpressions printer) {
        List<Expr> operands = call.operands().subList(1, call.operands().size());
        List<Code> arguments = operands.stream()
                .map(operand ->
                        operand instanceof Expr.Constant constant ? constant(constant) : printer.converted(operand))
                .collect(Collectors.toCollection(ArrayList::new));
        Integer before = call.operand(0).equals(Operation.Support.REGIONS) ? null : BEFORE_LIST.get(method);
        if (before != null) {
            List<Code> rest = arguments.subList(before, arguments.size());
            Code list = rest.isEmpty() ? Code.primary("RW_NONE") : Code.call("RW_LIST", rest);
            rest.clear();
            arguments.add(list);
        }
        String name = method.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        String receiver = ((Type.Handle) call.operand(0).type()).className();
        if (receiver.equals("Regions")) {
            return Code.call("rw_region_" + name, arguments);
        }
        return receiver.equals("Rank")
                ? ofRank(name, call.type(), arguments)
                : ofHandle(receiver, printer.of(call.operand(0)), name, arguments);
    }

    private static Code ofRank(String name, Type type, List<Code> arguments) {
        return switch (name) {
            case "share", "combine" -> {
                int last = arguments.size() - 1;
                arguments.set(last, CTypes.wrap(type, arguments.get(last)));
                yield CTypes.unwrap(type, Code.call("rw_" + name, arguments));
            }
            case "exchange", "exchange_with_all" -> Code.call("rw_begin_" + name, arguments);
            case "gather" -> Code.call("rw_gather", arguments.subList(0, 1));
            default -> Code.call("rw_" + name, arguments);
        };
    }

    private static Code ofHandle(String receiver, Code handle, String name, List<Code> arguments) {
        if (name.equals("grid") || name.equals("weighted")) {
            String numbers = arguments.stream().map(Code::text).collect(Collectors.joining(" ", "\"", "\""));
            return Code.call("rw_" + name, List.of(handle, Code.primary(numbers)));
        }
        boolean asksTemplate = receiver.equals("Template") && !name.equals("covering");
        String inRound = asksTemplate && arguments.size() == 2 ? "_in" : "";
        arguments.add(0, asksTemplate ? handle.prefixed("&") : handle);
        String prefix = CTypes.isOpaque(receiver) ? "rw_" + receiver.toLowerCase(Locale.ROOT) + "_" : "rw_";
        return Code.call(prefix + name + inRound, arguments);
    }

    /** The name of a kind or a reduction is an enumerator. */
    private static Code constant(Expr.Constant constant) {
        if (constant.value() instanceof String word && word.matches("[A-Za-z]+")) {
            return Code.primary("RW_" + word.toUpperCase(Locale.ROOT));
        }
        return constant.value() instanceof Long number ? Code.primary(number.toString()) : CLiterals.of(constant);
    }
}
