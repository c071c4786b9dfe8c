package ropewalk.lesson;

import java.util.List;

/** A part of a lesson's page. */
public sealed interface Block
        permits Block.Paragraph, Block.Heading, Block.Listing, Block.Item, Block.Aside, Block.Table, Question {
    record Paragraph(Phrase text) implements Block {}

    record Heading(Phrase text) implements Block {}

    /** Text that keeps its spaces and lines. */
    record Listing(String text) implements Block {}

    /** One item of a list, after its bullet or number. */
    record Item(String marker, List<Block> blocks) implements Block {}

    /** A block quotation. */
    record Aside(List<Block> blocks) implements Block {}

    /** The first row is the head. */
    record Table(List<List<Phrase>> rows) implements Block {}
}
