package ropewalk.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.choice.Pins;
import ropewalk.choice.Resolution;
import ropewalk.decompose.Locality;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Reach;
import ropewalk.mapping.Template;
import ropewalk.nest.Extent;
import ropewalk.nest.Nest;
import ropewalk.nest.Outline;
import ropewalk.nest.Reference;
import ropewalk.nest.Site;
import ropewalk.sets.Affine;

/** Gives each distributed nest, in program order, its offset γ and its template. */
final class Decompositions {
    /** Ranges whose ends differ by no more than this share a template, and so are cut in the same places. */
    private static final int LARGEST_BORDER = 16;

    /** The offsets found so far, by site and by all that decides one: C, and the layouts of the arrays that are read. */
    static final class Offsets {
        private record Cause(Matrix c, List<Optional<Layout>> read) {}

        private final IdentityHashMap<Site, Map<Cause, List<Long>>> known = new IdentityHashMap<>();
    }

    private final Outline outline;
    private final Offsets offsets;
    private final Map<String, Decomposition> byNest = new LinkedHashMap<>();
    private final Map<Variable, Layout> built = new HashMap<>();

    Decompositions(Outline outline, Resolution choices, Map<String, Spread> spreads, Offsets offsets) {
        this.outline = outline;
        this.offsets = offsets;
        Map<String, Spread> all = new HashMap<>(spreads);
        for (Site.OfNest whole : outline.split()) {
            Spread spread = Objects.requireNonNull(spreads.get(whole.nest().id()));
            Nest terms = whole.halves().get(0).nest();
            Nest finish = whole.halves().get(1).nest();
            all.put(
                    terms.id(),
                    new Spread(spread.matrix().slice(0, terms.loops().size()), spread.mapping()));
            all.put(finish.id(), finishing(finish, spread));
        }
        for (Site site : outline.sites()) {
            if (site instanceof Site.OfNest at) {
                Spread spread = Objects.requireNonNull(all.get(at.nest().id()));
                if (!spread.isSequential()) {
                    add(at, spread, spreads.containsKey(at.nest().id()) ? choices.of(at.nest()) : Pins.NONE);
                }
            }
        }
        outline.split().forEach(this::homeTotals);
    }

    /** C without the reduction's columns. A row that only spread the reduction takes a loop that no other row has. */
    private static Spread finishing(Nest finish, Spread spread) {
        Matrix own = spread.matrix().slice(0, finish.depth());
        Iterator<Integer> spare =
                IntStream.range(0, finish.depth()).filter(own::isZeroColumn).iterator();
        Matrix c = Matrix.zero(0, finish.depth());
        for (int row = 0; row < own.rows(); row++) {
            if (!own.row(row).isZero()) {
                c = c.above(own.row(row));
            } else if (spare.hasNext()) {
                c = c.above(Matrix.identity(finish.depth(), finish.depth()).row(spare.next()));
            }
        }
        return new Spread(
                c.slice(0, finish.loops().size()),
                spread.mapping() instanceof Mapping.Block ? Mapping.BLOCK : spread.mapping());
    }

    /** Each total is owned where its iteration is finished. */
    private void homeTotals(Site.OfNest whole) {
        Nest finish = whole.halves().get(1).nest();
        Decomposition home = Objects.requireNonNull(byNest.get(finish.id()));
        whole.halves()
                .get(0)
                .nest()
                .results()
                .forEach((totals, shape) ->
                        built.put(totals, home.layoutOfResult(finish, shape, isSettled(home.template()))));
    }

    private boolean isSettled(Template template) {
        return template.ends().noneMatch(end -> outline.symbols().dependsOn(end, outline.assigned()::contains));
    }

    Map<String, Decomposition> byNest() {
        return byNest;
    }

    /** The layout in which each array leaves the distributed nest that builds it. */
    Map<Variable, Layout> built() {
        return built;
    }

    private void add(Site.OfNest site, Spread spread, Pins pins) {
        Nest nest = site.nest();
        Matrix c = spread.matrix();
        List<Long> offset =
                pins.offset() != null && pins.offset().size() == c.rows() ? pins.offset() : rememberedOffset(site, c);
        Template own = new Template(spread.mapping(), pins.grid(), Decomposition.reachOf(nest, c, offset));
        Template template = byNest.values().stream()
                .map(Decomposition::template)
                .filter(earlier -> isNear(earlier, own))
                .findFirst()
                .orElse(own);
        Decomposition decomposition = new Decomposition(c, offset, template);
        byNest.put(nest.id(), decomposition);
        if (!nest.accumulates()) {
            nest.results()
                    .forEach((array, shape) ->
                            built.put(array, decomposition.layoutOfResult(nest, shape, isSettled(template))));
        }
    }

    private List<Long> rememberedOffset(Site.OfNest site, Matrix c) {
        List<Optional<Layout>> read = site.nest().arrays().stream()
                .map(array ->
                        Optional.ofNullable(built.get(outline.originsOf(array).get(0))))
                .toList();
        return offsets.known
                .computeIfAbsent(site, unused -> new HashMap<>())
                .computeIfAbsent(new Offsets.Cause(c, read), unused -> offset(site, c));
    }

    /**
     * γ = D·f + δ for the middle one of the references to arrays that earlier nests built. In a loop γ stays zero, as
     * the result may be the next iteration's operand and would drift.
     */
    private List<Long> offset(Site.OfNest site, Matrix c) {
        List<List<Affine>> wanted = new ArrayList<>();
        if (site.around().stream().noneMatch(Statement.While.class::isInstance)) {
            for (Reference reference : site.nest().references()) {
                Layout layout = built.get(outline.originsOf(reference.array()).get(0));
                Locality locality = new Locality(site.nest(), reference);
                if (layout != null && layout.matrix().isIntegral() && locality.holds(layout.matrix(), c)) {
                    List<Affine> shift = locality.shift(layout.matrix());
                    wanted.add(IntStream.range(0, c.rows())
                            .mapToObj(row -> shift.get(row).plus(layout.offset().get(row)))
                            .toList());
                }
            }
        }
        wanted.removeIf(offset ->
                !offset.stream().allMatch(entry -> entry.isConstant() && Math.abs(entry.constant()) <= LARGEST_BORDER));
        return wanted.isEmpty()
                ? Collections.nCopies(c.rows(), 0L)
                : middle(wanted).stream().map(Affine::constant).toList();
    }

    /** Entry by entry, the median of the offsets that differ from the first only by a constant. */
    static List<Affine> middle(List<List<Affine>> offsets) {
        return IntStream.range(0, offsets.get(0).size())
                .mapToObj(row ->
                        median(offsets.stream().map(offset -> offset.get(row)).toList()))
                .toList();
    }

    private static Affine median(List<Affine> entries) {
        Affine first = entries.get(0);
        long[] distances = entries.stream()
                .map(entry -> entry.minus(first))
                .filter(Affine::isConstant)
                .mapToLong(Affine::constant)
                .sorted()
                .toArray();
        return first.plus(Math.floorDiv(distances[(distances.length - 1) / 2] + distances[distances.length / 2], 2));
    }

    private static boolean isNear(Template a, Template b) {
        return a.mapping().equals(b.mapping())
                && Objects.equals(a.grid(), b.grid())
                && a.dimensions() == b.dimensions()
                && IntStream.range(0, a.dimensions())
                        .allMatch(d -> isNear(a.range().get(d), b.range().get(d)));
    }

    private static boolean isNear(Reach first, Reach second) {
        Extent a = first.extent();
        Extent b = second.extent();
        Affine length = b.high().minus(b.low());
        long border = length.isConstant() ? Math.min(LARGEST_BORDER, length.constant() / 8) : LARGEST_BORDER;
        return Stream.of(a.low().minus(b.low()), a.high().minus(b.high()))
                .allMatch(gap -> gap.isConstant() && Math.abs(gap.constant()) <= border);
    }
}
