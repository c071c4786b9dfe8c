package ropewalk.choice;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import ropewalk.nest.Nest;
import ropewalk.sets.Affine;

/**
 * Two digests of a nest. Plan files hold them, so how they are made is part of the format.
 *
 * @param text of the source without comments, blanks or case
 * @param structure of the bounds and subscripts, which renaming and changes to the arithmetic leave alone
 */
public record Fingerprint(String text, String structure) {
    /** That of a plan written by hand. */
    static final Fingerprint NONE = new Fingerprint("", "");

    static Fingerprint of(Nest nest) {
        Stream<Affine> bounds = nest.extents().stream().flatMap(extent -> Stream.of(extent.low(), extent.high()));
        Stream<String> references = nest.references().stream()
                .map(reference -> anonymous(nest, nest.typicalSubscripts(reference).stream()))
                .distinct()
                .sorted();
        return new Fingerprint(
                digest(nest.span().text().replaceAll("%.*|\\s", "").toLowerCase(Locale.ROOT)),
                digest(anonymous(nest, bounds) + references.toList()));
    }

    /** For each form, its coefficients of the iterators and its constant. */
    private static String anonymous(Nest nest, Stream<Affine> forms) {
        return forms.map(form ->
                        List.of(nest.iterators().stream().map(form::coefficient).toList(), form.constant()))
                .toList()
                .toString();
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .toString()
                .substring(0, 8);
    }

    static Fingerprint parse(String both) {
        if (!both.matches("[0-9a-f]{8}-[0-9a-f]{8}")) {
            throw new IllegalArgumentException("'" + both + "' is not a fingerprint; leave the line out to go by id");
        }
        return new Fingerprint(both.substring(0, 8), both.substring(9));
    }

    @Override
    public String toString() {
        return text + "-" + structure;
    }
}
