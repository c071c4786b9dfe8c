package ropewalk.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.mapping.Decomposition;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Reference;
import ropewalk.nest.Site;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.types.Type;

/** Finds the loops of a plan that can be tiled through time. */
public final class Pipelines {
    private final Plan plan;
    private final Statement.While loop;
    private final Set<Variable> varying;

    private Pipelines(Plan plan, Statement.While loop) {
        this.plan = plan;
        this.loop = loop;
        this.varying = Trees.varyingIn(loop);
    }

    public static List<Pipeline> of(Plan plan) {
        if (plan.outline().plain()) {
            return List.of();
        }
        return Trees.statements(plan.outline().program().entry().body())
                .flatMap(statement -> statement instanceof Statement.While loop
                        ? new Pipelines(plan, loop).find().stream()
                        : Stream.empty())
                .toList();
    }

    /** The loop whose pipeline puts a nest off, if one does. */
    public static Optional<Pipeline> deferring(Plan plan, Nest nest) {
        return of(plan).stream()
                .filter(pipeline -> pipeline.stages().stream()
                        .anyMatch(stage -> stage.site().nest().id().equals(nest.id())))
                .findFirst();
    }

    private Optional<Pipeline> find() {
        List<Site> sites =
                plan.outline().sites().stream().filter(this::isDirectlyInside).toList();
        List<Site.OfNest> nests = new ArrayList<>();
        for (Site site : sites) {
            if (site instanceof Site.OfNest at
                    && buildsOwnRows(at)
                    && (nests.isEmpty() || rowsOf(nests.get(0)).equals(rowsOf(at)))) {
                nests.add(at);
            }
        }
        Set<Variable> built = nests.stream()
                .flatMap(at -> at.nest().results().keySet().stream())
                .collect(Collectors.toSet());
        Set<Variable> deferred = varying.stream()
                .filter(variable -> !Collections.disjoint(built, plan.outline().originsOf(variable)))
                .collect(Collectors.toSet());
        List<Pipeline.Stage> stages = new ArrayList<>();
        List<Pipeline.Reading> readings = new ArrayList<>();
        try {
            for (Site.OfNest at : nests) {
                RowsRead.by(at.nest(), to(deferred, at.nest().references()))
                        .ifPresent(rows -> stages.add(new Pipeline.Stage(at, rows)));
            }
        } catch (BudgetExceeded e) {
            return Optional.empty();
        }
        for (Site site : sites) {
            if (site instanceof Site.Reading reading
                    && reading.statement() instanceof Statement.Let let
                    && let.target().type() instanceof Type.Scalar) {
                RowsRead.by(to(deferred, reading.references()))
                        .ifPresent(rows -> readings.add(new Pipeline.Reading(reading, rows)));
            }
        }
        boolean gains = stages.stream()
                .anyMatch(stage -> !Collections.disjoint(stage.site().nest().arrays(), deferred));
        return gains ? Optional.of(new Pipeline(loop, stages, readings, deferred)) : Optional.empty();
    }

    @SuppressWarnings("ReferenceEquality") // Two loops may be written alike.
    private boolean isDirectlyInside(Site site) {
        return !site.around().isEmpty() && site.around().get(site.around().size() - 1) == loop;
    }

    private static List<Reference> to(Set<Variable> arrays, List<Reference> references) {
        return references.stream()
                .filter(reference -> arrays.contains(reference.array()))
                .toList();
    }

    /** Whether each rank builds whole rows of rectangular arrays, the same rows each time, and they stay there. */
    private boolean buildsOwnRows(Site.OfNest site) {
        Nest nest = site.nest();
        Decomposition decomposition = plan.decompositionOf(nest).orElse(null);
        return decomposition != null
                && nest.depth() > 1
                && nest.spine().outputs().stream().allMatch(output -> output.manner() == Output.Manner.STORED)
                && nest.times(decomposition.matrix())
                        .equals(List.of(Affine.variable(nest.iterators().get(0))))
                && decomposition.offset().equals(List.of(0L))
                && nest.results().values().stream().allMatch(shape -> shape.rank() == nest.depth())
                && nest.extents().stream().noneMatch(extent -> extent.mentions(nest.iterators()))
                && Stream.concat(
                                decomposition.template().ends(),
                                Stream.of(
                                        nest.extents().get(0).low(),
                                        nest.extents().get(0).high()))
                        .noneMatch(end -> plan.outline().symbols().dependsOn(end, varying::contains))
                && plan.moves().stream().noneMatch(move -> move.site().equals(site))
                && plan.exchangesOf(nest).stream().noneMatch(this::wouldPileUp)
                && Trees.free(List.of(site.statement())).stream()
                        .filter(varying::contains)
                        .allMatch(Pipelines::canWait)
                && !plan.outline().program().passesMessages();
    }

    /** Whether an exchange needs the nest's results at once, or brings a whole array that each step would then keep. */
    private boolean wouldPileUp(Exchange exchange) {
        return exchange.afterwards()
                || (exchange.transfer().readers() == null
                        && varying.contains(exchange.transfer().array()));
    }

    /** Whether a pipeline can keep a variable's value until a row is computed. */
    private static boolean canWait(Variable variable) {
        Type type = variable.type();
        return type instanceof Type.ArrayOf
                || type == Type.Scalar.INTEGER
                || type == Type.Scalar.BOOLEAN
                || Exprs.isFloating(type);
    }

    private List<Object> rowsOf(Site.OfNest site) {
        return List.of(
                plan.decompositionOf(site.nest()).orElseThrow().template(),
                site.nest().extents().get(0));
    }
}
